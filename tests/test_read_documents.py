import json
import zipfile

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from support import json_lines, write_task

from cernita.readers.accents import restore_accents
from cernita.readers.inputs import Inputs
from cernita.text.languages import ITALIAN, language_for

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="mc"'


def read(path, content=None, column=None):
    if content is not None:
        path.write_bytes(content.encode())
    return [sentence.text for sentence in Inputs([path], column).sentences(ITALIAN)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            "E' l'attivita' perche' puo', ne' piu' QUALITA’",
            "È l'attività perché può, né più QUALITÀ",
        ),
        ("un po' di de' Medici, va' via", None),
        ("la 'raccolta' e il ‘vetro’, l''uscita' e 'porta a\nporta'.", None),
        ("la 'carta e' bianca' e' gia' qui", "la 'carta è bianca' è già qui"),
        (
            "la 'capacita' massima' degli anni '90 sara'",
            "la 'capacità massima' degli anni '90 sarà",
        ),
    ],
)
def test_accents(typed, meant):
    assert restore_accents(typed, ITALIAN) == (meant or typed)
    assert restore_accents(typed, language_for("en")) == typed


@given(st.text("aeEchİK '’‘\n"))
def test_accents_change_only_vowels_and_apostrophes(text):
    plain = str.maketrans("àèéÈÉ", "aeeEE", "'’‘")
    assert restore_accents(text, ITALIAN).translate(plain) == text.translate(plain)


def test_an_accent_at_a_line_end_does_not_end_the_sentence(tmp_path):
    text = "Il gestore del servizio svolge le attivita'\r\ndi recupero.\r\n"
    assert set(read(tmp_path / "a.txt", text * 3000)) == {
        "Il gestore del servizio svolge le attività\ndi recupero."
    }


def test_task_rows_keep_their_apostrophes(tmp_path):
    assert read(write_task(tmp_path / "a.json", ("E' qui. Si'.", [])), column="x") == [
        "E' qui. Si'."
    ]


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def paragraph(*parts):
    return f"<w:p>{''.join(part if '<' in part else run(part) for part in parts)}</w:p>"


def test_docx(tmp_path):
    box = f"<w:txbxContent>{paragraph('Nel riquadro.')}</w:txbxContent>"
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    cells = "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in ("Lunedi'", "", "umido"))
    body = [
        paragraph(
            "La rac",
            "colta ",
            f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>",
            "<w:del><w:r><w:delText>stradale</w:delText></w:r></w:del>",
            f"<w:moveFrom>{run('spostata')}</w:moveFrom>",
            "<w:r><w:rPr><w:vanish/></w:rPr><w:t>nascosta</w:t></w:r>",
            "<w:r><w:instrText>PAGE</w:instrText></w:r>",
            f"<w:ins>{run('domiciliare.')}</w:ins>",
        ),
        f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>",
        paragraph('<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>', "pile"),
        paragraph('<w:pPr><w:pStyle w:val="Elenco"/></w:pPr>', "farmaci"),
        paragraph("a)", "<w:r><w:tab/></w:r>", "carta", "<w:r><w:tab/></w:r>", "vetro"),
    ]
    parts = {
        "document": f"<w:body>{''.join(body)}</w:body>",
        "footnotes": f"<w:footnote>{paragraph('In nota.')}</w:footnote>",
        "styles": '<w:style w:styleId="Elenco"><w:pPr><w:numPr/></w:pPr></w:style>',
    }
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as archive:
        for name, xml in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {WORD}>{xml}</w:{name}>")
    assert read(tmp_path / "a.docx") == [
        *("La raccolta domiciliare.", "Nel riquadro.", "Lunedì; umido"),
        *("- pile", "- farmaci", "a) carta; vetro", "In nota."),
    ]


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
def test_unreadable_office_files(tmp_path, caplog, name):
    path = tmp_path / name
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", bytes(129 << 20))
    causes = {path.read_bytes(): "unpacks to more than 128 MB", b"PK": "not a valid"}
    for content, cause in (causes | {b"\xd0\xcf\x11\xe0": "is encrypted"}).items():
        path.write_bytes(content)
        assert read(path) == []
        assert f"{name}: {cause}" in caplog.text


@pytest.mark.parametrize("count", [0, 30])
def test_html_short_and_long(tmp_path, count):
    prose = [f"Nella zona {n} il gestore svuota i cassonetti ogni mattina." for n in range(count)]
    page = f"""<title>Sito</title><nav>Menu</nav><ul><li><a href="/">Home</a></ul>
        <div id="cookie-bar">Accetta</div><script>var x</script><h1>Guida</h1>
        <p>La <b>rac</b>colta<sup>1</sup>\n costa 2 &euro; al m<sup>2</sup>.<p>{"<p>".join(prose)}
        <ul><li><p>pile</p><ul><li>a bottone</ul><li>farmaci</ul>
        <table><tr><th>Lunedì<td>umido<br>Vetro</table><footer>Contatti</footer>"""
    assert read(tmp_path / "a.html", page) == [
        *("Guida", "La raccolta costa 2 € al m2.", *prose),
        *("- pile", "- a bottone", "- farmaci", "Lunedì; umido; Vetro"),
    ]


def test_markdown(tmp_path):
    source = (
        "---\ntitle: x\n---\n# Guida\nLa **raccolta**[^1]\n[differenziata](http://a.it) `x` "
        "<http://b.it> ![foto](c.png) c'e'.\n\n```\ncodice\n```\n* [x] pile\n\n"
        "| Giorno | Cosa |\n|--|--|\n| Lunedì | _umido_ |\n\n[^1]: Nota.\n"
    )
    assert read(tmp_path / "a.md", source) == [
        *("Guida", "La raccolta differenziata c'è.", "- pile"),
        *("Giorno; Cosa", "Lunedì; umido", "Nota."),
    ]


@pytest.mark.parametrize(
    ("name", "content", "column"),
    [
        ("a.csv", "Avvisi\n\nid;Testo\n1;Carta, vetro. E' qui.\n2;Il resto\n", None),
        ("a.tsv", "a\tLa nota\nx\tCarta, vetro. E' qui.\ny\tIl resto\n", "la nota"),
        ("only.csv", "avviso\nCarta, vetro. E' qui.\nIl resto\n", None),
        ("bare.csv", "Carta, vetro. E' qui.\nIl resto\n", None),
        ("a.jsonl", '{"id": 1, "text": "Carta, vetro. E\' qui."}\n\n{"text": "Il resto"}', None),
    ],
)
def test_a_row_is_a_paragraph(tmp_path, name, content, column):
    (tmp_path / name).write_text(content)
    sentences = Inputs([tmp_path / name], column).sentences(ITALIAN)
    assert [(s.paragraph_id, s.sentence_id, s.text) for s in sentences] == [
        (1, 1, "Carta, vetro."),
        (1, 2, "È qui."),
        (2, 1, "Il resto"),
    ]


def test_an_ambiguous_table_asks_for_the_column(cernita, tmp_path):
    (tmp_path / "a.csv").write_text("Elenco\noggetto;nota\nIl vetro;La carta\n")
    assert "--text-column one of: nota, oggetto" in cernita("extract", tmp_path, status=1).stderr
    (row,) = json_lines(cernita("extract", tmp_path, "--text-column", "Nota").stdout)
    assert row["sentence_text"] == "La carta"


def test_every_sheet_with_text_is_read(tmp_path, caplog):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as workbook:
        workbook.add_worksheet("Cifre").write_row("A1", ["anno", "euro"])
        workbook.add_worksheet().write_column("B2", ["Avvisi", "Testo", "Il vetro", 3])
        workbook.add_worksheet().write_column("A1", ["avviso", "La carta"])
    assert read(tmp_path / "a.xlsx") == ["Il vetro", "3", "La carta"]
    assert "sheet Cifre: cannot tell" in caplog.text


def test_a_stray_far_cell_is_refused(tmp_path, caplog):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write("A1", "testo")
        sheet.write("ZZ100000", "x")
    assert read(tmp_path / "a.xlsx") == []
    assert "reaches cell ZZ100000" in caplog.text


def test_rows_come_before_a_later_fault_is_reached(tmp_path, caplog):
    rows = [{"text": "Uno"}, {"text": ["x"]}, {"text": None}, {"text": "Due"}]
    assert read(tmp_path / "a.jsonl", "\n".join(map(json.dumps, rows))) == ["Uno", "Due"]
    assert "line 2: text is missing or is not text" in caplog.text
    assert read(tmp_path / "b.jsonl", '{"text": "Uno"}\n{') == ["Uno"]
    assert read(tmp_path / "c.csv", 'testo\nUno\n"Due') == ["Uno"]
