"""The one word splitter, for training and for extraction."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cernita.text.cleaning import BREAKING_HYPHEN, DAMAGED, INVISIBLE, LINE_BREAK

_ACCENTS = "\u0300-\u036f"
_LETTERS = rf"[\w{_ACCENTS}{DAMAGED}]++"
_JOINT = rf"[{INVISIBLE}]++(?:{LINE_BREAK})?|{BREAKING_HYPHEN}|{LINE_BREAK}\xad"
# The look-ahead spares ordinary words the three tries at a joint.
_WORD = re.compile(
    rf"({_LETTERS}(?:(?=[-\r\n{INVISIBLE}])(?:{_JOINT}){_LETTERS})*+|[^\s{INVISIBLE}])"
)
_SEPARATOR = "\x1f"  # Space to the splitter, but nothing that a word can be joined across.


@dataclass(frozen=True)
class Words:
    """The words and punctuation marks of several sentences, in one row."""

    texts: Sequence[str]
    forms: list[str]
    starts: NDArray[np.int64]
    """Each word's offset in its own sentence."""
    ends: NDArray[np.int64]
    bounds: NDArray[np.int64]
    """Sentence `n` has the words from `bounds[n]` up to `bounds[n + 1]`."""
    attached: NDArray[np.bool_]
    """Whether a word follows the one before it with no space."""

    def ranges(self) -> list[range]:
        bounds = self.bounds.tolist()
        return list(map(range, bounds, bounds[1:]))

    def without(self, word: int) -> "Words":
        starts, ends = np.delete(self.starts, word), np.delete(self.ends, word)
        attached = np.delete(self.attached, word)
        attached[word : word + 1] &= self.attached[word]
        forms = self.forms[:word] + self.forms[word + 1 :]
        return Words(self.texts, forms, starts, ends, self.bounds - (self.bounds > word), attached)


def split_words(texts: Sequence[str]) -> Words:
    stretches = _WORD.split(_SEPARATOR + _SEPARATOR.join(texts))  # space, word, space, ..., space
    lengths = np.fromiter(map(len, stretches), np.int64, len(stretches))
    offsets = lengths.cumsum()
    starts, ends = offsets[:-1:2], offsets[1::2]
    text_starts = np.array([1, *(len(text) + 1 for text in texts)]).cumsum()
    bounds = starts.searchsorted(text_starts)
    shift = text_starts[:-1].repeat(bounds[1:] - bounds[:-1])
    return Words(texts, stretches[1::2], starts - shift, ends - shift, bounds, lengths[:-1:2] == 0)


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)
