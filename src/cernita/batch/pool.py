"""Worker processes on this machine.

Each has a pipe of its own. The standard pools share one, and wait for ever on a worker that dies
halfway through its answer.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue
from typing import Generic, TypeVar

from cernita.batch.tasks import Task
from cernita.batch.worker import Job, Outcome, Worker, WorkerError
from cernita.errors import CernitaError

# How far a worker may run ahead of the output: in bytes of input, or in tasks if they are large.
_BYTES_AHEAD = 1_500_000
_TASKS_AHEAD = 2

T = TypeVar("T")


def in_pool(
    tasks: Iterable[Task], job: Job[T], model: Path, workers: int
) -> Generator[tuple[Task, Outcome[T]], None, None]:
    """Outcomes in the order of the tasks. No worker outlives the generator."""
    # NumPy would start a thread for each core in each worker.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    children: list[_Child[T]] = []
    idle: SimpleQueue[_Child[T]] = SimpleQueue()
    couriers = ThreadPoolExecutor(workers)

    def deliver(task: Task) -> tuple[Task, Outcome[T]]:
        child = idle.get()
        try:
            return task, child.perform(task)
        finally:
            idle.put(child)

    try:
        with _interrupts_held():
            for _ in range(workers):
                children.append(_Child(job, model))
                idle.put(children[-1])
        pending: deque[Future[tuple[Task, Outcome[T]]]] = deque()
        ahead = 0
        for task in tasks:
            pending.append(couriers.submit(deliver, task))
            ahead += task.size
            while pending and (
                pending[0].done()
                or (ahead > workers * _BYTES_AHEAD and len(pending) > workers * _TASKS_AHEAD)
            ):
                done = pending.popleft().result()
                ahead -= done[0].size
                yield done
        while pending:
            yield pending.popleft().result()
    finally:
        with _interrupts_held():
            couriers.shutdown(wait=False, cancel_futures=True)
            for child in children:
                child.process.kill()
            couriers.shutdown()
            for child in children:
                child.process.join()


class _Child(Generic[T]):
    def __init__(self, job: Job[T], model: Path) -> None:
        # A forked copy of ONNX Runtime or PDFium can deadlock.
        context = multiprocessing.get_context("spawn")
        try:
            self._pipe, theirs = context.Pipe()
            with theirs:
                self.process = context.Process(target=_serve, args=(theirs, job, model))
                self.process.daemon = True
                self.process.start()
        except OSError as error:
            raise WorkerError(
                f"a worker cannot be started: {error.strerror}; try fewer --workers"
            ) from error

    def perform(self, task: Task) -> Outcome[T]:
        try:
            self._pipe.send(task)
            answer: Outcome[T] | CernitaError = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise WorkerError(f"{task}: its worker died: {self._cause_of_death()}") from error
        if isinstance(answer, CernitaError):
            raise answer
        return answer

    def _cause_of_death(self) -> str:
        self.process.join()
        status = self.process.exitcode or 0
        if status >= 0:
            return f"exit status {status}"
        if -status == signal.SIGKILL:
            return "killed, perhaps for lack of memory; try fewer --workers"
        return signal.strsignal(-status) or f"signal {-status}"


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Processes that start in this block inherit it, so Ctrl-C gives them no traceback."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Its start would lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, job: Job[T], model: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    worker = None
    with suppress(EOFError, ConnectionError):
        while True:
            task = pipe.recv()
            try:
                worker = worker or Worker(job, model)
                pipe.send(worker.perform(task))
            except CernitaError as error:
                pipe.send(error)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
