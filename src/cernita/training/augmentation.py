"""Changed copies of sentences, so that the student learns from context and survives messy text."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from cernita.records import Span
from cernita.tagging.tags import BEGIN, GAP_COLUMNS, INSIDE, NO_GAP
from cernita.training.examples import Example

_SWAPPED_TERMS = 0.7
_LOST_SEPARATORS = 0.25
_CAPITALS = 0.04
_LOWER_CASE = 0.04
_TYPOS_A_WORD = 0.01
_LONG_TERM = 4


class TermSwapper:
    """Replaces terms with others of like length whose first word ends alike, as grammar needs."""

    def __init__(self, labelled: Iterable[Example]) -> None:
        distinct = {
            tuple(term.forms): term
            for example in labelled
            for term in (example.part(first, end) for first, end in _term_spans(example))
        }
        self._alike: dict[tuple[object, ...], list[Example]] = defaultdict(list)
        for term in distinct.values():
            self._alike[_likeness(term)].append(term)

    def swap(self, example: Example, random: np.random.Generator) -> Example:
        parts, done = [], 0
        for first, end in _term_spans(example):
            alike = self._alike[_likeness(example.part(first, end))]
            if alike and random.random() < _SWAPPED_TERMS:
                term = alike[random.integers(len(alike))]
                attached = np.concatenate([example.attached[first : first + 1], term.attached[1:]])
                parts += [example.part(done, first), Example(term.forms, attached, term.targets)]
                done = end
        return Example.joined([*parts, example.part(done, len(example.forms))])


def _likeness(term: Example) -> tuple[object, ...]:
    head = term.forms[0]
    return min(len(term.forms), _LONG_TERM), head[-1], head[0].isupper(), head.lower()[-2:] == "re"


def _term_spans(example: Example) -> list[Span]:
    """The terms that have no part in a term with a gap."""
    insides = [*(example.targets[:, INSIDE] > 0.5).tolist(), False]
    firsts = np.flatnonzero(example.targets[:, BEGIN] > 0.5).tolist()
    spans = [(first, insides.index(False, first + 1)) for first in firsts]
    plain = example.targets[:, GAP_COLUMNS][:, NO_GAP] > 0.5
    return [(first, end) for first, end in spans if plain[first:end].all()]


def roughen(example: Example, random: np.random.Generator) -> Example:
    """Now and then, lose a row's cell separators, change its letter case, or drop a letter."""
    if ";" in example.forms[:-1] and random.random() < _LOST_SEPARATORS:
        example = _without_separators(example)
    draw = random.random()
    recase = str.upper if draw < _CAPITALS else str.lower if draw > 1 - _LOWER_CASE else str
    forms = list(map(recase, example.forms))
    for word in np.flatnonzero(random.random(len(forms)) < _TYPOS_A_WORD):
        if len(forms[word]) > 5:
            cut = random.integers(1, len(forms[word]))
            forms[word] = forms[word][:cut] + forms[word][cut + 1 :]
    return Example(forms, example.attached, example.targets)


def _without_separators(row: Example) -> Example:
    """As a PDF's table reads, where only a capital shows that the next cell has begun."""
    following = [*row.forms[1:], ""]
    kept = [
        word
        for word, form in enumerate(row.forms)
        if form != ";" or not following[word][:1].isupper()
    ]
    return Example([row.forms[word] for word in kept], row.attached[kept], row.targets[kept])
