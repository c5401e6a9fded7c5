"""Glossaries for tests, made from text with dictated terms."""

from support import ROOT, dictated

from cernita.glossary.building import build_glossary
from cernita.glossary.counts import Counts
from cernita.readers.plain import numbered_sentences
from cernita.text.languages import ITALIAN
from cernita.text.sentences import paragraphs

STORED = ROOT / "tests" / "stored" / "glossary-1.json"


def counts_of(documents, *terms, sought=frozenset()):
    """`documents` maps ids to texts."""
    counts = Counts(ITALIAN, sought=sought)
    for name, text in documents.items():
        lines = text.splitlines(keepends=True)
        sentences = numbered_sentences(paragraphs(lines, ITALIAN), name, ITALIAN)
        counts.add(dictated(*terms).tag_sentences(sentences))
    return counts


def glossary_of(text, *terms):
    return build_glossary(counts_of({"doc": text} if isinstance(text, str) else text, *terms))


def concepts_of(text, *terms):
    return {concept.preferred: concept for concept in glossary_of(text, *terms).concepts}
