"""A glossary and its parts. Every export is made from these."""

from dataclasses import dataclass
from itertools import pairwise

from cernita.records import Span


@dataclass(frozen=True, slots=True)
class Variant:
    term: str
    """Lower-cased, as `extract` gives it."""
    written: str
    """As the documents write it: `TARI`, `centro di raccolta`."""
    frequency: int
    documents: int
    is_acronym: bool = False


@dataclass(frozen=True, slots=True)
class Passage:
    """A quotation with its source."""

    document_id: str
    page: int | None
    text: str
    highlights: tuple[Span, ...] = ()
    """Where the term stands in `text`."""

    @property
    def source(self) -> str:
        return self.document_id if self.page is None else f"{self.document_id}, p. {self.page}"

    def stretches(self) -> list[str]:
        """The text cut at the highlights, which are every second stretch."""
        cuts = [0, *(offset for span in self.highlights for offset in span), len(self.text)]
        return [self.text[start:end] for start, end in pairwise(cuts)]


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


@dataclass(frozen=True, slots=True)
class Glossary:
    language: str
    documents: tuple[str, ...]
    concepts: tuple[Concept, ...]
    """In order of rank."""
