from collections.abc import Iterable

from cernita.text.cleaning import fold
from cernita.text.languages import Language
from cernita.text.words import words_of


def _key(term: str, language: Language) -> tuple[str, ...]:
    words = [w for w in words_of(fold(term)) if w.isalnum() and w not in language.function_words]
    if "." in term and len(plain := term.replace(".", "")) <= 6:
        return (plain,)
    if language.code == "it":
        words = [word.rstrip("aeiouh") if len(word) > 4 else word for word in words]
    return tuple(words) or (term,)


def group_terms(
    terms: Iterable[str], language: Language, same: Iterable[tuple[str, str]] = ()
) -> list[list[str]]:
    """Sort lower-cased terms into concepts. `same` holds (acronym, full form) pairs."""
    full_forms = {_key(short, language): _key(full, language) for short, full in sorted(same)}
    groups: dict[tuple[str, ...], list[str]] = {}
    for term in sorted(set(terms)):
        key = _key(term, language)
        groups.setdefault(full_forms.get(key, key), []).append(term)
    return list(groups.values())
