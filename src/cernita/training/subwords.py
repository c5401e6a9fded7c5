"""The labels of a sentence's sub-word pieces, under each recipe."""

from tokenizers import Tokenizer

from cernita.tagging.alignment import Alignment
from cernita.tagging.pieces import MOST_PIECES, encode_words
from cernita.tagging.tags import BEGIN, INSIDE, OUTSIDE

IGNORED = -100

PieceLabels = list[list[tuple[int, ...]]]
"""For each word, for each of its pieces, a label in each layer."""


def label_every_piece(
    alignment: Alignment, tokenizer: Tokenizer, spelled: list[str]
) -> PieceLabels:
    """The paper's labels: a piece takes the term that owns the character at its offset."""
    starts, ends = alignment.words.starts.tolist(), alignment.words.ends.tolist()
    owners: list[int | None] = [None] * len(alignment.words.texts[0])
    for number, (first, end) in enumerate(alignment.spans):
        owners[starts[first] : ends[end - 1]] = [number] * (ends[end - 1] - starts[first])
    labels: PieceLabels = []
    previous = None
    for start, end, encoding in zip(starts, ends, encode_words(tokenizer, spelled), strict=True):
        labels.append([])
        for offset, _ in encoding.offsets[:MOST_PIECES] or [(0, 0)]:
            # Offsets count the space that each word is encoded after.
            owner = owners[min(start + max(offset - 1, 0), end - 1)]
            tag = OUTSIDE if owner is None else INSIDE if owner == previous else BEGIN
            labels[-1].append((tag,))
            previous = owner
    return labels


def label_first_pieces(alignment: Alignment, pieces: list[list[int]]) -> PieceLabels:
    """A word's tag and gap tag sit on its first piece."""
    return [
        [(tag, gap_tag), *[(IGNORED, IGNORED)] * (len(word) - 1)]
        for tag, gap_tag, word in zip(alignment.tags(), alignment.gap_tags(), pieces, strict=True)
    ]
