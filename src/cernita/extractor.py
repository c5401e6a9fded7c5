"""The one pipeline that every front end calls."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import TypeVar

from cernita.records import Mention, Sentence, TaggedSentence
from cernita.tagging.folder import EMBEDDED_MODEL
from cernita.tagging.mentions import mentions_of
from cernita.tagging.model import Model, load_model
from cernita.text.sentences import split_sentences
from cernita.text.words import split_words

_BATCH_CHARACTERS = 50_000

T = TypeVar("T")


class Extractor:
    """Finds terms in text. One instance can serve several threads."""

    def __init__(self, model: Model) -> None:
        self.model = model

    @classmethod
    def load(cls, folder: str | PathLike[str] | None = None, *, threads: int = 1) -> "Extractor":
        """Load a model folder, or the embedded model of Italian waste management."""
        return cls(load_model(EMBEDDED_MODEL if folder is None else Path(folder), threads))

    def extract(self, text: str) -> list[Mention]:
        """The terms of a text of any length, in order, with offsets into it."""
        return next(self.extract_many([text]))

    def extract_many(self, texts: Iterable[str]) -> Iterator[list[Mention]]:
        """What `extract` gives for each text, lazily and in batches."""
        if isinstance(texts, str):
            raise TypeError("extract_many takes several texts; for one, call extract")
        for batch in in_batches(texts, len):
            splits = [split_sentences(text, self.model.language) for text in batch]
            sentences = (
                text[start:end]
                for text, spans in zip(batch, splits, strict=True)
                for start, end in spans
            )
            found = (each for some in in_batches(sentences, len) for each in self._tag(some))
            for spans in splits:
                yield [mention.shifted(start) for start, _ in spans for mention in next(found)]

    def tag_sentences(self, sentences: Iterable[Sentence]) -> Iterator[TaggedSentence]:
        """Tag sentences as they are, without splitting them again."""
        for batch in in_batches(sentences, lambda sentence: len(sentence.text)):
            yield from map(TaggedSentence, batch, self._tag([sentence.text for sentence in batch]))

    def _tag(self, sentences: Sequence[str]) -> list[list[Mention]]:
        words = split_words(sentences)
        probabilities = self.model.tagger.probabilities(words)
        return mentions_of(words, self.model.decoder.decode(words, probabilities))


def in_batches(items: Iterable[T], length_of: Callable[[T], int]) -> Iterator[list[T]]:
    """Runs of items with about as much text as is quickest to tag at once."""
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += length_of(item) + 1
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
