"""From the files, folders and standard input that a user names to their sentences."""

import logging
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from cernita.errors import InputError
from cernita.files import reading
from cernita.readers import tables
from cernita.readers.ate_it import read_task_table, sentences_of
from cernita.readers.folders import files_in
from cernita.readers.plain import read_plain
from cernita.records import Sentence
from cernita.text.cleaning import is_damaged
from cernita.text.languages import Language

log = logging.getLogger(__name__)
STANDARD_INPUT = Path("-")

Reader = Callable[[Path, str, Language], Iterator[Sentence]]


def _read_task_file(path: Path, _document_id: str, _language: Language) -> Iterator[Sentence]:
    rows = sentences_of(read_task_table(path), need_text=True, need_terms=False)
    return (row.sentence for row in rows)


def _read_standard_input(_path: Path, document_id: str, language: Language) -> Iterator[Sentence]:
    # Kept on disk, since its encoding is found before it is read.
    with reading("standard input"), tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "standard input")
        with copy.open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer, file)
        yield from read_plain(copy, document_id, language)


_READERS: dict[str, Reader] = {
    **dict.fromkeys(("", ".txt", ".text", ".md"), read_plain),
    **dict.fromkeys(tables.SUFFIXES, _read_task_file),
}


@dataclass(frozen=True)
class Document:
    path: Path
    id: str

    def sentences(self, language: Language) -> Iterator[Sentence]:
        piped = self.path == STANDARD_INPUT
        name = "standard input" if piped else self.path
        read = _read_standard_input if piped else _READERS.get(self.path.suffix.lower())
        if read is None:
            raise InputError(f"{name}: unknown format; Cernita reads{' '.join(_READERS)}")
        count = damaged = 0
        for sentence in read(self.path, self.id, language):
            count += 1
            damaged += is_damaged(sentence.text)
            yield sentence
        if not count:
            raise InputError(f"{name}: is empty")
        if damaged:
            log.warning("%s: damaged text: words with unreadable letters are left out", name)


class Inputs:
    """What a command reads. A file that fails is reported and counted, and the rest go on."""

    def __init__(self, paths: Sequence[Path]) -> None:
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
        self.documents = [Document(path, _id_for(path, folders)) for path in files.values()]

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


def _id_for(path: Path, folders: list[str]) -> str:
    """The path from the folder that all inputs share, so that files of one name stay apart."""
    if path == STANDARD_INPUT:
        return "stdin"
    try:
        return Path(os.path.relpath(path, os.path.commonpath(folders))).as_posix()
    except ValueError:  # Inputs on different Windows drives share no folder.
        return path.absolute().as_posix()
