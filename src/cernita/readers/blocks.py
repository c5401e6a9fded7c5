"""Paragraphs, list items and table rows, written as the tagger's training text has them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from cernita.readers.accents import restore_accents
from cernita.text.cleaning import clean
from cernita.text.languages import Language
from cernita.text.sentences import paragraphs

ITEM = "- "
CELL_SEPARATOR = "; "
# Word's symbol fonts keep their bullets in the private use area.
BULLET = r"[•·▪▫●○◦■□◆◊♦✓✔➢➤►▶‣⁃\uf000-\uf8ff]|[-–—*](?=\s|$)"
NUMBERING = (
    r"\(?(?:[a-zA-Z]{1,2}|[ivx]{1,4}|\d{1,3})(?:-\w{3,12})?\)"
    r"|(?:[a-z](?!\. \d)|[IVX]{1,4}|\d{1,3}(?:-\w{3,12})?)\.(?!\S*[\d.])"
    r"|\d{1,2}(?:\.\d{1,2}){1,4}\.?(?=\s+[A-ZÀ-Þ]|$)"
)
_LEADING_BULLET = re.compile(rf"\A(?:{BULLET})\s*")
_MARKER_AND_TAB = re.compile(rf"\A\s*({BULLET}|{NUMBERING}) *\t")
_LONGEST_ROW = 400


def as_item(text: str) -> str:
    """The text with `- ` in place of its bullet, if it has one."""
    return _LEADING_BULLET.sub(ITEM, text)


def table_row(cells: Iterable[str]) -> str:
    return CELL_SEPARATOR.join(filter(None, (cell.strip().rstrip(";") for cell in cells)))


@dataclass
class _Row:
    texts: list[str] = field(default_factory=list)
    cells: int = 0
    holds_table: bool = False


class Blocks:
    """Collects a document's text as its markup is walked. `\\n` breaks a line, `\\t` a cell."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._rows = [_Row()]
        self._pieces: list[str] = []
        self._is_item = False

    def add(self, text: str) -> None:
        self._pieces.append(text)

    def mark_item(self, is_item: bool) -> None:
        """Say whether the next paragraph that has text is a list item."""
        self._is_item = is_item

    def end_paragraph(self) -> None:
        text = "".join(self._pieces).strip()
        self._pieces = []
        lines = restore_accents(text, self._language).splitlines(keepends=True)
        for paragraph in paragraphs(lines, self._language):
            cells = _MARKER_AND_TAB.sub(r"\1 ", paragraph).split("\t")
            text = as_item(table_row(map(clean, cells)) if cells[1:] else clean(cells[0]))
            if text.strip(ITEM):
                lacks_bullet = self._is_item and not text.startswith(ITEM)
                self._rows[-1].texts.append(ITEM + text if lacks_bullet else text)
                self._is_item = False

    def start_row(self) -> None:
        self.end_paragraph()
        self._rows[-1].holds_table = True
        self._rows.append(_Row())

    def end_cell(self) -> None:
        self.end_paragraph()
        self._rows[-1].cells += 1

    def end_row(self) -> None:
        self.end_paragraph()
        row = self._rows.pop()
        # A table that only lays out a page holds whole passages, which stay as they are.
        holds_passages = len(row.texts) > row.cells and sum(map(len, row.texts)) > _LONGEST_ROW
        if row.holds_table or holds_passages or len(row.texts) < 2:
            self._rows[-1].texts += row.texts
        else:
            self._rows[-1].texts.append(table_row(row.texts))

    def finish(self) -> list[str]:
        self.end_paragraph()
        return self._rows[0].texts
