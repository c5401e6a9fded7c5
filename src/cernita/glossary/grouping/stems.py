"""A term without what only spelling and grammar add to it."""

import re
import unicodedata
from functools import lru_cache

from cernita.text.cleaning import fold
from cernita.text.languages import ITALIAN, Language
from cernita.text.words import words_of

Stems = tuple[str, ...]

NEGATED = "non "
_ENDING = "~"  # Keeps the stem of `tare` apart from the acronym `tar`.
_SIGNS = frozenset("+#%<>")
_DOTTED = re.compile(r"(?<![\w.])[^\W\d]{1,2}(?:\.[^\W\d]{1,2}\b|(?<=\b\w)\. [^\W\d]\b)++")
_SPACED_CODE = re.compile(r"(?<![\d.])\b(\d\d)[. ](\d\d)[. ](\d\d)\b")

_PREFIX = re.compile(r"\b(eco|bio|mini|micro|multi|mono|semi|pre|post|sub|anti)[- ]+(?=\w{4})")
_JOINERS = frozenset(("e", "ed", "o", "od", ",", "/", "-", "&"))
_IRREGULAR = {"oli": "ol~", "uso": "us~", "usi": "us~", "secchio": "secchio", "tari": "tari"}
# Their -a and -o forms are different words: `tassa` and `tasso`, `raccolta` and `raccolto`.
_TWO_WORDS = frozenset(
    """abbandon band bilanc caric cas cost deposit fogl grass mod pes piant port post punt
    raccolt ritir scal scaric suol tass""".split()  # noqa: SIM905
)
# Alone it is a noun, the separate collection, and no form of `differenziato`.
_NOUN_WHEN_ALONE = ["differenziata"]


def stems_of(term: str, language: Language) -> Stems:
    """Terms with the same stems are always one concept."""
    text = _DOTTED.sub(lambda dotted: re.sub(r"[. ]", "", dotted[0]), fold(term))
    text = _SPACED_CODE.sub(r"\1\2\3", text)
    if language.code == ITALIAN.code:
        return _italian_stems(text, language) or (term,)
    return tuple(_content(words_of(text), language)) or (term,)


def letters_of(term: str) -> str:
    """What stays the same however a term is spaced: `tetra pak`, `tetrapak`."""
    if any(character.isdigit() or character in _SIGNS for character in term):
        return term
    return "".join(word for word in words_of(term) if _is_word(word)) or term


def _is_word(word: str) -> bool:
    return word in _SIGNS or unicodedata.category(word[0])[0] in "LMN"


def _content(words: list[str], language: Language) -> list[str]:
    words = [word for word in words if _is_word(word)]
    # A last word names something, as in `zona a`.
    return [word for word in words[:-1] if word not in language.function_words] + words[-1:]


def _italian_stems(text: str, language: Language) -> Stems:
    words = words_of(_PREFIX.sub(r"\1", text))
    if words == _NOUN_WHEN_ALONE:
        return tuple(words)
    stems: list[str] = []
    for word in _content(words, language):
        if stems[-1:] == ["non"]:
            stems[-1] = NEGATED + _italian_stem(word)
        else:
            stems.append(_italian_stem(word))
    is_list = all(word in _JOINERS for word in words[1::2]) and all(map(str.isalpha, words[::2]))
    return tuple(sorted(stems) if is_list else stems)


@lru_cache(maxsize=1 << 16)
def _italian_stem(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    ending = unicodedata.normalize("NFD", word[-1])[0]
    if len(word) < 4 or ending not in "aeio" or not word.isalpha():
        return word
    stem = word[:-1].removesuffix("i")
    if stem.endswith(("ch", "gh")):
        stem = stem[:-1]
    return stem + ("a" if ending in "ae" and stem in _TWO_WORDS else "") + _ENDING
