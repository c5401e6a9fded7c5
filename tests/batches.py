"""Inputs that are worth a pool, a model that is quick on them, and the processes of a run."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from support import ROOT
from tiny_models import LINES

TINY_MODEL = ROOT / "tests" / "stored" / "model-1-student"
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def prose(lines):
    plain = [line.partition(" {{")[0].replace("[[", "").replace("]]", "") for line in LINES]
    return "".join(
        f"{plain[n % len(plain)]} Vale per la zona {n} del comune.\n" for n in range(lines)
    )


def write_mixed_folder(folder):
    """One large file, many small ones, PDFs, three that fail and one with a warning."""
    (folder / "small").mkdir(parents=True)
    definition = "Per «zona» si intende la parte del territorio che ha un solo calendario.\n"
    (folder / "large.txt").write_text(definition + prose(8000), encoding="utf-8")
    for number in range(300):
        (folder / "small" / f"{number}.txt").write_text(prose(1 + number % 7), encoding="utf-8")
    for name in "19_headers.pdf", "18_mixed.pdf":
        shutil.copy(ROOT / "tests" / "cases" / "files" / name, folder)
    (folder / "small" / "empty.txt").touch()
    (folder / "small" / "photo.jpg").write_bytes(b"\xff\xd8")
    (folder / "small" / "worn.txt").write_text("Il vetro della citt\ufffd.", encoding="utf-8")
    return folder


@contextmanager
def started(*arguments):
    """The command in a session of its own, which everything that it starts shares."""
    command = [sys.executable, "-m", "cernita", *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            for pid in members(process):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)


def members(process):
    """The command line of each living process in the session, by its id."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, _, _, session, *_ = (folder / "stat").read_text().rpartition(")")[2].split()
            if int(session) == process.pid and state != "Z":
                found[int(folder.name)] = (folder / "cmdline").read_text()
    return found


def eventually(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value
