"""Timing a process on chosen cores, and printing the results."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

# A process inherits its parent's peak memory, so a small one stands in between.
_LAUNCHER = """
import os, sys, time
os.sched_setaffinity(0, map(int, sys.argv[1].split()))
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
print(f"\\n{time.perf_counter() - began} {usage.ru_maxrss / 1024}")
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The peak resident memory of its largest process."""
    output: str


def run_python(*arguments: object, cores: int = 1, runs: int = 1) -> Run:
    """The run with the median time, pinned to the first `cores` of those allowed."""
    pinned = " ".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    command = [sys.executable, "-S", "-c", _LAUNCHER, pinned, sys.executable, *map(str, arguments)]

    def once() -> Run:
        result = subprocess.run(command, capture_output=True, text=True)
        if result.returncode:
            raise RuntimeError(f"{' '.join(command[6:])} failed:\n{result.stderr}")
        output, _, figures = result.stdout.rstrip().rpartition("\n")
        return Run(*map(float, figures.split()), output)

    return sorted(once() for _ in range(runs))[runs // 2]


def run_cernita(*arguments: object, cores: int = 1, runs: int = 1) -> Run:
    return run_python("-m", "cernita", *arguments, cores=cores, runs=runs)


def seconds_of(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def median_seconds(work: Callable[[], object], runs: int) -> float:
    return statistics.median(seconds_of(work) for _ in range(runs))


def count_words(texts: Iterable[str]) -> int:
    return sum(len(text.split()) for text in texts)


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Each row appears when it is measured, so a run that is cut short still tells something."""
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|{' --- |' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


TARGET_COLUMNS = ("Figure", "Measured", "Target", "Met")


def at_least(name: str, value: float, target: float) -> tuple[str, ...]:
    return name, f"{value:,.2f}", f"≥ {target:g}", "yes" if value >= target else "**no**"


def at_most(name: str, value: float, target: float) -> tuple[str, ...]:
    return name, f"{value:,.2f}", f"≤ {target:g}", "yes" if value <= target else "**no**"
