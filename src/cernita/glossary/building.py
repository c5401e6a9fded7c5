"""From counts to ranked concepts."""

import math
from collections.abc import Collection
from dataclasses import replace

from cernita.glossary.acronyms import is_acronym
from cernita.glossary.capitals import Capitals
from cernita.glossary.concepts import Concept, Glossary, Variant, concept_id, ranked
from cernita.glossary.contexts import best_context, best_contexts
from cernita.glossary.counts import SURE, Counts, best_definition, documents_with
from cernita.glossary.distinctions import split_by_definitions
from cernita.glossary.grouping import group_terms
from cernita.glossary.preference import in_order_of_preference
from cernita.text.languages import language_for

_COMPOUND_WEIGHT = 1.5
_DEFINED_WEIGHT = 1.5


def build_glossary(counts: Counts) -> Glossary:
    counts = replace(counts, terms=counts.untagged | counts.terms)
    full_forms = _full_forms(counts)
    definitions = [tally.definition for tally in counts.terms.values() if tally.definition]
    other_names = {(name, each.terms[0]) for each in definitions for name in each.terms[1:]}
    same = sorted({*full_forms.items(), *other_names})
    stands_for = dict(same)
    official = {*full_forms.values(), *(definition.terms[0] for definition in definitions)}
    spellings = (tally.spellings for tally in counts.terms.values())
    capitals = Capitals(spellings, full_forms, counts.language)
    weighed = [
        _concept(terms, counts, capitals, official)
        for group in group_terms(sorted(counts.terms), counts.language, same)
        for terms in split_by_definitions(group, counts, stands_for)
    ]
    weighed.sort(key=lambda each: (-each[0], each[1].variants[0].term))
    concepts = ranked(concept for _, concept in weighed)
    return Glossary(counts.language.code, tuple(sorted(counts.documents)), concepts)


def without_known(glossary: Glossary, known: Collection[str]) -> Glossary:
    """Drop the concepts of lower-cased `known` terms, in whichever variant the text has them."""
    terms = {variant.term for concept in glossary.concepts for variant in concept.variants}
    dropped = terms.intersection(known)
    if absent := set(known) - terms:
        for group in group_terms(sorted(terms | absent), language_for(glossary.language)):
            if not absent.isdisjoint(group):
                dropped.update(group)
    kept = (
        concept
        for concept in glossary.concepts
        if dropped.isdisjoint(variant.term for variant in concept.variants)
    )
    return replace(glossary, concepts=ranked(kept))


def _full_forms(counts: Counts) -> dict[str, str]:
    """One meaning for each acronym, or `RUP` would join two concepts."""
    pairs = sorted(counts.acronyms, key=lambda p: (p[1] in counts.terms, counts.acronyms[p], p))
    return dict(pairs)


def _concept(
    terms: list[str], counts: Counts, capitals: Capitals, official: Collection[str]
) -> tuple[float, Concept]:
    """A concept that has no rank yet, after the weight that will decide it."""
    variants = []
    for term in terms:
        tally = counts.terms[term]
        written = capitals.written(term, tally.spellings)
        documents = documents_with([tally])
        variants.append(Variant(term, written, tally.frequency, documents, is_acronym(written)))
    variants = in_order_of_preference(variants, official, counts.language)
    preferred = variants[0]
    tallies = [counts.terms[variant.term] for variant in variants]
    definition = best_definition(tally.definition for tally in tallies)
    passage = definition.passage if definition else None
    contexts = best_contexts((tally.shortlist for tally in tallies), passage)
    for index, variant in enumerate(variants):
        if len(variants) > 1 and not any(context.shows(variant.term) for context in contexts):
            variants[index] = replace(variant, context=best_context(tallies[index].shortlist))
    concept = Concept(
        id=concept_id(preferred.term),
        rank=0,
        preferred=preferred.written,
        frequency=sum(variant.frequency for variant in variants),
        documents=documents_with(tallies),
        variants=tuple(variants),
        contexts=contexts,
        definition=passage,
    )
    weight = math.sqrt(sum(tally.confidence for tally in tallies) / SURE * concept.documents)
    weight *= _COMPOUND_WEIGHT if " " in preferred.term else 1
    weight *= _DEFINED_WEIGHT if definition else 1
    return weight, concept
