import pytest
from glossaries import concepts_of, counts_of
from support import dictated

from cernita.glossary.acronyms import acronym_pairs
from cernita.glossary.building import build_glossary
from cernita.glossary.counts import Counts
from cernita.glossary.distinctions import split_by_definitions
from cernita.readers.inputs import Inputs
from cernita.text.languages import ITALIAN

MEANING = "il contenitore con coperchio"
ACT = """Art. 2 (Definizioni) 1. Ai fini del presente atto si intende per:
a) "mastello": il contenitore con coperchio. Si espone la sera;
b) «prevenzione» le misure che riducono:
1) la quantità dei rifiuti;
2) il loro impatto; (12) c): 'ripasso': il giro di cui alla lett. l-ter) del piano;
c-bis) la definizione di mastello non vale per i condomini;
d) sacco grigio o sacco del secco: il sacco per lo scarto;
e) "combustibile solido secondario (CSS)":
1. il combustibile da rifiuti;
2. quello misto.
3. Il Comune aggiorna queste definizioni.
Art. 3 (Orari)
a) lunedì: dalle otto alle dodici;
"""


def definitions_of(text, *terms):
    concepts = concepts_of(text, *terms)
    return {name: each.definition.text for name, each in concepts.items() if each.definition}


@pytest.mark.parametrize(
    ("text", "pair"),
    [
        ("Si paga la Tassa sui Rifiuti (TARI).", ("tari", "tassa sui rifiuti")),
        ("la tariffa rifiuti (Ta.Ri.)", ("ta.ri.", "tariffa rifiuti")),
        ('al centro di raccolta (di seguito "CdR")', ("cdr", "centro di raccolta")),
        ("I RUP (rifiuti urbani peri-\ncolosi) vanno", ("rup", "rifiuti urbani pericolosi")),
        ("l’ente di governo dell’ambito (EGA)", ("ega", "ente di governo dell’ambito")),
    ],
)
def test_an_acronym_is_paired_with_its_full_form(text, pair):
    assert acronym_pairs(text) == [pair]


@pytest.mark.parametrize(
    "text",
    ["a Bari (BA)", "il regolamento (CE) n. 178", "RAEE (frigoriferi, lavatrici)", "(TARI) ()"],
)
def test_other_brackets_are_no_acronyms(text):
    assert acronym_pairs(text) == []


@pytest.mark.parametrize(
    "text",
    [
        f"Per mastello si intende {MEANING}.",
        f"Ai fini del servizio, per “mastello” s’intende: {MEANING}.",
        f"Si intende per mastello {MEANING}.",
        f"Qui si intende per «mastello», {MEANING}.",
        f"Con il termine mastello si intende {MEANING}.",
        f"Si definisce mastello {MEANING}.",
        f"Mastello: è {MEANING}.",
        f'a) "mastello": {MEANING}.',
        f"GLOSSARIO\n\nMastello: {MEANING}.\n",
        "Per mastello si intende il conte-\nnitore con\ncoperchio. Il resto non conta.",
    ],
)
def test_each_wording_defines_a_term_that_the_tagger_missed(text):
    assert definitions_of(text) == {"mastello": MEANING + "."}


@pytest.mark.parametrize(
    "text",
    [
        "Per il rinnovo si intende valida la domanda.",
        "La domanda si intende accolta dopo un mese.",
        "Attenzione: è il giorno del vetro.",
        "Orario: dalle otto alle dodici.",
        "Per tale si intende il primo giorno.",
    ],
)
def test_lookalikes_define_nothing(text):
    assert concepts_of(text) == {}


def test_a_list_of_definitions_is_followed_to_its_end():
    assert definitions_of(ACT) == {
        "mastello": "il contenitore con coperchio. Si espone la sera",
        "prevenzione": "le misure che riducono: 1) la quantità dei rifiuti; 2) il loro impatto",
        "ripasso": "il giro di cui alla lett. l-ter) del piano",
        "sacco grigio": "il sacco per lo scarto",
        "combustibile solido secondario": "1. il combustibile da rifiuti; 2. quello misto.",
    }
    concepts = concepts_of(ACT)
    assert concepts["sacco grigio"].variants[1].term == "sacco del secco"
    assert concepts["combustibile solido secondario"].variants[1].written == "CSS"


def test_a_defined_term_replaces_a_shorter_cut_and_yields_to_a_longer_one():
    text = (
        "Per centro di raccolta si intende l'area presidiata. Vai al centro di raccolta. "
        "Il centro di raccolta mobile gira. La raccolta è al mattino."
    )
    concepts = concepts_of(text, "raccolta", "centro di raccolta mobile")
    frequencies = {v.term: v.frequency for each in concepts.values() for v in each.variants}
    assert frequencies == {"centro di raccolta": 2, "centro di raccolta mobile": 1, "raccolta": 1}


def test_terms_that_one_document_defines_apart_are_split_with_their_variants():
    text = (
        'a) "isola ecologica": un gruppo di cassonetti;\n'
        'b) "centro di raccolta (CdR)": un\'area presidiata;\n'
        'c) "centri di raccolta": le aree presidiate. Le isole ecologiche non lo sono.'
    )
    counts = counts_of({"doc": text}, "isole ecologiche")
    assert split_by_definitions(sorted(counts.terms), counts, {"cdr": "centro di raccolta"}) == [
        ["cdr", "centri di raccolta", "centro di raccolta"],
        ["isola ecologica", "isole ecologiche"],
    ]


@pytest.mark.parametrize(
    "name",
    ["unlabelled/waste/dlgs152_2006_parte4.txt", "documents/dlgs152_parte4_estratto_pp257-296.pdf"],
)
def test_article_183_gives_its_45_definitions(outside_data, name):
    sentences = list(Inputs([outside_data / name]).sentences(ITALIAN))
    texts = [sentence.text for sentence in sentences]
    first = next(n for n, text in enumerate(texts) if "ulteriori definizioni" in text)
    last = next(n for n, text in enumerate(texts) if text.startswith("qq-ter)"))
    counts = Counts(ITALIAN)
    counts.add(dictated().tag_sentences(sentences[first : last + 1]))
    found = {each.preferred: each.definition.text for each in build_glossary(counts).concepts}
    assert len(found) == 45
    assert found["rifiuto"].endswith("l'obbligo di disfarsi")
    assert found["prevenzione"].endswith("sostanze pericolose in materiali e prodotti")
    assert found["rifiuti urbani"].endswith("nei fiumi e nelle lagune")
    assert found["produttore di rifiuti"].endswith("(nuovo produttore)")
    assert found["spazzamento delle strade"].startswith("modalità di raccolta")
