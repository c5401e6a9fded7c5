"""The text in a table: the sentences of an ATE-IT file, or a column of any other."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from cernita.errors import InputError
from cernita.readers.accents import restore_accents
from cernita.readers.ate_it import ID_COLUMNS, describe, sentences_of
from cernita.readers.tables import SUFFIXES, Table, column_name, stream_tables
from cernita.records import Sentence, SentenceKey
from cernita.text.languages import Language
from cernita.text.sentences import split_sentences

log = logging.getLogger(__name__)
_TEXT_COLUMNS = (
    *("text", "texts", "sentence_text", "sentence", "content", "body"),
    *("testo", "testi", "frase", "frasi", "contenuto"),
)


def read_corpus(
    path: Path, document_id: str, language: Language, text_column: str | None
) -> Iterator[Sentence]:
    """Outside ATE-IT files, each row is a paragraph, numbered from 1."""
    wanted = (column_name(text_column),) if text_column else _TEXT_COLUMNS
    problems = []
    tables = rows = 0
    for table in stream_tables(path, (*wanted, *ID_COLUMNS)):
        tables += 1
        if sentences := _task_sentences(table):
            yield from sentences
            continue
        try:
            column = _choose_column(table, wanted, text_column)
        except InputError as error:
            problems.append(error)
            continue
        for text in _texts(table, column):
            rows += 1
            text = restore_accents(text, language)
            for number, (start, end) in enumerate(split_sentences(text, language), 1):
                yield Sentence(document_id, rows, number, text[start:end])
    if problems and len(problems) == tables:
        raise problems[0]
    for problem in problems:  # A workbook often has sheets of figures beside its text.
        log.warning("%s", problem)


def refuse_clashing_ids(paths: Sequence[Path]) -> None:
    """ATE-IT files keep their ids, so two of them must not give one id to different sentences."""
    tables = [path for path in paths if path.suffix.lower() in SUFFIXES]
    seen: dict[SentenceKey, tuple[int, Path]] = {}
    for path in tables if len(tables) > 1 else ():
        try:
            sentences = [s for t in stream_tables(path, ID_COLUMNS) for s in _task_sentences(t)]
        except InputError:  # It is reported when the file is read.
            continue
        for sentence in sentences:
            text = hash(tuple(sentence.text.split()))
            earlier_text, earlier = seen.setdefault(sentence.key, (text, path))
            if earlier_text != text:
                raise InputError(
                    f"{path}: sentence {describe(sentence.key)} has different text in {earlier}"
                )


def _task_sentences(table: Table) -> list[Sentence]:
    """None, if it is not an ATE-IT table."""
    if "sentence_text" not in table.columns or table.columns.isdisjoint(ID_COLUMNS):
        return []
    return [row.sentence for row in sentences_of(table, need_text=True, need_terms=False)]


def _choose_column(table: Table, wanted: tuple[str, ...], text_column: str | None) -> str:
    columns = sorted(table.columns - {""})
    named = [column for column in columns if column in wanted]
    if len(choices := named if text_column else named or columns) == 1:
        return choices[0]
    where = f"{table.path}: sheet {table.sheet}" if table.sheet else table.path
    cause = (
        f"has no column {text_column}" if text_column else "cannot tell which column is the text"
    )
    listed = ", ".join(column[:30] for column in (choices or columns)[:20])
    raise InputError(f"{where}: {cause}; give --text-column one of: {listed}")


def _texts(table: Table, column: str) -> Iterator[str]:
    """Each row's text. Rows that hold something else are named after the others are read."""
    first_fault = ""
    faults = 0
    is_json = "json" in table.path.suffix.lower()
    for place, row in table.rows:
        cell = row.get(column)
        if isinstance(cell, list | dict) or (is_json and column not in row):
            first_fault = first_fault or place
            faults += 1
            cell = None
        yield "" if cell is None else str(cell)
    if faults:
        others = f" (and in {faults - 1} more)" if faults > 1 else ""
        raise InputError(f"{table.path}: {first_fault}: {column} is missing or is not text{others}")
