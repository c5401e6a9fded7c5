"""What has been decided about each term, and the versioned file that keeps it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from cernita.glossary import fields
from cernita.glossary.concepts import Passage
from cernita.glossary.review.journal import Journal

FORMAT_VERSION = 1
SUFFIX = ".decisions.jsonl"
ACCEPTED, REJECTED = "accepted", "rejected"


def decisions_beside(path: Path) -> Path:
    """`glossary.json` and `glossary.tbx` both have `glossary.decisions.jsonl`."""
    return path.parent / (path.stem + SUFFIX)


@dataclass(frozen=True, slots=True)
class Decision:
    """These terms are one concept, and no other decided term belongs to it."""

    forms: Mapping[str, str]
    """Each term and how it is written. The preferred one is first."""
    verdict: str | None = None
    definition: Passage | None = None
    """In place of the generated one. An empty text removes that."""
    context: Passage | None = None
    """For when the documents no longer have any of the terms."""


Changes = dict[str, Decision | None]
"""Each term's decision, or that it has none."""


@dataclass(frozen=True, slots=True)
class Step:
    number: int
    action: str
    before: Changes
    after: Changes


class Decisions:
    def __init__(self, path: Path) -> None:
        self.journal = Journal(path)
        self.of_term: dict[str, Decision] = {}
        self.steps: list[Step] = []
        self.standing: dict[int, Step] = {}
        """The steps that have not been undone, by number."""
        self.arrivals: list[tuple[str, ...]] = []
        """The terms that each reviewed build of the glossary was the first to have."""
        self._has_header = False
        self.read_on()

    def read_on(self) -> None:
        self.journal.read_on(self._take)

    def accepted_terms(self) -> frozenset[str]:
        return frozenset(term for term, each in self.of_term.items() if each.verdict == ACCEPTED)

    def terms_changed_since(self, revision: int) -> set[str]:
        return {term for step in self.steps[revision:] for term in step.after}

    def record(
        self, action: str, changes: Changes, arrived: Collection[str], undoes: int | None = None
    ) -> None:
        """Append a step. The caller holds the journal's lock, and has read on."""
        step = {
            "action": action,
            "at": datetime.now(UTC).isoformat(timespec="seconds"),
            "undoes": undoes,
            "decisions": list({id(each): each for each in changes.values() if each}.values()),
            "cleared": [term for term, decision in changes.items() if decision is None],
            "arrived": sorted(arrived),
        }
        header = [] if self._has_header else [{"format_version": FORMAT_VERSION}]
        self.journal.append(*header, {name: value for name, value in step.items() if value})

    def _take(self, record: Any) -> None:
        if not self._has_header:
            fields.refuse_newer(self.journal.path, record, FORMAT_VERSION)
            self._has_header = True
            return
        action, undoes = fields.field(record, "action", str), fields.optional(record, "undoes", int)
        after: Changes = dict.fromkeys(fields.strings(record, "cleared"))
        for decision in map(_decision, fields.optional(record, "decisions", list) or ()):
            after.update(dict.fromkeys(decision.forms, decision))
        if arrived := fields.strings(record, "arrived"):
            self.arrivals.append(arrived)
        before = {term: self.of_term.pop(term, None) for term in after}
        self.of_term.update((term, each) for term, each in after.items() if each)
        step = Step(len(self.steps) + 1, action, before, after)
        self.steps.append(step)
        if undoes in self.standing:
            del self.standing[undoes]
        else:  # Undoing an undo stands, as any other step does.
            self.standing[step.number] = step


def _decision(record: Any) -> Decision:
    forms = fields.field(record, "forms", dict)
    if not forms or not all(isinstance(written, str) and written for written in forms.values()):
        raise ValueError("'forms' must give each term its written form")
    if (verdict := record.get("verdict")) not in (None, ACCEPTED, REJECTED):
        raise ValueError(f"'verdict' cannot be {verdict!r}")
    passages = (fields.optional_passage(record, name) for name in ("definition", "context"))
    return Decision(forms, verdict, *passages)
