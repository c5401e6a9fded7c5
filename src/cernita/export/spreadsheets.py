"""A glossary as CSV and XLSX, for Excel with Italian settings. No cell becomes a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from cernita.errors import OutputError
from cernita.glossary.concepts import Concept, Glossary, Passage

Cell = str | int | None

# Each column's name and width.
_CONCEPTS = {
    "rank": 7,
    "term": 34,
    "variants": 34,
    "frequency": 12,
    "documents": 13,
    "definition": 60,
    "definition_document": 24,
    "definition_page": 17,
    "context": 70,
    "context_document": 24,
    "context_page": 15,
    "id": 16,
    "status": 11,
}
_VARIANTS = {"rank": 7, "concept": 34, "variant": 34, "frequency": 12, "documents": 13, "id": 16}
_CONTEXTS = {"rank": 7, "concept": 34, "context": 100, "document": 30, "page": 8, "id": 16}
_LONGEST_CELL = 32_767
_MOST_ROWS = 1_048_576


def _cited(passage: Passage | None) -> list[Cell]:
    return [passage.text, passage.document_id, passage.page] if passage else [None] * 3


def _row(concept: Concept) -> list[Cell]:
    return [
        concept.rank,
        concept.preferred,
        " | ".join(variant.written for variant in concept.variants[1:]),
        concept.frequency,
        concept.documents,
        *_cited(concept.definition),
        *_cited(next(iter(concept.contexts), None)),
        concept.id,
        concept.status,
    ]


def to_csv(glossary: Glossary) -> bytes:
    """Italian Excel splits at semicolons, and takes UTF-8 only after a byte order mark."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";")
    writer.writerow(_CONCEPTS)
    writer.writerows(map(_as_text, _row(concept)) for concept in glossary.concepts)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _as_text(cell: Cell) -> Cell:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def to_xlsx(glossary: Glossary) -> bytes:
    from xlsxwriter import Workbook

    variants = (
        [each.rank, each.preferred, variant.written, variant.frequency, variant.documents, each.id]
        for each in glossary.concepts
        for variant in each.variants
    )
    contexts = (
        [each.rank, each.preferred, *_cited(context), each.id]
        for each in glossary.concepts
        for context in each.contexts
    )
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        _add_sheet(workbook, "Concepts", _CONCEPTS, map(_row, glossary.concepts))
        _add_sheet(workbook, "Variants", _VARIANTS, variants)
        _add_sheet(workbook, "Contexts", _CONTEXTS, contexts)
    return file.getvalue()


def _add_sheet(
    workbook: Any, name: str, columns: dict[str, int], rows: Iterable[Sequence[Any]]
) -> None:
    sheet = workbook.add_worksheet(name)
    # The text format keeps a cell from turning into a formula when someone edits it.
    text = workbook.add_format({"text_wrap": True, "valign": "top", "num_format": "@"})
    long_text = workbook.add_format({"text_wrap": True, "valign": "top"})
    number = workbook.add_format({"valign": "top"})
    header = workbook.add_format({"bold": True, "font_color": "white", "bg_color": "#1d6b55"})
    for column, (title, width) in enumerate(columns.items()):
        sheet.set_column(column, column, width)
        sheet.write_string(0, column, title, header)
    row = 0
    for row, cells in enumerate(rows, 1):
        if row == _MOST_ROWS:
            raise OutputError(f"more {name.lower()} than a sheet has rows; choose another format")
        for column, cell in enumerate(cells):
            if isinstance(cell, int):
                sheet.write_number(row, column, cell, number)
            elif cell:
                # Some Excel versions show a text-format cell of over 255 characters as ###.
                sheet.write_string(row, column, _plain(cell), long_text if cell[255:] else text)
    sheet.freeze_panes(1, 2)
    sheet.autofilter(0, 0, row, len(columns) - 1)


def _plain(cell: str) -> str:
    """XlsxWriter copies text between `<r>` and `</r>` into the file as markup."""
    cell = cell[: _LONGEST_CELL - 1].encode(errors="replace").decode()
    return cell + " " if cell.startswith("<r>") and cell.endswith("</r>") else cell
