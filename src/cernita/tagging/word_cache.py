"""Work done once for each distinct word."""

from collections.abc import Callable, Sequence
from itertools import filterfalse
from typing import Any

import numpy as np
from numpy.typing import NDArray


class WordCache:
    """A row for each word, computed on first sight. Past `capacity` words it starts afresh."""

    def __init__(self, compute: Callable[[list[str]], NDArray[Any]], capacity: int) -> None:
        self._compute = compute
        self._capacity = capacity
        self._numbers: dict[str, int] = {}
        self._rows: NDArray[Any] = np.empty((0, 0))

    def learn(self, forms: Sequence[str]) -> None:
        """Compute the missing rows. `forms` may have at most `capacity` distinct words."""
        new = list(dict.fromkeys(filterfalse(self._numbers.__contains__, forms)))
        if len(self._numbers) + len(new) > self._capacity:
            self._numbers.clear()
            new = list(dict.fromkeys(forms))
        if new:
            computed = self._compute(new)
            if not self._rows.size:
                self._rows = np.empty((self._capacity, computed.shape[1]), computed.dtype)
            used = len(self._numbers)
            self._rows[used : used + len(new)] = computed
            self._numbers.update(zip(new, range(used, used + len(new)), strict=True))

    def rows(self, forms: Sequence[str]) -> NDArray[Any]:
        try:
            numbers = np.fromiter(map(self._numbers.__getitem__, forms), np.intp, len(forms))
        except KeyError:
            self.learn(forms)
            return self.rows(forms)
        return self._rows.take(numbers, axis=0)
