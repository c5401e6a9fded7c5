"""The ATE-IT formats: sentences with their terms (Subtask A), terms with their concept (B)."""

import re
from pathlib import Path
from typing import Any

from cernita.errors import InputError
from cernita.readers.tables import Table, read_table
from cernita.records import LabelledSentence, Sentence, SentenceKey

ID_COLUMNS = ("document_id", "paragraph_id", "sentence_id")
COLUMNS = (*ID_COLUMNS, "sentence_text", "term", "term_list", "cluster")
_WHOLE_NUMBER = re.compile(r"(-?\d{1,18})(?:[.,]0+)?")


def read_task_table(path: Path) -> Table:
    return read_table(path, COLUMNS)


def sentences_of(table: Table, *, need_text: bool, need_terms: bool) -> list[LabelledSentence]:
    """The sentences in the file's order. Rows with the same ids are one sentence."""
    table.require(*ID_COLUMNS, *["sentence_text"] * need_text)
    if need_terms and not table.columns & {"term", "term_list", "mentions"}:
        table.require("term_list" if table.path.suffix.lower() == ".json" else "term")
    texts: dict[SentenceKey, str] = {}
    terms: dict[SentenceKey, list[str]] = {}
    for place, row in table.rows:
        where = f"{table.path}: {place}"
        document, paragraph, sentence = (_cell(row, column, where) for column in ID_COLUMNS)
        key = document, _as_id(paragraph), _as_id(sentence)
        text = row.get("sentence_text", None if need_text else "")
        if not isinstance(text, str):
            if need_text or text is not None:
                raise InputError(f"{where}: sentence_text is missing or is not text")
            text = ""
        known = texts.get(key, "")
        if known and text and known.split() != text.split():
            raise InputError(f"{where}: sentence {describe(key)} comes twice with different text")
        texts[key] = known or text
        terms.setdefault(key, []).extend(terms_in(row, where))
    return [
        LabelledSentence(Sentence(*key, text), tuple(dict.fromkeys(terms[key])))
        for key, text in texts.items()
    ]


def clusters_of(table: Table) -> dict[str, int | str]:
    """Each term's cluster."""
    table.require("term", "cluster")
    clusters: dict[str, int | str] = {}
    for place, row in table.rows:
        where = f"{table.path}: {place}"
        term, cluster = _cell(row, "term", where), _as_id(_cell(row, "cluster", where))
        if clusters.setdefault(term, cluster) != cluster:
            raise InputError(f"{where}: '{term}' is in two clusters")
    return clusters


def describe(key: SentenceKey) -> str:
    return "/".join(map(str, key))


def _cell(row: dict[str, Any], column: str, where: str) -> str:
    value = row.get(column)
    if not isinstance(value, str | int | float) or not str(value).strip():
        raise InputError(f"{where}: has no {column}")
    return str(value).strip()


def _as_id(cell: str) -> int | str:
    """Spreadsheets write the number 3 as `3.0` or `003`."""
    number = _WHOLE_NUMBER.fullmatch(cell)
    return int(number[1]) if number else cell


def terms_in(row: dict[str, Any], where: str) -> list[str]:
    """From the task's JSON, the task's CSV, or the JSON Lines that `extract` writes."""
    listed, mentions = row.get("term_list") or [], row.get("mentions") or []
    if not isinstance(listed, list) or not isinstance(mentions, list):
        raise InputError(f"{where}: the terms must be a list")
    terms = [*listed, row.get("term") or ""]
    terms += [mention.get("term") if isinstance(mention, dict) else None for mention in mentions]
    if not all(isinstance(term, str) for term in terms):
        raise InputError(f"{where}: a term is not text")
    return [term.strip() for term in terms if term.strip()]
