"""Training the similarity model: pull each concept's terms together, push their neighbours away.

Words start far apart and all other features start at zero. So a word tells terms apart until the
groups show that it does not, and a feature that was never seen changes nothing.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cernita.glossary.grouping.edits import attested_edits
from cernita.glossary.grouping.linkage import squared_distances
from cernita.glossary.grouping.similarity import (
    SQUARED_RADIUS,
    Similarity,
    Vectors,
    feature_id,
    features_of,
    shrinkage,
)
from cernita.glossary.grouping.stems import Stems
from cernita.text.languages import Language
from cernita.training.similarity_groups import Group, concepts_of

Indexes = NDArray[np.intp]

_ROWS_AT_ONCE = 1024
_FEWEST_MADE_UP_USES = 3
_LONGEST_DECOY_BASE = 2


@dataclass(frozen=True)
class SimilarityRecipe:
    dimensions: int = 48
    steps: int = 120
    rate: float = 0.03
    phrase_rate: float = 0.3
    """Features other than words learn at this share of the rate, as they carry over less."""
    whole_dropout: float = 0.5
    """How often a term must do without the feature that names it whole."""
    decay: float = 0.003
    """The pull back to where a vector started."""
    friends: int = 3
    rivals: int = 6
    steps_a_search: int = 20
    margin: float = 1.2
    """The squared distance to which rivals are pushed."""
    threshold: float = 0.5
    decoys_a_word: int = 3
    seed: int = 0


def train_similarity(
    groups: Sequence[Group], made_up: Sequence[Group], language: Language, recipe: SimilarityRecipe
) -> Similarity:
    """Earlier groups win a conflict. The terms of `made_up` teach, but are not learned by heart."""
    real = concepts_of(groups, language)
    concepts = concepts_of([*groups, *made_up], language)
    edits = set(map(feature_id, attested_edits(concepts)))
    words = sorted({stem for stems in concepts for stem in stems})
    for number, word in enumerate(words, len(groups) + len(made_up)):
        # Or `servizio` and `attività`, which often add nothing, would be one concept.
        real[word,] = concepts.setdefault((word,), number)
    uses = Counter(feature for stems in concepts for feature in features_of(stems))
    kept = {feature for stems in real for feature in features_of(stems)}
    kept |= {feature for feature, count in uses.items() if count >= _FEWEST_MADE_UP_USES}
    for decoy in _decoys(list(real), words, recipe):
        concepts.setdefault(decoy, len(groups) + len(made_up) + len(concepts) + len(words))
    features = {feature_id(feature): feature for feature in sorted(kept)}
    labels = np.array(list(concepts.values()))
    vectors = _fit(list(concepts), labels, [*features.values()], recipe)
    return Similarity(language.code, recipe.threshold, words, list(features), vectors, edits)


def _decoys(terms: list[Stems], words: list[str], recipe: SimilarityRecipe) -> Iterator[Stems]:
    """Short terms with one word more, as concepts of their own.

    Without them, a word that adds nothing to one term would add nothing to any.
    """
    chance = random.Random(recipe.seed)
    short = [stems for stems in terms if len(stems) <= _LONGEST_DECOY_BASE]
    for word in words:
        for base in chance.choices(short, k=recipe.decoys_a_word):
            if word not in base:
                yield (*base, word) if chance.random() < 0.75 else (word, *base)


class _Sums:
    """Adds rows of a table into targets, as a sparse matrix of ones would."""

    def __init__(self, targets: Indexes, sources: Indexes) -> None:
        order = targets.argsort(kind="stable")
        counts = np.bincount(targets)
        starts = counts.cumsum() - counts
        self._size = len(counts)
        self._batches = []
        for count in np.unique(counts):
            alike = np.flatnonzero(counts == count)
            self._batches.append((alike, sources[order[starts[alike, None] + np.arange(count)]]))

    def __call__(self, table: Vectors) -> Vectors:
        sums = np.empty((self._size, table.shape[1]), np.float32)
        for targets, sources in self._batches:
            sums[targets] = np.einsum("tsd->td", table.take(sources, 0))
        return sums


def _fit(
    terms: list[Stems], concepts: Indexes, features: list[str], recipe: SimilarityRecipe
) -> Vectors:
    chance = np.random.default_rng(recipe.seed)
    rows = {feature: row for row, feature in enumerate(features)}
    uses = [(n, rows[f]) for n, stems in enumerate(terms) for f in features_of(stems) if f in rows]
    users, used = np.array(uses).T
    embed, gather = _Sums(users, used), _Sums(used, users)
    kinds = np.array([feature[0] for feature in features])[:, None]
    start = chance.standard_normal((len(features), recipe.dimensions), np.float32)
    start *= (kinds == "w") / np.linalg.norm(start, axis=1, keepdims=True)
    rates = np.where(kinds == "w", recipe.rate, recipe.rate * recipe.phrase_rate).astype(np.float32)
    dropout = np.where(kinds == "t", recipe.whole_dropout, 0)
    vectors, momentum, energy = start.copy(), np.zeros_like(start), np.zeros_like(rates)
    for step in range(recipe.steps):
        left = 1 - step / recipe.steps
        # The last steps see every feature, as the finished model does.
        present = chance.random(dropout.shape) >= dropout * (left > 0.2)
        points = embed(vectors * present)
        scale = shrinkage(points)
        points *= scale
        if step % recipe.steps_a_search == 0:
            rivals = _nearest_rivals(points, concepts, 2 * recipe.rivals)
        some_rivals = rivals[:, chance.permutation(rivals.shape[1])[: recipe.rivals]]
        friends = _random_friends(concepts, recipe.friends, chance)
        slopes = _gradient(points, friends, some_rivals, recipe)
        slopes -= points * (points * slopes).sum(1, keepdims=True) / SQUARED_RADIUS
        gradient = gather(scale * slopes) * present
        # Adam, with one step size for each feature.
        momentum += 0.2 * (gradient - momentum)
        energy += 0.05 * (np.square(gradient).mean(1, keepdims=True) - energy)
        size = np.sqrt(energy / (1 - 0.95 ** (step + 1))) + 0.05
        vectors -= momentum * (left * rates / size) + left * recipe.decay * (vectors - start)
    return vectors


def _random_friends(concepts: Indexes, count: int, chance: np.random.Generator) -> Indexes:
    """For each term, terms of its concept."""
    sizes = np.bincount(concepts)
    starts = (sizes.cumsum() - sizes)[concepts, None]
    places = starts + chance.integers(sizes[concepts, None], size=(len(concepts), count))
    friends: Indexes = concepts.argsort(kind="stable")[places]
    return friends


def _nearest_rivals(points: Vectors, concepts: Indexes, count: int) -> Indexes:
    """For each term, near terms of other concepts: the nearest in each of `count` shares."""
    count = min(count, len(points))
    rivals = np.empty((len(points), count), np.intp)
    for share in range(count):
        others, own = points[share::count], concepts[share::count]
        squares = np.square(others).sum(1)
        for start in range(0, len(points), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            distances = squared_distances(points[rows], others, squares)
            distances[concepts[rows, None] == own] = np.inf
            rivals[rows, share] = share + count * distances.argmin(1)
    return rivals


def _gradient(
    points: Vectors, friends: Indexes, rivals: Indexes, recipe: SimilarityRecipe
) -> Vectors:
    """Of the distance to friends, and of what the distance to rivals lacks to the margin."""
    offsets = points[:, None] - points.take(np.hstack([friends, rivals]), 0)
    squares = np.einsum("tkd,tkd->tk", offsets, offsets)
    weights = 1 / np.sqrt(squares + 0.1)
    lack = np.maximum(0, 1 - squares[:, recipe.friends :] / recipe.margin)
    weights[:, recipe.friends :] *= -lack
    gradient: Vectors = np.einsum("tk,tkd->td", weights, offsets)
    return gradient
