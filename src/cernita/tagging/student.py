"""Running the student: a vector for each distinct word, then convolutions over the sentence."""

import threading
from bisect import bisect_right
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cernita.tagging.features import neighbours, word_features
from cernita.tagging.folder import NETWORK, WORD_NETWORK, Manifest, open_network, open_tokenizer
from cernita.tagging.tags import COLUMNS, Probabilities
from cernita.tagging.windows import cut_windows
from cernita.tagging.word_cache import WordCache
from cernita.text.words import Words

# Few enough words that a layer's input and output stay in the processor's cache.
_WORDS_A_CALL = 768
_CACHED_WORDS = 24_000


class StudentTagger:
    def __init__(self, folder: Path, manifest: Manifest, threads: int) -> None:
        self._unknown: int = manifest.network["unknown"]
        self._dilations = sorted(set(manifest.network["dilations"]))
        self._reach: int = sum(manifest.network["dilations"])
        self._tokenizer = open_tokenizer(folder)
        self._word_network = open_network(folder / WORD_NETWORK, threads)
        self._network = open_network(folder / NETWORK, threads)
        self._vectors = WordCache(self._word_vectors, _CACHED_WORDS)
        self._vectors_lock = threading.Lock()

    def probabilities(self, words: Words) -> Probabilities:
        result = np.empty((len(words.forms), COLUMNS), np.float32)
        with self._vectors_lock:  # One large call for the new words is cheaper than many small.
            self._vectors.learn(words.forms[: _CACHED_WORDS // 2])
        bounds = words.bounds.tolist()
        first = 0
        while first < len(bounds) - 1:
            last = max(first + 1, bisect_right(bounds, bounds[first] + _WORDS_A_CALL) - 1)
            start, stop = bounds[first], bounds[last]
            if stop - start > _WORDS_A_CALL:
                self._run_in_windows(words, start, result[start:stop])
            elif stop > start:
                lengths = words.bounds[first + 1 : last + 1] - words.bounds[first:last]
                result[start:stop] = self._run(words, start, stop, lengths)
            first = last
        return result

    def _run_in_windows(self, words: Words, start: int, result: Probabilities) -> None:
        """With the network's whole reach as margin, the seams change nothing."""
        for window in cut_windows([1] * len(result), _WORDS_A_CALL, self._reach):
            first, end = start + window.seen.start, start + window.seen.stop
            output = self._run(words, first, end, np.array([end - first]))
            result[window.kept] = output[window.kept_within]

    def _run(
        self, words: Words, start: int, stop: int, lengths: NDArray[np.int64]
    ) -> Probabilities:
        with self._vectors_lock:
            vectors = self._vectors.rows(words.forms[start:stop])
        feed = {
            "vectors": vectors,
            "attached": words.attached[start:stop],
            "neighbours": neighbours(lengths, self._dilations),
        }
        output: Probabilities = self._network.run(None, feed)[0]
        return output

    def _word_vectors(self, forms: list[str]) -> NDArray[np.float32]:
        features = word_features(self._tokenizer, self._unknown, forms)
        vectors: NDArray[np.float32] = self._word_network.run(None, {"features": features})[0]
        return vectors
