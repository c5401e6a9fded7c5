"""Progress with time left: a bar on a terminal, and a line now and then in a log."""

import logging
import sys
import time
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import TypeVar

log = logging.getLogger(__name__)
_SECONDS_BETWEEN_LINES = 30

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
