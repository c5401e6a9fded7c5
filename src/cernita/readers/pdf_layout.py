"""From lines and their places to paragraphs and table rows.

Lines are taken in the file's order, which is nearly always the order of reading: a column after a
column, and a cell after a cell.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median_low

from cernita.readers.blocks import BULLET, NUMBERING
from cernita.readers.hyphenation import ends_in_hyphen
from cernita.readers.pdf_pages import Line
from cernita.text.languages import Language
from cernita.text.sentences import paragraphs

Cell = list[Line]
Block = list[Cell]
"""A table row, or a paragraph as a row of one cell."""

_ITEM = re.compile(rf"({BULLET})|{NUMBERING}")
_NEIGHBOURS = 12
_SHORTEST_PROSE_LINE = 20
_TALLEST_CELL = 12


def blocks_of(pages: Sequence[list[Line]], language: Language) -> list[Block]:
    blocks: list[Block] = []
    paragraph: Cell = []  # The one that the next line may go on with.
    edge = None
    for page in pages:
        body, notes = _part_notes(page)
        for part in _rows_and_passages(_untangled(body), language):
            if len(part) > 1:
                blocks.append(part)
                paragraph = []
                continue
            for line, own_edge in zip(part[0], _edges(part[0]), strict=True):
                if paragraph and _goes_on(paragraph, line, edge, language):
                    paragraph.append(line)
                else:
                    blocks.append([paragraph := [line]])
                edge = own_edge
        if notes:
            blocks += blocks_of([notes], language)
    return blocks


def _part_notes(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Small print at the foot of a page is set aside, so that it cuts no sentence in two."""
    start = len(lines)
    usual = median_low([line.height for line in lines[: start // 2 + 1]] or [0])
    while start > 1 and lines[start - 1].height < 0.9 * usual:
        start -= 1
    return lines[:start], lines[start:]


def _is_beside(line: Line, following: Line) -> bool:
    return following.left >= line.right and following.top > line.bottom + line.height / 3


def _is_under(line: Line, following: Line) -> bool:
    overlaps = following.left < line.right and line.left < following.right
    return overlaps and following.top < line.top and line.page == following.page


def _untangled(lines: list[Line]) -> list[Line]:
    """Columns of prose that were written a line of each in turn, put one after the other."""
    levels: list[list[Line]] = []
    for line in lines:
        last = levels[-1][-1] if levels else None
        if last and _is_beside(last, line) and line.bottom < last.top:
            levels[-1].append(line)
        else:
            levels.append([line])
    ordered = []
    for _, group in groupby(levels, len):
        rows = list(group)
        columns = list(zip(*rows, strict=True))
        # A table in small letters looks wrapped too, but no sentence starts in it.
        has_capital = any(not line.text.islower() for row in rows for line in row)
        are_prose = has_capital and all(map(_is_prose, columns))
        ordered += [line for run in (columns if are_prose else rows) for line in run]
    return ordered


def _is_prose(lines: Sequence[Line]) -> bool:
    wraps = sum(_is_plainly_wrapped(*pair) for pair in pairwise(lines))
    return 2 * wraps >= len(lines)


def _is_plainly_wrapped(line: Line, following: Line) -> bool:
    is_open = len(line.text) >= _SHORTEST_PROSE_LINE and line.text[-1] not in ".;:"
    return is_open and following.text[0].islower() and not _ITEM.match(following.text)


def _rows_and_passages(lines: list[Line], language: Language) -> Iterator[Block]:
    """Table rows, and between them the runs of lines that stand one under another."""
    passage: Cell = []
    index = 0
    while index < len(lines):
        line = lines[index]
        if passage and _is_beside(passage[-1], line) and not _is_column(passage, line, language):
            cells, index = _cells_from(lines, index)
            first = _take_first_cell(passage, cells)
            yield from [[passage]] if passage else []
            yield [part for cell in (first, *cells) for part in _split_cell(cell, language)]
            passage = []
            continue
        if passage and not _is_under(passage[-1], line):
            yield [passage]
            passage = []
        passage.append(line)
        index += 1
    yield from [[passage]] if passage else []


def _is_column(passage: Cell, following: Line, language: Language) -> bool:
    beside = [len(line.text) for line in passage if line.bottom < following.top]
    if len(beside) < 2:
        return False
    # A sentence may go on at the top of the next column.
    if following.text[0].islower() or _reads_on(passage[-1], following, language):
        return len(beside) > _TALLEST_CELL or median_low(beside[:-1]) >= _SHORTEST_PROSE_LINE
    is_wide = median_low(beside) >= _SHORTEST_PROSE_LINE
    return len(beside) > (_TALLEST_CELL / 2 if is_wide else _TALLEST_CELL)


def _cells_from(lines: list[Line], index: int) -> tuple[list[Cell], int]:
    """The rest of the row whose second cell starts at `index`, and where that row ends."""
    cells: list[Cell] = []
    boundary = 0.0
    while index < len(lines):
        last, line = lines[index - 1], lines[index]
        if _is_beside(last, line):
            cells.append([line])
            boundary = last.right
        elif _is_under(last, line) and line.left >= boundary and not _is_far(last, line):
            cells[-1].append(line)
        else:
            break
        index += 1
    return cells, index


def _take_first_cell(passage: Cell, others: list[Cell]) -> Cell:
    top = max(cell[0].top for cell in others)
    bottom = min(cell[-1].bottom for cell in others)
    # A cell that reaches below the others may be centred on them, and reach as far above.
    reach = max(0, bottom - passage[-1].bottom)
    cell = [passage.pop()]
    while passage and passage[-1].right <= others[0][0].left:
        above = passage[-1]
        is_centred = above.top < top + reach + 1 and cell[-1].text[0].islower()
        if above.bottom + above.height / 3 > top and not is_centred:
            break
        cell.append(passage.pop())
    return cell[::-1]


def _split_cell(cell: Cell, language: Language) -> Iterator[Cell]:
    """A cell may list several things, a line each."""
    edge = max(line.right for line in cell)
    start = 0
    for end, (line, following) in enumerate(pairwise(cell), 1):
        same_case = not following.text[0].isupper() or line.text.isupper()
        is_wrapped = same_case and _is_full(line, following, edge)
        if _ITEM.match(following.text) or not (is_wrapped or _reads_on(line, following, language)):
            yield cell[start:end]
            start = end
    yield cell[start:]


def _edges(lines: Cell) -> Iterator[float | None]:
    """The right margin at each line, as the wrapped lines around it show it."""
    wrapped = [a.right if _is_plainly_wrapped(a, b) else None for a, b in pairwise(lines)]
    for index in range(len(lines)):
        near = wrapped[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS]
        yield max((right for right in near if right is not None), default=None)


def _is_far(line: Line, following: Line) -> bool:
    return line.bottom - following.top > 1.3 * line.height


def _is_full(line: Line, following: Line, edge: float) -> bool:
    """Whether the first word of `following` had no room on `line`."""
    letter = (following.right - following.left) / len(following.text)
    return line.right + letter * (len(following.text.partition(" ")[0]) + 2) > edge


def _reads_on(line: Line, following: Line, language: Language) -> bool:
    """What the rule for plain text says."""
    joined = next(paragraphs((line.text, following.text), language))
    return ends_in_hyphen(line.text) or joined != line.text


def _goes_on(paragraph: Cell, following: Line, edge: float | None, language: Language) -> bool:
    first, line = paragraph[0], paragraph[-1]
    is_under = _is_under(line, following)
    is_small = following.text[0].islower()
    is_full = edge is not None and _is_full(line, following, edge)
    indent = (following.left - line.left) / max(line.height, 1)
    last_word = line.text.rpartition(" ")[2].lower()
    cites = last_word[-1] == "." and last_word[:-1] in language.abbreviations
    is_code = last_word.isalnum() and following.text.replace(" ", "").isdigit()
    if following.text[0].isdigit() and (cites or is_code) and not _is_far(line, following):
        return True  # `legge n. / 269.`, `alla voce / 01 04 07`
    if item := _ITEM.match(following.text):
        # `di cui al comma / 2. Le regioni`, where true items are indented.
        is_outdented = following.left < first.left - line.height / 3
        return not item[1] and is_full and is_outdented and line.text[-1].islower()
    if ends_in_hyphen(line.text) and is_small:
        return True
    if abs(line.height - following.height) > 0.15 * line.height and not is_small:
        return False
    if is_under and _is_far(line, following) and not (is_small and is_full):
        return False
    if _reads_on(line, following, language):
        is_short = edge is not None and line.right - line.left < 0.6 * (edge - line.left)
        is_unfinished = last_word in language.function_words or not last_word.isalpha()
        return is_unfinished or not (is_short and is_under)
    if not is_full or (line.text.isupper() and not following.text.isupper()):
        return False
    if following.left > line.right or following.right < line.left:  # The next column.
        return is_small
    if len(paragraph) > 1:
        return abs(indent) < 0.3 or (is_small and indent < 0)
    if indent > 0.3:
        return bool(_ITEM.match(line.text))
    return indent < -0.3 or not (line.text[0].isdigit() and following.text[0].isdigit())
