"""The manual's links lead somewhere, and its quick examples run."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_python_examples(capsys):
    for block in blocks("python.md", "python") + blocks("../README.md", "python"):
        exec(block, {})
    assert "vetro" in capsys.readouterr().out


def test_command_examples(tmp_path):
    for folder in "examples", "docs/samples":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for block in blocks("commands.md", "sh"):
        command = ["sh", "-ec", block]
        subprocess.run(command, cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)
    assert (tmp_path / "radar.png").read_bytes().startswith(b"\x89PNG")
