"""Plain text, streamed a paragraph at a time."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from cernita.files import open_text
from cernita.records import Sentence
from cernita.text.languages import Language
from cernita.text.sentences import paragraphs, sentences_in


def read_plain(path: Path, document_id: str, language: Language) -> Iterator[Sentence]:
    with open_text(path) as lines:
        yield from numbered_sentences(paragraphs(lines, language), document_id, language)


def numbered_sentences(
    texts: Iterable[str], document_id: str, language: Language
) -> Iterator[Sentence]:
    """Split paragraphs into sentences. Both count from 1, and blank paragraphs do not count."""
    paragraph_id = 0
    for text in texts:
        spans = sentences_in(text, language)
        paragraph_id += bool(spans)
        for sentence_id, (start, end) in enumerate(spans, 1):
            yield Sentence(document_id, paragraph_id, sentence_id, text[start:end])
