"""Progress with time left: a bar on a terminal, and a line now and then in a log."""

import logging
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from typing import TypeVar

log = logging.getLogger(__name__)
_SECONDS_BETWEEN_LINES = 30
_SECONDS_BEFORE_SHOWING = 3.0
_SECONDS_BETWEEN_UPDATES = 0.5

T = TypeVar("T")


def track(steps: Sequence[T], label: str) -> Iterator[T]:
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import track as track_with_bar

        yield from track_with_bar(steps, label, console=Console(stderr=True))
        return
    began = reported = time.monotonic()
    for done, step in enumerate(steps, 1):
        yield step
        now = time.monotonic()
        if now - reported >= _SECONDS_BETWEEN_LINES or done in (1, len(steps)):
            left = timedelta(seconds=round((now - began) / done * (len(steps) - done)))
            log.info("%s: %d of %d, %s left", label, done, len(steps), left)
            reported = now


class Meter:
    """Progress through `total` bytes, or through a stream. A short run shows none."""

    def __init__(self, total: int | None, clock: Callable[[], float] = time.monotonic) -> None:
        self._total = total
        self._clock = clock
        self._done = self._width = 0
        self._on_terminal = sys.stderr.isatty()
        self._first: tuple[float, int] | None = None
        self._due = _SECONDS_BEFORE_SHOWING if self._on_terminal else _SECONDS_BETWEEN_LINES

    def advance(self, size: int) -> None:
        self._done += size
        now = self._clock()
        # Counted from the first result, so that a slow start does not inflate the time left.
        began, before = self._first = self._first or (now, self._done)
        elapsed = now - began
        if elapsed < self._due:
            return
        status = f"{self._done / 1e6:,.1f} MB read"
        if self._total:
            done = min(self._done, self._total)
            left = timedelta(seconds=round(elapsed * (self._total - done) / (self._done - before)))
            status = f"{done / self._total:.0%}, {left} left"
        if self._on_terminal:
            self._draw(f"cernita: {status}")
            self._due = elapsed + _SECONDS_BETWEEN_UPDATES
        else:
            log.info("%s", status)
            self._due = elapsed + _SECONDS_BETWEEN_LINES

    def close(self) -> None:
        if self._width:
            self._draw("")

    def _draw(self, line: str) -> None:
        # The cursor goes back to the start, so that a message can take the line's place.
        print(line.ljust(self._width), end="\r", file=sys.stderr, flush=True)
        self._width = len(line)
