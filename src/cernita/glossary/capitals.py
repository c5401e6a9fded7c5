"""Which capitals belong to a term, and which only to a heading or the start of a sentence."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from enum import Enum
from importlib.resources import files

from cernita.glossary.definition_patterns import MARKER
from cernita.records import Mention
from cernita.text.cleaning import clean
from cernita.text.languages import Language

_WORD = re.compile(r"\w+(?:\.\w+)*")
_OPENS = re.compile(r"(?:[.:;!?|\t\"“«#•–—]|\s-|\d\))\s*$")
_SHOUTS_BEFORE = re.compile(r"[A-ZÀ-Þ]{2}[A-ZÀ-Þ'’]*\s$")
_SHOUTS_AFTER = re.compile(r"\s[A-ZÀ-Þ]{2}")
_PLAIN_WORD = re.compile(r"\b[a-zà-ÿ]{6}")
_UNSAYABLE = re.compile(r"[^AEIOUÀ-Ü]+|.*[\d.].*|.*(?:AA|EE)|(?!NON).{1,2}[^AEIOUÀ-Ü]")
_LONGEST_TITLE = 80
_LOOK_BACK = 6
_SHORT = 4
_LONG_WORD = re.compile(r"[^\W\d]{7,}[aeioà]")


class Place(Enum):
    RUNNING = "running"
    OPENING = "opening"
    HEADING = "heading"


Spellings = Counter[tuple[str, Place]]


def spelling_of(text: str, mention: Mention) -> tuple[str, Place]:
    """A mention as it is written, and what its place says about its capitals."""
    start, end = mention.start, mention.end
    if text[start:end] == mention.term:
        return mention.term, Place.RUNNING
    written = clean(" ".join(text[slice(*part)] for part in mention.parts or [(start, end)]))
    if written.lower() != mention.term:  # The parts of `dell'umido` join without a space.
        written = re.sub(r"(?<=['’]) ", "", written)
    if written.lower() != mention.term or written == mention.term:
        return mention.term, Place.RUNNING
    before = max(0, start - _LOOK_BACK)
    if written.isupper() and (
        " " in written
        or _SHOUTS_BEFORE.search(text, before, start)
        or _SHOUTS_AFTER.match(text, end)
    ):
        return written, Place.HEADING
    is_title = len(text) <= _LONGEST_TITLE and text[-1] not in ".;!?"
    if is_title and not _PLAIN_WORD.search(text) and (text.isupper() or not written.isupper()):
        return written, Place.HEADING
    marked = MARKER.match(text)
    opens = start <= (marked.end() if marked else 0) or _OPENS.search(text, before, start)
    return written, Place.OPENING if opens else Place.RUNNING


def _ordinary_words(language: Language) -> frozenset[str]:
    """No rule tells `VETRO` from `CONAI` in a calendar that has both only in capitals."""
    file = files("cernita.glossary") / f"ordinary_words_{language.code}.txt"
    lines = file.read_text(encoding="utf-8").splitlines() if file.is_file() else []
    return frozenset(word for line in lines if line[0] != "#" for word in line.split())


class Capitals:
    """Decides how to write each term, from how all the terms are written."""

    def __init__(
        self, spellings: Iterable[Spellings], acronyms: Collection[str], language: Language
    ) -> None:
        self._acronyms = acronyms
        self._function_words = language.function_words
        self._ordinary = _ordinary_words(language)
        self._in_capitals: Counter[str] = Counter()
        self._as_word: Counter[str] = Counter()
        self._in_running_text: Counter[str] = Counter()
        for each in spellings:
            for (written, place), count in each.items():
                for word in _WORD.findall(written):
                    self._in_running_text[word] += count * (place is Place.RUNNING)
                    if not word.isupper():
                        self._as_word[word.lower()] += count
                    elif place is not Place.HEADING:
                        self._in_capitals[word.lower()] += count

    def written(self, term: str, spellings: Spellings) -> str:
        votes: dict[Place, Counter[str]] = {place: Counter() for place in Place}
        for (written, place), count in spellings.items():
            votes[place][self._plain(written, place)] += count
        forms = next(forms for forms in votes.values() if forms)
        # Acts capitalise common nouns at will, so a fair share of plain uses settles it.
        if term not in self._acronyms and 4 * forms[term] >= forms.total():
            return term
        return min(forms, key=lambda form: (-forms[form], form))

    def _plain(self, written: str, place: Place) -> str:
        if written.islower():
            return written
        words = _WORD.findall(written)
        uses = self._in_running_text
        # `Albo Nazionale` is a name even at the start of a sentence; `Rifiuti Urbani` is none.
        is_name = (
            place is not Place.HEADING
            and any(word.istitle() for word in words[1:])
            and any(word.istitle() and uses[word] >= uses[word.lower()] for word in words)
        )

        def plain(match: re.Match[str]) -> str:
            word = match[0]
            if word.isupper():
                keeps = self._is_acronym(word, place, alone=len(words) == 1)
            else:
                keeps = is_name or uses[word] > uses[word.lower()] or not word[1:].islower()
            return word if keeps else word.lower()

        return _WORD.sub(plain, written)

    def _is_acronym(self, word: str, place: Place, *, alone: bool) -> bool:
        key = word.lower()
        if key in self._acronyms:
            return True
        if key in self._function_words:
            return len(word) == 1 and place is Place.RUNNING
        if key in self._ordinary or _LONG_WORD.fullmatch(key):
            return False
        in_capitals, as_word = self._in_capitals[key], self._as_word[key]
        if _UNSAYABLE.fullmatch(word):
            return in_capitals >= as_word
        if in_capitals:
            return in_capitals > as_word and (len(word) <= _SHORT + 1 or in_capitals > 1)
        return alone and not as_word and len(word) <= _SHORT
