"""Tasks on Ray Data. The model and the files travel with them: no disk need be shared."""

import pickle
import tempfile
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import pyarrow
import ray.data

from cernita import __version__
from cernita.batch.tasks import Plan, Task
from cernita.batch.worker import Job, Outcome, Worker, WorkerError
from cernita.errors import CernitaError, InputError
from cernita.files import reading
from cernita.readers.inputs import Document

TASK_SIZE = 500_000
ROUND_AN_ACTOR = 64_000_000
"""Ray Data cannot draw on a stream, so a long run is several datasets, each of this many bytes."""
_RETRIES = 5
"""Ray's default is no limit, and a file that kills every actor would be tried for ever."""

T = TypeVar("T")
_Contents = list[bytes | InputError]


def on_ray(plan: Plan, job: Job[T], model: Path, actors: int) -> Iterator[tuple[Task, Outcome[T]]]:
    """Outcomes in the order of the tasks. Ray gives the task of a dead actor to a new one."""
    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.enable_progress_bars = context.print_on_execution_start = False
    # Ray has no other way yet to limit retries.
    warnings.filterwarnings("ignore", "`ray_remote_args` is deprecated")
    with reading(model):
        files = {path.name: path.read_bytes() for path in model.iterdir() if path.is_file()}
    setup = ray.put((__version__, job, files))
    tasks = plan.tasks(actors, TASK_SIZE)
    try:
        while parcels := list(_next_round(tasks, actors * ROUND_AN_ACTOR)):
            dataset = ray.data.from_arrow_refs([block for _, block in parcels]).map_batches(
                Tagger,
                fn_constructor_args=([setup],),
                compute=ray.data.ActorPoolStrategy(size=min(actors, len(parcels))),
                batch_size=None,
                batch_format="pyarrow",
                num_cpus=1,
                max_task_retries=_RETRIES,
            )
            answers = dataset.iter_batches(batch_size=1, batch_format="pyarrow")
            for (task, _), answer in zip(parcels, answers, strict=True):
                if isinstance(outcome := _unpacked(answer), CernitaError):
                    raise outcome
                yield task, outcome
    except ray.exceptions.RayError as error:
        lines = [line.strip() for line in str(error).splitlines() if line.strip()]
        cause = next((line for line in reversed(lines) if "Error: " in line), lines[0])
        raise WorkerError(f"the run on Ray failed: {cause}") from error


def _next_round(tasks: Iterator[Task], room: int) -> Iterator[tuple[Task, Any]]:
    """Tasks in Ray's store, which spills to disk. What stays here of each holds no text."""
    while room > 0 and (task := next(tasks, None)):
        room -= task.size
        if task.sentences is None:
            contents = [_content_of(document) for document in task.documents]
            yield task, ray.put(_packed((task, contents)))
        else:
            yield task._replace(sentences=[]), ray.put(_packed((task, None)))


def _content_of(document: Document) -> bytes | InputError:
    try:
        with reading(document.name):
            return document.path.read_bytes() if document.has_known_format else b""
    except InputError as error:
        return error


def _packed(value: object) -> pyarrow.Table:
    return pyarrow.table({"value": pyarrow.array([pickle.dumps(value)], pyarrow.large_binary())})


def _unpacked(block: pyarrow.Table) -> Any:
    (value,) = block["value"].to_pylist()
    return pickle.loads(value)


class Tagger:
    """The actor. It loads the model for its first task, so that a failure has a way back."""

    def __init__(self, setup: list[Any]) -> None:
        self._setup = setup[0]
        self._worker: Worker[Any] | None = None

    def __call__(self, block: pyarrow.Table) -> pyarrow.Table:
        try:
            worker = self._worker = self._worker or self._load()
            task, contents = _unpacked(block)
            return _packed(_on_copies(worker, task, contents) if contents else worker.perform(task))
        except CernitaError as error:
            return _packed(error)

    def _load(self) -> Worker[Any]:
        version, job, files = ray.get(self._setup)
        if version != __version__:
            raise WorkerError(f"the cluster has Cernita {__version__}; install {version} on it")
        with tempfile.TemporaryDirectory() as folder:
            for name, content in files.items():
                Path(folder, name).write_bytes(content)
            return Worker(job, Path(folder))


def _on_copies(worker: Worker[T], task: Task, contents: _Contents) -> Outcome[T]:
    """Readers take paths, so each file is written out here. Messages name the originals."""
    with tempfile.TemporaryDirectory() as folder:
        copies, originals = [], {}
        for number, (document, content) in enumerate(zip(task.documents, contents, strict=True)):
            if isinstance(content, bytes):
                path = Path(folder, f"{number}-copy{document.path.suffix}")
                path.write_bytes(content)
                copies.append(replace(document, path=path))
                originals[str(path)] = document.name
        outcome = worker.perform(task._replace(documents=copies))

    def restored(message: str) -> str:
        for copy, original in originals.items():
            message = message.replace(copy, original)
        return message

    errors = [content for content in contents if isinstance(content, InputError)]
    errors += [InputError(restored(str(error))) for error in outcome.errors]
    messages = [(level, restored(message)) for level, message in outcome.messages]
    return Outcome(outcome.product, errors, messages)
