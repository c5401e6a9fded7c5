from pathlib import Path
from typing import Annotated

import typer

from cernita.cli import options
from cernita.errors import needs_extra
from cernita.recipes import STUDENT


def distil(
    teachers: Annotated[
        list[Path], typer.Argument(metavar="TEACHER...", help="Model folders to learn from.")
    ],
    text: Annotated[
        list[Path],
        typer.Option(metavar="PATH", help="Unlabelled files or folders. May be repeated."),
    ],
    output: options.NewModelFolder,
    data: Annotated[
        list[Path] | None,
        typer.Option("--data", metavar="DATA", help="Labelled data. May be repeated."),
    ] = None,
    model_labelled: options.ModelLabelled = None,
    embeddings: Annotated[
        str, typer.Option(metavar="NAME", help="The encoder that lends its piece embeddings.")
    ] = STUDENT.embeddings,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over everything.")] = STUDENT.epochs,
    answers: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the teachers' answers for later runs.")
    ] = None,
    rate: options.Rate = None,
    seed: options.Seed = 0,
    checkpoint_seconds: options.CheckpointSeconds = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Train a small, fast student from teachers and unlabelled text.

    After an interruption, the same command resumes.
    """
    from cernita.readers.inputs import Inputs
    from cernita.readers.labelled import read_labelled
    from cernita.tagging.folder import read_manifest
    from cernita.text.languages import language_for

    recipe = options.with_given(
        STUDENT,
        embeddings=embeddings,
        epochs=epochs,
        rate=rate,
        seed=seed,
        checkpoint_seconds=checkpoint_seconds,
    )
    language = read_manifest(teachers[0]).language
    main, extra = read_labelled(data or []), read_labelled(model_labelled or [])
    inputs = Inputs(text)
    texts = [sentence.text for sentence in inputs.sentences(language_for(language))]
    if inputs.failures:  # Better now than after hours of training on less than was meant.
        raise typer.Exit(1)
    with needs_extra("train"):
        from cernita.training.distillation import distil as distil_student

    distil_student(
        recipe,
        teachers,
        texts,
        output,
        language=language,
        data=main,
        model_labelled=extra,
        answers=answers,
        overwrite=overwrite,
    )
