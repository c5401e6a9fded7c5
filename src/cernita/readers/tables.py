"""Rows of a CSV, XLSX or JSON Lines file or the task's `{"data": [...]}`, as people save them."""

import csv
import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from cernita.errors import InputError
from cernita.files import open_text, read_text
from cernita.readers.formulas import without_guard

SUFFIXES = (".json", ".jsonl", ".csv", ".tsv", ".xlsx")
_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_TOP_LINES = 21
_LONGEST_CELL = 2**31 - 1
_UNNAMED = "text"

Row = tuple[str, dict[str, Any]]
"""A row by column name, with the words that point a user to it."""


@dataclass(frozen=True)
class Table:
    path: Path
    columns: frozenset[str]
    rows: Iterable[Row]
    sheet: str = ""

    def require(self, *columns: str) -> None:
        if missing := [column for column in columns if column not in self.columns]:
            raise InputError(f"{self.path}: has no column {', '.join(missing)}")


def read_table(path: Path, known_columns: Collection[str]) -> Table:
    """A whole table. Its header is the first line that names most of `known_columns`."""
    for table in stream_tables(path, known_columns):
        if "json" in path.suffix.lower() or not table.columns.isdisjoint(known_columns):
            if not (rows := list(table.rows)):
                raise InputError(f"{path}: has no rows")
            return Table(path, table.columns.union(*(row for _, row in rows)), rows)
    raise InputError(f"{path}: has no header row with any of: {', '.join(known_columns)}")


def stream_tables(path: Path, known_columns: Collection[str]) -> Iterator[Table]:
    """The file's table, or one for each sheet. Its rows can be read once, before the next table."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        cause = "expected a .json or .csv file" if path.exists() else "No such file or directory"
        raise InputError(f"{path}: {cause}")
    if suffix == ".xlsx":
        yield from _from_workbook(path, known_columns)
    elif suffix == ".json":
        yield _from_json(path)
    else:
        with open_text(path, newline="") as lines:
            is_csv = suffix != ".jsonl"
            yield _from_csv(path, lines, known_columns) if is_csv else _from_json_lines(path, lines)


@lru_cache(maxsize=1024)
def column_name(cell: str) -> str:
    return "_".join(cell.lower().replace("-", " ").split())


def _parse_json(path: Path, text: str, line: int | None = None) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {line or error.lineno}"
        raise InputError(f"{path}: not valid JSON: {error.msg} at {place}") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}: the JSON is nested too deeply, or a number is huge") from error


def _by_name(record: dict[str, Any]) -> dict[str, Any]:
    return {column_name(key): value for key, value in record.items()}


def _from_json(path: Path) -> Table:
    if not (text := read_text(path)).strip():
        raise InputError(f"{path}: is empty")
    content = _parse_json(path, text)
    records = content.get("data") if isinstance(content, dict) else content
    if not isinstance(records, list) or not all(isinstance(row, dict) for row in records):
        raise InputError(f'{path}: expected {{"data": [...]}} with an object for each row')
    if not records:
        raise InputError(f"{path}: has no rows")
    rows = [(f"row {number}", _by_name(row)) for number, row in enumerate(records, 1)]
    return Table(path, frozenset(name for _, row in rows for name in row), rows)


def _from_json_lines(path: Path, lines: Iterable[str]) -> Table:
    def parsed() -> Iterator[Row]:
        for number, line in enumerate(lines, 1):
            if line.strip():
                if not isinstance(record := _parse_json(path, line, number), dict):
                    raise InputError(f"{path}: line {number}: expected a JSON object")
                yield f"line {number}", _by_name(record)

    rows = parsed()
    if (first := next(rows, None)) is None:
        raise InputError(f"{path}: is empty")
    return Table(path, frozenset(first[1]), chain([first], rows))


def _from_csv(path: Path, lines: Iterator[str], known_columns: Collection[str]) -> Table:
    csv.field_size_limit(_LONGEST_CELL)
    top = list(islice(lines, _TOP_LINES))
    if not any(line.strip() for line in top):
        raise InputError(f"{path}: is empty")
    above, separator = _find_header(top, known_columns)

    def numbered() -> Iterator[tuple[int, list[str]]]:
        rest = chain(top[above:], lines)
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            yield from ((above + reader.line_num, [*map(without_guard, cells)]) for cells in reader)
        except csv.Error as error:
            raise InputError(
                f"{path}: line {above + reader.line_num}: not valid CSV, check its quotes: {error}"
            ) from error

    return _from_cells(path, numbered(), known_columns)


def _from_workbook(path: Path, known_columns: Collection[str]) -> Iterator[Table]:
    from cernita.readers.spreadsheets import sheets_of

    for sheet, rows in sheets_of(path):
        if filled := [(n, cells) for n, cells in enumerate(rows, 1) if _width(cells)]:
            top = [cells for _, cells in filled[:_TOP_LINES]]
            header = max(top, key=lambda cells: _header_score(cells, known_columns))
            yield _from_cells(path, iter(filled[top.index(header) :]), known_columns, sheet)


def _from_cells(
    path: Path,
    lines: Iterator[tuple[int, list[str]]],
    known_columns: Collection[str],
    sheet: str = "",
) -> Table:
    """A table from its numbered lines, the header first, less empty lines and repeated headers."""
    _, header = first = next(lines)
    names = [column_name(cell) for cell in header]
    if _width(header) == 1 and " " in "".join(header).strip() and not set(names) & {*known_columns}:
        # The only column starts with a phrase, not with a name.
        names, header, lines = [name and _UNNAMED for name in names], [], chain([first], lines)

    def rows() -> Iterator[Row]:
        if repeated := sorted(name for name, count in Counter(names).items() if name and count > 1):
            raise InputError(f"{path}: has more than one column {', '.join(repeated)}")
        for number, cells in lines:
            if _width(cells[len(names) :]):
                raise InputError(
                    f"{path}: line {number} has {len(cells)} cells and the header {len(names)}; "
                    "put quotes around text that holds the separator"
                )
            if _width(cells) and cells != header:
                yield f"line {number}", dict(zip(names, cells, strict=False))

    return Table(path, frozenset(names), rows(), sheet)


def _width(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _header_score(cells: Sequence[str], known_columns: Collection[str]) -> tuple[int, int]:
    known = sum(column_name(cell.strip().strip('"')) in known_columns for cell in cells)
    return known, _width(cells)


def _find_header(top: list[str], known_columns: Collection[str]) -> tuple[int, str]:
    """The number of lines above the header, and the separator."""
    filled = [number for number, line in enumerate(top) if line.strip(_SEPARATORS + " \r\n")] or [0]
    cells = {
        (number, separator): next(csv.reader([top[number]], delimiter=separator), [])
        for number in filled
        for separator in _SEPARATORS
    }
    best = max(cells, key=lambda place: _header_score(cells[place], known_columns))
    if _header_score(cells[best], known_columns)[0]:
        return best if len(cells[best]) > 1 else (best[0], _NO_SEPARATOR)
    # With no name to go by, the header is the first line of the shape that most lines have.
    shapes = {place: (place[1], len(row)) for place, row in cells.items() if len(row) > 1}
    for shape, count in Counter(shapes.values()).most_common(1):
        if 2 * count > len(filled):
            return next(place for place in shapes if shapes[place] == shape)
    return filled[0], _NO_SEPARATOR
