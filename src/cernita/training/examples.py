"""Labelled sentences, made ready to learn from."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cernita.readers.ate_it import describe
from cernita.records import LabelledSentence
from cernita.tagging.alignment import Alignment, align
from cernita.tagging.tags import COLUMNS, GAP_COLUMNS, Probabilities

log = logging.getLogger(__name__)
_TERMS_SHOWN = 10


@dataclass(frozen=True)
class Example:
    """A sentence's words, and for each the probabilities that a model should give."""

    forms: list[str]
    attached: NDArray[np.bool_]
    targets: Probabilities

    def part(self, first: int, end: int) -> "Example":
        return Example(self.forms[first:end], self.attached[first:end], self.targets[first:end])

    def blended(self, other: "Example", share: float) -> "Example":
        """The same words, with this share of their targets taken from `other`."""
        mixed = (1 - share) * self.targets + share * other.targets
        return Example(self.forms, self.attached, mixed.astype(np.float32))

    @staticmethod
    def joined(parts: Sequence["Example"]) -> "Example":
        return Example(
            [form for part in parts for form in part.forms],
            np.concatenate([part.attached for part in parts]),
            np.concatenate([part.targets for part in parts]),
        )


def align_all(sentences: Sequence[LabelledSentence]) -> list[Alignment]:
    """Align the sentences that have words, and report what could not be used."""
    alignments = [align(labelled) for labelled in sentences]
    _report("not found in their sentence", sentences, [each.unmatched for each in alignments])
    _report("lost to a longer term", sentences, [each.overlapped for each in alignments])
    kept = [alignment for alignment in alignments if alignment.words.forms]
    if len(kept) < len(alignments):
        log.warning("blank sentences skipped: %d", len(alignments) - len(kept))
    return kept


def _report(cause: str, sentences: Sequence[LabelledSentence], terms: list[list[str]]) -> None:
    named = [
        f"'{term}' ({describe(labelled.sentence.key)})"
        for labelled, own in zip(sentences, terms, strict=True)
        for term in own
    ]
    if named:
        more = ", ..." if len(named) > _TERMS_SHOWN else ""
        log.warning("terms %s: %d: %s%s", cause, len(named), ", ".join(named[:_TERMS_SHOWN]), more)


def as_example(alignment: Alignment) -> Example:
    words = alignment.words
    targets = np.zeros((len(words.forms), COLUMNS), np.float32)
    rows = np.arange(len(targets))
    targets[rows, alignment.tags()] = 1
    targets[:, GAP_COLUMNS][rows, alignment.gap_tags()] = 1
    return Example(words.forms, words.attached, targets)
