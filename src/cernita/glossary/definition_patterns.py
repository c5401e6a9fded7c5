"""The ways in which Italian acts and glossaries word a definition."""

import re
from dataclasses import dataclass

from cernita.records import Span
from cernita.text.languages import Language

_LABEL = r"(?:([a-z])\1{0,4}|[ivx]{2,4}|\d{1,3}(?:\.\d{1,2}){0,2}|0[a-z])(?:[- ]?[a-z]{3,12})?"
MARKER = re.compile(
    rf"(?:[-–—•·▪●○■□✓➢*\uf000-\uf8ff]|\(?{_LABEL}\):?"
    r"|(?:[a-z]|\d{1,3})(?:-[a-z]{3,12})?\.(?=\s))\s*+"
)
"""What opens an item of a list: `-`, `b-bis)`, `3.`."""
NEXT_ITEM = re.compile(
    r"(?<=[;:.])(?<!\b[Ll]ett\.)(?<!\b[nl]\.)(?<!\b[Aa]rt\.)\s++(?:\(\d{1,3}\)\s++){0,5}+"
    rf"(?={_LABEL}\):?\s)"
)
"""The gap before an item that does not start a line, with any footnote numbers in it."""

_MEANS = r"s(?:i\s|['’])(?:intend|definisc)(?:e|ono)"
_ARTICLE = (
    r"(?:(?:il|lo|la|i|gli|le|un|uno|una|ogni|qualsiasi|qualunque|chiunque|chi|ciascun[oa]?"
    r"|quel(?:l[oaei])?|quei|quegli|tutt[oaie]|colui|ciò)\s|(?:l|un|quell)['’])"
)
_QUOTED = r"(?:[\"“«]\s?([^\"“”«»]{2,100})[\"”»]|['‘](.{2,100}?)['’](?=[\s:,]))"
_IN_BRACKETS = r"\s?\((?:acronimo di )?([^()]{2,60})\)"
_QUOTED_NAMES = rf"{_QUOTED}(?:\s(?:o|oppure)\s{_QUOTED})?(?:{_IN_BRACKETS})?"
_ASIDE = r"(?:\s(?:quindi|dunque|invece|pertanto|qui))?"

ANNOUNCEMENT = re.compile(
    rf"(?:{_MEANS}(?:\sper)?|definizioni\b.{{0,200}})\s?:\s*$"
    r"|^(?:art\w*\.?\s?)?[\w.-]{0,12}[\s.:–(-]{0,4}(?:definizioni|glossario)"
    r"(?:\s(?:e|ed|dei|di)\s[\w\s]{1,30})?[\s).:\d]{0,6}$",
    re.IGNORECASE | re.DOTALL,
)
"""Ends the words that open a list of definitions."""

_QUOTED_ENTRY = re.compile(rf"{_QUOTED_NAMES}\s*+(?P<mark>[:,–-]?)\s*+", re.DOTALL)
_PLAIN_ENTRY = re.compile(r"([^\W\d][^:;\"“«]{1,110}?)\s?(?::|\s[–-]\s)\s*+")
_COPULA = re.compile(
    rf"(?:è|e['’]|sono|indica|indicano|{_MEANS})\s++(?={_ARTICLE})"
    rf"|per\s[^,;:]{{2,90}}\s{_MEANS}[\s:]*+",
    re.IGNORECASE,
)
_CALLED = r"(?:per|con\s(?:il\stermine|l['’]espressione|la\s(?:sigla|locuzione)))"
_IN_PROSE = [
    re.compile(pattern, re.IGNORECASE | re.DOTALL)
    for pattern in (
        rf"\b{_CALLED}\s{_QUOTED_NAMES},?\s(?:{_MEANS}|si\sindica(?:no)?){_ASIDE}[\s,:]++",
        rf"\b{_CALLED}\s(?!{_ARTICLE})((?:(?!\sper\s\w+\ssi\s)[^,;:\"“«]){{2,90}}?),?\s{_MEANS}"
        rf"{_ASIDE}(?:\s?:\s*+|\s++(?={_ARTICLE}))",
        rf"\b{_MEANS}(?:\sper)?\s{_QUOTED_NAMES}[\s,:]++",
        rf"\b(?:{_MEANS}\sper|si\sdefinisc(?:e|ono))\s(?!{_ARTICLE})([^,;:\"“«]{{2,90}}?)"
        rf"(?:\s?:\s*+|,?(?<!\sper)\s++(?={_ARTICLE}))",
    )
]
_CUE = re.compile(r"(?:intend|definisc)(?:e|ono)\b|si indica")
# `Attenzione: è il giorno sbagliato` defines nothing, and nor does `per tale si intende`.
_NOT_A_NAME = re.compile(
    r"(?:attenzione|nota|note|n\.?b|importante|esempio|es|avviso|avvertenza|oggetto|risposta"
    r"|ricorda|consiglio|tale|tali|ess[oaie]|quest[oaie]|quanto|cui|ciò|essere|art|articolo)\b",
    re.IGNORECASE,
)
_BRACKETED = re.compile(_IN_BRACKETS + "$")
_ALTERNATIVE = re.compile(r"(\w+)\s.*?(\so\s)\1\s", re.IGNORECASE)
_MOST_WORDS = 9


@dataclass(frozen=True)
class Opening:
    names: tuple[Span, ...]
    """The term that is defined, then any other names for it."""
    meaning_start: int


def opening_of(text: str, start: int, in_list: bool, language: Language) -> Opening | None:
    """The definition that `text` begins. `start` is past its list marker, if it has one."""
    match = _QUOTED_ENTRY.match(text, start)
    if match and (in_list or (start and match["mark"] == ":")):
        return _opening(text, match, language)
    match = match or _PLAIN_ENTRY.match(text, start)
    is_entry = match and (in_list or _COPULA.match(text, match.end()))
    if match and is_entry and not _CUE.search(match[0]):
        return _opening(text, match, language)
    if _CUE.search(text):
        for pattern in _IN_PROSE:
            if (match := pattern.search(text)) and (opening := _opening(text, match, language)):
                return opening
    return None


def _opening(text: str, match: re.Match[str], language: Language) -> Opening | None:
    marks = match.re.groupindex.values()
    groups = (n for n in range(1, match.re.groups + 1) if match[n] and n not in marks)
    names = [name for group in groups for name in _names_in(text, *match.span(group))]
    if not _is_name(text[slice(*names[0])], language):
        return None
    copula = _COPULA.match(text, match.end())
    return Opening(
        tuple(name for name in names if _is_name(text[slice(*name)], language)),
        copula.end() if copula else match.end(),
    )


def _names_in(text: str, start: int, end: int) -> list[Span]:
    """`rifiuto secco o rifiuto residuo (RUR)` holds three names."""
    end = start + len(text[start:end].rstrip())
    if (bracketed := _BRACKETED.search(text, start, end)) and bracketed.start() > start:
        return [*_names_in(text, start, bracketed.start()), bracketed.span(1)]
    if alternative := _ALTERNATIVE.match(text, start, end):
        return [(start, alternative.start(2)), (alternative.end(2), end)]
    return [(start, end)]


def _is_name(name: str, language: Language) -> bool:
    words = re.findall(r"\w+", name.lower())
    return (
        0 < len(words) <= _MOST_WORDS
        and any(word.isalpha() and len(word) > 1 for word in words)
        and (" " not in name or not {words[0], words[-1]} & language.function_words)
        and not _NOT_A_NAME.match(name)
    )
