"""A generated glossary seen through its decisions, whichever build they were made on."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from cernita.glossary.concepts import Concept, Glossary, ranked
from cernita.glossary.review.composition import composed
from cernita.glossary.review.decisions import ACCEPTED, REJECTED, Decision, Decisions
from cernita.glossary.review.likeness import is_inflection, stems
from cernita.text.languages import language_for


@dataclass(frozen=True, slots=True)
class Entry:
    concept: Concept
    decision: Decision | None
    new_terms: frozenset[str]

    @property
    def term(self) -> str:
        return self.concept.variants[0].term

    @property
    def verdict(self) -> str | None:
        return self.decision.verdict if self.decision else None


class Review:
    def __init__(self, generated: Glossary, decisions: Decisions) -> None:
        self.generated = generated
        self.decisions = decisions
        self.entry_of: dict[str, Entry] = {}
        self._language = language_for(generated.language)
        self._concept_of = {term: each for each in generated.concepts for term in each.terms}
        self._by_stems: dict[tuple[str, ...], set[str]] = defaultdict(set)
        self._family_of: dict[str, set[str]] = {}
        self._revision = len(decisions.steps)
        self._builds = len(decisions.arrivals)
        self.unrecorded = set(self._concept_of).difference(*decisions.arrivals)
        """The terms of this build that the decisions' file has yet to list."""
        # Nothing is new in the first build. In a later one it stays new across restarts.
        builds = [*decisions.arrivals, *([self.unrecorded] if self.unrecorded else [])]
        self._new = frozenset(builds[-1] if len(builds) > 1 else ())
        self._update([*self._concept_of, *decisions.of_term])

    def catch_up(self) -> None:
        """Apply the steps that were recorded since, by any process."""
        self.decisions.read_on()
        self._update(self.decisions.terms_changed_since(self._revision))
        self.unrecorded.difference_update(*self.decisions.arrivals[self._builds :])
        self._revision, self._builds = len(self.decisions.steps), len(self.decisions.arrivals)

    def entries(self, terms: Iterable[str] | None = None) -> list[Entry]:
        """The concepts of these terms, or all, in order of rank."""
        found = map(self.entry_of.get, self.entry_of if terms is None else terms)
        distinct = {entry.term: entry for entry in found if entry}.values()
        return sorted(distinct, key=lambda e: (e.concept.rank, self.is_offshoot(e), e.term))

    def is_offshoot(self, entry: Entry) -> bool:
        """Whether it was split from the concept whose rank it has, and so comes after that."""
        sources = filter(None, map(self._concept_of.get, entry.concept.terms))
        return not any(
            each.rank == entry.concept.rank and self.entry_of[each.variants[0].term] is entry
            for each in sources
        )

    def glossary(self, *, accepted_only: bool = False) -> Glossary:
        """What the exports show."""
        kept, rejected = [], []
        for entry in self.entries():
            concept, decision = entry.concept, entry.decision
            if entry.verdict == REJECTED:
                rejected.append(replace(concept, status=REJECTED))
            elif decision and entry.verdict == ACCEPTED:
                if accepted_only and entry.new_terms:
                    seen = [term for term in concept.terms if term not in entry.new_terms]
                    concept = composed(seen, decision, self._concept_of, concept.rank)
                kept.append(replace(concept, status=ACCEPTED))
            elif not accepted_only and (concept.frequency or concept.definition):
                kept.append(replace(concept, status="new" if entry.new_terms else None))
        return replace(self.generated, concepts=ranked(kept), rejected=tuple(rejected))

    def around(self, terms: Iterable[str]) -> set[str]:
        """These terms, and all whose concept may change with theirs."""
        reached = set(terms)
        waiting = list(reached)
        walked: set[int] = set()
        while waiting:
            term = waiting.pop()
            concept, decision = self._concept_of.get(term), self.decisions.of_term.get(term)
            for group in concept, decision, self._family(term):
                if group and id(group) not in walked:
                    walked.add(id(group))
                    waiting += (more := _members(group) - reached)
                    reached |= more
        return reached

    def _family(self, term: str) -> set[str]:
        if term not in self._family_of:
            self._family_of[term] = self._by_stems[stems(term, self._language)]
            self._family_of[term].add(term)
        return self._family_of[term]

    def _update(self, terms: Iterable[str]) -> None:
        """Make only these terms' concepts again, so that a decision is quick in any glossary."""
        pool = self.around(terms)
        decided = self.decisions.of_term
        followers: dict[int, list[str]] = defaultdict(list)
        entries = []
        sources = {each.id: each for each in map(self._concept_of.get, pool) if each}
        for concept in sorted(sources.values(), key=lambda each: (each.rank, each.id)):
            left: list[str] = []
            for term, decision in self._leaders(concept).items():
                (followers[id(decision)] if decision else left).append(term)
            if left:
                is_whole = len(left) == len(concept.variants)
                rest = concept if is_whole else composed(left, None, self._concept_of, 0)
                entries.append(Entry(rest, None, self._new.intersection(left)))
        last_rank = len(self.generated.concepts) + 1
        for key, decision in {id(decided[t]): decided[t] for t in pool if t in decided}.items():
            own = [term for term in decision.forms if decided.get(term) is decision]
            concept = composed(own + followers[key], decision, self._concept_of, last_rank)
            entries.append(Entry(concept, decision, frozenset(followers[key])))
        for term in pool:
            self.entry_of.pop(term, None)
        self.entry_of.update((term, entry) for entry in entries for term in entry.concept.terms)

    def _leaders(self, concept: Concept) -> dict[str, Decision | None]:
        """For each undecided term of a generated concept, the decision that it follows."""
        decided, terms = self.decisions.of_term, concept.terms
        undecided = [term for term in terms if term not in decided]
        # A decided term that this build lacks still speaks for its inflections.
        anchors = [term for term in terms if term in decided] + sorted(
            other
            for term in undecided
            for other in self._family(term)
            if other in decided
            and other not in self._concept_of
            and is_inflection(term, other, self._language)
        )
        return {term: self._leader(term, anchors) if anchors else None for term in undecided}

    def _leader(self, term: str, anchors: list[str]) -> Decision | None:
        for anchor in anchors:
            if is_inflection(term, anchor, self._language):
                return self.decisions.of_term[anchor]
        nearest = max(anchors, key=lambda anchor: SequenceMatcher(None, anchor, term).ratio())
        decision = self.decisions.of_term[nearest]
        # A supposed synonym of a rejected term may be a good one, and must not vanish unseen.
        return None if decision.verdict == REJECTED else decision


def _members(group: Concept | Decision | set[str]) -> set[str]:
    if isinstance(group, set):
        return group
    return set(group.terms if isinstance(group, Concept) else group.forms)
