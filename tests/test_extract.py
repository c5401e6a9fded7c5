import csv
import json
import os
import subprocess
import sys

import pytest
from support import EXAMPLES, json_lines, write_task

TEXT = "Da lunedì porta l’umido all’isola ecologica.\nÈ vietato l'abbandono di rifiuti.\n"
HEADER = "document_id,paragraph_id,sentence_id,sentence_text"


def test_a_pipe_gets_json_lines_with_offsets(cernita):
    first, second = json_lines(cernita("extract", "-", stdin=TEXT.encode()).stdout)
    assert list(first) == [*HEADER.split(","), "mentions"]
    assert [first["sentence_text"][m["start"] : m["end"]] for m in first["mentions"]] == [
        "umido",
        "isola ecologica",
    ]
    assert second["paragraph_id"] == 2


def test_extraction_imports_no_torch():
    code = "import sys, cernita; cernita.Extractor.load().extract('a'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "onnxruntime" in modules
    assert not {"torch", "transformers", "huggingface_hub"} & set(modules)


def test_onnx_runtime_keeps_no_telemetry(cernita, tmp_path):
    hidden = ("CI", "ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    cernita("extract", EXAMPLES, env=environment | {"HOME": str(tmp_path)})
    assert list(tmp_path.iterdir()) == []


def test_extract_many_is_lazy(extractor):
    def endless():
        while True:
            yield "Porta il vetro al centro di raccolta."

    assert next(extractor.extract_many(endless()))[-1].term == "centro di raccolta"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_encodings_and_line_endings_give_the_same_result(cernita, encoding, newline):
    saved = TEXT.replace("\n", newline).encode(encoding)
    assert (
        cernita("extract", "-", stdin=saved).stdout
        == cernita("extract", "-", stdin=TEXT.encode()).stdout
    )


def test_task_rows_keep_their_ids_and_text_and_are_not_split(cernita, tmp_path):
    texts = ["- Il vetro, il VETRO. Poi il vetro. ", "", "Buongiorno"]
    source = write_task(tmp_path / "in.json", *((text, []) for text in texts))
    cernita("extract", source, "-o", tmp_path / "out.json")
    cernita("extract", source, "-o", tmp_path / "out.CSV")
    rows = json.loads((tmp_path / "out.json").read_bytes())["data"]
    assert [(row["sentence_id"], row["sentence_text"], row["term_list"]) for row in rows] == [
        (0, texts[0], ["vetro"]),
        (1, "", []),
        (2, "Buongiorno", []),
    ]
    with (tmp_path / "out.CSV").open(encoding="utf-8", newline="") as file:
        assert list(csv.reader(file)) == [
            [*HEADER.split(","), "term"],
            ["d", "1", "0", texts[0], "vetro"],
            ["d", "1", "1", "", ""],
            ["d", "1", "2", "Buongiorno", ""],
        ]


@pytest.mark.parametrize("formula", ["=1+1", "@SUM(A1)", '+HYPERLINK("x")', "-1+cmd|' /C x'!A0"])
def test_a_formula_stays_text_in_csv(cernita, tmp_path, formula):
    cernita("extract", write_task(tmp_path / "in.json", (formula, [])), "-o", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8", newline="") as file:
        assert list(csv.reader(file))[1][3] == "'" + formula
    assert (
        json_lines(cernita("extract", tmp_path / "out.csv").stdout)[0]["sentence_text"] == formula
    )


def test_files_of_one_name_stay_two_documents(cernita, tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "città.TXT").write_text("Il vetro.")
    for inputs in [tmp_path], [tmp_path / "a", tmp_path / "b" / "città.TXT", tmp_path / "a"]:
        rows = json_lines(cernita("extract", *inputs).stdout)
        assert [row["document_id"] for row in rows] == ["a/città.TXT", "b/città.TXT"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.txt", None, "No such file"),
        ("empty.txt", " \n", "is empty"),
        ("photo.jpg", "x", "unknown format"),
        ("broken.json", '{"data": [', "not valid JSON"),
        ("other.json", '{"a": 1}', 'expected {"data"'),
        ("short.csv", "document_id,sentence_id,sentence_text\nd,1,a", "no column paragraph_id"),
        ("twice.csv", f"{HEADER}\nd,1,1,uno\nd,1,1,due", "twice with different text"),
        ("commas.csv", f"{HEADER}\nd,1,1,carta, vetro", "line 2 has 5 cells"),
        ("quote.csv", f'{HEADER}\nd,1,1,"carta\nd,1,2,vetro', "check its quotes"),
    ],
)
def test_bad_input_gets_one_line_and_spares_the_old_output(cernita, tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_text(content)
    output = tmp_path / "out.jsonl"
    output.write_text("earlier")
    (line,) = cernita("extract", tmp_path / name, "-o", output, status=1).stderr.splitlines()
    assert name in line
    assert cause in line
    assert output.read_text() == "earlier"


def test_good_files_are_still_read_beside_a_bad_one(cernita, tmp_path):
    result = cernita("extract", tmp_path / "gone.txt", EXAMPLES / "guida.txt", status=1)
    assert "pile esauste" in {
        mention["term"] for row in json_lines(result.stdout) for mention in row["mentions"]
    }


def test_two_files_may_not_give_one_id_to_different_sentences(cernita, tmp_path):
    write_task(tmp_path / "a.json", ("uno", []))
    write_task(tmp_path / "b.json", ("due", []))
    assert "d/1/0 has different text in" in cernita("extract", tmp_path, status=1).stderr


def test_an_input_is_never_overwritten(cernita, tmp_path):
    source = write_task(tmp_path / "gold.json", ("Il vetro.", ["mine"]))
    assert "is also an input" in cernita("extract", tmp_path, "-o", source, status=1).stderr
    assert "mine" in source.read_text()


def test_bad_outputs(cernita, tmp_path):
    assert ".jsonl" in cernita("extract", EXAMPLES, "-o", tmp_path / "x.doc", status=2).stderr
    (tmp_path / "file").touch()
    result = cernita("extract", EXAMPLES, "-o", tmp_path / "file" / "x.json", status=1)
    assert "cannot be written" in result.stderr


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "long.txt").write_text("Porta il vetro.\n" * 20_000)
    command = [sys.executable, "-m", "cernita", "extract", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
