"""Words into an encoder's sub-word pieces."""

from collections.abc import Sequence

from tokenizers import Encoding, Tokenizer

# A word is known by its start: these bound the cost of one with a million letters.
LONGEST_WORD = 64
MOST_PIECES = 12


def encode_words(tokenizer: Tokenizer, words: Sequence[str]) -> list[Encoding]:
    """Each word on its own, so that no text can become a special token.

    The leading space makes byte-level tokenizers treat it as a word's start.
    """
    return [tokenizer.encode(" " + word[:LONGEST_WORD], add_special_tokens=False) for word in words]


def piece_ids(tokenizer: Tokenizer, words: Sequence[str], unknown: int) -> list[list[int]]:
    """At least one piece for every word."""
    distinct = list(dict.fromkeys(words))
    pieces = {
        word: encoding.ids[:MOST_PIECES] or [unknown]
        for word, encoding in zip(distinct, encode_words(tokenizer, distinct), strict=True)
    }
    return [pieces[word] for word in words]
