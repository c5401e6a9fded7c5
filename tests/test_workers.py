import json
import os
import signal
import subprocess
import sys

import pytest
from batches import TINY_MODEL, eventually, members, needs_linux, prose, started, write_mixed_folder
from support import EXAMPLES, json_lines


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_mixed_folder(tmp_path_factory.mktemp("mixed"))


@pytest.fixture(scope="module")
def long_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("long") / "long.txt"
    path.write_text(prose(20_000) * 20, encoding="utf-8")
    return path


def workers_of(process):
    return [pid for pid, command in members(process).items() if "spawn_main" in command]


@pytest.mark.parametrize("command", ["extract", "glossary"])
def test_workers_change_neither_output_nor_messages(cernita, folder, tmp_path, command):
    output = tmp_path / "out.json"
    runs = []
    for workers in 1, 3:
        options = "--model", TINY_MODEL, "--workers", workers, "-o", output
        runs.append((cernita(command, folder, *options, status=1).stderr, output.read_bytes()))
    assert runs[0] == runs[1]
    messages, content = runs[1]
    names = "18_mixed.pdf", "empty.txt", "photo.jpg", "worn.txt"
    assert [messages.count(name) for name in names] == [1, 1, 1, 1]
    if command == "extract":
        rows = [row for row in json.loads(content)["data"] if row["document_id"] == "large.txt"]
        assert [row["paragraph_id"] for row in rows] == sorted(
            [1, *range(2, 8002), *range(2, 8002)]
        )
    else:  # The definition in the file's first line holds for all its parts.
        (zone,) = [each for each in json.loads(content)["concepts"] if each["preferred"] == "zona"]
        assert zone["variants"][0]["frequency"] >= 8001


def test_standard_input_is_shared_out_too(cernita):
    options = "extract", "-", "--model", TINY_MODEL, "--workers", 2
    rows = json_lines(cernita(*options, stdin=prose(9000).encode()).stdout)
    assert [row["sentence_text"] for row in rows[1::2]] == [
        f"Vale per la zona {number} del comune." for number in range(9000)
    ]


def test_a_small_input_starts_no_pool():
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "cernita",
        "extract",
        EXAMPLES / "guida.txt",
    ]
    imports = subprocess.run([*command, "--workers", "8"], capture_output=True, text=True).stderr
    assert "cernita.batch.runner" in imports
    assert "multiprocessing" not in imports


def test_workers_must_be_positive(cernita):
    assert "--workers" in cernita("extract", EXAMPLES, "--workers", 0, status=2).stderr


@needs_linux
@pytest.mark.parametrize("moment", ["starting", "working"])
def test_ctrl_c_ends_all_and_spares_the_old_output(long_file, tmp_path, moment):
    output = tmp_path / "out.jsonl"
    output.write_text("earlier")
    with started("extract", long_file, "--workers", 2, "-o", output) as process:
        eventually(lambda: workers_of(process))
        eventually(lambda: moment == "starting" or list(tmp_path.glob(".*.tmp")))
        os.killpg(process.pid, signal.SIGINT)
        assert (process.wait(), process.stderr.read().strip()) == (130, b"")
        eventually(lambda: not members(process))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@needs_linux
@pytest.mark.parametrize("ending", ["closed pipe", "kill"])
def test_no_worker_outlives_the_command(long_file, ending):
    with started("extract", long_file, "--workers", 2) as process:
        process.stdout.readline()
        assert len(workers_of(process)) == 2
        process.kill() if ending == "kill" else process.stdout.close()
        assert process.stderr.read() == b""
        eventually(lambda: not members(process))


@needs_linux
@pytest.mark.parametrize("command", ["extract", "glossary"])
def test_a_dead_worker_is_reported(long_file, tmp_path, command):
    output = tmp_path / "out.json"
    output.write_text("earlier")
    with started(command, long_file, "--workers", 2, "-o", output) as process:
        eventually(lambda: list(tmp_path.glob(".*.tmp")))
        os.kill(eventually(lambda: workers_of(process))[0], signal.SIGKILL)
        (line,) = process.stderr.read().decode().splitlines()
        assert process.wait() == 1
        eventually(lambda: not members(process))
    assert "long.txt: its worker died: killed" in line
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]
