"""Everything that `evaluate` says about each system, as JSON values."""

from collections.abc import Sequence, Set
from typing import Any

from cernita.evaluation.bootstrap import resample
from cernita.evaluation.breakdown import recall_by_novelty, sort_errors
from cernita.evaluation.scores import TermSets
from cernita.evaluation.systems import System
from cernita.text.languages import ITALIAN

_EXAMPLES = 8

Report = dict[str, Any]


def report_of(system: System) -> Report:
    source = {"published_in": system.published_in} if system.published_in else {}
    return {"system": system.name, **system.scores, **source}


def analysed_reports(
    gold: TermSets,
    systems: Sequence[System],
    trained: Set[str] | None,
    errors: bool,
    intervals: bool,
) -> list[Report]:
    """The scores of Subtask A systems, with the analyses that are asked for."""
    resampled = resample(gold, [system.terms for system in systems]) if intervals else {}
    reports = [report_of(system) for system in systems]
    for number, (system, report) in enumerate(zip(systems, reports, strict=True)):
        if trained is not None:
            report |= recall_by_novelty(gold, system.terms, trained)
        if errors:
            report["errors"] = {
                kind: {"count": counts.total(), "examples": dict(counts.most_common(_EXAMPLES))}
                for kind, counts in sort_errors(gold, system.terms, ITALIAN).items()
            }
        if resampled:
            report["f1_intervals"] = {kind: r.interval(number) for kind, r in resampled.items()}
        if resampled and number:
            report["against_first"] = {
                kind: {"difference": system.scores[kind]["f1"] - systems[0].scores[kind]["f1"]}
                | samples.against_first(number)
                for kind, samples in resampled.items()
            }
    return reports
