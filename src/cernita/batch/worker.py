"""The work on one task: the same in this process, in a pool and on Ray."""

import logging
from collections.abc import Callable, Iterable
from itertools import chain, islice
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from cernita.batch.tasks import Task, read_whole
from cernita.errors import CernitaError, InputError
from cernita.extractor import Extractor
from cernita.records import TaggedSentence

T = TypeVar("T")


class WorkerError(CernitaError):
    """A worker that cannot be reached, or that died."""


class Job(Generic[T]):
    """What a worker makes of tagged sentences, so that little is left for the main process."""

    def __init__(self, digest: Callable[[Iterable[TaggedSentence]], T]) -> None:
        self.of_part = digest

    def of_files(self, files: Iterable[Iterable[TaggedSentence]]) -> T:
        return self.of_part(chain.from_iterable(files))


class Outcome(NamedTuple, Generic[T]):
    product: T
    errors: list[InputError]
    messages: list[tuple[int, str]]
    """What another process logged, with its level."""


def perform(task: Task, job: Job[T], extractor: Extractor) -> Outcome[T]:
    if task.sentences is not None:
        return Outcome(job.of_part(extractor.tag_sentences(task.sentences)), [], [])
    files, errors = read_whole(task.documents, extractor.model.language)
    tagged = extractor.tag_sentences(chain.from_iterable(files))  # Small files share batches.
    return Outcome(job.of_files(islice(tagged, len(file)) for file in files), errors, [])


class _Messages(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.held: list[tuple[int, str]] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.held.append((record.levelno, record.getMessage()))


class Worker(Generic[T]):
    """Has a process to itself. It loads the model once, and sends back what it would log."""

    def __init__(self, job: Job[T], model: Path) -> None:
        self._job = job
        self._extractor = Extractor.load(model, threads=1)
        self._messages = _Messages()
        log = logging.getLogger("cernita")
        log.handlers, log.propagate = [self._messages], False
        log.setLevel(logging.INFO)

    def perform(self, task: Task) -> Outcome[T]:
        held = self._messages.held = []
        return perform(task, self._job, self._extractor)._replace(messages=held)
