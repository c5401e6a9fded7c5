"""What the student is told about a word, and which words each convolution sees."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from cernita.tagging.pieces import LONGEST_WORD, piece_ids
from cernita.text.cleaning import fold

_PIECES = 6
_LETTERS = 18
_GRAM = 4
_GRAMS = _LETTERS + 3 - _GRAM
SPELLING_BUCKETS = 1 << 15
SHAPES = 6

# The columns of a word's features. In the first two groups, 0 is padding.
PIECE_COLUMNS = slice(0, _PIECES)
SPELLING_COLUMNS = slice(_PIECES, _PIECES + _GRAMS + 1)
SHAPE_COLUMN = SPELLING_COLUMNS.stop

_MULTIPLIER = np.uint32(2654435761)


def word_features(tokenizer: Tokenizer, unknown: int, forms: Sequence[str]) -> NDArray[np.int32]:
    """A word's pieces, hashes of its letter sequences and of its whole, and its use of capitals."""
    words = [fold(form[: 2 * LONGEST_WORD]) for form in forms]
    lowered = [word.lower() for word in words]
    features = np.empty((len(words), SHAPE_COLUMN + 1), np.int32)
    padding = [-1] * _PIECES
    pieces = [(ids + padding)[:_PIECES] for ids in piece_ids(tokenizer, lowered, unknown)]
    features[:, PIECE_COLUMNS] = np.array(pieces) + 1
    features[:, SPELLING_COLUMNS] = _spelling(lowered)
    features[:, SHAPE_COLUMN] = [_shape(word) for word in words]
    return features


def _spelling(words: list[str]) -> NDArray[np.uint32]:
    framed = np.array([f"<{word[:_LETTERS]}>" for word in words], f"U{_LETTERS + 2}")
    letters = framed.view(np.uint32).reshape(len(words), -1)
    grams = np.zeros((len(words), _GRAMS), np.uint32)
    for offset in range(_GRAM):
        grams = (grams + letters[:, offset : offset + _GRAMS]) * _MULTIPLIER
    whole = (grams * grams).sum(axis=1, dtype=np.uint32, keepdims=True) * _MULTIPLIER
    buckets = (np.hstack([whole, grams]) >> 12) % (SPELLING_BUCKETS - 1) + 1
    buckets[:, 1:][letters[:, _GRAM - 1 :] == 0] = 0
    return buckets.astype(np.uint32)


def _shape(word: str) -> int:
    if word.islower():
        return 0
    if word.isupper():
        return 1 if len(word) > 1 else 2
    if word.istitle():
        return 3
    return 4 if word.isdigit() else 5


def neighbours(lengths: NDArray[np.int64], dilations: Sequence[int]) -> NDArray[np.int32]:
    """For each dilation and word: the numbers of its left neighbour, itself and its right one.

    Sentences of these `lengths` lie end to end. A neighbour in another sentence gets the number
    one past the last word, where the network keeps an empty row.
    """
    ends = lengths.cumsum(dtype=np.int32)
    total = ends[-1]
    steps = np.multiply.outer(dilations, (-1, 0, 1)).astype(np.int32)
    numbers = np.arange(total, dtype=np.int32).repeat(3).reshape(-1, 3) + steps[:, None, :]
    numbers[:, :, 0][numbers[:, :, 0] < (ends - lengths).repeat(lengths)] = total
    numbers[:, :, 2][numbers[:, :, 2] >= ends.repeat(lengths)] = total
    return numbers
