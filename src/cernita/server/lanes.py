"""Threads for the model's work, so that nothing waits behind work much longer than its own."""

import asyncio
import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

# The most characters that a lane takes at once, and its threads. Few threads bound the memory.
_LANES = {5_000: 2, 100_000: 2, math.inf: 1}

T = TypeVar("T")


class Lanes:
    """A queue for paragraphs, one for batches and one for whole books."""

    def __init__(self) -> None:
        self._pools = {most: ThreadPoolExecutor(threads) for most, threads in _LANES.items()}

    async def run(self, characters: int, work: Callable[[], T]) -> T:
        pool = next(pool for most, pool in self._pools.items() if characters <= most)
        return await asyncio.wrap_future(pool.submit(work))
