"""What the review page is told. It names a concept by its preferred term."""

from cernita.glossary.concepts import Passage
from cernita.glossary.review.decisions import Step
from cernita.glossary.review.reviewed import Entry
from cernita.server.desk import Desk

_STEPS_OFFERED = 200
_OPENING = 40

View = dict[str, object]


def news(desk: Desk, edition: str, revision: int) -> View:
    """The rows that changed since a page last asked, or all if it knows another edition."""
    review = desk.review
    steps = review.decisions.steps
    view: View = {"edition": desk.edition, "revision": len(steps)}
    if edition == desk.edition and revision <= len(steps):
        stale = review.around(review.decisions.terms_changed_since(revision))
        return view | {"stale": list(stale), "rows": [_row(desk, e) for e in review.entries(stale)]}
    standing = list(review.decisions.standing.values())[-_STEPS_OFFERED:]
    return view | {
        "name": desk.glossary_path.name,
        "language": review.generated.language,
        "history": [summary(step) for step in standing],
        "rows": [_row(desk, entry) for entry in review.entries()],
    }


def summary(step: Step) -> View:
    concepts = {id(each) for each in step.after.values()}
    term = next(iter(step.after), "")
    count = 1 if step.action in ("split", "drop") else len(concepts)
    return {"number": step.number, "action": step.action, "term": term, "count": count}


def _row(desk: Desk, entry: Entry) -> View:
    concept = entry.concept
    terms = concept.terms
    alike = dict.fromkeys(other for term in terms for other in desk.alike.get(term, ()))
    return {
        "rank": concept.rank,
        "isOffshoot": desk.review.is_offshoot(entry),
        "frequency": concept.frequency,
        "documents": concept.documents,
        "verdict": entry.verdict,
        "defined": concept.definition is not None,
        "variants": [
            (each.term, each.written, each.frequency, each.is_acronym, each.term in entry.new_terms)
            for each in concept.variants
        ],
        "alike": list(alike),
    }


def passages(entry: Entry) -> View:
    concept = entry.concept
    own = [variant.context for variant in concept.variants if variant.context]
    contexts = [
        context
        for context in dict.fromkeys([*concept.contexts, *own])
        if not (concept.definition and _only_defines(context, concept.definition))
    ]
    return {
        "definition": concept.definition and _passage(concept.definition),
        "contexts": [_passage(each) for each in contexts],
    }


def _only_defines(context: Passage, definition: Passage) -> bool:
    """Whether a context is the definition's own entry, and would be read twice."""
    opening = definition.text[:_OPENING]
    return bool(definition.source) and opening in context.stretches()[-1][: 2 * _OPENING]


def _passage(passage: Passage) -> View:
    return {"source": passage.source, "stretches": passage.stretches()}
