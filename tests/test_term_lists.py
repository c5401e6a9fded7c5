import pytest
import xlsxwriter
from support import ROOT, write_task

from cernita.errors import InputError
from cernita.readers.term_lists import read_term_list

CASES = ROOT / "tests" / "cases"


def test_tbx_layouts(cases):
    for case in cases["TBX layouts"]:
        assert read_term_list(CASES / case["file"], "it") == case["terms"]
        assert read_term_list(CASES / case["file"], "en-GB") == ["collection centre"]
        with pytest.raises(InputError, match="no terms in 'de', only in: en, it"):
            read_term_list(CASES / case["file"], "de")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.txt", "Carta, cartone\r\n\r\n  riﬁuti  urbani \r\nRIFIUTI URBANI"),
        ("b.csv", 'term,cluster\n"carta, cartone",1\nrifiuti urbani,2\n'),
        ("b.json", '{"data": [{"term": "carta, cartone"}, {"term": "rifiuti urbani"}]}'),
        ("mine.csv", "Glossario\n\nNote;Termine\nx;Carta, cartone\n;\n;rifiuti urbani\n"),
    ],
)
def test_lists_are_cleaned_and_never_split_at_commas(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    assert read_term_list(tmp_path / name, "it") == ["carta, cartone", "rifiuti urbani"]


def test_subtask_a_and_a_workbook(tmp_path):
    task = write_task(tmp_path / "a.json", ("a", ["vetro", "TARI"]), ("b", []), ("c", ["vetro"]))
    with xlsxwriter.Workbook(tmp_path / "terms.xlsx") as workbook:
        workbook.add_worksheet().write("A1", "Copertina")
        workbook.add_worksheet().write_column("B3", ["Term", "vetro", "", "TARI"])
    for path in task, tmp_path / "terms.xlsx":
        assert read_term_list(path, "it") == ["vetro", "tari"]


def test_tbx_entities_are_not_resolved(tmp_path):
    (tmp_path / "other.txt").write_text("segreto")
    (tmp_path / "a.tbx").write_text(
        f'<!DOCTYPE martif [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
        '<martif><langSet xml:lang="it"><tig><term>vetro &e;</term></tig></langSet></martif>'
    )
    assert "segreto" not in read_term_list(tmp_path / "a.tbx", "it")[0]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.tbx", None, "No such file"),
        ("blank.txt", "\n \n", "has no terms"),
        ("cut.tbx", "<martif><text>", "not valid XML"),
        ("other.xml", "<a/>", "has no TBX entries"),
        ("other.csv", "a,b\n1,2", "no header row with any of: term"),
        ("list.pdf", "x", "unknown format"),
        ("fake.xlsx", "x", "not a valid XLSX"),
    ],
)
def test_bad_lists_are_named_with_their_cause(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read_term_list(tmp_path / name, "it")
