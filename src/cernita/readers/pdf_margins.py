"""Running headers, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator

from cernita.readers.pdf_pages import Line, Page

_PAGE_NUMBER = re.compile(
    r"(?i)[-–—\[( ]*(?:(?:pag(?:ina|e)?|p)\.? ?)?(?:\d{1,4}|[ivx]{1,5})"
    r"(?: ?(?:/|di|of) ?\d{1,4})?[-–—\]) ]*"
)
_NUMBER = re.compile(r"\d{1,9}")
_MARGIN_SHARE = 0.2
_DEEPEST_MARGIN = 10
_DRIFT = 4

_Key = tuple[str, int | None, str]


def body_lines(pages: list[Page]) -> list[list[Line]]:
    """Each page's lines, less those at its top and bottom that other pages repeat."""
    margins = [list(_margins(page)) for page in pages]
    places: dict[_Key, dict[int, float]] = defaultdict(dict)
    for line in (line for page in margins for margin in page for line in margin):
        for key in _keys(line):
            places[key][line.page] = line.top
    with_text = sum(bool(page.lines) for page in pages)

    def is_running(line: Line) -> bool:
        for key in _keys(line):
            # Left and right pages may differ, and so may chapters.
            near = [places[key].get(line.page + step) for step in range(-4, 5) if step]
            repeats = sum(top is not None and abs(top - line.top) < _DRIFT for top in near)
            if repeats >= (1 if with_text <= 4 else 2) or len(places[key]) > max(2, with_text / 2):
                return True
        return False

    bodies = []
    for page, both in zip(pages, margins, strict=True):
        dropped = set()
        for margin in both:
            body = None  # The outermost line that stays; only lines beside it may still go.
            for line in margin:
                if body and not body.is_level_with(line):
                    break
                is_alone = line is margin[0] and sum(map(line.is_level_with, page.lines)) == 1
                if is_running(line) or (is_alone and _PAGE_NUMBER.fullmatch(line.text)):
                    dropped.add(line)
                else:
                    body = body or line
        bodies.append([line for line in page.lines + page.stamps if line not in dropped])
    # Copies of one short page are not all margin.
    return bodies if any(bodies) else [page.lines for page in pages]


def _margins(page: Page) -> Iterator[list[Line]]:
    """The lines near the top and near the bottom, from the outside in, and each stamp."""
    depth = _MARGIN_SHARE * (page.top - page.bottom)
    lines = sorted(page.lines, key=lambda line: line.top)
    yield [line for line in lines[::-1][:_DEEPEST_MARGIN] if line.bottom > page.top - depth]
    yield [line for line in lines[:_DEEPEST_MARGIN] if line.top < page.bottom + depth]
    yield from ([line] for line in page.stamps)


def _keys(line: Line) -> list[_Key]:
    """A running line is the same on each page, or the same but for a number that counts pages."""
    text = line.text
    counting = [
        (text[: number.start()], int(number[0]) - line.page, text[number.end() :])
        for number in list(_NUMBER.finditer(text))[:8]
    ]
    return [(text, None, ""), *counting]
