import json
import os
import subprocess
import sys
import time
from dataclasses import replace

import pytest
from support import json_lines, labelled
from tiny_models import write_encoder, write_lines

from cernita import CernitaError, Extractor
from cernita.readers.labelled import read_labelled
from cernita.recipes import PAPER, TEACHER
from cernita.tagging.alignment import align
from cernita.training.fine_tuning import fine_tune
from cernita.training.pretrained import load_pretrained
from cernita.training.subwords import label_every_piece

SENTENCE = "Porta il vetro al centro di raccolta."
TERMS = ["vetro", "centro di raccolta"]
ONE_THREAD = os.environ | {"OMP_NUM_THREADS": "1"}


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    return tmp_path_factory.mktemp("training")


@pytest.fixture(scope="module")
def encoder(work):
    return write_encoder(work / "encoder")


@pytest.fixture(scope="module")
def data(work):
    return write_lines(work / "lines.txt")


@pytest.fixture(scope="module")
def train_call(encoder, data):
    return ["train", data, "--encoder", encoder, "--epochs", "40", "--rate", "0.01"]


@pytest.fixture(scope="module")
def teacher(cernita, train_call, work):
    assert "left" in cernita(*train_call, "-o", work / "teacher", env=ONE_THREAD).stderr
    return work / "teacher"


def terms(folder, text):
    return [mention.term for mention in Extractor.load(folder).extract(text)]


def test_a_teacher_learns_terms_and_gaps(teacher):
    assert terms(teacher, SENTENCE) == TERMS
    assert terms(teacher, "Le utenze domestiche e non domestiche.") == [
        "utenze domestiche",
        "utenze non domestiche",
    ]
    assert not teacher.with_name("teacher.partial").exists()


def test_an_encoder_reads_past_its_window_and_apart_from_its_batch(teacher):
    extractor = Extractor.load(teacher)
    text = "porta il vetro al centro di raccolta, " * 100
    found = extractor.extract(text)
    assert max(mention.end for mention in found) > len(text) - 40
    assert len({mention.start for mention in found}) == len(found)
    assert list(extractor.extract_many(["[SEP] sì", text]))[1] == found


def test_the_papers_recipe_gives_whole_words(cernita, train_call, cases, tmp_path):
    cernita(*train_call, "--recipe", "paper", "-o", tmp_path / "paper", env=ONE_THREAD)
    assert terms(tmp_path / "paper", SENTENCE) == TERMS
    text = cases["sub-word pieces disagree"][0]["text"]
    found = terms(tmp_path / "paper", text)
    assert "termovalorizzatore" in found
    assert all(f" {term} " in f" {text.lower()[:-1]} " for term in found if "." not in term)


def test_the_papers_labels_cover_every_piece(encoder):
    tokenizer = load_pretrained(str(encoder), 3, "--encoder").tokenizer
    text = "il termovalorizzatore centro di raccolta vetro"
    alignment = align(
        labelled(text, "termovalorizzatore", "centro di raccolta", "raccolta", "vetro")
    )
    labels = label_every_piece(alignment, tokenizer, alignment.words.forms)
    assert [[tag for (tag,) in word] for word in labels] == [[0], [1, 2, 2, 2], [1], [2], [2], [1]]


def test_a_student_learns_from_its_teacher_alone(cernita, teacher, encoder, data, tmp_path):
    text = tmp_path / "text.txt"
    text.write_text("\n".join(row.sentence.text for row in read_labelled([data])), "utf-8")
    call = ["distil", teacher, "--text", text, "--embeddings", encoder, "--epochs", "60"]
    cernita(*call, "-o", tmp_path / "student", env=ONE_THREAD)
    result = cernita("extract", "-", "--model", tmp_path / "student", stdin=SENTENCE.encode())
    assert [mention["term"] for mention in json_lines(result.stdout)[0]["mentions"]] == TERMS


def test_a_killed_run_resumes_to_the_same_model(cernita, train_call, teacher, tmp_path):
    call = [*map(str, train_call), "-o", str(tmp_path / "model")]
    command = [sys.executable, "-m", "cernita", *call, "--checkpoint-seconds", "0"]
    with subprocess.Popen(command, env=ONE_THREAD) as process:
        while process.poll() is None and not list(tmp_path.glob("model.partial/*.pt")):
            time.sleep(0.01)
        process.kill()
    assert not (tmp_path / "model").exists()
    assert "resuming after step" in cernita(*call, env=ONE_THREAD).stderr
    assert (tmp_path / "model/model.onnx").read_bytes() == (teacher / "model.onnx").read_bytes()


@pytest.mark.parametrize("recipe", [PAPER, TEACHER])
def test_rows_without_terms_at_batch_size_one(cases, encoder, recipe, tmp_path, caplog):
    rows = [labelled(c["text"], *c["term_list"]) for c in cases["training rows without terms"]]
    assert align(rows[0]).tags() == [0] * 8
    recipe = replace(recipe, encoder=str(encoder), batch_pieces=1, layers=1)
    fine_tune(recipe, [*rows, labelled("La carta.", "vetro")], tmp_path / "model")
    assert "blank sentences skipped: 2" in caplog.text
    assert "not found in their sentence: 1: 'vetro' (doc/1/1)" in caplog.text
    # Training stops with an error at any loss that is not finite.
    assert json.loads((tmp_path / "model/manifest.json").read_bytes())["kind"] == "encoder"


def test_nothing_is_overwritten_silently(encoder, teacher, tmp_path):
    recipe, rows = replace(TEACHER, encoder=str(encoder)), [labelled("Il vetro.", "vetro")]
    with pytest.raises(CernitaError, match="already holds a model"):
        fine_tune(recipe, rows, teacher)
    (tmp_path / "thesis.txt").write_text("mine")
    (tmp_path / "manifest.json").write_text('{"name": "a web page"}')
    with pytest.raises(CernitaError, match="is not a model"):
        fine_tune(recipe, rows, tmp_path, overwrite=True)
    (tmp_path / "draft.partial").mkdir()
    (tmp_path / "draft.partial" / "notes.txt").write_text("mine")
    with pytest.raises(CernitaError, match="holds other files"):
        fine_tune(recipe, rows, tmp_path / "draft")
    for seed in 1, 2:
        fine_tune(replace(recipe, seed=seed), rows, tmp_path / "model", overwrite=True)
    assert json.loads((tmp_path / "model/manifest.json").read_bytes())["training"]["seed"] == 2


def test_an_encoder_that_cannot_be_downloaded(cernita, data, tmp_path):
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "cache")}
    call = ["train", data, "--recipe", "paper", "-o", tmp_path / "model"]
    (line,) = cernita(*call, env=offline, status=1).stderr.splitlines()
    assert "dbmdz/bert-base-italian-cased could not be downloaded" in line
    assert "--encoder" in line
    assert not list(tmp_path.glob("model*"))


def test_a_missing_extra_is_named(data, tmp_path):
    code = "import sys; sys.modules['torch'] = None; from cernita.cli.app import main; main()"
    command = [sys.executable, "-c", code, "train", data, "-o", tmp_path / "model"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "pip install '.[train]'" in result.stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [("Il [[vetro.", "line 1: a mark is unclosed"), ("Il vetro.", "has no terms"), ("", "empty")],
)
def test_bad_training_text(cernita, tmp_path, content, cause):
    (tmp_path / "data.txt").write_text(content)
    assert cause in cernita("train", tmp_path / "data.txt", "-o", tmp_path / "m", status=1).stderr
