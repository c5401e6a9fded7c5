import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from cernita import Extractor

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def extractor():
    return Extractor.load()


@pytest.fixture(scope="session")
def cases():
    return json.loads((ROOT / "tests" / "cases" / "cases.json").read_bytes())


@pytest.fixture(scope="session")
def outside_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the ATE-IT and other outside data in ../shared/data")
    return folder


@pytest.fixture(scope="module")  # Playwright holds the thread's event loop while it lives.
def browser():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def cernita():
    """Run the real command, and check its exit status."""

    def run(*arguments, status=0, stdin=b"", **options):
        command = [sys.executable, "-m", "cernita", *map(str, arguments)]
        result = subprocess.run(command, input=stdin, capture_output=True, **options)
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
        assert "Traceback" not in result.stderr, result.stderr
        assert result.returncode == status, result.stderr
        return result

    return run
