"""The similarity model: a term's vector is the sum of its features' vectors.

Terms of one concept lie close together. As sums, they stay close inside longer terms, so the
model that knows `umido` and `organico` also knows `ritiro dell'umido` and `ritiro dell'organico`.
"""

import base64
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cernita.errors import ModelError, first_line
from cernita.files import write_text
from cernita.glossary.grouping.edits import differ_as_attested
from cernita.glossary.grouping.stems import NEGATED, Stems

FORMAT_VERSION = 1
EMBEDDED_MODEL = Path(__file__).parents[2] / "models" / "it-waste-concepts"
WEIGHTS = "similarity.json"
SQUARED_RADIUS = 3.0
_SHORTEST_MISSPELT = 8
_LONGEST_MISSPELT = 30

Vectors = NDArray[np.float32]


def features_of(stems: Stems) -> Iterator[str]:
    """Each is marked with its kind: word, neighbours, head, head with a later word, whole term."""
    yield from (f"w {stem}" for stem in dict.fromkeys(stems))
    yield from (f"n {first} {second}" for first, second in pairwise(stems))
    yield from (f"h {stem}" for stem in stems[:1])
    yield from (f"p {stems[0]} {stem}" for stem in stems[2:])
    yield "t " + " ".join(stems)


def feature_id(feature: str) -> int:
    return zlib.crc32(feature.encode())


def shrinkage(sums: Vectors) -> Vectors:
    """What each sum is multiplied by, so that one more word counts for less in a long term."""
    factors: Vectors = 1 / np.sqrt(1 + np.square(sums).sum(1, keepdims=True) / SQUARED_RADIUS)
    return factors


class Similarity:
    def __init__(
        self,
        language: str,
        threshold: float,
        words: Sequence[str],
        features: Sequence[int],
        vectors: Vectors,
        edits: Iterable[int],
    ) -> None:
        self.language = language
        self.threshold = threshold
        """Two groups are one concept if their terms' mean squared distance is less."""
        self.words = frozenset(words)
        self._rows = {feature: row for row, feature in enumerate(features)}
        self._vectors = vectors
        self._edits = frozenset(edits)

    def attests(self, first: Stems, second: Stems) -> bool:
        """Whether the groups that it learned from have terms that differ as these do."""
        return differ_as_attested(first, second, lambda key: feature_id(key) in self._edits)

    def embed(self, terms: Sequence[Stems]) -> Vectors:
        result = np.zeros((len(terms), self._vectors.shape[1]), np.float32)
        for vector, stems in zip(result, terms, strict=True):
            rows = map(self._rows.get, map(feature_id, features_of(stems)))
            self._vectors[[row for row in rows if row is not None]].sum(0, out=vector)
        return result * shrinkage(result)

    def respelt(self, stem: str) -> str:
        """The known stem that has one inner letter more, fewer or swapped, if there is just one."""
        if stem in self.words or not _may_be_misspelt(stem):
            return stem
        swapped = (stem[:n] + stem[n + 1] + stem[n] + stem[n + 2 :] for n in _inner(stem))
        known = self.words & {*swapped, *_shortened(stem), *self._longer.get(stem, ())}
        return min(known) if len(known) == 1 else stem

    @cached_property
    def _longer(self) -> dict[str, set[str]]:
        longer: dict[str, set[str]] = {}
        for word in filter(_may_be_misspelt, self.words):
            for shortened in _shortened(word):
                longer.setdefault(shortened, set()).add(word)
        return longer

    def save(self, folder: Path) -> None:
        """A byte for each weight, on one scale."""
        scale = float(np.abs(self._vectors).max()) / 127
        weights = np.round(self._vectors / scale).astype(np.int8)
        fields = {
            "format_version": FORMAT_VERSION,
            "language": self.language,
            "threshold": self.threshold,
            "scale": scale,
            "words": sorted(self.words),
            "features": _packed(np.array(list(self._rows), "<u4").tobytes()),
            "vectors": _packed(weights.tobytes()),
            "edits": _packed(np.array(sorted(self._edits), "<u4").tobytes()),
        }
        with write_text(folder / WEIGHTS) as file:
            file.write(json.dumps(fields, ensure_ascii=False) + "\n")

    @classmethod
    def load(cls, folder: Path) -> "Similarity":
        path = folder / WEIGHTS
        if not path.is_file():
            cause = f"not a similarity model: it has no {WEIGHTS}"
            raise ModelError(f"{folder}: {cause if folder.exists() else 'no such folder'}")
        try:
            fields = json.loads(path.read_bytes())
            if fields["format_version"] > FORMAT_VERSION:
                raise ModelError(
                    f"{folder}: has model format {fields['format_version']}, and this Cernita "
                    f"reads up to {FORMAT_VERSION}; upgrade Cernita"
                )
            features, edits = (
                np.frombuffer(_unpacked(fields[name]), "<u4").tolist()
                for name in ("features", "edits")
            )
            weights = np.frombuffer(_unpacked(fields["vectors"]), np.int8)
            vectors = weights.reshape(len(features), -1) * np.float32(fields["scale"])
            words = list(map(str, fields["words"]))
            threshold = float(fields["threshold"])
            return cls(fields["language"], threshold, words, features, vectors, edits)
        except (OSError, ValueError, TypeError, KeyError, zlib.error) as error:
            raise ModelError(f"{path}: damaged: {first_line(error)}") from error


@cache
def embedded_similarity() -> Similarity:
    return Similarity.load(EMBEDDED_MODEL)


def _packed(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data, 9)).decode()


def _unpacked(text: str) -> bytes:
    return zlib.decompress(base64.b64decode(text))


def _may_be_misspelt(stem: str) -> bool:
    return (
        _SHORTEST_MISSPELT <= len(stem) <= _LONGEST_MISSPELT
        and not stem.startswith(NEGATED)
        and stem[:-1].isalpha()
    )


def _inner(stem: str) -> range:
    """A change at either end makes another word: `aerobico`, `anaerobico`."""
    return range(2, len(stem) - 2)


def _shortened(stem: str) -> Iterator[str]:
    return (stem[:n] + stem[n + 1 :] for n in _inner(stem))
