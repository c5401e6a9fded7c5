"""From a sentence's list of terms to a tag for each of its words."""

from collections.abc import Iterator
from dataclasses import dataclass

from cernita.records import LabelledSentence, Span
from cernita.tagging.tags import BEGIN, GAP, HEAD, INSIDE, NO_GAP, OUTSIDE, TAIL
from cernita.text.cleaning import as_term, fold
from cernita.text.words import Words, split_words, words_of

_LONGEST_GAP = 8


@dataclass(frozen=True)
class Alignment:
    words: Words
    spans: list[Span]
    """The terms, in word numbers and in order. No two share a word."""
    gapped: list[tuple[Span, Span]]
    unmatched: list[str]
    overlapped: list[str]
    """Terms that are in the sentence, but only where a longer one has taken their words."""

    def tags(self) -> list[int]:
        tags = [OUTSIDE] * len(self.words.forms)
        for first, end in self.spans:
            tags[first:end] = [BEGIN] + [INSIDE] * (end - first - 1)
        return tags

    def gap_tags(self) -> list[int]:
        tags = [NO_GAP] * len(self.words.forms)
        for (first, gap), (tail, end) in self.gapped:
            tags[first:end] = [HEAD] * (gap - first) + [GAP] * (tail - gap) + [TAIL] * (end - tail)
        return tags


def align(labelled: LabelledSentence) -> Alignment:
    """Place the terms longest first, on whole words, wherever no other term has taken a word."""
    text = labelled.sentence.text
    words = split_words([text])
    forms = [fold(form).lower() for form in words.forms]
    spans: list[Span] = []
    gapped: list[tuple[Span, Span]] = []
    unmatched, overlapped = [], []
    taken: set[int] = set()

    def take(first: int, end: int) -> None:
        if first < end and taken.isdisjoint(range(first, end)):
            taken.update(range(first, end))
            spans.append((first, end))

    for start, end in labelled.marked:
        take(int(words.ends.searchsorted(start, "right")), int(words.starts.searchsorted(end)))
    placed = {as_term(text[start:end]) for start, end in labelled.marked}
    for term in sorted(set(labelled.terms) - placed, key=lambda term: (-len(term), term)):
        wanted = [fold(form).lower() for form in words_of(term)]
        places = list(_places(wanted, forms))
        count = len(spans)
        for first in places:
            take(first, first + len(wanted))
        if places:
            if len(spans) == count:
                overlapped.append(term)
            continue
        parts = _with_gap(wanted, forms)
        if parts and not any(a < parts[1][1] and parts[0][0] < b for (a, _), (_, b) in gapped):
            gapped.append(parts)
        else:
            unmatched.append(term)
    return Alignment(words, sorted(spans), sorted(gapped), unmatched, overlapped)


def _places(wanted: list[str], forms: list[str]) -> Iterator[int]:
    for first, form in enumerate(forms):
        if wanted and form == wanted[0] and forms[first : first + len(wanted)] == wanted:
            yield first


def _with_gap(wanted: list[str], forms: list[str]) -> tuple[Span, Span] | None:
    """The two stretches, as close as they come, that together make the term."""
    options = [
        ((first, first + cut), (tail, tail + len(wanted) - cut))
        for cut in range(1, len(wanted))
        for first in _places(wanted[:cut], forms)
        for tail in _places(wanted[cut:], forms)
        if 0 < tail - first - cut <= _LONGEST_GAP
    ]
    return min(options, key=lambda parts: parts[1][0] - parts[0][1], default=None)
