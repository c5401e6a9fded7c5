"""What PDFium finds on each page: runs of words, with their places."""

import math
import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path
from statistics import median_low, mode
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from cernita.errors import InputError
from cernita.files import reading
from cernita.readers.blocks import BULLET, ITEM, NUMBERING
from cernita.readers.pdf_drawings import Box, Drawings, upright
from cernita.text.cleaning import UNKNOWN_LETTER

_PDFIUM = threading.Lock()  # It is not thread-safe, even across documents.
_LINE_END_HYPHEN = "\ufffe"
_LINE = re.compile(rf"\S[^\r\n{_LINE_END_HYPHEN}]*{_LINE_END_HYPHEN}?")
_WORD = re.compile(r"\S+")
_UNREADABLE = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MARKER = re.compile(rf"{BULLET}|{NUMBERING}|o")  # Word's hollow bullet is a letter.
_NOTE_MARK = re.compile(r"(?:(?<=[^\W\d]{3})|(?<=[^\W\d][.,;:)”»]))\d{1,3}(?=[.,;:]?$)")
_LITTLE_TEXT = 500
# Gaps, in heights of a line: any wider one parts two cells, and a narrower one may.
_WIDE_GAP, _NARROW_GAP = 2.5, 0.6


class Line(NamedTuple):
    """Words on one baseline with no wide gap between them. `top` is above `bottom`."""

    text: str
    left: float
    right: float
    bottom: float
    top: float
    page: int

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def middle(self) -> float:
        return (self.bottom + self.top) / 2

    def is_level_with(self, other: "Line") -> bool:
        return self.bottom < other.middle < self.top


@dataclass(frozen=True)
class Page:
    number: int
    lines: list[Line]
    stamps: list[Line]
    """Lines that run across the others, such as a registry's stamp along the edge."""
    bottom: float = 0
    top: float = 0
    is_picture: bool = False
    """Whether it may be a scan: it has little text, and shows something else."""
    is_corrupt: bool = False


def pages_of(path: Path) -> list[Page]:
    with reading(path), path.open("rb") as file, _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(file)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError(f"{path}: is encrypted; save it without a password") from error
            raise InputError(f"{path}: not a valid PDF: it is corrupt or cut short") from error
        with document:
            return [_read_page(document, index + 1) for index in range(len(document))]


def _read_page(document: Any, number: int) -> Page:
    try:
        page = document[number - 1]
        characters = _upright_characters(page)
    except pypdfium2.PdfiumError:
        return Page(number, [], [], is_corrupt=True)
    text = _text_of(characters)
    by_turns: list[list[list[Line]]] = [[], [], [], []]
    for line in _LINE.finditer(text):
        turns = _quarter_turns(characters.raw, line.start())
        rows, words = by_turns[turns], list(_words_in(line, characters.raw, turns, number))
        if rows and rows[-1][-1].is_level_with(words[0]):  # PDFium ends a line at a superscript.
            rows[-1] += words
        else:
            rows.append(words)
    turns = max(range(4), key=lambda turns: sum(map(len, by_turns[turns])))
    drawings = Drawings(page.raw, turns)
    lines = [line for words in by_turns.pop(turns) for line in _join_words(words, drawings)]
    stamps = [line for words in chain(*by_turns) for line in _join_words(words, drawings)]
    left, bottom, right, top = page.get_bbox()
    _, _, bottom, top = upright(left, bottom, right, top, turns)
    is_picture = len(text) < _LITTLE_TEXT and _shows_picture(page, has_text=bool(lines))
    page.close()
    return Page(number, lines, stamps, bottom, top, is_picture)


def _upright_characters(page: Any) -> Any:
    """PDFium orders the text as the page is shown, so a page that lies on its side is turned."""
    characters = page.get_textpage()
    samples = (characters.count_chars() * n // 9 for n in range(9))
    rotation = -90 * mode(_quarter_turns(characters.raw, index) for index in samples) % 360
    if rotation == page.get_rotation():
        return characters
    page.set_rotation(rotation)
    return page.get_textpage()


def _text_of(characters: Any) -> str:
    """The page's text, with one character for each of PDFium's."""
    text: str = characters.get_text_range(errors="replace")
    if len(text) != (count := characters.count_chars()):
        codes = (raw.FPDFText_GetUnicode(characters.raw, index) for index in range(count))
        text = "".join(chr(min(code, 0x10FFFF)) for code in codes)

    def readable(match: re.Match[str]) -> str:
        is_hyphen = raw.FPDFText_IsHyphen(characters.raw, match.start()) == 1
        return _LINE_END_HYPHEN if is_hyphen else UNKNOWN_LETTER

    return _UNREADABLE.sub(readable, text)


def _shows_picture(page: Any, has_text: bool) -> bool:
    if not has_text:
        return any(thing.type != raw.FPDF_PAGEOBJ_TEXT for thing in page.get_objects())
    width, height = page.get_size()
    images = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in images)
    return bool(area > width * height / 4)


def _quarter_turns(characters: Any, index: int) -> int:
    angle: float = raw.FPDFText_GetCharAngle(characters, index)
    return round(max(angle, 0) / (math.pi / 2)) % 4


def _words_in(line: re.Match[str], characters: Any, turns: int, page: int) -> Iterator[Line]:
    box = raw.FS_RECTF()

    def place(index: int) -> Box:
        raw.FPDFText_GetLooseCharBox(characters, index, box)
        return upright(box.left, box.bottom, box.right, box.top, turns)

    for word in _WORD.finditer(line.string, *line.span()):
        text = word[0].replace(_LINE_END_HYPHEN, "-")
        left, _, bottom, top = place(word.start())
        mark = not text.isalpha() and _NOTE_MARK.search(text)
        if mark and place(word.start() + mark.start())[2] > bottom + (top - bottom) / 5:  # Raised.
            text = text[: mark.start()] + text[mark.end() :]
        yield Line(text, left, place(word.end() - 1)[1], bottom, top, page)


def _join_words(words: list[Line], drawings: Drawings) -> Iterator[Line]:
    height = median_low([word.top - word.bottom for word in words])
    gaps = [after.left - before.right for before, after in pairwise(words)]
    # Justified text has wide gaps too, but all of one width.
    space = min((gap for gap in gaps if gap > 0), default=0) if len(gaps) > 2 else 0
    widest = min(_WIDE_GAP * height, max(_NARROW_GAP * height, 2.2 * space))
    start = 0
    for end, gap in enumerate([*gaps, math.inf], 1):
        first, last = words[start], words[end - 1]
        is_wide = gap > widest and not (last is first and _MARKER.fullmatch(first.text))
        is_ruled = gap > height / 3 and drawings.has_rule(last.right, last.right + gap, last.middle)
        if end == len(words) or gap < -height or is_wide or is_ruled:
            texts = [word.text for word in words[start:end]]
            if texts[0] == "o" and texts[1:] and gaps[start] > widest:
                texts[0] = "-"
            bullet = ITEM * drawings.has_bullet_before(first.left, first.bottom, first.top)
            # The longest word is no bullet and no note's number, which have other sizes.
            _, _, _, bottom, top, page = max(words[start:end], key=lambda word: len(word.text))
            yield Line(bullet + " ".join(texts), first.left, last.right, bottom, top, page)
            start = end
