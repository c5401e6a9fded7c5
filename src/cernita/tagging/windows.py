"""The one window cutter: a sentence too long for a model is read in overlapping stretches."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate


@dataclass(frozen=True)
class Window:
    """The model reads the words in `seen`, and its answers count for those in `kept`."""

    seen: slice
    kept: slice

    @property
    def kept_within(self) -> slice:
        return slice(self.kept.start - self.seen.start, self.kept.stop - self.seen.start)


def cut_windows(sizes: Sequence[int], limit: int, margin: int) -> Iterator[Window]:
    """Keep each word exactly once, with up to `margin` of context on both sides.

    `sizes` gives each word's cost, which must be at most `limit - 2 * margin`.
    """
    offsets = [0, *accumulate(sizes)]
    first = 0
    while first < len(sizes):
        start = bisect_left(offsets, offsets[first] - margin)
        stop = bisect_right(offsets, offsets[start] + limit) - 1
        end = stop
        if stop < len(sizes):
            end = max(first + 1, bisect_right(offsets, offsets[stop] - margin) - 1)
        yield Window(slice(start, stop), slice(first, end))
        first = end
