"""The words in which two terms differ. Being near is not enough: synonyms must have differed so."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from difflib import SequenceMatcher
from itertools import combinations
from typing import NamedTuple

from cernita.glossary.grouping.stems import Stems

_CONCEPTS_FOR_ANYWHERE = 3
_LONGEST_ALIGNED = 30


class Edit(NamedTuple):
    """A substitution or an omission, with the word on either side if there is one."""

    before: Stems
    one: Stems
    other: Stems
    after: Stems

    @classmethod
    def between(cls, first: Stems, second: Stems) -> "Edit":
        start = _shared_start(first, second)
        end = _shared_start(first[start:][::-1], second[start:][::-1])
        one, other = sorted(stems[start : len(stems) - end] for stems in (first, second))
        return cls(first[:start][-1:], one, other, first[len(first) - end :][:1])

    def keys(self) -> list[str]:
        """From this very place to any place."""
        change = f"{' '.join(self.one)}|{' '.join(self.other)}"
        before, after = "".join(self.before), "".join(self.after)
        return [f"{left}|{change}|{right}" for left in (before, "") for right in (after, "")]


def _shared_start(first: Stems, second: Stems) -> int:
    unlike = (n for n, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(unlike, min(len(first), len(second)))


def attested_edits(concepts: Mapping[Stems, int]) -> Iterator[str]:
    """An edit holds beside the words it was seen with, or anywhere if several concepts have it."""
    members = defaultdict(list)
    for stems, concept in concepts.items():
        members[concept].append(stems)
    witnesses = defaultdict(set)
    for concept, terms in members.items():
        for first, second in combinations(terms, 2):
            here, *_, anywhere = Edit.between(first, second).keys()
            witnesses[anywhere].add(concept)
            yield here
    yield from (key for key, seen in witnesses.items() if len(seen) >= _CONCEPTS_FOR_ANYWHERE)


def differ_as_attested(first: Stems, second: Stems, is_attested: Callable[[str], bool]) -> bool:
    """By one edit, or by several with shared words between them."""

    def holds(one: Stems, other: Stems) -> bool:
        return any(map(is_attested, Edit.between(one, other).keys()))

    if holds(first, second):
        return True
    if max(len(first), len(second)) > _LONGEST_ALIGNED:
        return False
    return all(
        holds(first, first[:start] + second[other_start:other_end] + first[end:])
        for kind, start, end, other_start, other_end in SequenceMatcher(
            None, first, second
        ).get_opcodes()
        if kind != "equal"
    )
