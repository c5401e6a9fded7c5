"""The cells of an XLSX workbook, as text."""

import re
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from cernita.errors import InputError, first_line
from cernita.readers.office import open_archive

_LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"')
_MOST_CELLS = 50_000_000


def sheets_of(path: Path) -> Iterator[tuple[str, list[list[str]]]]:
    """The name and the rows of each visible sheet."""
    with open_archive(path) as archive:
        _refuse_vast_sheets(path, archive)
    try:
        with CalamineWorkbook.from_path(path) as workbook:
            for sheet in workbook.sheets_metadata:
                if (sheet.typ, sheet.visible) == (
                    SheetTypeEnum.WorkSheet,
                    SheetVisibleEnum.Visible,
                ):
                    cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
                    rows = cells.to_python(skip_empty_area=False)
                    yield sheet.name, [list(map(_as_text, row)) for row in rows]
    except (CalamineError, OSError) as error:
        raise InputError(f"{path}: not a valid XLSX file: {first_line(error)}") from error


def _as_text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _refuse_vast_sheets(path: Path, archive: ZipFile) -> None:
    """The library makes room for every cell up to the last, and aborts if there is none."""
    for name in archive.namelist():
        if "worksheets/" in name:
            with archive.open(name) as part:
                last = _LAST_CELL.search(part.read(4096))
            letters = reversed(last[1]) if last else ()
            columns = sum((letter - 64) * 26**place for place, letter in enumerate(letters))
            if last and columns * int(last[2]) > _MOST_CELLS:
                raise InputError(
                    f"{path}: a sheet reaches cell {(last[1] + last[2]).decode()}; "
                    "delete the stray cells, or save it as CSV"
                )
