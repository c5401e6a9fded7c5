"""Plain text, streamed a paragraph at a time."""

import io
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TextIO

from cernita.files import open_text
from cernita.readers.accents import restore_accents
from cernita.records import Sentence
from cernita.text.languages import Language
from cernita.text.sentences import paragraphs, sentences_in

_BLOCK_CHARACTERS = 1 << 16
_LONGEST_SENTENCE_LINES = 100


def read_plain(path: Path, document_id: str, language: Language) -> Iterator[Sentence]:
    with open_text(path) as file:
        texts = paragraphs(_accented_lines(file, language), language)
        yield from numbered_sentences(texts, document_id, language)


def _accented_lines(file: TextIO, language: Language) -> Iterator[str]:
    """Many lines are mended at once: it is quicker, and a quotation may span several."""
    while block := file.read(_BLOCK_CHARACTERS):
        for line in islice(file, _LONGEST_SENTENCE_LINES):
            block += line
            if line.endswith(".\n"):
                break
        yield from io.StringIO(restore_accents(block, language))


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
