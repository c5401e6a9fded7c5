"""Acronyms that a text spells out: `forma estesa (SIGLA)` and `SIGLA (forma estesa)`."""

import re
from collections.abc import Iterator, Sequence

from cernita.records import Span
from cernita.text.cleaning import BREAKING_HYPHEN, as_term
from cernita.text.languages import ITALIAN, Language

_BRACKETS = re.compile(r"\(\s*+([^()]{2,160})\)")
_SHORT = r"[A-Z](?:\.?[A-Za-z]){1,9}\.?"
# `(di seguito "TARI")` names an acronym as `(TARI)` does.
_SHORT_IN_BRACKETS = re.compile(rf"(?:[a-z][a-z'’., ]{{1,30}}[ :] ?)?[\"“«]?({_SHORT})[\"”»]?\s*")
_SHORT_AT_END = re.compile(rf"(?<![\w.])({_SHORT})[\"”»]?\s*+$")
_WORD = re.compile(rf"\w(?:[\w\xad\u0300-\u036f]++|{BREAKING_HYPHEN})*+")
_BETWEEN_WORDS = re.compile(r"[\s,'’/-]+")
_LONGEST_FULL_FORM = 160
_LONGEST_SHORT_FORM = 24


def is_acronym(written: str) -> bool:
    """Whether a word is written as acronyms are: `RAEE`, `Ta.Ri.`, `CdR`."""
    return bool(re.fullmatch(_SHORT, written)) and sum(map(str.isupper, written)) >= 2


def acronym_pairs(text: str, language: Language = ITALIAN) -> list[tuple[str, str]]:
    """Each (acronym, full form) that `text` gives, lower-cased."""
    return [
        (as_term(text[slice(*short)]), as_term(text[slice(*full)]))
        for short, full in acronym_spans(text, language)
    ]


def acronym_spans(text: str, language: Language) -> Iterator[tuple[Span, Span]]:
    """Where each acronym and its full form stand."""
    if "(" not in text:
        return
    for brackets in _BRACKETS.finditer(text):
        opening, inside = brackets.start(), brackets.span(1)
        if (short := _SHORT_IN_BRACKETS.fullmatch(text, *inside)) and is_acronym(short[1]):
            words = _last_words(text, max(0, opening - _LONGEST_FULL_FORM), opening)
            choices = [words[first:] for first in reversed(range(len(words)))]
        elif (
            short := _SHORT_AT_END.search(text, max(0, opening - _LONGEST_SHORT_FORM), opening)
        ) and is_acronym(short[1]):
            choices = [_last_words(text, *inside)]
        else:
            continue
        if full := _full_form(short[1].replace(".", "").lower(), choices, language):
            yield short.span(1), full


def _last_words(text: str, start: int, end: int) -> list[re.Match[str]]:
    """The words before `end`, back to the first mark that no name holds."""
    words = list(_WORD.finditer(text, start, end))
    for index in reversed(range(1, len(words))):
        if not _BETWEEN_WORDS.fullmatch(text, words[index - 1].end(), words[index].start()):
            return words[index:]
    return words


def _full_form(
    letters: str, choices: Sequence[Sequence[re.Match[str]]], language: Language
) -> Span | None:
    """The shortest choice whose words begin with the acronym's letters, all of them if any can."""
    for may_skip in range(1 + (len(letters) > 3)):
        for choice in choices:
            words = [as_term(word[0]) for word in choice]
            if (
                2 <= len(words) <= 2 * len(letters) + 1
                and words[0][0] == letters[0]
                and not {words[0], words[-1]} & language.function_words
                and letters not in words
                and _spells(letters, words, language, may_skip)
            ):
                return choice[0].start(), choice[-1].end()
    return None


def _spells(letters: str, words: Sequence[str], language: Language, may_skip: int) -> bool:
    """Each word gives its first letters; function words, and `may_skip` others, may give none."""
    states = {(0, 0)}  # Letters used and words skipped.
    for index, word in enumerate(words):
        following = {
            (used + length, skipped)
            for used, skipped in states
            for length in range(1, min(len(word), len(letters) - used) + 1)
            if letters.startswith(word[:length], used)
        }
        if 0 < index < len(words) - 1:
            cost = word not in language.function_words
            following |= {(used, n + cost) for used, n in states if n + cost <= may_skip}
        states = following
    return any(used == len(letters) for used, _ in states)
