"""Rows of a CSV file, JSON Lines or the task's `{"data": [...]}` JSON, as people save them."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cernita.errors import InputError
from cernita.files import read_text

SUFFIXES = (".json", ".jsonl", ".csv", ".tsv", ".xlsx")
_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 20


@dataclass(frozen=True)
class Table:
    path: Path
    columns: frozenset[str]
    rows: list[tuple[str, dict[str, Any]]]
    """Each row by column name, with the words that point a user to it."""

    def require(self, *columns: str) -> None:
        if missing := [column for column in columns if column not in self.columns]:
            raise InputError(f"{self.path}: has no column {', '.join(missing)}")


def read_table(path: Path, known_columns: Collection[str]) -> Table:
    """A CSV file's header is its first line that names one of `known_columns`."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        cause = "expected a .json or .csv file" if path.exists() else "No such file or directory"
        raise InputError(f"{path}: {cause}")
    if suffix == ".xlsx":
        return _from_workbook(path, known_columns)
    text = read_text(path)
    if not text.strip():
        raise InputError(f"{path}: is empty")
    table = _from_json(path, text) if "json" in suffix else _from_csv(path, text, known_columns)
    if not table.rows:
        raise InputError(f"{path}: has no rows")
    return table


def column_name(cell: object) -> str:
    return "_".join(str(cell).lower().replace("-", " ").split())


def _from_json(path: Path, text: str) -> Table:
    try:
        if path.suffix.lower() == ".jsonl":
            text = "[" + re.sub(r"(?<=\S)(?=\s*\n\s*\S)", ",", text) + "]"
        content = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}: not valid JSON: {error.msg} at line {error.lineno}") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}: the JSON is nested too deeply, or a number is huge") from error
    records = content.get("data") if isinstance(content, dict) else content
    if not isinstance(records, list) or not all(isinstance(row, dict) for row in records):
        raise InputError(f'{path}: expected {{"data": [...]}} with an object for each row')
    names = {key: column_name(key) for key in {key for row in records for key in row}}
    rows = [
        (f"row {number}", {names[key]: value for key, value in row.items()})
        for number, row in enumerate(records, 1)
    ]
    return Table(path, frozenset(names.values()), rows)


def _from_csv(path: Path, text: str, known_columns: Collection[str]) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    lines = io.StringIO(text, newline="").readlines()
    above, separator = _find_header(path, lines, known_columns)
    reader = csv.reader(lines[above:], delimiter=separator, skipinitialspace=True, strict=True)
    try:
        header = next(reader)
        return from_cells(path, header, ((above + reader.line_num, cells) for cells in reader))
    except csv.Error as error:
        raise InputError(
            f"{path}: line {above + reader.line_num}: not valid CSV, check its quotes: {error}"
        ) from error


def _from_workbook(path: Path, known_columns: Collection[str]) -> Table:
    from cernita.readers.spreadsheets import sheets_of

    for rows in sheets_of(path):
        for above, header in enumerate(rows[: _LINES_ABOVE_HEADER + 1]):
            if any(column_name(cell) in known_columns for cell in header):
                return from_cells(path, header, enumerate(rows[above + 1 :], above + 2))
    raise InputError(f"{path}: has no header row with any of: {', '.join(known_columns)}")


def from_cells(
    path: Path, header: Sequence[str], lines: Iterable[tuple[int, Sequence[str]]]
) -> Table:
    """A table from its header and its numbered lines, less empty lines and repeated headers."""
    names = [column_name(cell) for cell in header]
    if repeated := sorted({name for name in names if name and names.count(name) > 1}):
        raise InputError(f"{path}: has more than one column {', '.join(repeated)}")
    rows = []
    for number, cells in lines:
        if any(cell.strip() for cell in cells[len(names) :]):
            raise InputError(
                f"{path}: line {number} has {len(cells)} cells and the header {len(names)}; "
                "put quotes around text that holds the separator"
            )
        if any(cell.strip() for cell in cells) and cells != header:
            rows.append((f"line {number}", dict(zip(names, cells, strict=False))))
    return Table(path, frozenset(names), rows)


def _find_header(path: Path, lines: list[str], known_columns: Collection[str]) -> tuple[int, str]:
    """The number of lines above the header, and the separator."""

    def known_cells(place: tuple[int, str]) -> int:
        cells = lines[place[0]].split(place[1])
        return sum(column_name(cell.strip().strip('"')) in known_columns for cell in cells)

    top = range(min(len(lines), _LINES_ABOVE_HEADER + 1))
    best = max(((number, sep) for number in top for sep in _SEPARATORS), key=known_cells)
    if not known_cells(best):
        raise InputError(f"{path}: has no header row with any of: {', '.join(known_columns)}")
    return best
