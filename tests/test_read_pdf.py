import pickle
import re

import pytest
from pdfs import SCAN, lines, text, write_pdf
from support import ROOT, dictated, json_lines

from cernita.readers.inputs import Inputs
from cernita.text.languages import ITALIAN

CASES = ROOT / "tests" / "cases"
PROSE = (
    "Il gestore provvede alla raccolta",
    "differenziata dei rifiuti urbani e li",
    "trasporta ogni giorno fino al centro",
    "comunale, dove avviene il recupero",
    "energetico delle frazioni che non",
    "possono essere riciclate.",
)


def read(path):
    return list(Inputs([path]).sentences(ITALIAN))


@pytest.fixture
def texts_of(tmp_path):
    return lambda *pages: [s.text for s in read(write_pdf(tmp_path / "a.pdf", *pages))]


@pytest.mark.parametrize(
    "kind", ["hyphenation", "ligatures", "scanned pages", "running headers and footers"]
)
def test_hard_files(cases, kind):
    for case in (case for case in cases[kind] if "file" in case):
        extractor = dictated(*case["terms"], *case.get("max_count", ()))
        tagged = extractor.tag_sentences(read(CASES / case["file"]))
        assert [term for sentence in tagged for term in sentence.terms] == case["terms"]


def test_scanned_pages_are_named_and_the_others_read(cernita, cases):
    for case in cases["scanned pages"]:
        result = cernita("extract", CASES / case["file"], status=1)
        (page,) = case["pages_without_text"]
        assert f"{case['file']}: no text on page {page}: scanned?" in result.stderr
        assert [row["page"] for row in json_lines(result.stdout)] == [1] * len(case["terms"])


def test_a_stamped_scan_is_named_and_a_blank_page_is_not(texts_of, caplog):
    stamp = text(60, 820, "Copia conforme")
    pages = [stamp + lines("Il vetro."), stamp + SCAN, stamp + SCAN, "", SCAN]
    assert texts_of(*pages) == ["Il vetro."]
    assert "no text on pages 2-3, 5:" in caplog.text


def test_a_sentence_takes_the_page_where_it_starts():
    (document,) = Inputs([CASES / "files" / "19_headers.pdf"]).documents
    sentences = pickle.loads(pickle.dumps(document)).sentences(ITALIAN)
    assert [(s.page, s.text) for s in sentences] == [
        (1, "Il Comune promuove la raccolta differenziata in ogni quartiere."),
        (3, "Il percolato va drenato."),
    ]


def test_notes_and_stamps_cut_no_sentence(texts_of):
    stamp = "BT /F 10 Tf 0 1 -1 0 30 300 Tm (Protocollo 12 del Comune) Tj ET\n"
    note = text(60, 90, "1 Si veda il regolamento.", size=7)
    pages = lines(*PROSE[:3]) + note + stamp, lines(*PROSE[3:]) + stamp
    assert texts_of(*pages) == [" ".join(PROSE), "1 Si veda il regolamento."]


def test_a_raised_note_mark_is_no_part_of_its_word(texts_of):
    marked = (
        "BT /F 10 Tf 60 600 Td (Il percolato) Tj /F 6 Tf 4 Ts (1) Tj /F 10 Tf 0 Ts ( cola.) Tj ET"
    )
    assert texts_of(marked) == ["Il percolato cola."]


@pytest.mark.parametrize(
    ("head", "tail", "elsewhere", "word"),
    [
        ("eco", "centro", "Apre.", "ecocentro"),
        ("eco", "centro", "Apre un eco-centro.", "eco-centro"),
        ("fisico", "chimico", "Apre.", "fisico-chimico"),
        ("fisico", "chimico", "Apre il fisicochimico.", "fisicochimico"),
        ("pubblico", "privato", "Sia pubblico sia privato.", "pubblico-privato"),
        ("pre", "e post", "Apre.", "pre- e post"),
    ],
)
def test_the_document_decides_a_hyphen(texts_of, head, tail, elsewhere, word):
    assert texts_of(lines(f"Ecco: {head}-", f"{tail} qui.", elsewhere))[0] == f"Ecco: {word} qui."


def test_a_word_broken_across_pages(texts_of):
    assert texts_of(lines("Segue lo smalti-"), lines("mento.")) == ["Segue lo smaltimento."]


@pytest.mark.parametrize("turn", ["", "0 1 -1 0 700 0 cm\n", "0 -1 1 0 -100 800 cm\n"])
def test_cells_are_kept_apart(texts_of, turn):
    table = text(60, 652, "Calendario") + lines("Lunedì") + lines("Rifiuti", "organici", x=200)
    table += lines("Vetro", "Lattine", x=350)
    table += text(60, 610, "raccolta") + text(200, 610, "differenziata")
    assert texts_of(turn + table) == [
        "Calendario",
        "Lunedì; Rifiuti organici; Vetro; Lattine",
        "raccolta; differenziata",
    ]


def test_a_rule_parts_close_cells(texts_of):
    cells = text(60, 600, "carta") + text(87, 600, "vetro")
    assert texts_of(cells) == ["carta vetro"]
    assert texts_of(cells + "84.5 595 0.5 20 re f") == ["carta; vetro"]


def test_columns_are_read_one_after_the_other(texts_of):
    in_order = lines(*PROSE[:3]) + lines(*PROSE[3:], x=320)
    in_turn = "".join(
        text(60 + n // 3 * 260, 640 - n % 3 * 12, PROSE[n]) for n in (0, 3, 1, 4, 2, 5)
    )
    assert texts_of(in_order) == texts_of(in_turn) == [" ".join(PROSE)]


def test_bullets_written_and_drawn(texts_of):
    page = text(60, 652, "•") + lines("pile esauste", "farmaci", x=80, y=652) + "70 642 3 3 re f"
    assert texts_of(page) == ["- pile esauste", "- farmaci"]


def test_unreadable_files_are_named_with_their_cause(tmp_path, cernita):
    keys = f"/O <{'00' * 32}> /U <{'00' * 32}>"
    lock = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 {keys} >>"
    write_pdf(tmp_path / "locked.pdf", lines("Il vetro."), trailer=lock)
    good = write_pdf(tmp_path / "good.pdf", lines("Il vetro."))
    (tmp_path / "cut.pdf").write_bytes(good.read_bytes()[:100])
    result = cernita("extract", tmp_path, status=1)
    assert "locked.pdf: is encrypted" in result.stderr
    assert "cut.pdf: not a valid PDF" in result.stderr
    assert [row["document_id"] for row in json_lines(result.stdout)] == ["good.pdf"]


def test_real_documents(outside_data):
    charter, catalogue, law = (
        [sentence.text for sentence in read(path)]
        for path in sorted((outside_data / "documents").glob("*.pdf"))
    )
    assert not any("Ed. 01/2020" in text or "……" in text for text in charter)
    assert any("misto pubblico-privato" in text for text in charter)
    assert "02 01 10 rifiuti metallici" in catalogue
    assert "(Responsabilità estesa del produttore)." in law
    assert not any(re.search(r"\(\(|\wa'|^\W*\d+\W*$", text) for text in law if "bis" not in text)
