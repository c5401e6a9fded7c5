"""The file of decisions: old versions, damage, kills and other writers."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from glossaries import STORED
from reviews import Reviewer, grouped

from cernita.errors import InputError, OutputError
from cernita.export.glossary_json import read_glossary

DECISIONS = STORED.with_name("decisions-1.jsonl")
LISTING = [
    "+centro di raccolta",
    "centri di raccolta",
    "+TARI|tassa sui rifiuti",
    "-umido",
    "+mastello",
]


@pytest.fixture
def reviewer(tmp_path):
    shutil.copy(DECISIONS, tmp_path / "glossary.decisions.jsonl")
    return Reviewer(tmp_path, read_glossary(STORED))


def test_decisions_of_format_1_open(reviewer):
    assert reviewer.listing() == LISTING
    assert reviewer["tari"].concept.definition.text == "Il tributo che paga il servizio."
    assert [step.action for step in reviewer.review.decisions.standing.values()] == [
        *("accept", "split", "prefer", "define", "accept", "reject", "add")
    ]


def test_a_write_cut_at_any_byte_loses_only_itself(reviewer):
    confirmed = reviewer.decisions.read_bytes()
    reviewer.add("più")
    whole = reviewer.decisions.read_bytes()
    for end in range(len(confirmed), len(whole) - 1):
        reviewer.decisions.write_bytes(whole[:end])
        reviewer.open()
        assert reviewer.listing() == LISTING
    reviewer.add("vetro")
    reviewer.open()
    assert reviewer.listing() == [*LISTING, "+vetro"]


def test_a_first_write_cut_short_leaves_no_decisions(reviewer):
    reviewer.decisions.write_bytes(DECISIONS.read_bytes()[:9])
    reviewer.open()
    reviewer.reject("umido")
    reviewer.open()
    assert reviewer.listing()[-1] == "-umido"


@pytest.mark.parametrize(
    "resave",
    [
        lambda content: content.replace(b"\n", b"\r\n"),
        lambda content: b"\xef\xbb\xbf" + content,
        lambda content: content.replace(b"\n", b"\n\n"),
        lambda content: content.rstrip(),
        lambda content: content + b"\0" * 40,
    ],
)
def test_a_file_that_an_editor_or_a_power_cut_touched_carries_on(reviewer, resave):
    reviewer.decisions.write_bytes(resave(DECISIONS.read_bytes()))
    reviewer.add("vetro")
    reviewer.open()
    assert reviewer.listing() == [*LISTING, "+vetro"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"format_version": 1', b'"format_version": 2', "has format version 2, and this Cernita"),
        (b'"format_version"', b'"text"', "line 1: damaged decisions: 'format_version' is missing"),
        (b'{"action": "split"', b"<<<<<<<", "line 3: damaged decisions: not JSON"),
        (b'"rejected"', b'"maybe"', "line 7: damaged decisions: 'verdict' cannot be 'maybe'"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_and_left_alone(reviewer, old, new, message):
    reviewer.decisions.write_bytes(content := DECISIONS.read_bytes().replace(old, new))
    for attempt in reviewer.open, lambda: reviewer.add("vetro"):
        with pytest.raises(InputError, match=f"glossary.decisions.jsonl: {message}"):
            attempt()
    assert reviewer.decisions.read_bytes() == content


def test_a_running_review_follows_a_restored_or_deleted_file(reviewer):
    reviewer.add("vetro")
    shutil.copy(DECISIONS, reviewer.decisions)
    reviewer.add("olio")
    assert reviewer.listing() == [*LISTING, "+olio"]
    reviewer.decisions.unlink()
    reviewer.accept("umido")
    reviewer.open()
    assert reviewer.listing()[2:] == ["+umido"]


def test_a_decision_is_synced_whole_before_it_is_confirmed(reviewer, monkeypatch):
    def full_disk(descriptor):
        assert b"vetro" in reviewer.decisions.read_bytes()
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OutputError, match=r"decisions\.jsonl: cannot be written: No space"):
        reviewer.add("vetro")


def test_writers_at_once_lose_nothing(tmp_path):
    terms = [f"termine {number}" for number in range(60)]
    reviewers = [Reviewer(tmp_path, grouped(*terms)), Reviewer(tmp_path), Reviewer(tmp_path)]

    def work(index):
        return [reviewers[index].accept(term) for term in terms[index::3]]

    with ThreadPoolExecutor(3) as pool:
        numbers = [number for some in pool.map(work, range(3)) for number in some]
    assert sorted(numbers) == list(range(1, 61))
    assert Reviewer(tmp_path).listing() == [f"+{term}" for term in terms]
