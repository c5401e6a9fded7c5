"""A concept put together from the parts of generated ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from cernita.glossary.acronyms import is_acronym
from cernita.glossary.concepts import Concept, Passage, Variant, concept_id
from cernita.glossary.review.decisions import Decision

_MOST_CONTEXTS = 6


def composed(
    terms: Sequence[str], decision: Decision | None, generated: Mapping[str, Concept], rank: int
) -> Concept:
    """The concept of `terms`, the first being preferred. `rank` is for one that no document has."""
    sources = {generated[term].id: generated[term] for term in terms if term in generated}
    own = set(terms)
    parts = [_part(source, own) for source in sources.values()]
    found = {variant.term: variant for part in parts for variant in part.variants}
    forms = decision.forms if decision else {}
    variants = [_variant(term, forms.get(term), found.get(term)) for term in terms]
    contexts = _in_turns([part.contexts for part in parts])
    definitions = [decision and decision.definition, *(part.definition for part in parts)]
    definition = next(filter(None, definitions), None)
    cited = len({context.document_id for context in contexts})
    if not contexts and decision and decision.context:
        contexts = (decision.context,)
    home = generated.get(terms[0])
    return Concept(
        id=home.id if home and home.variants[0].term == terms[0] else concept_id(terms[0]),
        rank=min((part.rank for part in parts), default=rank),
        preferred=variants[0].written,
        frequency=sum(part.frequency for part in parts),
        # The glossary does not say how far its concepts' documents overlap, so this is a floor.
        documents=max([cited, *(part.documents for part in parts)]),
        variants=tuple(variants),
        contexts=contexts,
        definition=definition if definition and definition.text else None,
    )


def _part(source: Concept, terms: set[str]) -> Concept:
    """A context goes with the variant that it shows, and a definition with the preferred one."""
    variants = tuple(variant for variant in source.variants if variant.term in terms)
    if len(variants) == len(source.variants):
        return source
    contexts = [each for each in source.contexts if source.variant_in(each).term in terms]
    contexts += [variant.context for variant in variants if variant.context]
    return replace(
        source,
        frequency=sum(variant.frequency for variant in variants),
        documents=max(variant.documents for variant in variants),
        variants=variants,
        contexts=tuple(contexts),
        definition=source.definition if variants[0] is source.variants[0] else None,
    )


def _variant(term: str, written: str | None, found: Variant | None) -> Variant:
    if found and written in (None, found.written):
        return found
    written = written or term
    return replace(
        found or Variant(term, term, 0, 0), written=written, is_acronym=is_acronym(written)
    )


def _in_turns(lists: Sequence[Sequence[Passage]]) -> tuple[Passage, ...]:
    by_text: dict[str, Passage] = {}
    for context in filter(None, chain.from_iterable(zip_longest(*lists))):
        by_text.setdefault(context.text, context)
    return tuple(by_text.values())[:_MOST_CONTEXTS]
