"""The one decoder: from tag probabilities to spans of words."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from cernita.records import Span
from cernita.tagging.tags import (
    BEGIN,
    GAP,
    GAP_COLUMNS,
    HEAD,
    INSIDE,
    OUTSIDE,
    TAG_COLUMNS,
    TAIL,
    Probabilities,
)
from cernita.text.cleaning import is_damaged
from cernita.text.languages import Language
from cernita.text.words import Words

_GAPPED = re.compile(rb"(?<!\x01)(\x01++)\x02++(\x03++)")  # head, gap, tail
_OPENER_OF = {")": "(", "]": "[", "”": "“", "»": "«"}
_LONGEST_ACRONYM_PART = 3


class Found(NamedTuple):
    """Words `first` up to `end`, less those in `gap`."""

    first: int
    end: int
    score: float
    gap: Span | None = None

    def shifted(self, by: int) -> "Found":
        gap = self.gap and (self.gap[0] + by, self.gap[1] + by)
        return Found(self.first + by, self.end + by, self.score, gap)


def _chain(probabilities: Probabilities, bounds: ArrayLike) -> tuple[Probabilities, list[float]]:
    """For each word, the probabilities that a term starts there, and that one goes on there.

    The second is conditional on the word before being in a term. A plain product of tag
    probabilities would count the same doubt at each word, and so punish long terms.
    """
    begins, insides = probabilities[:, BEGIN], probabilities[:, INSIDE]
    before = np.zeros(len(begins) + 1, np.float32)
    before[1:] = begins + insides
    before[np.asarray(bounds)] = 0
    carried = np.minimum(insides, before[:-1])
    return begins + insides - carried, [*(carried / np.maximum(before[:-1], 1e-6)).tolist(), 0.0]


def span_probability(probabilities: Probabilities, span: Found) -> float:
    """The probability of one span of a single sentence."""
    first, end = span.first, span.end
    if span.gap:
        tags = np.repeat([HEAD, GAP, TAIL], np.diff([first, *span.gap, end]))
        return float(probabilities[:, GAP_COLUMNS][np.arange(first, end), tags].min())
    starts, goes_on = _chain(probabilities, [0])
    return float(starts[first]) * math.prod(goes_on[first + 1 : end]) * (1 - goes_on[end])


@dataclass(frozen=True)
class SpanDecoder:
    """Takes the most probable spans that do not overlap, then the terms with a gap."""

    language: Language
    threshold: float

    def decode(self, words: Words, probabilities: Probabilities) -> list[Found]:
        taken = bytearray(len(words.forms))
        found = []
        for span in sorted(self.candidates(words, probabilities), key=lambda span: -span.score):
            if taken.find(1, span.first, span.end) < 0:
                taken[span.first : span.end] = b"\x01" * (span.end - span.first)
                found.append(span)
        found = [_with_last_dot(words, span, taken) for span in found]
        found += self._with_gaps(words, probabilities)
        return sorted(found, key=lambda span: span[:2])

    def candidates(self, words: Words, probabilities: Probabilities) -> Iterator[Found]:
        """Every well-formed span whose probability reaches the threshold."""
        starts, goes_on = _chain(probabilities, words.bounds)
        firsts = np.flatnonzero(starts >= self.threshold)
        for first, reached in zip(firsts.tolist(), starts[firsts].tolist(), strict=True):
            end = first + 1
            while reached >= self.threshold:
                score = reached * (1 - goes_on[end])
                if score >= self.threshold and self._is_well_formed(words, first, end):
                    yield Found(first, end, score)
                reached *= goes_on[end]
                end += 1

    def _with_gaps(self, words: Words, probabilities: Probabilities) -> Iterator[Found]:
        layer = probabilities[:, GAP_COLUMNS]
        if not layer.size or layer[:, 0].min() > 0.5:
            return
        for match in _GAPPED.finditer(layer.argmax(axis=1).astype(np.uint8).tobytes()):
            first, end = match.span()
            span = Found(first, end, 0, (match.end(1), match.start(2)))
            score = span_probability(probabilities, span)
            sentences = words.bounds.searchsorted([first, end - 1], "right")
            is_whole = sentences[0] == sentences[1] and self._is_well_formed(words, first, end)
            if is_whole and score >= self.threshold:
                yield span._replace(score=score)

    def _is_well_formed(self, words: Words, first: int, end: int) -> bool:
        """No function word or stray punctuation at either end, and no unreadable letter."""
        forms = words.forms[first:end]
        head, last = forms[0], forms[-1]
        if not head[0].isalnum() or is_damaged("".join(forms)):
            return False
        if head.lower() in self.language.function_words and not _is_joined(words, first + 1, end):
            return False
        if last == ".":  # Only an acronym's own: R.A.E.E.
            return len(forms) > 3 and forms[-3] == "." and len(forms[-2]) <= _LONGEST_ACRONYM_PART
        if last == '"':
            return forms.count(last) % 2 == 0
        if last in ("'", "’"):  # An accent, typed as in attivita'.
            return bool(words.attached[end - 1]) and forms[-2][-1] in "aeiouAEIOU"
        if not last[0].isalnum():
            return _OPENER_OF.get(last) in forms
        if last.lower() in self.language.function_words:
            is_letter_name = len(last) == 1 and last.isupper() and not head.isupper()
            return is_letter_name or _is_joined(words, end - 2, end)
        return True


def _with_last_dot(words: Words, span: Found, taken: bytearray) -> Found:
    """`R.S.U.` keeps its last dot, though that may end the sentence too."""
    end = span.end
    if words.forms[end : end + 1] != ["."] or end - span.first < 3 or taken[end]:
        return span
    is_acronym = words.forms[end - 2] == "." and len(words.forms[end - 1]) <= 2
    is_lettered = words.forms[end - 1].isalpha() and words.attached[end]
    return span._replace(end=end + 1) if is_acronym and is_lettered else span


def _is_joined(words: Words, mark: int, end: int) -> bool:
    """Whether word `mark` ties its neighbours into one, as in `a.t.o.` and `e-waste`."""
    return 0 < mark < end - 1 and words.forms[mark] in ".-/" and bool(words.attached[mark])


class TagDecoder:
    """The paper's decoding: each word takes its most likely tag."""

    def decode(self, words: Words, probabilities: Probabilities) -> list[Found]:
        tags = probabilities[:, TAG_COLUMNS].argmax(axis=1).tolist()
        confidence = probabilities[:, TAG_COLUMNS].max(axis=1)
        found = []
        for sentence in words.ranges():
            first = None
            for word in [*sentence, sentence.stop]:
                tag = tags[word] if word in sentence else OUTSIDE
                if first is not None and tag != INSIDE:
                    found.append(Found(first, word, float(confidence[first:word].mean())))
                    first = None
                if first is None and tag != OUTSIDE:
                    first = word
        return [span for span in found if not is_damaged("".join(words.forms[slice(*span[:2])]))]
