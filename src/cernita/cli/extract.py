import sys
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from cernita.cli.options import InputPaths, ModelFolder, TextColumn, format_of
from cernita.records import TaggedSentence

_ROWS_A_TABLE = 200


def extract(
    paths: InputPaths,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", help="A .jsonl file, or an ATE-IT .json or .csv file."),
    ] = None,
    model: ModelFolder = None,
    text_column: TextColumn = None,
) -> None:
    """Find the terms in each sentence.

    Without -o, a terminal gets a table and a pipe gets JSON Lines.
    """
    from cernita.export.sentences import WRITERS, write_json_lines
    from cernita.extractor import Extractor
    from cernita.files import refuse_overwriting, write_text
    from cernita.readers.inputs import Inputs

    write = WRITERS[format_of(output, WRITERS)] if output else write_json_lines
    inputs = Inputs(paths, text_column)
    if output:
        refuse_overwriting(output, inputs.paths)
    extractor = Extractor.load(model)
    tagged = extractor.tag_sentences(inputs.sentences(extractor.model.language))
    # If nothing could be read, an earlier output stays as it is.
    if first := list(islice(tagged, 1)):
        tagged = chain(first, tagged)
        if output:
            with write_text(output) as file:
                write(tagged, file)
        elif sys.stdout.isatty():
            _show(tagged)
        else:
            write(tagged, sys.stdout)
    raise typer.Exit(1 if inputs.failures else 0)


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
