"""A glossary and its parts. Every export is made from these."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import blake2b
from itertools import pairwise

from cernita.records import Span


@dataclass(frozen=True, slots=True)
class Passage:
    """A quotation with its source. A definition that a reviewer wrote has no source."""

    document_id: str
    page: int | None
    text: str
    highlights: tuple[Span, ...] = ()
    """Where the term stands in `text`."""
    terms: tuple[str, ...] = ()
    """Every term that was found in its sentence."""

    @property
    def source(self) -> str:
        return self.document_id if self.page is None else f"{self.document_id}, p. {self.page}"

    def stretches(self) -> list[str]:
        """The text cut at the highlights, which are every second stretch."""
        cuts = [0, *(offset for span in self.highlights for offset in span), len(self.text)]
        return [self.text[start:end] for start, end in pairwise(cuts)]

    def shows(self, term: str) -> bool:
        highlighted = [self.text[start:end].lower() for start, end in self.highlights]
        return term in highlighted or term == " ".join(highlighted)


@dataclass(frozen=True, slots=True)
class Variant:
    term: str
    """Lower-cased, as `extract` gives it."""
    written: str
    """As the documents write it: `TARI`, `centro di raccolta`."""
    frequency: int
    documents: int
    is_acronym: bool = False
    context: Passage | None = None
    """Its own best sentence, if none of the concept's contexts shows it."""


@dataclass(frozen=True, slots=True)
class Concept:
    id: str
    """Also valid as an XML id."""
    rank: int
    preferred: str
    """The `written` form of the first variant."""
    frequency: int
    documents: int
    variants: tuple[Variant, ...]
    contexts: tuple[Passage, ...]
    definition: Passage | None = None
    status: str | None = None
    """`accepted`, `rejected` or `new`, once a review's decisions have been applied."""

    @property
    def terms(self) -> list[str]:
        return [variant.term for variant in self.variants]

    def variant_in(self, context: Passage) -> Variant:
        return next((each for each in self.variants if context.shows(each.term)), self.variants[0])


@dataclass(frozen=True, slots=True)
class Glossary:
    language: str
    documents: tuple[str, ...]
    concepts: tuple[Concept, ...]
    """In order of rank."""
    rejected: tuple[Concept, ...] = ()
    """What a review took out. Only training data is made from these."""


def concept_id(preferred_term: str) -> str:
    return "c-" + blake2b(preferred_term.encode(errors="replace"), digest_size=6).hexdigest()


def ranked(concepts: Iterable[Concept]) -> tuple[Concept, ...]:
    return tuple(replace(concept, rank=rank) for rank, concept in enumerate(concepts, 1))
