"""The drawn shapes of a PDF page that bear on its text: table rules and list bullets."""

from bisect import bisect
from ctypes import c_float, c_int
from typing import Any, NamedTuple

from pypdfium2 import raw

_THICKEST_RULE = 3
_LARGEST_BULLET = 8
_MOST_SHAPES = 5000  # More than these draw a map or a chart.


class Box(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float


def upright(left: float, bottom: float, right: float, top: float, turns: int) -> Box:
    """A box as it stands when the page is turned by quarters so that its text reads."""
    for _ in range(turns):
        left, bottom, right, top = -top, left, -bottom, right
    return Box(left, right, bottom, top)


class Drawings:
    def __init__(self, page: Any, turns: int) -> None:
        self._rules: list[tuple[float, float, float]] = []  # x, bottom, top
        self._bullets: list[tuple[float, float]] = []  # y, right
        things = (raw.FPDFPage_GetObject(page, n) for n in range(raw.FPDFPage_CountObjects(page)))
        shapes = [each for each in things if raw.FPDFPageObj_GetType(each) == raw.FPDF_PAGEOBJ_PATH]
        for shape in shapes if len(shapes) <= _MOST_SHAPES else ():
            self._add(shape, turns)
        self._rules.sort()
        self._bullets.sort()

    def _add(self, shape: Any, turns: int) -> None:
        a, b, c, d, is_stroked = c_float(), c_float(), c_float(), c_float(), c_int()
        raw.FPDFPageObj_GetBounds(shape, a, b, c, d)
        raw.FPDFPath_GetDrawMode(shape, c_int(), is_stroked)
        left, right, bottom, top = upright(a.value, b.value, c.value, d.value, turns)
        width, height = right - left, top - bottom
        if 2 < height < _LARGEST_BULLET and abs(width - height) < 1:
            self._bullets.append(((bottom + top) / 2, right))
        elif height >= _LARGEST_BULLET and (width < _THICKEST_RULE or is_stroked.value):
            self._rules += [(left, bottom, top), (right, bottom, top)]

    def has_rule(self, left: float, right: float, y: float) -> bool:
        between = self._rules[bisect(self._rules, (left,)) : bisect(self._rules, (right,))]
        return any(bottom < y < top for _, bottom, top in between)

    def has_bullet_before(self, left: float, bottom: float, top: float) -> bool:
        level = self._bullets[bisect(self._bullets, (bottom,)) : bisect(self._bullets, (top,))]
        return any(0 < left - right < 1.5 * (top - bottom) for _, right in level)
