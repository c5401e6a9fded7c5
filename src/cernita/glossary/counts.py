"""What is remembered of each term while documents stream past, in a bounded space."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b
from itertools import groupby

from cernita.glossary.acronyms import acronym_spans
from cernita.glossary.capitals import Spellings, spelling_of
from cernita.glossary.contexts import Shortlist, grade
from cernita.glossary.definitions import Definition, DefinitionReader
from cernita.glossary.fragments import without_fragments
from cernita.glossary.occurrences import DefinedTerms, mentions_at, overriding, without_numbering
from cernita.records import Mention, Sentence, Span, TaggedSentence
from cernita.text.languages import Language

SURE = 10_000
"""A score of 1. Whole numbers add up to the same in any order."""
_SAMPLE = 1024
_finder = lru_cache(maxsize=1)(DefinedTerms)


@dataclass(slots=True)
class Tally:
    frequency: int = 0
    confidence: int = 0
    documents: int = 0
    sample: set[int] = field(default_factory=set)
    """The lowest hashes of its documents' ids, which tell how far two terms' documents overlap."""
    spellings: Spellings = field(default_factory=Counter)
    shortlist: Shortlist = field(default_factory=Shortlist)
    definition: Definition | None = None

    def define(self, definition: Definition | None) -> None:
        self.definition = best_definition([self.definition, definition])

    def add_documents(self, count: int, hashes: Iterable[int]) -> None:
        self.documents += count
        self.sample.update(hashes)
        if len(self.sample) > 2 * _SAMPLE:
            self.sample = set(sorted(self.sample)[:_SAMPLE])

    def merge(self, other: "Tally") -> None:
        self.frequency += other.frequency
        self.confidence += other.confidence
        self.add_documents(other.documents, other.sample)
        self.spellings.update(other.spellings)
        self.shortlist.merge(other.shortlist)
        self.define(other.definition)


def best_definition(definitions: Iterable[Definition | None]) -> Definition | None:
    """An entry in a list of definitions comes before a passing remark, and then the fuller one."""

    def order(definition: Definition) -> tuple[object, ...]:
        passage = definition.passage
        source = passage.document_id, passage.page or 0
        return not definition.in_list, -len(passage.text), source, passage.text, definition.terms

    return min(filter(None, definitions), key=order, default=None)


def documents_with(tallies: Sequence[Tally]) -> int:
    """How many documents hold any of these terms. Past 1,024 their overlap is an estimate."""
    sample = set(sorted(set().union(*(tally.sample for tally in tallies)))[:_SAMPLE])
    if len(sample) < _SAMPLE:
        return len(sample)
    terms_a_document = sum(len(sample & tally.sample) for tally in tallies) / _SAMPLE
    counts = [tally.documents for tally in tallies]
    return max(*counts, round(sum(counts) / terms_a_document))


@dataclass
class Counts:
    """Counts of whole documents, made apart and merged in any order, give the same glossary."""

    language: Language
    terms: dict[str, Tally] = field(default_factory=dict)
    documents: set[str] = field(default_factory=set)
    acronyms: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often each (acronym, full form) is spelled out."""
    sought: frozenset[str] = frozenset()
    """Terms that a review accepted. They are looked for by their exact form too."""
    untagged: dict[str, Tally] = field(default_factory=dict)
    """The uses of `sought` terms that the tagger missed, for those that it never finds."""

    def add(self, sentences: Iterable[TaggedSentence]) -> None:
        for document_id, own in groupby(sentences, lambda tagged: tagged.sentence.document_id):
            self._add_document(document_id, own)

    def merge(self, other: "Counts") -> None:
        for own, theirs in (self.terms, other.terms), (self.untagged, other.untagged):
            for term, tally in theirs.items():
                _tally(own, term).merge(tally)
        self.documents |= other.documents
        self.acronyms.update(other.acronyms)

    def _add_document(self, document_id: str, sentences: Iterable[TaggedSentence]) -> None:
        sought = _finder(self.sought)
        reader, defined = DefinitionReader(self.language), DefinedTerms()
        seen: set[str] = set()
        seen_untagged: set[str] = set()
        for tagged in sentences:
            sentence = tagged.sentence
            whole = without_fragments(sentence.text, tagged.mentions, self.language)
            mentions = without_numbering(sentence.text, whole)
            mentions = defined.completing(sentence.text, mentions)
            if names := mentions_at(sentence.text, reader.read(sentence)):
                mentions = overriding(mentions, names)
                for name in names:
                    defined.add(name.term)
            mentions = self._with_acronyms(sentence.text, mentions, names)
            terms = tuple(dict.fromkeys(mention.term for mention in mentions))
            seen.update(_add_mentions(self.terms, sentence, mentions, terms))
            missed = [m for m in sought.completing(sentence.text, []) if m.term not in self.terms]
            seen_untagged.update(_add_mentions(self.untagged, sentence, missed, terms))
            self._take_definitions(reader)
        reader.close()
        self._take_definitions(reader)
        self.documents.add(document_id)
        digest = blake2b(document_id.encode(errors="backslashreplace"), digest_size=8).digest()
        hashes = [int.from_bytes(digest)]
        for term in seen:
            self.terms[term].add_documents(1, hashes)
        for term in seen_untagged:
            self.untagged[term].add_documents(1, hashes)

    def _take_definitions(self, reader: DefinitionReader) -> None:
        while reader.finished:
            definition = reader.finished.pop()
            for term in self.terms.keys() & set(definition.terms):
                self.terms[term].define(definition)

    def _with_acronyms(
        self, text: str, mentions: list[Mention], names: list[Mention]
    ) -> list[Mention]:
        """If an acronym or its full form is a term, so is the other."""
        spelled_out = list(acronym_spans(text, self.language))
        if not spelled_out:
            return mentions
        tagged = {(mention.start, mention.end) for mention in mentions}
        sure = []
        for spans in spelled_out:
            if len(pair := mentions_at(text, spans)) == len(spans):
                self.acronyms[pair[0].term, pair[1].term] += 1
                sure += pair if tagged.intersection(spans) else []
        return overriding(overriding(mentions, sure), names)


def _tally(tallies: dict[str, Tally], term: str) -> Tally:
    if term not in tallies:
        tallies[term] = Tally()
    return tallies[term]


def _add_mentions(
    tallies: dict[str, Tally], sentence: Sentence, mentions: list[Mention], terms: tuple[str, ...]
) -> Iterable[str]:
    if not mentions:
        return ()
    places: dict[str, list[Span]] = {}
    for mention in mentions:
        tally = _tally(tallies, mention.term)
        tally.frequency += 1
        tally.confidence += round(mention.score * SURE)
        tally.spellings[spelling_of(sentence.text, mention)] += 1
        spans = mention.parts or [(mention.start, mention.end)]
        places.setdefault(mention.term, []).extend(spans)
    graded = grade(sentence.text)
    for term, found in places.items():
        tallies[term].shortlist.offer(sentence, graded, found, terms)
    return places.keys()
