"""Lists of terms, from a text file, a termbase or a table."""

from pathlib import Path

from cernita.errors import InputError
from cernita.files import open_text
from cernita.readers import tables
from cernita.readers.ate_it import COLUMNS, terms_in
from cernita.text.cleaning import as_term

_TERM_COLUMNS = ("term", "terms", "termine", "termini")


def read_term_list(path: Path, language: str) -> list[str]:
    """Each term once, cleaned and lower-cased, in the file's order. `language` picks from TBX."""
    terms = [term for term in dict.fromkeys(map(as_term, _written_terms(path, language))) if term]
    if not terms:
        raise InputError(f"{path}: has no terms")
    return terms


def _written_terms(path: Path, language: str) -> list[str]:
    suffix = path.suffix.lower()
    if suffix in (".tbx", ".xml"):
        from cernita.readers.tbx import read_tbx_terms

        return read_tbx_terms(path, language)
    if suffix in tables.SUFFIXES:
        return _table_terms(path)
    if suffix not in ("", ".txt") and path.is_file():
        formats = " ".join((".txt", ".tbx", *tables.SUFFIXES))
        raise InputError(f"{path}: unknown format; a term list is one of {formats}")
    with open_text(path) as lines:
        return list(lines)


def _table_terms(path: Path) -> list[str]:
    table = tables.read_table(path, dict.fromkeys((*_TERM_COLUMNS, *COLUMNS)))
    column = next((name for name in _TERM_COLUMNS if name in table.columns), "term")
    if not table.columns & {"term_list", "mentions"}:
        table.require(column)
    return [
        term
        for place, row in table.rows
        for term in terms_in(row | {"term": row.get(column)}, f"{path}: {place}")
    ]
