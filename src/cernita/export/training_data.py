"""The contexts of reviewed concepts, as sentences for `cernita train`.

A tagger learns every unmarked word as no term. So a sentence is marked with all its terms that were
not rejected, and not only with the one that was reviewed.
"""

from collections.abc import Iterator

from cernita.errors import OutputError
from cernita.export.sentences import FORMATS
from cernita.glossary.concepts import Glossary, Passage
from cernita.glossary.contexts import is_excerpt
from cernita.glossary.occurrences import DefinedTerms
from cernita.glossary.review.decisions import ACCEPTED
from cernita.records import LabelledSentence, Mention, Sentence, Span, TaggedSentence
from cernita.tagging.alignment import align
from cernita.text.cleaning import as_term


def to_training_data(glossary: Glossary) -> bytes:
    sentences = list(_sentences(glossary))
    if not any(sentence.mentions for sentence in sentences):
        raise OutputError("no reviewed concept has a sentence to learn from; accept some first")
    return FORMATS[".jsonl"].encode(sentences).encode(errors="replace")


def _sentences(glossary: Glossary) -> Iterator[TaggedSentence]:
    accepted = [concept for concept in glossary.concepts if concept.status == ACCEPTED]
    rejected = {term for concept in glossary.rejected for term in concept.terms}
    known = DefinedTerms(term for concept in glossary.concepts for term in concept.terms)
    contexts: dict[str, Passage] = {}
    for concept in (*accepted, *glossary.rejected):
        for context in (*concept.contexts, *(variant.context for variant in concept.variants)):
            if context and not is_excerpt(context.text):  # A cut may go through a term.
                contexts.setdefault(context.text, context)
    for number, context in enumerate(contexts.values(), 1):
        sentence = Sentence(context.document_id, number, 1, context.text, context.page)
        found = (mention.term for mention in known.completing(context.text, []))
        terms = {*context.terms, *found} - rejected
        yield TaggedSentence(sentence, _placed(LabelledSentence(sentence, tuple(terms))))


def _placed(labelled: LabelledSentence) -> list[Mention]:
    alignment, text = align(labelled), labelled.sentence.text

    def offsets(words: Span) -> Span:
        return int(alignment.words.starts[words[0]]), int(alignment.words.ends[words[1] - 1])

    mentions = []
    for pieces in (*((span,) for span in alignment.spans), *alignment.gapped):
        parts = tuple(map(offsets, pieces))
        term = as_term(" ".join(text[start:end] for start, end in parts))
        mentions.append(Mention(term, parts[0][0], parts[-1][1], 1.0, parts if parts[1:] else ()))
    return sorted(mentions, key=lambda mention: mention.start)
