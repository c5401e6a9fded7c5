"""From the files, folders and standard input that a user names to their sentences."""

import logging
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from cernita.errors import InputError
from cernita.files import reading
from cernita.readers import tables
from cernita.readers.corpus import read_corpus
from cernita.readers.folders import files_in
from cernita.readers.plain import read_plain
from cernita.records import Sentence
from cernita.text.cleaning import is_damaged
from cernita.text.languages import Language

log = logging.getLogger(__name__)
STANDARD_INPUT = Path("-")

Reader = Callable[[Path, str, Language], Iterator[Sentence]]


def _on_demand(name: str) -> Reader:
    """`read_<name>` of the module `name`, whose library loads only when a file needs it."""

    def read(path: Path, document_id: str, language: Language) -> Iterator[Sentence]:
        reader: Reader = getattr(import_module(f"cernita.readers.{name}"), f"read_{name}")
        return reader(path, document_id, language)

    return read


def _read_standard_input(document_id: str, language: Language) -> Iterator[Sentence]:
    # Kept on disk, since its encoding is found before it is read.
    with reading("standard input"), tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "standard input")
        with copy.open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer, file)
        yield from read_plain(copy, document_id, language)


_READERS: dict[str, Reader] = {
    **dict.fromkeys(("", ".txt", ".text"), read_plain),
    **dict.fromkeys((".md", ".markdown"), _on_demand("markdown")),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _on_demand("html")),
    ".pdf": _on_demand("pdf"),
    ".docx": _on_demand("docx"),
}


@dataclass(frozen=True)
class Document:
    path: Path
    id: str
    text_column: str | None = None

    @property
    def name(self) -> str:
        """What messages call it."""
        return "standard input" if self.path == STANDARD_INPUT else str(self.path)

    @property
    def has_known_format(self) -> bool:
        return self.path.suffix.lower() in (*_READERS, *tables.SUFFIXES)

    def sentences(self, language: Language) -> Iterator[Sentence]:
        """An `InputError` may follow good sentences, as when some pages of a PDF are scans."""
        count = damaged = 0
        for sentence in self._read(language):
            count += 1
            damaged += is_damaged(sentence.text)
            yield sentence
        if not count:
            raise InputError(f"{self.name}: is empty")
        if damaged:
            log.warning("%s: damaged text: words with unreadable letters are left out", self.name)

    def _read(self, language: Language) -> Iterator[Sentence]:
        suffix = self.path.suffix.lower()
        if self.path == STANDARD_INPUT:
            return _read_standard_input(self.id, language)
        if suffix in tables.SUFFIXES:
            return read_corpus(self.path, self.id, language, self.text_column)
        if suffix not in _READERS:
            formats = " ".join(filter(None, (*_READERS, *tables.SUFFIXES)))
            raise InputError(f"{self.path}: unknown format; Cernita reads {formats}")
        return _READERS[suffix](self.path, self.id, language)


class Inputs:
    """What a command reads. A file that fails is reported and counted, and the rest go on."""

    def __init__(self, paths: Sequence[Path], text_column: str | None = None) -> None:
        self.failures = 0
        files: dict[str, Path] = {}
        folders = []
        for path in paths:
            try:
                found = [path] if path == STANDARD_INPUT else files_in(path)
            except InputError as error:
                self.report(error)
                continue
            files |= {os.path.abspath(file): file for file in found}
            if path != STANDARD_INPUT:
                folders.append(os.path.abspath(path.parent if found == [path] else path))
        try:
            root = os.path.commonpath(folders)
        except ValueError:  # Inputs on different Windows drives share no folder.
            root = None
        self.documents = [
            Document(path, _id_for(path, root), text_column) for path in files.values()
        ]

    @property
    def paths(self) -> list[Path]:
        return [document.path for document in self.documents]

    def report(self, error: InputError) -> None:
        log.error("%s", error)
        self.failures += 1

    def sentences(self, language: Language) -> Iterator[Sentence]:
        for document in self.documents:
            try:
                yield from document.sentences(language)
            except InputError as error:
                self.report(error)


def _id_for(path: Path, root: str | None) -> str:
    """The path from the folder that all inputs share, so that files of one name stay apart."""
    if path == STANDARD_INPUT:
        return "stdin"
    return (Path(os.path.relpath(path, root)) if root else path.absolute()).as_posix()
