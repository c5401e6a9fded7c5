"""What each of a reviewer's actions decides."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from cernita.errors import CernitaError
from cernita.glossary.concepts import Glossary, Passage
from cernita.glossary.review.decisions import ACCEPTED, REJECTED, Changes, Decision, Decisions
from cernita.glossary.review.reviewed import Entry, Review
from cernita.text.cleaning import clean

_LONGEST_TERM = 200


class ActionError(CernitaError):
    """An action that makes no sense for these concepts."""


class ConflictError(CernitaError):
    """An action that would overrule a later one which its author has not seen."""


def judge(entries: Iterable[Entry], verdict: str | None) -> Changes:
    return _changes(_with_verdict(entry, verdict) for entry in entries)


def merge(entries: Sequence[Entry]) -> Changes:
    """The first concept names the whole, which is accepted if any part was."""
    if len(entries) < 2:
        raise ActionError("a merge takes two concepts or more")
    parts = [_as_it_stands(entry) for entry in entries]
    verdicts = {part.verdict for part in parts}
    verdict = ACCEPTED if ACCEPTED in verdicts else REJECTED if verdicts == {REJECTED} else None
    definitions = [part.definition for part in parts if part.definition]
    if written := [each.text for each in definitions if each.text and not each.source]:
        definitions = [Passage("", None, "\n".join(dict.fromkeys(written)))]
    forms = {term: form for part in parts for term, form in part.forms.items()}
    context = next((part.context for part in parts if part.context), None)
    return _changes([Decision(forms, verdict, next(iter(definitions), None), context)])


def split(entry: Entry, terms: Collection[str], verdict: str | None = None) -> Changes:
    """The side with the preferred form stays as it is decided, and the other gets `verdict`."""
    whole = _as_it_stands(entry)
    if not terms or not set(terms) < whole.forms.keys():
        raise ActionError("a split takes some of a concept's variants, but not all")
    side = entry.term in terms
    staying = {term: form for term, form in whole.forms.items() if (term in terms) == side}
    leaving = {term: form for term, form in whole.forms.items() if term not in staying}
    context = whole.context if whole.context and any(map(whole.context.shows, staying)) else None
    return _changes([Decision(leaving, verdict), replace(whole, forms=staying, context=context)])


def prefer(review: Review, entry: Entry, text: str) -> Changes:
    """`text` is a variant, perhaps with other capitals, or a form that the documents lack."""
    term, written = _form(text)
    if (other := review.entry_of.get(term, entry)).term != entry.term:
        raise ActionError(f"'{written}' belongs to '{other.concept.preferred}'; merge the two")
    decision = _as_it_stands(entry)
    others = {each: form for each, form in decision.forms.items() if each != term}
    return _changes([replace(decision, forms={term: written} | others)])


def define(entry: Entry, text: str) -> Changes:
    return _changes([replace(_as_it_stands(entry), definition=Passage("", None, text.strip()))])


def add(review: Review, text: str) -> Changes:
    """Accept a term, whether or not the glossary has it."""
    term, written = _form(text)
    if term in review.entry_of:
        return judge([review.entry_of[term]], ACCEPTED)
    context = _context_with(term, review.generated)
    return _changes([Decision({term: written}, ACCEPTED, context=context)])


def undo(decisions: Decisions, number: int) -> Changes:
    if not 0 < number <= len(decisions.steps):
        raise ActionError(f"there is no step {number}")
    step = decisions.steps[number - 1]
    for term, decision in step.after.items():
        if decisions.of_term.get(term) != decision:
            raise ConflictError(f"'{term}' has been decided again since")
    return step.before


def _changes(decisions: Iterable[Decision]) -> Changes:
    return {term: decision for decision in decisions for term in decision.forms}


def _as_it_stands(entry: Entry) -> Decision:
    """Acting on a concept confirms the variants that it was shown with."""
    forms = {variant.term: variant.written for variant in entry.concept.variants}
    return replace(entry.decision, forms=forms) if entry.decision else Decision(forms)


def _with_verdict(entry: Entry, verdict: str | None) -> Decision:
    decision, concept = _as_it_stands(entry), entry.concept
    if verdict != ACCEPTED:
        return replace(decision, verdict=verdict)
    # Kept with the decision, so that the concept outlives its documents.
    definition = decision.definition or concept.definition
    return Decision(decision.forms, verdict, definition, next(iter(concept.contexts), None))


def _form(text: str) -> tuple[str, str]:
    written = clean(text)
    if not any(map(str.isalnum, written)) or len(written) > _LONGEST_TERM:
        raise ActionError(f"a term needs a word, and at most {_LONGEST_TERM} characters")
    return written.lower(), written


def _context_with(term: str, glossary: Glossary) -> Passage | None:
    pattern = re.compile(rf"(?<!\w){re.escape(term)}(?!\w)", re.IGNORECASE)
    for concept in glossary.concepts:
        for context in concept.contexts:
            if term in context.text.lower() and (match := pattern.search(context.text)):
                return replace(context, highlights=(match.span(),))
    return None
