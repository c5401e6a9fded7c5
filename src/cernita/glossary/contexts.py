"""Which sentences show a term best. The choice never depends on the order in which they come."""

import re
from bisect import insort
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from zlib import crc32

from cernita.glossary.concepts import Passage
from cernita.glossary.definition_patterns import MARKER
from cernita.records import Sentence, Span
from cernita.text.cleaning import clean

_SHOWN = 3
_KEPT = 5
"""More than are shown, since some turn out to be alike."""
_READABLE = range(60, 281)
_LONGEST = 420
_MARGIN = 150
_ALIKE = 0.6
"""Two sentences with this share of their words in common say the same."""
_LETTERS = re.compile(r"[^\W\d]+")
_CLUTTER = re.compile(r"[\d|\t_/()\[\]@;]|[A-Z]{2}")
_SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2}){1,4}\.?\s++(?=[A-ZÀ-Ý])")
_PAGE_LEADER = re.compile(r"(?:[.…]\s?){5}(?:(?:pag\.?\s?)?\d{1,4})?$")
_LONGEST_HEADING = 100
_HEADING = 100
"""More awkward than any sentence."""


class Quotation(NamedTuple):
    """The best sorts first."""

    awkwardness: int
    checksum: int
    document_id: str
    page: int
    text: str
    spans: tuple[Span, ...]
    terms: tuple[str, ...]


def grade(text: str) -> tuple[int, int]:
    """How far `text` is from a plain, whole sentence, and a number that settles ties."""
    length = len(text)
    marked = MARKER.match(text)
    start = marked.end() if marked else 0
    awkwardness = (
        _HEADING * _is_heading(text)
        + max(0, _READABLE.start - length) // 8
        + min(max(0, length - _READABLE.stop + 59) // 60, 6)
        + 4 * (length > _LONGEST)
        + 2 * (not text[start : start + 1].isupper())
        + 3 * (text.rstrip()[-1:] not in ".!?")
        + min(len(_CLUTTER.findall(text, start, _LONGEST)) * 40 // min(length, _LONGEST), 8)
    )
    return awkwardness, crc32(text.encode(errors="replace"))


def _is_heading(text: str) -> bool:
    """A title or a line of a table of contents, which names a term and says nothing of it."""
    if _PAGE_LEADER.search(text[-_LONGEST_HEADING:]):
        return True
    is_sentence = text.endswith(".") and len(text) >= _READABLE.start
    is_marked = text.isupper() or bool(_SECTION_NUMBER.match(text))
    return is_marked and not is_sentence and len(text) <= _LONGEST_HEADING


@dataclass(slots=True)
class Shortlist:
    """A term's best sentences, and the best sentence of its best documents."""

    by_text: list[Quotation] = field(default_factory=list)
    by_document: list[Quotation] = field(default_factory=list)

    def offer(
        self,
        sentence: Sentence,
        graded: tuple[int, int],
        spans: Sequence[Span],
        terms: tuple[str, ...],
    ) -> None:
        lists = self.by_text, self.by_document
        if any(len(kept) < _KEPT or graded <= kept[-1][:2] for kept in lists):
            page = -1 if sentence.page is None else sentence.page
            excerpt = _excerpt(sentence.text, spans)
            terms = () if is_excerpt(excerpt[0]) else terms  # An endless sentence has any number.
            self._add(Quotation(*graded, sentence.document_id, page, *excerpt, terms))

    def merge(self, other: "Shortlist") -> None:
        for quotation in other.quotations():
            self._add(quotation)

    def quotations(self) -> list[Quotation]:
        return self.by_text + self.by_document

    def _add(self, quotation: Quotation) -> None:
        _keep(self.by_text, quotation, lambda kept: kept.checksum)
        _keep(self.by_document, quotation, lambda kept: kept.document_id)


def _keep(best: list[Quotation], new: Quotation, identity: Callable[[Quotation], object]) -> None:
    for index, kept in enumerate(best):
        if identity(kept) == identity(new):
            if kept <= new:
                return
            del best[index]
            break
    insort(best, new)
    del best[_KEPT:]


def _excerpt(text: str, spans: Sequence[Span]) -> tuple[str, tuple[Span, ...]]:
    """The sentence less its list marker, or the words around the term if it is too long."""
    first = spans[0]
    marked = MARKER.match(text, 0, first[0])
    start, end, before, after = marked.end() if marked else 0, len(text), "", ""
    if end > _LONGEST:
        if first[0] - _MARGIN > start:
            space = text.find(" ", first[0] - _MARGIN, first[0])
            start, before = space + 1 or first[0], "… "
        if first[1] + _MARGIN < end:
            end, after = max(text.rfind(" ", first[1], first[1] + _MARGIN), first[1]), " …"
    shift = len(before) - start
    inside = tuple((a + shift, b + shift) for a, b in spans if b <= end)
    return before + text[start:end] + after, inside


def is_excerpt(text: str) -> bool:
    return text.startswith("… ") or text.endswith(" …")


def best_context(shortlist: Shortlist) -> Passage:
    return _passage(min(shortlist.quotations()))


def best_contexts(
    shortlists: Iterable[Shortlist], definition: Passage | None
) -> tuple[Passage, ...]:
    """A few sentences that differ from each other and from the definition."""
    left = sorted({quotation for each in shortlists for quotation in each.quotations()})
    chosen: list[Passage] = []
    said: list[set[str]] = []
    best = left[0]
    left = [quotation for quotation in left if quotation.awkwardness < _HEADING]
    while left and len(chosen) < _SHOWN:
        # Another document is worth a slightly worse sentence, but not a table's row.
        used = {passage.document_id for passage in chosen}
        quotation = min(left, key=lambda each: each.awkwardness + 5 * (each.document_id in used))
        left.remove(quotation)
        passage = _passage(quotation)
        words = set(_LETTERS.findall(passage.text.lower()))
        repeats = definition is not None and _overlap(definition.text, passage.text)
        if not repeats and all(len(words & old) < _ALIKE * len(words | old) for old in said):
            chosen.append(passage)
            said.append(words)
    return tuple(chosen) or (_passage(best),)


def _overlap(definition: str, context: str) -> bool:
    return definition[:40] in context or context[:60] in definition


def _passage(quotation: Quotation) -> Passage:
    """Cleaned a stretch at a time, so that the highlights move with the text."""
    text, highlights, done = "", [], 0
    for start, end in quotation.spans:
        if start >= done:
            text += _clean_between(quotation.text[done:start])
            text = text.lstrip()
            term = clean(quotation.text[start:end])
            highlights.append((len(text), len(text) + len(term)))
            text, done = text + term, end
    text = (text + _clean_between(quotation.text[done:])).rstrip()
    page = None if quotation.page < 0 else quotation.page
    return Passage(quotation.document_id, page, text, tuple(highlights), quotation.terms)


def _clean_between(stretch: str) -> str:
    """The guards keep a space at either end."""
    return clean(f"|{stretch}|")[1:-1]
