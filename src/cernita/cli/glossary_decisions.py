"""Which decisions a run of `cernita glossary` applies, and what it says about them."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from cernita.errors import InputError
from cernita.files import reading
from cernita.glossary.review.decisions import ACCEPTED, REJECTED, SUFFIX, decisions_beside
from cernita.glossary.review.reviewed import Review

log = logging.getLogger(__name__)


def find_decisions(named: Path | None, saved: Path | None, outputs: Sequence[Path]) -> Path | None:
    """Those that are named, or else the converted glossary's, or else the outputs' own."""
    if named:
        beside = decisions_beside(named) if named.suffix.lower() == ".json" else named
        with reading(beside):
            beside.stat()
        return beside
    if saved and decisions_beside(saved).exists():
        return decisions_beside(saved)
    found = {path.resolve(): path for path in map(decisions_beside, outputs) if path.exists()}
    if len(found) > 1:
        names = " and ".join(map(str, found.values()))
        raise InputError(f"{names} both fit the outputs; choose with --decisions")
    if not found:
        for folder in dict.fromkeys(output.parent for output in outputs):
            for other in sorted(folder.glob(f"*{SUFFIX}")):
                log.warning("%s: not applied, as it has another name; see --decisions", other)
    return next(iter(found.values()), None)


def describe(review: Review) -> str:
    entries = review.entries()
    verdicts = Counter(entry.verdict for entry in entries)
    occasional = {
        "otherwise edited": sum(bool(each.decision) and not each.verdict for each in entries),
        "with new terms": sum(bool(each.new_terms) for each in entries),
        "accepted but not found in the documents": sum(
            each.verdict == ACCEPTED and not each.concept.frequency for each in entries
        ),
    }
    figures = {verdict: verdicts[verdict] for verdict in (ACCEPTED, REJECTED)}
    figures |= {name: count for name, count in occasional.items() if count}
    return ", ".join(f"{count:,} {name}" for name, count in figures.items())
