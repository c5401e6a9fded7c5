"""From characters as a file holds them to the word or term that a reader sees.

Only words and terms are cleaned, never the text around them, so offsets need no mapping back.
"""

import re
import unicodedata

INVISIBLE = "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
UNKNOWN_LETTER = "\ufffd"
DAMAGED = "\x00" + UNKNOWN_LETTER
LINE_BREAK = r"[ \t]*+(?:\r\n?|\n)[ \t]*+"

# Both halves of a compound such as `meccanico-biologico` end as adjectives do.
_COMPOUND = (
    r"(?i:(?:(?<=\w\wi[cv]o)|(?<=\w\w[ao]rio))"
    rf"-{LINE_BREAK}\w{{3,}}(?:i[cv]h?|al|[ao]ri?)[oaie]\b)"
)
BREAKING_HYPHEN = (
    rf"(?!{_COMPOUND}|-{LINE_BREAK}\w-)(?<!-\w)"  # Nor either hyphen of `porta-a-porta`.
    rf"(?:(?<=[a-zß-ÿ])-{LINE_BREAK}(?=[a-zß-ÿﬀ-ﬆ])|(?<=[A-ZÀ-Þ])-{LINE_BREAK}(?=[A-ZÀ-Þ]{{2}}))"
)
"""A hyphen at the end of a line that only breaks a word, with that line's end."""

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_REPAIRS = {
    **_LIGATURES,
    **dict.fromkeys(map(ord, INVISIBLE)),
    **dict.fromkeys([0, *range(0xD800, 0xE000)], UNKNOWN_LETTER),
}
_PLAIN_PUNCTUATION = str.maketrans("’‘`´“”«»–—‐‑−•·▪●", "''''\"\"\"\"---------")
_SOFT_BREAK = re.compile(rf"\xad{LINE_BREAK}|(?<![ \t]){LINE_BREAK}\xad")
_BROKEN_WORD = re.compile(BREAKING_HYPHEN)
_BROKEN_COMPOUND = re.compile(rf"(?<=\w)-{LINE_BREAK}(?=\w)")


def clean(text: str) -> str:
    """Compose accents, undo ligatures and hyphenation, and make all spacing one space."""
    if not text.isprintable() or not text.isascii():
        text = _SOFT_BREAK.sub("", text).translate(_REPAIRS)
        text = unicodedata.normalize("NFC", text)
        text = _BROKEN_COMPOUND.sub("-", _BROKEN_WORD.sub("", text))
    return " ".join(text.split())


def as_term(text: str) -> str:
    """A term as the task writes it: lower-cased, and otherwise as it stands."""
    return clean(text).lower()


def fold(word: str) -> str:
    """A word as a model reads it: clean, with one kind of apostrophe, quote and dash."""
    return word if word.isascii() and word.isalnum() else clean(word).translate(_PLAIN_PUNCTUATION)


def is_damaged(text: str) -> bool:
    return any(mark in text for mark in DAMAGED)
