"""The part of an encoder's vocabulary and embeddings that the student keeps."""

import json
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from cernita.errors import ModelError
from cernita.tagging.pieces import piece_ids
from cernita.training.pretrained import load_pretrained

_FIRST_RARE_SYMBOL = "\u2500"
_GRAM = 4


@dataclass(frozen=True)
class Vocabulary:
    tokenizer: Tokenizer
    unknown: int
    embeddings: NDArray[np.float32]


def pruned_vocabulary(encoder: str, words: Collection[str], size: int) -> Vocabulary:
    """Keep single characters and the pieces of `words`, then common pieces spelt like them."""
    pretrained = load_pretrained(encoder, 1, "--embeddings")
    description = json.loads(pretrained.tokenizer.to_str())
    model = description["model"]
    if model["type"] not in ("Unigram", "WordPiece"):
        raise ModelError(f"{encoder}: --embeddings needs a SentencePiece or WordPiece encoder")
    ids = pretrained.tokenizer.get_vocab(with_added_tokens=False)
    spelt = {ids[piece]: piece.replace("▁", " ").removeprefix("##") for piece in ids}
    pieces = piece_ids(pretrained.tokenizer, list(words), pretrained.unknown)
    kept = {pretrained.unknown, *(piece for word in pieces for piece in word)}
    kept |= {n for n, text in spelt.items() if len(text) == 1 and text < _FIRST_RARE_SYMBOL}
    grams = {gram for word in words for gram in _grams(" " + word)}
    for number in sorted(spelt):  # Vocabularies list their common pieces first.
        if len(kept) >= size:
            break
        if len(spelt[number]) >= _GRAM and grams.issuperset(_grams(spelt[number])):
            kept.add(number)

    order = sorted(kept)
    renumbered = {old: new for new, old in enumerate(order)}
    if model["type"] == "Unigram":
        model["vocab"] = [model["vocab"][number] for number in order]
        model["unk_id"] = renumbered[pretrained.unknown]
    else:
        model["vocab"] = {piece: renumbered[n] for piece, n in model["vocab"].items() if n in kept}
    description |= {"added_tokens": [], "post_processor": None}
    table = pretrained.model.get_input_embeddings().weight.detach().numpy()[order]
    table -= table.mean(axis=0)
    tokenizer = Tokenizer.from_str(json.dumps(description))
    return Vocabulary(tokenizer, renumbered[pretrained.unknown], table / table.std())


def _grams(text: str) -> list[str]:
    return [text[start : start + _GRAM] for start in range(len(text) - _GRAM + 1)]
