"""A gold file, and the systems that are scored against it."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cernita.errors import InputError
from cernita.evaluation.scores import Score, TermSets, bcubed_score, micro_score, type_score
from cernita.readers.ate_it import clusters_of, describe, read_task_table, sentences_of
from cernita.readers.tables import Table, read_table
from cernita.records import LabelledSentence
from cernita.text.cleaning import as_term, clean

log = logging.getLogger(__name__)
_MEASURES = ("precision", "recall", "f1")


@dataclass(frozen=True)
class System:
    name: str
    scores: dict[str, dict[str, float]]
    """Precision, recall and F1 by kind: `micro` and `type`, or `bcubed`."""
    terms: TermSets = field(default=(), repr=False)
    published_in: str | None = None
    """The file that the scores were copied from, if they were not measured."""


class TermGold:
    """Subtask A."""

    kinds = ("micro", "type")

    def __init__(self, table: Table) -> None:
        self.sentences = sentences_of(table, need_text=False, need_terms=True)
        self.terms = [frozenset(labelled.terms) for labelled in self.sentences]
        if not any(self.terms):
            raise InputError(f"{table.path}: has no terms to score against")

    def score(self, path: Path, name: str) -> System:
        rows = sentences_of(read_task_table(path), need_text=False, need_terms=True)
        predicted = {row.sentence.key: frozenset(row.terms) for row in rows}
        keys = [labelled.sentence.key for labelled in self.sentences]
        foreign = len(predicted.keys() - keys)
        if foreign == len(predicted):
            raise InputError(
                f"{path}: none of its sentence ids are in the gold: it starts with "
                f"{describe(rows[0].sentence.key)}, the gold with {describe(keys[0])}"
            )
        if foreign:
            log.warning("%s: sentences that the gold lacks are not scored: %d", path, foreign)
        terms = [predicted.get(key, frozenset()) for key in keys]
        self._warn_of_likely_mistakes(path, rows, terms)
        scores = micro_score(self.terms, terms), type_score(self.terms, terms)
        return System(name, _by_kind(self.kinds, scores), terms)

    def _warn_of_likely_mistakes(
        self, path: Path, rows: Sequence[LabelledSentence], terms: TermSets
    ) -> None:
        if not any(terms):
            log.warning("%s: has no terms; are they in the last column?", path)
        pairs = zip(self.terms, terms, strict=True)
        if any({*map(as_term, found - gold)} & {*map(as_term, gold)} for gold, found in pairs):
            log.warning("%s: terms count as wrong for their capitals, accents or spacing", path)
        texts = {row.sentence.key: clean(row.sentence.text) for row in self.sentences}
        pairs_of_texts = ((texts.get(row.sentence.key), clean(row.sentence.text)) for row in rows)
        if other := sum(bool(a and b and a != b) for a, b in pairs_of_texts):
            log.warning("%s: sentences whose text is not the gold's: %d", path, other)


class ClusterGold:
    """Subtask B."""

    kinds = ("bcubed",)

    def __init__(self, table: Table) -> None:
        self._clusters = clusters_of(table)

    def score(self, path: Path, name: str) -> System:
        predicted = clusters_of(read_task_table(path))
        if predicted.keys().isdisjoint(self._clusters):
            raise InputError(f"{path}: none of its terms are in the gold")
        return System(name, _by_kind(self.kinds, [bcubed_score(self._clusters, predicted)]))


def _by_kind(kinds: Sequence[str], scores: Sequence[Score]) -> dict[str, dict[str, float]]:
    return {kind: score.to_json() for kind, score in zip(kinds, scores, strict=True)}


def read_gold(path: Path) -> TermGold | ClusterGold:
    table = read_task_table(path)
    return ClusterGold(table) if "cluster" in table.columns else TermGold(table)


def system_names(paths: Sequence[Path]) -> list[str]:
    """File names without extension, or whole paths where those would be confused."""
    stems = [path.stem for path in paths]
    return [path.stem if stems.count(path.stem) == 1 else str(path) for path in paths]


def read_published(path: Path, kinds: Sequence[str]) -> list[System]:
    """The rows of a leaderboard that have these kinds of score."""
    columns = [f"{kind}_{measure}" for kind in kinds for measure in _MEASURES]
    table = read_table(path, ["system", *columns])
    table.require("system", *columns)

    def figure(place: str, column: str, cell: object) -> float:
        try:
            if 0 <= (value := float(str(cell).replace(",", "."))) <= 1:
                return value
        except ValueError:
            pass
        raise InputError(f"{path}: {place}: {column} is '{cell}', not a number from 0 to 1")

    systems = []
    for place, row in table.rows:
        if any(str(row.get(column) or "").strip() for column in columns):
            figures = iter([figure(place, column, row.get(column, "")) for column in columns])
            scores = {kind: {measure: next(figures) for measure in _MEASURES} for kind in kinds}
            name = str(row.get("system", "")).strip()
            systems.append(System(name, scores, published_in=path.name))
    return systems
