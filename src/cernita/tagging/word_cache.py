"""Work done once for each distinct word."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


class WordCache:
    """A row for each word, computed on first sight. Past `capacity` words it starts afresh."""

    def __init__(self, compute: Callable[[list[str]], NDArray[Any]], capacity: int) -> None:
        self._compute = compute
        self._capacity = capacity
        self._numbers: dict[str, int] = {}
        self._rows: NDArray[Any] | None = None

    def rows(self, forms: Sequence[str]) -> NDArray[Any]:
        """The rows of `forms`, which must be at least one word and at most `capacity` distinct."""
        distinct = dict.fromkeys(forms)
        new = [form for form in distinct if form not in self._numbers]
        if len(self._numbers) + len(new) > self._capacity:
            self._numbers.clear()
            new = list(distinct)
        if new:
            computed = self._compute(new)
            if self._rows is None:
                self._rows = np.empty((self._capacity, computed.shape[1]), computed.dtype)
            used = len(self._numbers)
            self._rows[used : used + len(new)] = computed
            self._numbers.update(zip(new, range(used, used + len(new)), strict=True))
        assert self._rows is not None
        numbers = np.fromiter(map(self._numbers.__getitem__, forms), np.intp, len(forms))
        return self._rows.take(numbers, axis=0)
