"""How far an F1 could move with another sample, and whether two systems really differ.

Micro F1 resamples sentences. Type F1 resamples distinct terms, because a resample of sentences
has fewer rare terms, and so a higher score.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cernita.evaluation.scores import TermSets

RESAMPLES = 2000


@dataclass(frozen=True)
class Resampled:
    """Each system's F1 on the same resamples: a row for each resample."""

    f1: NDArray[np.float64]

    def interval(self, system: int) -> list[float]:
        return _central(self.f1[:, system])

    def against_first(self, system: int) -> dict[str, object]:
        """A paired, two-sided test of the difference from the first system."""
        differences = self.f1[:, system] - self.f1[:, 0]
        contrary = min(int((differences <= 0).sum()), int((differences >= 0).sum()))
        p_value = min(1.0, 2 * (contrary + 1) / (len(differences) + 1))
        return {"interval": _central(differences), "p_value": p_value}


def _central(values: NDArray[np.float64]) -> list[float]:
    return [float(bound) for bound in np.quantile(values, [0.025, 0.975])]


def resample(gold: TermSets, systems: Sequence[TermSets]) -> dict[str, Resampled]:
    types = [set[str]().union(*side) for side in (gold, *systems)]
    vocabulary = sorted(set[str]().union(*types))
    gold_types, *found_types = ([side & {term} for term in vocabulary] for side in types)
    return {"micro": _resample(gold, systems), "type": _resample(gold_types, found_types)}


def _resample(gold: TermSets, systems: Sequence[TermSets]) -> Resampled:
    units = [[(len(a & b), len(a) + len(b)) for a, b in zip(gold, s, strict=True)] for s in systems]
    right, total = np.array(units, np.float64).T
    random = np.random.default_rng(0)
    rows = []
    for _ in range(RESAMPLES):
        weights = np.bincount(random.integers(len(gold), size=len(gold)), minlength=len(gold))
        rows.append(2 * (weights @ right) / np.maximum(weights @ total, 1))
    return Resampled(np.array(rows))
