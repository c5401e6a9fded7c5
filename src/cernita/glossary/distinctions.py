"""A document that defines two terms apart says that they are no synonyms."""

from collections.abc import Mapping
from difflib import SequenceMatcher

from cernita.glossary.counts import Counts
from cernita.glossary.definitions import Definition
from cernita.glossary.preference import is_singular_of


def split_by_definitions(
    group: list[str], counts: Counts, stands_for: Mapping[str, str]
) -> list[list[str]]:
    """Each term goes with the defined term that it, or the term it `stands_for`, most resembles."""
    by_document: dict[str, list[Definition]] = {}
    for definition in dict.fromkeys(counts.terms[term].definition for term in group):
        if definition:
            by_document.setdefault(definition.passage.document_id, []).append(definition)
    defined = {each.terms[0] for own in by_document.values() if len(own) > 1 for each in own}
    anchors = [
        term
        for term in sorted(defined)
        if not any(is_singular_of(other, term, counts.language) for other in defined)
    ]
    if len(anchors) < 2:
        return [group]
    parts: dict[str, list[str]] = {}
    for term in group:
        meant = term if term in anchors else stands_for.get(term, term)
        nearest = max(anchors, key=lambda anchor: SequenceMatcher(None, anchor, meant).ratio())
        parts.setdefault(nearest, []).append(term)
    return list(parts.values())
