"""Which terms look alike: enough to share a decision, or enough to suggest a merge."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from cernita.glossary.concepts import Concept, Glossary, Variant
from cernita.glossary.preference import is_singular_of
from cernita.text.cleaning import fold
from cernita.text.languages import Language, language_for

_WORD = re.compile(r"\w+")
_ENDING = re.compile(r"(?<=\w{3})h?[aeiouàèéìòù]+$")
_LARGEST_FAMILY = 8
"""More terms than this share a key only by chance."""
_COMMON_SHARE = 0.08
_COMMON_USES = 3


def stems(term: str, language: Language) -> tuple[str, ...]:
    words = _WORD.findall(term.replace(".", ""))
    return tuple(_ENDING.sub("", word) for word in words if word not in language.function_words)


def is_inflection(one: str, other: str, language: Language) -> bool:
    """The same words in singular or plural, whatever their dots and apostrophes."""
    one, other = fold(one).replace(".", ""), fold(other).replace(".", "")
    return (
        one == other or is_singular_of(one, other, language) or is_singular_of(other, one, language)
    )


def likely_merges(glossary: Glossary) -> dict[str, list[str]]:
    """For each term, those of other concepts that may mean the same."""
    language = language_for(glossary.language)
    variants = [variant for concept in glossary.concepts for variant in concept.variants]
    concept_of = {term: concept for concept in glossary.concepts for term in concept.terms}
    stems_of = {term: stems(term, language) for term in concept_of}
    understood = _understood(list(stems_of.values()))
    families = defaultdict(list)
    for variant in variants:
        for key in _keys(variant, stems_of[variant.term], understood):
            families[key].append(variant)
    alike: dict[str, list[str]] = {}
    for (kind, _), family in families.items():
        for one, other in _pairs(family):
            # Two phrases with the same initials have nothing to do with each other.
            fits = kind != "initials" or one.is_acronym != other.is_acronym
            if fits and concept_of[one.term] is not concept_of[other.term]:
                alike.setdefault(one.term, []).append(other.term)
    for short, long in _shortenings(concept_of, language):
        alike.setdefault(short, []).append(long)
        alike.setdefault(long, []).append(short)
    return alike


def _shortenings(concept_of: dict[str, Concept], language: Language) -> Iterator[tuple[str, str]]:
    """A phrase that only one concept carries on: `responsabilità estesa (del produttore)`.

    One that is commoner than the long form is a broader term, and no shorthand.
    """
    longer = defaultdict(list)
    for term in concept_of:
        words = term.split()
        for end in range(2, len(words)):
            if words[end] in language.function_words:
                longer[" ".join(words[:end])].append(term)
    for short in filter(concept_of.__contains__, longer):
        own, other = concept_of[short], concept_of[longer[short][0]]
        is_only = all(concept_of[term] is other for term in longer[short])
        if is_only and other is not own and own.frequency <= other.frequency:
            yield short, longer[short][0]


def _pairs(family: list[Variant]) -> Iterable[tuple[Variant, Variant]]:
    if not 1 < len(family) <= _LARGEST_FAMILY:
        return ()
    return ((one, other) for one in family for other in family)


def _understood(terms: list[tuple[str, ...]]) -> str | None:
    """The word so common in a field that it is often left out: `(rifiuti) ingombranti`."""
    for stem, uses in Counter(stem for each in terms for stem in each).most_common(1):
        if uses >= max(_COMMON_USES, _COMMON_SHARE * len(terms)):
            return stem
    return None


def _keys(
    variant: Variant, own: tuple[str, ...], understood: str | None
) -> Iterator[tuple[str, str]]:
    if roots := [stem for stem in own if stem != understood]:
        yield "roots", " ".join(sorted(roots))
    if letters := "".join(_WORD.findall(variant.term)):
        yield "letters", letters
    if variant.is_acronym:
        yield "initials", letters
    elif len(own) > 1:
        yield "initials", "".join(stem[0] for stem in own)
