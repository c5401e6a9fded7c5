"""Running a fine-tuned transformer: a teacher, or the paper's model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from cernita.tagging.folder import NETWORK, Manifest, open_network, open_tokenizer
from cernita.tagging.pieces import piece_ids
from cernita.tagging.tags import Probabilities
from cernita.tagging.windows import Window, cut_windows
from cernita.text.cleaning import fold
from cernita.text.words import Words


@dataclass(frozen=True)
class EncoderInput:
    """How words become the rows that an encoder reads."""

    lower_case: bool
    prefix: list[int]
    suffix: list[int]
    unknown: int
    window: int
    columns: int

    def spell(self, forms: Sequence[str]) -> list[str]:
        return [fold(form).lower() if self.lower_case else fold(form) for form in forms]

    def pieces(self, tokenizer: Tokenizer, forms: Sequence[str]) -> list[list[int]]:
        return piece_ids(tokenizer, self.spell(forms), self.unknown)

    def rows(self, pieces: Sequence[list[int]]) -> Iterator[tuple[Window, list[int], list[int]]]:
        """For each window of a sentence: its piece ids, and where each of its words starts."""
        sizes = [len(word) for word in pieces]
        room = self.window - len(self.prefix) - len(self.suffix)
        for window in cut_windows(sizes, room, room // 8):
            ids = [*self.prefix, *chain.from_iterable(pieces[window.seen]), *self.suffix]
            yield window, ids, list(accumulate(sizes[window.seen][:-1], initial=len(self.prefix)))


class EncoderTagger:
    def __init__(self, folder: Path, manifest: Manifest, threads: int) -> None:
        self._input = EncoderInput(**manifest.network)
        self._tokenizer = open_tokenizer(folder)
        self._network = open_network(folder / NETWORK, threads)

    def probabilities(self, words: Words) -> Probabilities:
        pieces = self._input.pieces(self._tokenizer, words.forms)
        result = np.empty((len(pieces), self._input.columns), np.float32)
        for sentence in words.ranges():
            own = slice(sentence.start, sentence.stop)
            # One window a call: int8 scales are drawn from the whole input, batch mates included.
            for window, ids, firsts in self._input.rows(pieces[own]):
                (output,) = self._network.run(None, {"pieces": np.array([ids], np.int64)})
                result[own][window.kept] = output[0, firsts[window.kept_within]]
        return result
