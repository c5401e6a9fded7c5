"""Each test that starts Ray takes many seconds, so each checks several things."""

import shutil
import socket
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from batches import TINY_MODEL, eventually, members, needs_linux, started, write_mixed_folder
from support import EXAMPLES

needs_ray = pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_mixed_folder(tmp_path_factory.mktemp("ray") / "mixed")


@pytest.fixture(scope="module")
def alone(cernita, folder):
    return cernita("extract", folder, "--model", TINY_MODEL, "--workers", 1, status=1)


def listening(pids):
    lines = subprocess.check_output(["ss", "-Hltnp"], text=True).splitlines()
    own = (line for line in lines if any(f"pid={pid}," in line for pid in pids))
    return {line.split()[3].rpartition(":")[0] for line in own}


@needs_ray
@needs_linux
@pytest.mark.skipif(not shutil.which("ss"), reason="needs ss, to list sockets")
def test_local_ray_is_private_and_gives_the_same(folder, alone):
    options = "--model", TINY_MODEL, "--workers", 2, "--ray", "local"
    with started("extract", folder, *options) as process:
        output = process.stdout.readline()  # The full pipe keeps Ray up.
        running = members(process)
        addresses = listening(running)
        output += process.stdout.read()
        messages = process.stderr.read().decode()
        assert process.wait() == 1
        eventually(lambda: not members(process))
    assert (output.decode(), messages) == (alone.stdout, alone.stderr)
    assert addresses
    assert addresses <= {"127.0.0.1", "[::1]", "[::ffff:127.0.0.1]"}
    assert not [command for command in running.values() if "dashboard.py" in command]


@needs_ray
@needs_linux
def test_a_cluster_by_its_address_and_a_killed_actor(cernita, folder, alone, tmp_path):
    scenario = Path(__file__).with_name("ray_scenario.py")
    command = [sys.executable, scenario, folder, tmp_path]
    result = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert (result.returncode, result.stdout) == (0, ""), result.stderr
    assert "Ray: A worker died or was killed" in result.stderr
    assert (tmp_path / "terms.jsonl").read_text(encoding="utf-8") == alone.stdout

    glossary = tmp_path / "glossary.json"
    on_ray = glossary.read_bytes(), (tmp_path / "messages.txt").read_text(encoding="utf-8")
    options = "--model", TINY_MODEL, "--workers", 1, "-o", glossary
    here = cernita("glossary", folder.name, *options, status=1, cwd=folder.parent)
    assert on_ray == (glossary.read_bytes(), here.stderr)


def test_a_wrong_address_gets_one_line(cernita):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unanswered.getsockname()[1]}"
        for given, cause in (address, "no answer"), (f"ray://{address}", "HOST:PORT"):
            (line,) = cernita("extract", EXAMPLES, "--ray", given, status=1).stderr.splitlines()
            assert given in line
            assert cause in line
