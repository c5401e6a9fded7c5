"""Which of a concept's variants names it."""

from collections.abc import Collection, Sequence

from cernita.glossary.concepts import Variant
from cernita.text.cleaning import fold
from cernita.text.languages import Language

_ITALIAN_PLURALS = (
    *[("o", "i"), ("a", "e"), ("e", "i"), ("ma", "mi"), ("sta", "sti"), ("io", "i")],
    *[("co", "chi"), ("go", "ghi"), ("ca", "che"), ("ga", "ghe"), ("cia", "ce"), ("gia", "ge")],
)


def in_order_of_preference(
    variants: Sequence[Variant], official: Collection[str], language: Language
) -> list[Variant]:
    """The preferred variant, then the others by frequency.

    `official` holds the terms that a text defines or gives as an acronym's full form.
    """
    by_frequency = sorted(variants, key=lambda variant: (-variant.frequency, variant.term))
    leader = min(by_frequency, key=lambda each: (each.is_acronym, each.term not in official))
    singulars = (each for each in by_frequency if is_singular_of(each.term, leader.term, language))
    preferred = next(singulars, leader)
    return [preferred, *(variant for variant in by_frequency if variant is not preferred)]


def is_singular_of(singular: str, plural: str, language: Language) -> bool:
    """The head and its adjectives change, and the rest stays: `centri di raccolta`."""
    ones, others = fold(singular).split(), fold(plural).split()
    if language.code != "it" or len(ones) != len(others) or ones[:1] == others[:1]:
        return False
    for index, (one, other) in enumerate(zip(ones, others, strict=True)):
        if one.partition("'")[0] in language.function_words - {"e", "ed", "o"}:
            return ones[index:] == others[index:]
        if one != other and not any(
            one.endswith(ending) and other == one.removesuffix(ending) + plural_ending
            for ending, plural_ending in _ITALIAN_PLURALS
        ):
            return False
    return True
