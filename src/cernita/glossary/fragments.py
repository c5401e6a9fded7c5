"""Mentions that their grammar shows to be pieces of a sentence, not terms."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from cernita.records import Mention
from cernita.text.cleaning import as_term
from cernita.text.languages import ITALIAN, Language

_LINK = (
    r"(?:(?:contenent|provenient|derivant|avent|riguardant|concernent|inerent)[ei]"
    r"|eccetto|tranne|nonché|ossia|cioè)"
)
_LEADING_LINK = re.compile(
    rf"(?:{_LINK}|essere(?!\s+(?:umano|vivente)))\s++"
    r"(?:(?:d[ai]|da[il]|dagli|dall[aeo]|il|l[aeo]|i|gli)\s++|(?:dal)?l['’])?(?=\w)",
    re.IGNORECASE,
)
_DANGLING = re.compile(rf"(?:(?:^| )(?:{_LINK}|non|senza)| a base)$")
_POINTING = re.compile(
    r"(?:\S+ ){0,3}(?:tal[ei](?! (?:e )?qual)|quest[aeio]|(?:sud|pre|anzi)dett[aeio]) "
)
"""Later in a long term, such a word may point at the term's own start."""
_BEFORE_PROVINCE = re.compile(r"\b\d{5}\b[^\d()]{2,40}\($")


def without_fragments(
    text: str, mentions: Iterable[Mention], language: Language
) -> Iterator[Mention]:
    """`contenenti amianto` becomes `amianto`. `utenze non` and `gestione di tali rifiuti` go."""
    if language.code != ITALIAN.code:
        yield from mentions
        return
    for mention in mentions:
        if _DANGLING.search(mention.term) or _POINTING.match(mention.term):
            continue
        if link := not mention.parts and _LEADING_LINK.match(text, mention.start, mention.end):
            yield replace(mention, term=as_term(text[link.end() : mention.end]), start=link.end())
        elif not _is_province(text, mention):
            yield mention


def _is_province(text: str, mention: Mention) -> bool:
    """As in `01100 Viterbo (VT)`."""
    before = text[max(0, mention.start - 50) : mention.start]
    return len(mention.term) == len("vt") and bool(_BEFORE_PROVINCE.search(before))
