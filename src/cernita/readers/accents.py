"""Italian accents that were typed as apostrophes: `attivita'`, `perche'`, `E'`."""

import re

from cernita.text.languages import ITALIAN, Language

# A mark that opens a quotation or ends a word. Elisions, the bulk of them, never match.
_MARK = re.compile(r"['’‘`](?:(?<!\w.)(?=[^\W\d])()|(?<=\S.)(?!\w))")
_LAST_WORD = re.compile(r"(?<!\w)[^\W\d]++\Z")
_LONGEST_WORD = 30
_LONGEST_QUOTATION = 200

_GRAVE = dict(zip("aeiouAEIOU", "àèìòùÀÈÌÒÙ", strict=True))
_ACUTE = {"e": "é", "E": "É"}
_TAKES_ACUTE = re.compile(r"\w*che|\w+tre|[ns]e")
_TAKES_GRAVE = re.compile(r"(?!(?:[pm]o|[cfv]a|sta|[dl]i|[aiou]|[dn]ei|[cs]ui)$)\w*[aiou]|te|pie")
# These are no words without their accent, so their apostrophe closes no quotation.
_CERTAIN = re.compile(
    r"e|cioe|caffe|puo|piu|gia|cio|cosi|altresi|bensi|citta|(?:lune|marte|mercole|giove|vener)di"
    r"|(?:per|poi|non|pur|affin|fin|ben|anzi|allor|ancor|sic)che|\w+(?:ivita|[ai]lita|ieta)"
)
_LIKELY = re.compile(r"\w+(?:ita|[aeiv]ra)")


def restore_accents(text: str, language: Language) -> str:
    if language.code != ITALIAN.code or ("'" not in text and "’" not in text):
        return text
    pieces = []
    done = 0
    for place, letter in _accents(text):
        pieces += [text[done : place - 1], letter]
        done = place + 1
    return "".join([*pieces, text[done:]])


def _accents(text: str) -> list[tuple[int, str]]:
    """The place of each apostrophe that is an accent, with the letter that it makes."""
    accents: dict[int, str] = {}
    open_until = -1
    doubtful = None  # The mark that closes the open quotation, unless a better one follows.
    for mark in _MARK.finditer(text):
        place = mark.start()
        if mark[1] is not None:
            open_until, doubtful = place + _LONGEST_QUOTATION, None
            continue
        found = _LAST_WORD.search(text, max(0, place - _LONGEST_WORD), place)
        word = found[0].lower() if found else ""
        letter = _accented(word, text[place - 1])
        if letter and (place > open_until or _CERTAIN.fullmatch(word)):
            accents[place] = letter
        elif place <= open_until:
            if doubtful:
                accents.update([doubtful])
            doubtful = (place, letter) if letter and _LIKELY.fullmatch(word) else None
            open_until = open_until if doubtful else -1
    return sorted(accents.items())


def _accented(word: str, last_letter: str) -> str | None:
    if _TAKES_ACUTE.fullmatch(word):
        return _ACUTE[last_letter]
    if _TAKES_GRAVE.fullmatch(word) or _CERTAIN.fullmatch(word):
        return _GRAVE.get(last_letter)
    return None
