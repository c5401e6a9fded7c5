"""Cutting the inputs into tasks: small files go together, and a large one is shared out."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cernita.errors import InputError
from cernita.readers.inputs import STANDARD_INPUT, Document, Inputs
from cernita.records import Sentence
from cernita.text.languages import Language

# Sizes are bytes of input, which stand for the time that a task takes.
_COST_OF_OPENING = 500
_LARGEST_WHOLE_TEXT = 1_000_000
_TURNS = 8
"""With this many tasks each, workers finish at about the same time."""
_STREAMED = ("", ".txt", ".text", ".csv", ".tsv", ".jsonl", ".json")


class Task(NamedTuple):
    """Files for a worker to read, or the next `sentences` of one file that is read here."""

    documents: list[Document]
    size: int
    sentences: list[Sentence] | None = None

    def __str__(self) -> str:
        first, *others = self.documents
        return first.name + (f" to {others[-1].name}" if others else "")


def size_of(document: Document) -> int | None:
    """None for what only this process can read, such as standard input."""
    path = document.path
    if not document.has_known_format:
        return 0
    try:
        is_private = path == STANDARD_INPUT or path.is_relative_to(Path("/dev"))
        return None if is_private or not os.path.isfile(path) else path.stat().st_size
    except OSError:  # Its reader will give the cause.
        return None


class Plan:
    """The tasks of a run, in the order of the inputs."""

    def __init__(self, inputs: Inputs, language: Language) -> None:
        self._inputs = inputs
        self._language = language
        sizes = map(size_of, inputs.documents)
        self._sizes = [None if size is None else size + _COST_OF_OPENING for size in sizes]
        self._known = sum(filter(None, self._sizes))

    @property
    def total(self) -> int | None:
        """What the tasks' sizes add up to, if that is known beforehand."""
        return None if None in self._sizes else self._known

    def tasks(self, workers: int, task_size: int) -> Iterator[Task]:
        largest_text = max(task_size, min(self._known // (_TURNS * workers), _LARGEST_WHOLE_TEXT))
        # Parsing a PDF takes about as long as tagging it: only one that dominates is parsed here.
        largest_other = max(task_size, self._known // 2)
        bundle: list[Document] = []
        held = 0
        for document, size in zip(self._inputs.documents, self._sizes, strict=True):
            largest = largest_text if document.path.suffix.lower() in _STREAMED else largest_other
            if bundle and (size is None or held + size > task_size):
                yield Task(bundle, held)
                bundle, held = [], 0
            if size is None or size > largest:
                yield from self._parts(document, size, task_size)
            else:
                bundle.append(document)
                held += size
        if bundle:
            yield Task(bundle, held)

    def _parts(self, document: Document, size: int | None, task_size: int) -> Iterator[Task]:
        part: list[Sentence] = []
        held = given = 0
        try:
            for sentence in document.sentences(self._language):
                if held >= task_size:
                    yield Task([document], held, part)
                    part, held, given = [], 0, given + held
                part.append(sentence)
                held += len(sentence.text) + 1
        except InputError as error:
            self._inputs.report(error)
        if part:
            # The last part also stands for the bytes that are not text.
            yield Task([document], max(held, (size or 0) - given), part)


def read_whole(
    documents: Sequence[Document], language: Language
) -> tuple[list[list[Sentence]], list[InputError]]:
    """Each file's sentences, as far as it can be read, and why some cannot."""
    files: list[list[Sentence]] = []
    errors = []
    for document in documents:
        files.append([])
        try:
            files[-1].extend(document.sentences(language))
        except InputError as error:
            errors.append(error)
    return files, errors
