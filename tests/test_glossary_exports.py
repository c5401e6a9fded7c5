import csv
import io
import json
import zipfile
from dataclasses import replace

import pytest
import rdflib
from glossaries import STORED
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, isoschematron
from python_calamine import CalamineWorkbook
from rdflib.namespace import SKOS

from cernita.errors import InputError
from cernita.export.glossary_json import read_glossary, to_json
from cernita.export.skos import to_skos
from cernita.export.spreadsheets import to_csv, to_xlsx
from cernita.export.tbx import to_tbx
from cernita.glossary.concepts import Concept, Glossary, Passage, Variant


def saying(text):
    passage = Passage(text, 3, text)
    concept = Concept("c-1", 1, text, 1, 1, (Variant(text, text, 1, 1),), (passage,), passage)
    return Glossary("it", (text,), (concept,))


def sheet(content, name):
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return workbook.get_sheet_by_name(name, load_merged_cells=False).to_python()


@pytest.fixture(scope="module")
def stored():
    return read_glossary(STORED)


def test_a_glossary_of_format_1_opens(stored):
    assert stored.language == "it"
    assert [each.preferred for each in stored.concepts] == [
        "centro di raccolta",
        "tassa sui rifiuti",
        "umido",
    ]
    centre = stored.concepts[0]
    assert centre.variants[1] == Variant("centri di raccolta", "centri di raccolta", 1, 1)
    assert centre.definition.source == "regolamento.pdf, p. 2"
    assert stored.concepts[2].contexts[0].stretches()[1] == "umido"


def test_json_comes_back_the_same(stored, tmp_path):
    (tmp_path / "g.json").write_bytes(to_json(stored))
    assert read_glossary(tmp_path / "g.json") == stored


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda g: g.update(format_version=2), "has format version 2, and this Cernita reads"),
        (lambda g: g.pop("format_version"), "'format_version' is missing"),
        (lambda g: g.update(language="it ."), "'language' cannot be"),
        (lambda g: g["concepts"].append(None), "concept 4: 'preferred' is missing"),
        (lambda g: g["concepts"].append(g["concepts"][0]), "concept 4: the id .* comes twice"),
        (lambda g: g["concepts"].append(g["concepts"][2] | {"id": "x"}), "'umido' comes twice"),
        (lambda g: g["concepts"][0].update(id="a b"), "concept 1: 'id' cannot be"),
        (lambda g: g["concepts"][0].update(frequency="3"), "'frequency' is missing or has the"),
        (lambda g: g["concepts"][0].update(preferred="x"), "'x' is not the 'written' of any"),
        (lambda g: g["concepts"][0]["contexts"][0].update(text=""), "'highlights' do not fit"),
    ],
)
def test_a_damaged_or_newer_glossary_is_refused_by_name(tmp_path, damage, message):
    content = json.loads(STORED.read_bytes())
    damage(content)
    (tmp_path / "g.json").write_text(json.dumps(content))
    with pytest.raises(InputError, match=f"g.json: .*{message}"):
        read_glossary(tmp_path / "g.json")


def test_csv_is_what_italian_excel_expects(stored):
    content = to_csv(stored)
    assert content.startswith(b"\xef\xbb\xbfrank;term;variants;")
    first, second, _ = csv.DictReader(io.StringIO(content.decode("utf-8-sig")), delimiter=";")
    assert (first["definition"], first["definition_page"]) == ("l'area presidiata", "2")
    assert (second["term"], second["variants"]) == ("tassa sui rifiuti", "TARI")


def test_xlsx_has_concepts_variants_and_contexts(stored):
    content = to_xlsx(stored)
    assert sheet(content, "Concepts")[2][:5] == [2, "tassa sui rifiuti", "TARI", 3, 2]
    assert sheet(content, "Variants")[4][1:5] == ["tassa sui rifiuti", "TARI", 2, 2]
    assert len(sheet(content, "Contexts")) == 1 + sum(len(c.contexts) for c in stored.concepts)


@pytest.mark.parametrize(
    "text", ["=1+1", "+39 06", "- vetro", "@SUM(A1)", "\t=1", "{=1}", "<r><</r>"]
)
def test_no_cell_becomes_a_formula_or_markup(text):
    content = to_xlsx(saying(text))
    assert b"<f" not in zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")
    assert sheet(content, "Concepts")[1][1].rstrip() == text
    _, row = csv.reader(io.StringIO(to_csv(saying(text)).decode()), delimiter=";")
    assert row[1] == (text if text[0] in "{<" else "'" + text)


@pytest.fixture(scope="module")
def validators(outside_data):
    folder = outside_data / "tbx"
    rules = (folder / "TBX-Basic_DCA.sch").read_bytes()
    # lxml has XSLT 1 only.
    rules = rules.replace(b"xslt2", b"xslt").replace(b"./local-name()", b"local-name()")
    rules = rules.replace(b"matches(@target,'https?://.+')", b"starts-with(@target,'http')")
    return {
        2: [
            etree.DTD(str(folder / "TBXBasiccoreStructV02.dtd")),
            etree.RelaxNG(file=str(folder / "TBXBasicRNGV02.rng")),
        ],
        3: [
            etree.RelaxNG(file=str(folder / "TBXcoreStructV03.rng")),
            etree.RelaxNG(file=str(folder / "TBXcoreStructV03_TBX-Basic_integrated.rng")),
            isoschematron.Schematron(etree.fromstring(rules)),
        ],
    }


@pytest.mark.parametrize("version", [2, 3])
def test_tbx_validates(stored, validators, version):
    concepts = stored.concepts + saying("a\x00\x0c\ufffe\ud800 <b> & ]]>").concepts
    document = etree.fromstring(to_tbx(replace(stored, concepts=concepts), version))
    for validator in validators[version]:
        validator.assertValid(document)


def test_tbx_gives_each_term_its_status_and_contexts(stored):
    root = etree.fromstring(to_tbx(stored))
    (acronym,) = root.xpath("//tig[term='TARI']")
    assert acronym.xpath("termNote/text()") == ["admittedTerm-admn-sts", "acronym"]
    assert "La TARI si paga in due rate." in acronym.xpath("*/descrip[@type='context']/text()")
    assert root.xpath("//langSet/descripGrp/*/text()") == [
        "l'area presidiata",
        "regolamento.pdf, p. 2",
    ]


def test_skos_loads(stored):
    graph = rdflib.Graph().parse(data=to_skos(stored), format="turtle")
    assert len(list(graph.subjects(rdflib.RDF.type, SKOS.Concept))) == 3
    tax = graph.value(None, SKOS.altLabel, rdflib.Literal("TARI", "it"))
    assert graph.value(tax, SKOS.prefLabel) == rdflib.Literal("tassa sui rifiuti", "it")


@settings(max_examples=60)
@given(st.text(min_size=1))
def test_any_text_survives_skos_and_leaves_tbx_well_formed(text):
    graph = rdflib.Graph().parse(data=to_skos(saying(text)), format="turtle")
    assert str(next(graph.objects(None, SKOS.definition))) == text
    assert len(etree.fromstring(to_tbx(saying(text))).findtext(".//term")) == len(text)
