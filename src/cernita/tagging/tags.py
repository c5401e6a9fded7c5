"""The tags, and what a tagger is."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from cernita.text.words import Words

OUTSIDE, BEGIN, INSIDE = range(3)
TAG_NAMES = ("O", "B-TERM", "I-TERM")

# A second layer marks a term with a gap: [utenze] domestiche e [non domestiche].
NO_GAP, HEAD, GAP, TAIL = range(4)

TAG_COLUMNS = slice(0, 3)
GAP_COLUMNS = slice(3, 7)
COLUMNS = 7

Probabilities = NDArray[np.float32]


class Tagger(Protocol):
    def probabilities(self, words: Words) -> Probabilities:
        """A row for each word: the three tags, then the four gap tags if the model has them."""
        ...
