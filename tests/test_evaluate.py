import json

import pytest
from support import write_task

from cernita.evaluation.scores import bcubed_score


@pytest.fixture
def gold(tmp_path):
    return write_task(
        tmp_path / "gold.json",
        ("a", ["vetro", "centro di raccolta"]),
        ("b", ["vetro", "umidità"]),
        ("c", []),
    )


@pytest.fixture
def run(tmp_path):
    return write_task(tmp_path / "run.json", ("a", ["vetro", "raccolta"]), ("b", ["vetro"]))


def reports(cernita, *arguments):
    return json.loads(cernita("evaluate", *arguments, "--json").stdout)


def figures(score):
    return [round(score[name], 3) for name in ("precision", "recall", "f1")]


def test_the_published_check_figures(cernita, outside_data):
    task = outside_data / "ate-it"
    (terms,) = reports(cernita, task / "towns_heldout.json", task / "check/predicted_terms.json")
    assert figures(terms["micro"]) == [0.696, 0.658, 0.676]
    assert figures(terms["type"]) == [0.599, 0.606, 0.603]
    (clusters,) = reports(
        cernita, task / "towns_heldout_clusters.csv", task / "check/predicted_clusters.csv"
    )
    assert figures(clusters["bcubed"]) == [0.569, 0.384, 0.458]


def test_micro_and_type_scores(cernita, gold, run):
    (report,) = reports(cernita, gold, run)
    assert list(report) == ["system", "micro", "type"]
    assert figures(report["micro"]) == [0.667, 0.5, 0.571]
    assert figures(report["type"]) == [0.5, 0.333, 0.4]
    assert "0.571" in cernita("evaluate", gold, run).stdout


def test_bcubed_counts_terms_that_one_side_lacks():
    score = bcubed_score({"a": 1, "b": 1, "c": 2}, {"a": 7, "c": 7, "x": 8, "y": 9})
    assert (score.precision, score.recall) == pytest.approx(((0.5 + 0.5) / 4, (0.5 + 1) / 3))


def test_a_csv_as_people_save_it(cernita, gold, tmp_path):
    lines = [
        "Risultati 2026;;;",
        "Term;Sentence ID;PARAGRAPH_ID;Document_id",
        *("vetro;0.0;001;d", ";;;", "centro di raccolta;0;1;d", "vetro;1;1;d", "umidità;1;1;d"),
    ]
    (tmp_path / "saved.csv").write_bytes("\r\n".join(lines).encode("cp1252"))
    assert reports(cernita, gold, tmp_path / "saved.csv")[0]["micro"]["f1"] == 1


def test_the_json_lines_of_extract_can_be_scored(cernita, tmp_path):
    gold = write_task(tmp_path / "gold.json", ("Il vetro.", ["vetro"]), ("Ciao.", []))
    cernita("extract", gold, "-o", tmp_path / "run.jsonl")
    assert reports(cernita, gold, tmp_path / "run.jsonl")[0]["micro"]["f1"] == 1


@pytest.mark.parametrize(
    ("row", "warning"),
    [
        (("a", []), "has no terms"),
        (("a", ["Vetro"]), "for their capitals"),
        (("other", ["vetro"]), "text is not the gold's: 1"),
    ],
)
def test_likely_mistakes_are_named(cernita, gold, tmp_path, row, warning):
    assert warning in cernita("evaluate", gold, write_task(tmp_path / "x.json", row)).stderr


def test_ids_that_match_nothing_are_an_error(cernita, gold, tmp_path):
    (tmp_path / "x.csv").write_text("document_id,paragraph_id,sentence_id,term\nz,1,0,vetro\n")
    result = cernita("evaluate", gold, tmp_path / "x.csv", status=1)
    assert "x.csv: none of its sentence ids" in result.stderr


def test_chart_with_leaderboard_rows(cernita, gold, run, tmp_path):
    columns = [f"{k}_{m}" for k in ("micro", "type") for m in ("precision", "recall", "f1")]
    board = tmp_path / "board.csv"
    board.write_text(f"system;{';'.join(columns)}\n$Winner_$ [b];0,1;.2;.3;.4;.5;.6\nNone;;;;;;\n")
    result = cernita("evaluate", gold, run, "--against", board, "--plot", tmp_path / "radar.svg")
    assert "$Winner_$ [b] *" in result.stdout
    assert "None" not in result.stdout
    assert "$Winner_$" in (tmp_path / "radar.svg").read_text(encoding="utf-8")


def test_seen_terms_and_kinds_of_error(cernita, gold, tmp_path):
    run = write_task(tmp_path / "run.json", ("a", ["vetro", "raccolta"]), ("b", ["tari"]))
    (tmp_path / "train.txt").write_text("Il [[Vetro]].")
    (report,) = reports(cernita, gold, run, "--errors", "--train", tmp_path / "train.txt")
    assert report["seen"] == {"recall": 0.5, "mentions": 2}
    assert report["unseen"] == {"recall": 0, "mentions": 2}
    assert {kind: errors["examples"] for kind, errors in report["errors"].items()} == {
        "boundary": {"raccolta → centro di raccolta": 1},
        "missed": {"vetro": 1, "umidità": 1},
        "spurious": {"tari": 1},
    }


def test_the_paired_test_tells_a_real_difference_from_none(cernita, tmp_path):
    def system(name, right):
        rows = [("x", [f"t{n}" if n < right else f"wrong{n}"]) for n in range(100)]
        return write_task(tmp_path / name, *rows)

    files = system("g.json", 100), system("a.json", 50), system("b.json", 51), system("c.json", 80)
    first, close, better = reports(cernita, *files, "--bootstrap")
    assert first["f1_intervals"]["micro"] == pytest.approx([0.4, 0.6], abs=0.02)
    for kind in "micro", "type":
        assert close["against_first"][kind]["p_value"] > 0.1
        assert better["against_first"][kind]["p_value"] < 0.01
    assert "+0.300" in cernita("evaluate", *files, "--bootstrap").stdout
