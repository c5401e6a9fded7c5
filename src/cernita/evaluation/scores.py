"""Micro, type and BCubed precision, recall and F1."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence, Set
from dataclasses import dataclass

TermSets = Sequence[Set[str]]
"""The terms of each of the gold's sentences, in the gold's order."""


@dataclass(frozen=True)
class Score:
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return share(2 * self.precision * self.recall, self.precision + self.recall)

    def to_json(self) -> dict[str, float]:
        return {"precision": self.precision, "recall": self.recall, "f1": self.f1}


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def micro_score(gold: TermSets, predicted: TermSets) -> Score:
    right = sum(len(wanted & found) for wanted, found in zip(gold, predicted, strict=True))
    return Score(share(right, sum(map(len, predicted))), share(right, sum(map(len, gold))))


def type_score(gold: TermSets, predicted: TermSets) -> Score:
    return micro_score([set().union(*gold)], [set().union(*predicted)])


def bcubed_score(gold: Mapping[str, Hashable], predicted: Mapping[str, Hashable]) -> Score:
    """Both map a term to its cluster. A term that one side lacks scores 0."""
    overlaps = Counter((gold[term], predicted[term]) for term in gold if term in predicted)

    def mean_overlap(clusters: Mapping[str, Hashable], side: int) -> float:
        sizes = Counter(clusters.values())
        total = sum(count * count / sizes[pair[side]] for pair, count in overlaps.items())
        return share(total, len(clusters))

    return Score(mean_overlap(predicted, 1), mean_overlap(gold, 0))
