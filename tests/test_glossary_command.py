import json
import shutil

import pytest
from glossaries import STORED
from support import write_task

TEXT = "Per mastello si intende il secchio.\nPer cassonetto si intende il bidone stradale.\n"
FORMATS = "json", "html", "csv", "tbx", "ttl"


def preferred(path):
    return [concept["preferred"] for concept in json.loads(path.read_bytes())["concepts"]]


@pytest.fixture
def source(tmp_path):
    (tmp_path / "in.txt").write_text(TEXT)
    return tmp_path / "in.txt"


def test_a_saved_glossary_converts_to_what_one_run_writes(cernita, source, tmp_path):
    def outputs(name):
        return [part for suffix in FORMATS for part in ("-o", tmp_path / f"{name}.{suffix}")]

    result = cernita("glossary", source, *outputs("a"), "-o", tmp_path / "a.json")
    assert "2 definitions, 1 document\n" in result.stderr
    cernita("glossary", tmp_path / "a.json", *outputs("b"))
    for suffix in FORMATS:
        assert (tmp_path / f"a.{suffix}").read_bytes() == (tmp_path / f"b.{suffix}").read_bytes()
    assert b"<martif" in (tmp_path / "a.tbx").read_bytes()


def test_a_task_file_is_a_document(cernita, tmp_path):
    task = write_task(tmp_path / "task.json", ('Per mastello si intende il "concepts": x.', []))
    cernita("glossary", task, "-o", tmp_path / "g.json")
    assert "mastello" in preferred(tmp_path / "g.json")


def test_exclude_takes_lists_and_earlier_exports(cernita, source, tmp_path):
    (tmp_path / "known.txt").write_text("Mastelli\n")
    out = tmp_path / "g.json"
    cernita("glossary", source, "-o", out, "--exclude", tmp_path / "known.txt", "--exclude", STORED)
    assert {"mastello", "cassonetto"} & set(preferred(out)) == {"cassonetto"}
    exports = [tmp_path / f"old.{suffix}" for suffix in ("tbx", "csv", "xlsx")]
    cernita("glossary", STORED, "--tbx-version", 3, *(f"--output={path}" for path in exports))
    assert b"<conceptEntry" in exports[0].read_bytes()
    for known in (STORED, *exports):
        cernita("glossary", STORED, "-o", out, "--exclude", known)
        assert preferred(out) == []


def test_a_bad_file_is_named_and_the_rest_is_written(cernita, source, tmp_path):
    result = cernita("glossary", tmp_path / "no.txt", source, "-o", tmp_path / "g.json", status=1)
    assert "no.txt: No such file" in result.stderr
    assert "mastello" in preferred(tmp_path / "g.json")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("no.txt -o old.json", 1, "no.txt: No such file"),
        ("cut.json -o old.json", 1, "cut.json: damaged glossary"),
        ("old.json -o old.json", 1, "old.json: is also an input"),
        ("in.txt -o old.json --exclude old.json", 1, "old.json: is also an input"),
        ("in.txt -o old.json --exclude no.txt", 1, "no.txt: No such file"),
        ("in.txt old.json -o g.csv", 1, "old.json: is a glossary; convert it alone"),
        ("in.txt -o old.json -o in.txt/g.csv --model none", 1, "g.csv: cannot be written"),
        ("old.json -o g.csv -o g.tbx --exclude old.json", 1, "g.tbx: cannot be written: there"),
        ("in.txt -o g.pdf", 2, "must end in .html, .json"),
    ],
)
def test_a_failure_changes_no_file(cernita, source, tmp_path, arguments, status, message):
    shutil.copy(STORED, tmp_path / "old.json")
    (tmp_path / "cut.json").write_bytes(STORED.read_bytes()[:300])
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert message in cernita("glossary", *arguments.split(), status=status, cwd=tmp_path).stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
