import json
import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, write_task

from cernita.glossary.grouping import group_terms
from cernita.glossary.grouping.edits import attested_edits, differ_as_attested
from cernita.glossary.grouping.linkage import link
from cernita.glossary.grouping.similarity import EMBEDDED_MODEL, WEIGHTS, Similarity
from cernita.glossary.grouping.stems import stems_of
from cernita.readers.ate_it import clusters_of, read_task_table
from cernita.text.languages import ITALIAN, language_for
from cernita.training.similarity import SimilarityRecipe, train_similarity
from cernita.training.similarity_groups import concepts_of, framed, groups_of, read_groups

TOGETHER = [
    ("centro di raccolta", "centri di raccolta", "isola ecologica", "eco-centro"),
    ("umido", "forsu", "f.o.r.s.u.", "frazione organica"),
    ("r.a.e.e", "r. a. e. e.", "raee"),
    ("ente d'ambito", "ente d’ambito", "enti di ambito"),
    ("raccolta porta a porta", "raccolta porta-a-porta", "raccolta domiciliare"),
    ("tari", "ta.ri.", "tassa sui rifiuti"),
    ("20 01 99", "20.01.99", "200199"),
    ("piattaforma ecologica", "piazttaforma ecologica", "piattafroma ecologica"),
    ("ritiro del sughero", "raccolta del sughero"),
    ("smaltimento dell'eternit", "smaltimento dell'amianto"),
    ("ritiro delle arnie", "raccolta delle arnie"),
    ("viole e violini", "violini e viole", "violino/viola"),
    ("attività sismica", "attivita' sismiche"),
    ("contrabbasso", "contrab basso"),
]
APART = [
    ("rifiuti", "rifiuti urbani", "rifiuti speciali", "rifiuti urbani pericolosi"),
    ("rifiuti pericolosi", "rifiuti non pericolosi", "pericolosi", "non pericolosi"),
    ("utenze domestiche", "utenze non domestiche", "utenza", "utente"),
    ("raccolta", "raccolta differenziata", "raccolta indifferenziata", "raccolta del vetro"),
    ("recupero", "recupero r1", "recupero r13", "recupero energetico"),
    ("cer 20 01 01", "cer 20 01 02", "bidone da 120 litri", "bidone da 240 litri"),
    ("zona a", "zona e", "zona b", "zona"),
    ("impianto di recupero", "recupero dell'impianto"),
    ("digestione aerobica", "digestione anaerobica"),
    ("tassa", "tasso", "secco", "secchio"),
    ("sistema bancario", "servizio bancario", "bancario"),
    ("sito di destinazione", "impianto di trattamento"),
    ("recupero di materia", "recupero dei rifiuti"),
    ("oli", "oli usati", "oli minerali per macchinari", "oli sintetici per macchinari"),
    ("fanghi rossi di allumina", "fanghi rossi di allumina contenenti sostanze pericolose"),
    ("c", "c++", "c#", "-", "?"),
]


@pytest.mark.parametrize("terms", TOGETHER, ids=lambda terms: terms[0])
def test_variants_are_one_concept(terms):
    assert group_terms(terms, ITALIAN) == [sorted(terms)]


@pytest.mark.parametrize("terms", APART, ids=lambda terms: terms[0])
def test_hypernyms_opposites_and_codes_stay_apart(terms):
    assert group_terms(terms, ITALIAN) == [[term] for term in sorted(terms)]


def test_function_words_inside_a_term_stay_intact():
    terms = ["porta", "raccolta", "raccolta porta a porta", "rifiuti non pericolosi"]
    terms += ["rifiuti pericolosi"]
    assert group_terms(terms, ITALIAN) == [[term] for term in terms]


def test_the_text_decides_what_an_acronym_means():
    terms = ["cdr", "combustibile da rifiuti", "isola ecologica"]
    assert ["cdr", "isola ecologica"] in group_terms(terms, ITALIAN)
    same = [("cdr", "centro di raccolta"), *[("cdr", "combustibile da rifiuti")] * 2]
    assert group_terms(terms, ITALIAN, same) == [terms[:2], terms[2:]]


def test_an_acronym_is_understood_inside_a_term():
    terms = ["gestione del punto ecologico zonale", "gestione del p.e.z."]
    assert len(group_terms(terms, ITALIAN, [("pez", "punto ecologico zonale")])) == 1


def test_other_languages_get_neutral_rules():
    terms = ["case", "casi", "e.p.a.", "epa", "organico", "umido", "waste water", "wastewater"]
    assert [group for group in group_terms(terms, language_for("en")) if len(group) > 1] == [
        ["e.p.a.", "epa"],
        ["waste water", "wastewater"],
    ]


@given(
    st.lists(st.sampled_from([t for terms in TOGETHER + APART for t in terms]) | st.text()),
    st.randoms(),
)
def test_each_term_is_in_one_group_whatever_the_order(terms, chance):
    groups = group_terms(terms, ITALIAN)
    assert sorted(term for group in groups for term in group) == sorted(set(terms))
    assert group_terms(chance.sample(terms, len(terms)), ITALIAN) == groups


def test_close_neighbours_do_not_chain():
    line = np.arange(100, dtype=np.float32)[:, None] / 2
    assert max(map(len, link([("x",)] * 100, line, 0.5, lambda *_: True))) <= 3


def test_no_closeness_joins_opposites_or_different_numbers():
    terms = [("a",), ("a", "b"), ("a", "non b"), ("a", "1"), ("a", "2")]
    for group in link(terms, np.zeros((5, 2), np.float32), 1, lambda *_: True):
        assert not {1, 2} <= set(group) and not {3, 4} <= set(group)


@pytest.mark.parametrize(("gap", "groups"), [(0.1, [[0, 1]]), (0.6, [[0], [1]])])
def test_only_nearly_the_same_terms_join_without_an_attested_edit(gap, groups):
    vectors = np.array([[0], [gap]], np.float32)
    assert link([("a",), ("b",)], vectors, 0.5, lambda *_: False) == groups
    assert link([("a",), ("b",)], vectors, 0.5, lambda *_: True) == [[0, 1]]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("corda viola", "corda violino", True),
        ("corda arpa grande", "corda arpa", True),
        ("viola grande", "viola", False),
        ("suono tromba", "tromba", True),
        ("suono corda viola", "corda violino", True),
        ("suono corda viola", "corda arpa", False),
    ],
)
def test_an_edit_holds_where_it_was_seen_or_anywhere_if_it_is_common(first, second, expected):
    groups = [["viola", "violino"], ["arpa", "arpa grande", "suono arpa"]]
    groups += [["oboe", "suono oboe"], ["corno", "suono corno"]]
    concepts = {tuple(term.split()): n for n, group in enumerate(groups) for term in group}
    edits = set(attested_edits(concepts))
    pair = tuple(first.split()), tuple(second.split())
    assert differ_as_attested(*pair, edits.__contains__) is expected
    assert differ_as_attested(*pair[::-1], edits.__contains__) is expected


def test_no_term_is_in_two_written_groups():
    homes = {}
    for path in (ROOT / "data" / "synonyms").glob("*.txt"):
        for group in read_groups(path) if path.stem != "frames" else ():
            for term in group:
                assert homes.setdefault(stems_of(term, ITALIAN), group) is group, term
    assert len({id(group) for group in homes.values()}) >= 1500


def test_earlier_groups_win_and_clusters_that_contradict_each_other_teach_nothing():
    task = groups_of({"viola": 1, "tromba": 2, "arpa": 3, "arpe": 4}, ITALIAN)
    concepts = concepts_of([*task, ["viola", "violetta", "tromba"]], ITALIAN)
    assert concepts == {("viol~",): 0, ("tromb~",): 1, ("violett~",): 0}


@pytest.fixture(scope="module")
def music_model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("music")
    (folder / "groups.txt").write_text("# Strings\nviolino | {piccola/} viola\narpa\ncorda\n")
    groups = read_groups(folder / "groups.txt")
    assert groups == [["violino", "piccola viola", "viola"], ["arpa"], ["corda"]]
    made_up = framed([["suono *", "timbro *"]], groups[1:])
    train_similarity(groups, made_up, ITALIAN, SimilarityRecipe()).save(folder)
    return folder


def test_a_trained_model_carries_synonyms_into_new_terms(music_model):
    terms = ["arpa", "liutaio di viole", "liutaio di violini", "viola", "violino"]
    groups = group_terms(terms, ITALIAN, model=Similarity.load(music_model))
    assert groups == [terms[:1], terms[1:3], terms[3:]]


def clusters(path):
    return clusters_of(read_task_table(path))


@pytest.mark.parametrize("name", ["out.csv", "out.json"])
def test_cluster_reads_a_list(cernita, tmp_path, name):
    source = tmp_path / "terms.txt"
    source.write_bytes("Umido\r\ncarta, cartone\r\n\r\nFORSU\r\numido\r\ncittà".encode("cp1252"))
    cernita("cluster", source, "-o", tmp_path / name)
    assert clusters(tmp_path / name) == {"carta, cartone": 0, "città": 1, "forsu": 2, "umido": 2}


def test_cluster_reads_a_table_of_terms(cernita, tmp_path):
    (tmp_path / "terms.csv").write_text("Termine;Nota\numido;x\norganico;y\n")
    cernita("cluster", tmp_path / "terms.csv", "-o", tmp_path / "x.csv")
    assert clusters(tmp_path / "x.csv") == {"organico": 0, "umido": 0}


def test_cluster_keeps_the_task_s_strings_and_uses_its_sentences(cernita, tmp_path):
    source = write_task(
        tmp_path / "a.json",
        ("Il punto verde zonale (PVZ) è aperto.", ["punto verde zonale", "PVZ"]),
        ("Il PVZ è chiuso.", ["pvz", "riﬁuti"]),
    )
    cernita("cluster", source, "-o", tmp_path / "b.json")
    assert clusters(tmp_path / "b.json") == {
        "punto verde zonale": 0,
        "PVZ": 0,
        "pvz": 0,
        "riﬁuti": 1,
    }


def test_cluster_takes_another_model_and_writes_no_formula(cernita, tmp_path, music_model):
    (tmp_path / "terms.txt").write_text("viola\nviolino\n=1+1\n")
    cernita("cluster", tmp_path / "terms.txt", "-o", tmp_path / "x.csv", "--model", music_model)
    assert (tmp_path / "x.csv").read_text() == "term,cluster\n'=1+1,0\nviola,1\nviolino,1\n"


def test_cluster_names_what_is_wrong(cernita, tmp_path, music_model):
    source = write_task(tmp_path / "a.json", ("Niente.", []))
    output = tmp_path / "b.csv"

    def message(*arguments, status=1):
        return cernita("cluster", source, *arguments, status=status).stderr

    assert "a.json: has no terms" in message("-o", output)
    assert "is also an input" in message("-o", source)
    assert "must end in" in message("-o", tmp_path / "b.txt", status=2)
    assert "not a similarity model" in message("-o", output, "--model", tmp_path)
    assert "language 'it'" in message("-o", output, "--model", music_model, "--language", "en")
    fields = json.loads((music_model / WEIGHTS).read_bytes())
    for change, cause in ({"format_version": 2}, "upgrade"), ({"vectors": "AAAA"}, "damaged"):
        (tmp_path / WEIGHTS).write_text(json.dumps(fields | change))
        assert cause in message("-o", output, "--model", tmp_path)
    assert not output.exists()


def test_the_embedded_model_is_small_and_needs_no_torch():
    assert (EMBEDDED_MODEL / WEIGHTS).stat().st_size < 3_000_000
    program = (
        "import sys; from cernita.glossary.grouping import group_terms;"
        "from cernita.text.languages import ITALIAN;"
        "group_terms(['umido', 'vetro'], ITALIAN); assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_known_words_make_no_giant_concept():
    chance = random.Random(0)
    names = [group[0] for group in read_groups(ROOT / "data" / "synonyms" / "services.txt")]
    terms = {" di ".join(chance.sample(names, 2)) for _ in range(3000)}
    assert max(map(len, group_terms(terms, ITALIAN))) < 30
