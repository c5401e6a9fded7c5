"""The tagger's mentions, completed with what a document itself says about its terms."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace

from cernita.glossary.definition_patterns import MARKER
from cernita.records import Mention, Span
from cernita.text.cleaning import as_term, is_damaged

_WORD = re.compile(r"\w+")
_WORDED = re.compile(r"[^\W\d_]\S|\S[^\W\d_]")
_LEADING_NUMBERS = re.compile(r"(?:\d[\d.]*+[\s*]++)++")


def without_numbering(text: str, mentions: Iterable[Mention]) -> list[Mention]:
    """Numbers, single letters and a line's label (`bb)`, `06 06 03`) are no part of a glossary."""
    label = MARKER.match(text) or _LEADING_NUMBERS.match(text)
    start = label.end() if label else 0
    kept = []
    for mention in mentions:
        if mention.start >= start:
            kept.append(mention)
        elif mention.end > start and not mention.parts:
            kept.append(replace(mention, term=as_term(text[start : mention.end]), start=start))
    return [mention for mention in kept if _WORDED.search(mention.term)]


def mentions_at(text: str, spans: Iterable[Span]) -> list[Mention]:
    return [
        Mention(as_term(text[start:end]), start, end, 1.0)
        for start, end in spans
        if not is_damaged(text[start:end])
    ]


def overriding(mentions: Sequence[Mention], sure: Sequence[Mention]) -> list[Mention]:
    """The `sure` mentions, and those of the others that overlap none of them."""
    covered = {offset for mention in sure for offset in range(mention.start, mention.end)}
    kept = [
        mention for mention in mentions if covered.isdisjoint(range(mention.start, mention.end))
    ]
    return sorted([*kept, *dict.fromkeys(sure)], key=lambda mention: mention.start)


class DefinedTerms:
    """The terms that a document has defined so far, to be counted where the tagger misses them."""

    def __init__(self, terms: Iterable[str] = ()) -> None:
        self._terms: set[str] = set()
        self._first_words: set[str] = set()
        self._prefixes: set[str] = set()
        for term in terms:
            self.add(term)

    def add(self, term: str) -> None:
        words = _WORD.findall(term)
        self._terms.add(term)
        self._first_words.update(words[:1])
        self._prefixes.update(term[: word.end()] for word in _WORD.finditer(term))

    def completing(self, text: str, mentions: list[Mention]) -> list[Mention]:
        """A defined term replaces the mentions inside it, and yields to one that goes past it."""
        if not self._terms:
            return mentions
        starts = [mention.start for mention in mentions]

        def is_inside_a_mention(offset: int) -> bool:
            index = bisect_right(starts, offset - 1) - 1
            return index >= 0 and offset < mentions[index].end

        spans: list[Span] = []
        for word in _WORD.finditer(text):
            start = word.start()
            if word[0].lower() in self._first_words and not (spans and start < spans[-1][1]):
                end = self._longest_end(text, start)
                if end and not is_inside_a_mention(start) and not is_inside_a_mention(end):
                    spans.append((start, end))
        return overriding(mentions, mentions_at(text, spans)) if spans else mentions

    def _longest_end(self, text: str, start: int) -> int | None:
        end = None
        for word in _WORD.finditer(text, start):
            term = as_term(text[start : word.end()])
            if term not in self._prefixes:
                break
            if term in self._terms:
                end = word.end()
        return end
