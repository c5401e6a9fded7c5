"""The cells of an XLSX workbook, as text."""

from collections.abc import Iterator
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from cernita.errors import InputError, first_line
from cernita.files import reading


def sheets_of(path: Path) -> Iterator[list[list[str]]]:
    try:
        with reading(path), path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)
        for name in workbook.sheet_names:
            rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            yield [[str(cell) for cell in row] for row in rows]
    except CalamineError as error:
        raise InputError(f"{path}: not a valid XLSX file: {first_line(error)}") from error
