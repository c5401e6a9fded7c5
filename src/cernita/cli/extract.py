import sys
from collections.abc import Iterator
from contextlib import closing, nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from cernita.cli.options import InputPaths, ModelFolder, RayAddress, TextColumn, Workers, format_of
from cernita.records import TaggedSentence

_ROWS_A_TABLE = 200

T = TypeVar("T")


def extract(
    paths: InputPaths,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", help="A .jsonl file, or an ATE-IT .json or .csv file."),
    ] = None,
    model: ModelFolder = None,
    text_column: TextColumn = None,
    workers: Workers = None,
    ray: RayAddress = None,
) -> None:
    """Find the terms in each sentence.

    Without -o, a terminal gets a table and a pipe gets JSON Lines.
    """
    from cernita.batch.runner import Runner
    from cernita.batch.worker import Job
    from cernita.export.sentences import FORMATS
    from cernita.files import refuse_overwriting, write_text
    from cernita.readers.corpus import refuse_clashing_ids
    from cernita.readers.inputs import Inputs

    form = FORMATS[format_of(output, FORMATS) if output else ".jsonl"]
    inputs = Inputs(paths, text_column)
    if output:
        refuse_overwriting(output, inputs.paths)
    refuse_clashing_ids(inputs.paths)
    runner = Runner(model, workers, ray)
    if not output and sys.stdout.isatty():
        with closing(runner.run(inputs, Job(list), show_progress=False)) as results:
            if sentences := _if_any(tagged for _, some in results for tagged in some):
                _show(sentences)
    else:
        with closing(runner.run(inputs, Job(form.encode))) as encoded:
            # If nothing could be read, an earlier output stays as it is.
            if runs := _if_any(run for _, run in encoded if run):
                with write_text(output) if output else nullcontext(sys.stdout) as file:
                    form.write(runs, file)
    raise typer.Exit(1 if inputs.failures else 0)


def _if_any(items: Iterator[T]) -> Iterator[T] | None:
    first = list(islice(items, 1))
    return chain(first, items) if first else None


def _show(sentences: Iterator[TaggedSentence]) -> None:
    from cernita.cli.terminal import print_table

    rows = (
        (
            mention.term,
            f"{mention.score:.2f}",
            tagged.sentence.document_id,
            f"{tagged.sentence.paragraph_id}.{tagged.sentence.sentence_id}",
        )
        for tagged in sentences
        for mention in tagged.mentions
    )
    shown = False
    while page := list(islice(rows, _ROWS_A_TABLE)):
        print_table(("term", "score", "document", "sentence"), page)
        shown = True
    if not shown:
        print("No terms found.")
