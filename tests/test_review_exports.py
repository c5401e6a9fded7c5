"""Decisions in the exports of the command line."""

import json

import pytest
from glossaries import glossary_of
from lxml import etree
from reviews import Reviewer, grouped

from cernita.errors import OutputError
from cernita.export.glossaries import glossary_formats
from cernita.export.glossary_json import read_glossary
from cernita.export.training_data import to_training_data
from cernita.glossary.building import without_known
from cernita.readers.labelled import read_labelled
from cernita.readers.term_lists import read_term_list
from cernita.tagging.alignment import align

TEXT = "Per mastello si intende il secchio.\nPer cassonetto si intende il bidone stradale.\n"
OURS = {"mastello", "cassonetto", "ecovan"}


def terms_in(path):
    if path.suffix == ".json":
        return OURS & {term for each in read_glossary(path).concepts for term in each.terms}
    return OURS & set(read_term_list(path, "it"))


@pytest.fixture
def run(cernita, tmp_path):
    """The command, in a folder with a document and its reviewed glossary."""
    (tmp_path / "in.txt").write_text(TEXT)
    reviewer = Reviewer(tmp_path, glossary_of(TEXT))
    reviewer.reject("mastello")
    reviewer.add("ecovan")
    return lambda line, status=0: cernita("glossary", *line.split(), status=status, cwd=tmp_path)


def test_a_rebuild_applies_decisions_to_the_exports_and_keeps_the_json_whole(run, tmp_path):
    messages = run(". -o glossary.json -o other.csv").stderr
    assert "applied glossary.decisions.jsonl: 1 accepted, 1 rejected" in messages
    assert "1 accepted but not found" in messages
    assert terms_in(tmp_path / "glossary.json") == {"mastello", "cassonetto"}
    assert terms_in(tmp_path / "other.csv") == {"cassonetto", "ecovan"}


@pytest.mark.parametrize(
    ("line", "expected", "message"),
    [
        ("in.txt -o glossary.tbx", "cassonetto ecovan", "applied glossary.decisions.jsonl"),
        ("glossary.json -o out/x.xlsx", "cassonetto ecovan", "applied"),
        ("glossary.json -o final.json", "cassonetto ecovan", "applied"),
        ("glossary.json --accepted-only -o x.csv", "ecovan", "applied"),
        ("glossary.json --no-decisions -o x.csv", "cassonetto mastello", ""),
        ("glossary.json --exclude glossary.json -o x.json", "", "applied"),
        ("in.txt -o x.tbx", "cassonetto mastello", "glossary.decisions.jsonl: not applied"),
        ("in.txt --decisions glossary.json -o x.tbx", "cassonetto ecovan", "applied"),
    ],
)
def test_which_decisions_apply(run, tmp_path, line, expected, message):
    assert message in run(line).stderr
    assert terms_in(tmp_path / line.split()[-1]) == set(expected.split())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("glossary.json -o glossary.decisions.jsonl", "is also an input"),
        ("glossary.json --no-decisions -o glossary.decisions.jsonl", "is for a review's decisions"),
        ("in.txt --decisions no.jsonl -o x.csv", "no.jsonl: No such file"),
        ("in.txt --accepted-only -o x.csv", "there are no decisions"),
    ],
)
def test_a_wrong_call_changes_nothing(run, tmp_path, line, message):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert message in run(line, 1).stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_folder_without_documents_does_not_empty_its_glossary(run, tmp_path):
    (tmp_path / "in.txt").unlink()
    assert "glossary.json: is also an input" in run(". -o glossary.json", 1).stderr


def test_every_format_has_the_status_and_the_written_definition(tmp_path):
    reviewer = Reviewer(tmp_path, grouped("vetro", "modulo"))
    reviewer.define("vetro", "Fragile davvero.")
    reviewer.accept("vetro")
    reviewer.reject("modulo")
    formats, glossary = glossary_formats(), reviewer.review.glossary()
    for suffix in ".html", ".json", ".csv", ".tbx", ".ttl":
        content = formats[suffix](glossary).lower()
        assert b"fragile davvero." in content and b"accepted" in content
        assert b"modulo" not in content
    root = etree.fromstring(formats[".tbx"](glossary))
    assert [child.tag for child in root.find(".//langSet/descripGrp")] == ["descrip"]


def test_training_data_marks_every_term_of_a_sentence_but_the_rejected(tmp_path):
    lines = [
        "Il vetro, il modulo e la carta vanno al centro di raccolta con il mastello.",
        "Il vetro vale per le utenze domestiche e non domestiche.",
        "La carta non è stata rivista.",
        "Nel testo " + "lungo " * 90 + "il vetro è in un estratto.",
    ]
    users = ["utenze domestiche", "utenze non domestiche"]
    made = glossary_of("\n\n".join(lines), "vetro", "modulo", "carta", "centro di raccolta", *users)
    reviewer = Reviewer(tmp_path, without_known(made, {"centro di raccolta"}))
    with pytest.raises(OutputError, match="accept some first"):
        to_training_data(reviewer.review.glossary())
    reviewer.accept("vetro")
    reviewer.reject("modulo")
    reviewer.add("mastello")
    (path := tmp_path / "train.jsonl").write_bytes(to_training_data(reviewer.review.glossary()))
    sentences = read_labelled([path])
    assert {each.sentence.text: sorted(each.terms) for each in sentences} == {
        lines[0]: ["carta", "centro di raccolta", "mastello", "vetro"],
        lines[1]: [*users, "vetro"],
    }
    assert not any(align(each).unmatched for each in sentences)
    assert all(json.loads(line)["mentions"] for line in path.read_text().splitlines())
