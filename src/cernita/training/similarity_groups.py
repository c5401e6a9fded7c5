"""The groups of terms that the similarity model learns from."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path

from cernita.files import read_text
from cernita.glossary.grouping.stems import Stems, stems_of
from cernita.text.languages import Language

Group = Sequence[str]

_CHOICE = re.compile(r"\{(.*?)\}")
_TERMS_A_FRAME = 10


def read_groups(path: Path) -> list[list[str]]:
    """A group a line, its terms parted by ` | `. `{a/b/}` stands for `a`, `b` or nothing."""
    return [
        [term for pattern in line.split(" | ") for term in _expanded(pattern)]
        for line in read_text(path).splitlines()
        if line.strip() and not line.startswith("#")
    ]


def _expanded(pattern: str) -> Iterator[str]:
    parts = _CHOICE.split(pattern)
    choices = (part.split("/") if index % 2 else [part] for index, part in enumerate(parts))
    return (" ".join("".join(chosen).split()) for chosen in product(*choices))


def groups_of(clusters: Mapping[str, object], language: Language) -> list[list[str]]:
    """Each cluster's terms, less those whose stems are in two clusters: they could teach either."""
    stems = {term: stems_of(term, language) for term in clusters}
    homes = Counter(own for own, _ in {(stems[term], clusters[term]) for term in clusters})
    groups: dict[object, list[str]] = {}
    for term, cluster in clusters.items():
        if homes[stems[term]] == 1:
            groups.setdefault(cluster, []).append(term)
    return list(groups.values())


def framed(frames: Sequence[Group], fillers: Sequence[Group]) -> list[list[str]]:
    """A group for each frame and filler, with the filler's terms in place of the frame's `*`."""
    chance = random.Random(0)
    groups = []
    for frame, filler in product(frames, fillers):
        # Short names are the ones that longer terms are made of.
        weights = [len(term.split()) ** -2 for term in filler]
        terms = chance.choices(filler, weights, k=_TERMS_A_FRAME)
        groups.append([chance.choice(frame).replace("*", term) for term in terms])
    return groups


def concepts_of(groups: Iterable[Group], language: Language) -> dict[Stems, int]:
    """Each term's concept. Earlier groups win, and a later one extends the one it overlaps most."""
    concepts: dict[Stems, int] = {}
    for number, group in enumerate(groups):
        terms = list(dict.fromkeys(stems_of(term, language) for term in group))
        votes = Counter(concepts[term] for term in terms if term in concepts)
        concept = votes.most_common(1)[0][0] if votes else number
        for term in terms:
            concepts.setdefault(term, concept)
    return concepts
