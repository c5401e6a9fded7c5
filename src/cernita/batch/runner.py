"""A run over all the inputs. Where it happens changes nothing in its results."""

import logging
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import TypeVar

from cernita.batch.cores import allowed_cores
from cernita.batch.tasks import Plan, Task
from cernita.batch.worker import Job, Outcome, perform
from cernita.extractor import Extractor
from cernita.progress import Meter
from cernita.readers.inputs import Inputs
from cernita.tagging.folder import EMBEDDED_MODEL

log = logging.getLogger(__name__)
TASK_SIZE = 100_000
WORTH_A_WORKER = 250_000
"""The bytes of text that take about as long to tag as a worker takes to start."""

T = TypeVar("T")


class Runner:
    def __init__(
        self, model: Path | None = None, workers: int | None = None, ray: str | None = None
    ) -> None:
        """`workers` is an upper limit. `ray` is a cluster's address, or `local`."""
        self._model = model or EMBEDDED_MODEL
        self._workers = workers
        self._ray = ray
        self._extractor = Extractor.load(self._model)
        self.language = self._extractor.model.language

    def run(
        self, inputs: Inputs, job: Job[T], *, show_progress: bool = True
    ) -> Generator[tuple[Task, T], None, None]:
        """Each task's product, in the order of the inputs. Closing it stops the workers."""
        plan = Plan(inputs, self.language)
        with closing(self._outcomes(plan, job)) as outcomes, closing(Meter(plan.total)) as meter:
            for task, outcome in outcomes:
                for level, message in outcome.messages:
                    log.log(level, "%s", message)
                for error in outcome.errors:
                    inputs.report(error)
                if show_progress:
                    meter.advance(task.size)
                yield task, outcome.product

    def _outcomes(self, plan: Plan, job: Job[T]) -> Generator[tuple[Task, Outcome[T]], None, None]:
        if self._ray is not None:
            from cernita.batch.ray_session import ray_session

            with ray_session(self._ray, self._workers) as actors:
                from cernita.batch.ray_data import on_ray

                yield from on_ray(plan, job, self._model, actors)
            return
        most = self._workers or allowed_cores()
        tasks, workers = _workers_for(plan.tasks(most, TASK_SIZE), most)
        if workers > 1:
            from cernita.batch.pool import in_pool

            yield from in_pool(tasks, job, self._model, workers)
        else:
            yield from ((task, perform(task, job, self._extractor)) for task in tasks)


def _workers_for(tasks: Iterator[Task], most: int) -> tuple[Iterator[Task], int]:
    """How many workers the tasks are worth. It looks ahead, since a stream has no known size."""
    first: list[Task] = []
    size = worth = 0
    while worth < most > 1 and (task := next(tasks, None)):
        first.append(task)
        size += task.size
        worth = min(len(first), size // WORTH_A_WORKER, most)
    return chain(first, tasks), worth
