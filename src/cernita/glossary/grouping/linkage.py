"""Average-link merging: a term joins a group only if it is close to the group as a whole."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cernita.glossary.grouping.similarity import Vectors
from cernita.glossary.grouping.stems import NEGATED, Stems

_ROWS_AT_ONCE = 256
_MOST_NEIGHBOURS = 16
_NEARLY_THE_SAME = 0.15
"""Terms that are further apart than this must differ in an attested way."""


@dataclass
class _Group:
    members: list[int]
    total: Vectors
    squares: float
    plain: set[str]
    negated: set[str]
    numbers: Stems

    @classmethod
    def of(cls, index: int, stems: Stems, vector: Vectors) -> "_Group":
        negated = {stem.removeprefix(NEGATED) for stem in stems if stem.startswith(NEGATED)}
        numbers = tuple(stem for stem in stems if any(map(str.isdigit, stem)))
        plain = set(stems)
        return cls(
            [index], vector, float(vector @ vector), plain - negated, negated - plain, numbers
        )

    def distance(self, other: "_Group") -> float:
        """The mean squared distance between the two groups' terms."""
        size, other_size = len(self.members), len(other.members)
        product = float(self.total @ other.total) / (size * other_size)
        return self.squares / size + other.squares / other_size - 2 * product

    def contradicts(self, other: "_Group") -> bool:
        if self.numbers and other.numbers and self.numbers != other.numbers:
            return True
        return bool(
            (self.negated - self.plain) & (other.plain - other.negated)
            or (other.negated - other.plain) & (self.plain - self.negated)
        )

    def absorb(self, other: "_Group") -> None:
        self.members += other.members
        self.total = self.total + other.total
        self.squares += other.squares
        self.plain |= other.plain
        self.negated |= other.negated
        self.numbers = self.numbers or other.numbers


def link(
    terms: Sequence[Stems],
    vectors: Vectors,
    threshold: float,
    attests: Callable[[Stems, Stems], bool],
) -> list[list[int]]:
    """Groups of indexes into `terms`. Opposites and different numbers are never in one."""
    groups = [_Group.of(index, stems, vectors[index]) for index, stems in enumerate(terms)]
    for distance, first, second in sorted(_close_pairs(vectors, threshold)):
        kept, other = sorted((groups[first], groups[second]), key=lambda g: -len(g.members))
        if (
            kept is not other
            and kept.distance(other) < threshold
            and not kept.contradicts(other)
            and (distance < _NEARLY_THE_SAME or attests(terms[first], terms[second]))
        ):
            kept.absorb(other)
            for member in other.members:
                groups[member] = kept
    return [group.members for index, group in enumerate(groups) if group.members[0] == index]


def squared_distances(rows: Vectors, columns: Vectors, column_squares: Vectors) -> Vectors:
    distances: Vectors = (-2 * rows) @ columns.T
    distances += column_squares
    distances += np.square(rows).sum(1, keepdims=True)
    return distances


def _close_pairs(vectors: Vectors, threshold: float) -> Iterator[tuple[float, int, int]]:
    """Each term with the nearest of those before it."""
    squares = np.square(vectors).sum(1)
    for start in range(0, len(vectors), _ROWS_AT_ONCE):
        end = start + _ROWS_AT_ONCE
        block = squared_distances(vectors[start:end], vectors[:end], squares[:end])
        for index, distances in enumerate(block, start):
            close: NDArray[np.intp] = np.flatnonzero(distances[:index] < threshold)
            for other in close[distances[close].argsort(kind="stable")[:_MOST_NEIGHBOURS]]:
                yield float(distances[other]), int(other), index
