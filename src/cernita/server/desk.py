"""A review in progress. The files are the truth: other servers and rebuilds may change them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from cernita.errors import InputError
from cernita.export.glossary_json import is_glossary, read_glossary
from cernita.files import reading
from cernita.glossary.review.actions import ConflictError
from cernita.glossary.review.decisions import Changes, Decisions
from cernita.glossary.review.likeness import likely_merges
from cernita.glossary.review.reviewed import Entry, Review


class Desk:
    def __init__(self, glossary_path: Path, decisions_path: Path) -> None:
        self.glossary_path = glossary_path
        self.decisions_path = decisions_path
        self._lock = Lock()
        self._replacements = 0
        self._load()

    @contextmanager
    def up_to_date(self) -> Iterator[None]:
        """Everything else is called inside this."""
        with self._lock:
            self._refresh()
            yield

    def entries_seen(self, terms: Iterable[str], edition: str, revision: int) -> list[Entry]:
        """The concepts that a page names, if they are still as that page last saw them."""
        if edition != self.edition:
            raise ConflictError("the glossary has been rebuilt")
        changed = self.review.decisions.terms_changed_since(revision)
        entries = {}
        for term in terms:
            entry = self.review.entry_of.get(term)
            if entry is None or not changed.isdisjoint(entry.concept.terms):
                raise ConflictError(f"'{term}' has been changed elsewhere")
            entries[entry.term] = entry
        return list(entries.values())

    def decide(self, action: str, make: Callable[[], Changes], undoes: int | None = None) -> int:
        """Put a step on disk, and return its number. `make` sees every earlier step."""
        with self.review.decisions.journal.locked():
            self._refresh()
            self.review.decisions.record(action, make(), self.review.unrecorded, undoes)
            self.review.catch_up()
        return len(self.review.decisions.steps)

    def _refresh(self) -> None:
        self._replacements += self.review.decisions.journal.was_replaced()
        if self._edition_on_disk() == self.edition:
            self.review.catch_up()
        else:
            self._load()

    def _edition_on_disk(self) -> str:
        with reading(self.glossary_path):
            status = self.glossary_path.stat()
        return f"{status.st_mtime_ns}-{status.st_size}-{self._replacements}"

    def _load(self) -> None:
        edition = self._edition_on_disk()
        if not is_glossary(self.glossary_path):
            raise InputError(
                f"{self.glossary_path}: is not a .json glossary; "
                "make one with: cernita glossary FOLDER -o glossary.json"
            )
        self.review = Review(read_glossary(self.glossary_path), Decisions(self.decisions_path))
        self.alike = likely_merges(self.review.generated)
        self.edition = edition
