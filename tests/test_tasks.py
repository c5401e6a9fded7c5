import io
import logging
import os

import pytest
from batches import prose
from hypothesis import given, settings
from hypothesis import strategies as st
from support import dictated

from cernita.batch.cores import allowed_cores
from cernita.batch.tasks import Plan
from cernita.batch.worker import Job, perform
from cernita.progress import Meter
from cernita.readers.inputs import Inputs
from cernita.text.languages import ITALIAN


@settings(max_examples=25)
@given(
    st.lists(st.integers(0, 40), min_size=1, max_size=6), st.integers(1, 4), st.integers(1, 4000)
)
def test_any_cut_gives_each_sentence_once_and_in_order(tmp_path_factory, lengths, workers, size):
    folder = tmp_path_factory.mktemp("cut")
    for number, lines in enumerate(lengths):
        (folder / f"{number}.txt").write_text(prose(lines), encoding="utf-8")
    inputs, extractor = Inputs([folder]), dictated("vetro")
    plan = Plan(inputs, ITALIAN)
    outcomes = [perform(task, Job(list), extractor) for task in plan.tasks(workers, size)]
    assert inputs.failures + sum(len(outcome.errors) for outcome in outcomes) == lengths.count(0)
    assert [tagged for outcome in outcomes for tagged in outcome.product] == list(
        extractor.tag_sentences(inputs.sentences(ITALIAN))
    )


def test_small_files_travel_together_and_a_large_one_in_parts(tmp_path):
    for number in range(500):
        (tmp_path / f"{number}.txt").write_text("Il vetro.")
    (tmp_path / "large.txt").write_text(prose(4000), encoding="utf-8")
    plan = Plan(Inputs([tmp_path]), ITALIAN)
    tasks = list(plan.tasks(2, 100_000))
    assert [len(task.documents) for task in tasks if task.sentences is None] == [196, 196, 108]
    assert len([task for task in tasks if task.sentences]) == 3
    assert sum(task.size for task in tasks) == plan.total


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("0::/", {"cpu.max": "max 100000"}, 8),
        ("0::/", {"cpu.max": "250000 100000"}, 3),
        ("0::/", {"cpu.max": "9900000 100000"}, 8),
        ("0::/a/b", {"a/cpu.max": "20000 100000", "a/b/cpu.max": "max 100000"}, 1),
        ("2:cpu,cpuacct:/docker/x", {"cpu/cpu.cfs_quota_us": "200000\n"}, 2),
        ("3:cpuset:/\n2:cpu:/", {"cpu/cpu.cfs_quota_us": "-1\n"}, 8),
    ],
)
def test_cores_follow_affinity_and_quotas(tmp_path, monkeypatch, groups, files, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)
    files = {"cpu/cpu.cfs_period_us": "100000\n", **files}
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in {"proc/self/cgroup": groups, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert allowed_cores(tmp_path) == cores


@pytest.mark.parametrize(
    ("total", "line"), [(8_000_000, "38%, 0:01:40 left"), (None, "3.0 MB read")]
)
def test_a_log_gets_progress_now_and_then(caplog, total, line):
    caplog.set_level(logging.INFO, "cernita")
    meter = Meter(total, iter([0, 10, 40, 50]).__next__)
    for _ in range(4):
        meter.advance(1_000_000)
    assert caplog.messages == [line]


def test_a_terminal_gets_one_line_that_is_wiped(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stderr", terminal)
    meter = Meter(4, iter([1, 6]).__next__)
    meter.advance(1)
    assert terminal.getvalue() == ""
    meter.advance(1)
    meter.close()
    assert terminal.getvalue() == f"cernita: 50%, 0:00:10 left\r{' ' * 26}\r"
