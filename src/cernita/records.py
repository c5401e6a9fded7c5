"""The values that pass between the parts of Cernita."""

from dataclasses import dataclass

Span = tuple[int, int]
SentenceKey = tuple[str, int | str, int | str]


@dataclass(frozen=True, slots=True)
class Mention:
    """One occurrence of a term. Offsets count code points; `parts` is set if the term has a gap."""

    term: str
    start: int
    end: int
    score: float
    parts: tuple[Span, ...] = ()

    def shifted(self, by: int) -> "Mention":
        parts = tuple((start + by, end + by) for start, end in self.parts)
        return Mention(self.term, self.start + by, self.end + by, self.score, parts)

    def to_json(self) -> dict[str, object]:
        fields = {"term": self.term, "start": self.start, "end": self.end, "score": self.score}
        return {**fields, "parts": self.parts} if self.parts else fields


@dataclass(frozen=True, slots=True)
class Sentence:
    document_id: str
    paragraph_id: int | str
    sentence_id: int | str
    text: str
    page: int | None = None

    @property
    def key(self) -> SentenceKey:
        return self.document_id, self.paragraph_id, self.sentence_id


@dataclass(frozen=True, slots=True)
class TaggedSentence:
    sentence: Sentence
    mentions: list[Mention]

    @property
    def terms(self) -> list[str]:
        """The task's term list: each term once, in order of appearance."""
        return list(dict.fromkeys(mention.term for mention in self.mentions))


@dataclass(frozen=True, slots=True)
class LabelledSentence:
    """A sentence with its terms. `marked` gives places, for the terms whose source has them."""

    sentence: Sentence
    terms: tuple[str, ...]
    marked: tuple[Span, ...] = ()
