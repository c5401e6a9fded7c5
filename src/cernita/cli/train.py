from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cernita.cli import options
from cernita.errors import needs_extra
from cernita.recipes import PAPER, TEACHER


class RecipeName(StrEnum):
    TEACHER = TEACHER.name
    PAPER = PAPER.name


def train(
    data: Annotated[
        list[Path],
        typer.Argument(help="ATE-IT .json or .csv files, [[inline]] .txt files, or folders."),
    ],
    output: options.NewModelFolder,
    recipe: Annotated[
        RecipeName, typer.Option(help="Our method, or the paper's.")
    ] = RecipeName.TEACHER,
    encoder: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help=f"A Hugging Face name or a folder. Default: {TEACHER.encoder}, "
            f"or {PAPER.encoder} for the paper's recipe.",
        ),
    ] = None,
    model_labelled: options.ModelLabelled = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="Passes over DATA alone.")] = None,
    mixed_epochs: Annotated[
        int | None, typer.Option(min=1, help="Earlier passes, with the model-labelled data too.")
    ] = None,
    layers: Annotated[
        int | None, typer.Option(min=1, help="Keep only the encoder's lowest layers, for speed.")
    ] = None,
    language: Annotated[str | None, typer.Option(metavar="CODE", help="Default: it.")] = None,
    rate: options.Rate = None,
    seed: options.Seed = 0,
    checkpoint_seconds: options.CheckpointSeconds = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Fine-tune an encoder as a term tagger.

    After an interruption, the same command resumes.
    """
    from cernita.readers.labelled import read_labelled

    settings = options.with_given(
        PAPER if recipe == RecipeName.PAPER else TEACHER,
        encoder=encoder,
        epochs=epochs,
        mixed_epochs=mixed_epochs,
        layers=layers,
        language=language,
        rate=rate,
        seed=seed,
        checkpoint_seconds=checkpoint_seconds,
    )
    main, extra = read_labelled(data), read_labelled(model_labelled or [])
    with needs_extra("train"):
        from cernita.training.fine_tuning import fine_tune

    fine_tune(settings, main, output, model_labelled=extra, overwrite=overwrite)
