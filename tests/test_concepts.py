import pickle

import pytest
from glossaries import concepts_of, counts_of, glossary_of
from hypothesis import given
from hypothesis import strategies as st

from cernita.glossary.building import build_glossary, without_known
from cernita.glossary.counts import Counts
from cernita.records import Mention, Sentence, TaggedSentence
from cernita.text.languages import ITALIAN

CENTRES = "centro di raccolta", "centri di raccolta"
TERMS = *CENTRES, "vetro", "tari"
SENTENCES = [
    "Il vetro va portato al centro di raccolta, dove un addetto lo pesa e lo registra.",
    "I centri di raccolta restano chiusi nei giorni festivi e durante gli scioperi.",
    "Chi consegna il vetro a mano riceve uno sconto sulla tassa sui rifiuti (TARI).",
    "Nessuno può abbandonare il vetro accanto alle campane, nemmeno se sono piene.",
    "VETRO",
    "Vetro: è un materiale che si ricicla.",
    "Per vetro si intende il materiale delle bottiglie.",
    "La TARI si paga.",
]


@pytest.mark.parametrize(
    ("text", "term", "written"),
    [
        ("ISOLA ECOLOGICA\n\nVai all'isola ecologica.", "isola ecologica", "isola ecologica"),
        ("ORARI DELL'ISOLA ECOLOGICA", "isola ecologica", "isola ecologica"),
        ("Orari Della Isola Ecologica", "isola ecologica", "isola ecologica"),
        ("Umido e secco vanno divisi.", "umido", "umido"),
        ("a) Umido e secco vanno divisi.", "umido", "umido"),
        ("UMIDO", "umido", "umido"),
        ("Porta qui il VETRO, solo il vetro.", "vetro", "vetro"),
        ("Si paga la TARI. Poi ancora la TARI, detta Tari.", "tari", "TARI"),
        ("Lunedì: VETRO e lattine", "vetro", "vetro"),
        ("Esporre l'UMIDO il martedì. Solo UMIDO, grazie.", "umido", "umido"),
        ("OLIO", "olio", "olio"),
        ("Esporre la PLASTICA oggi, e la PLASTICA domani.", "plastica", "plastica"),
        ("Lo ritira il CONAI ogni mese.", "conai", "CONAI"),
        ("FORSU e verde vanno divisi.", "forsu", "FORSU"),
        ("RACCOLTA RAEE", "raccolta raee", "raccolta RAEE"),
        ("Bottiglie in PET e lattine.", "bottiglie in pet", "bottiglie in PET"),
        ("Lo ritira il consorzio Corepla.", "corepla", "Corepla"),
    ],
)
def test_a_term_keeps_only_its_own_capitals(text, term, written):
    assert list(concepts_of(text, term)) == [written]


@pytest.mark.parametrize(
    ("text", "tagged", "terms"),
    [
        ("Lastre, contenenti amianto.", "contenenti amianto", ["amianto"]),
        ("Oli, provenienti dalle officine.", "provenienti dalle officine", ["officine"]),
        ("Cessano di essere rifiuti.", "essere rifiuti", ["rifiuti"]),
        ("I rifiuti contenenti: piombo.", "rifiuti contenenti", []),
        ("Le utenze non pagano.", "utenze non", []),
        ("La gestione di tali rifiuti.", "gestione di tali rifiuti", []),
        ("Via Roma 3, 01100 Viterbo (VT)", "vt", []),
        (
            "I rifiuti contenenti piombo.",
            "rifiuti contenenti piombo",
            ["rifiuti contenenti piombo"],
        ),
        ("Il rifiuto tal quale.", "rifiuto tal quale", ["rifiuto tal quale"]),
        ("Nuoce a ogni essere vivente.", "essere vivente", ["essere vivente"]),
    ],
)
def test_a_fragment_is_trimmed_or_dropped(text, tagged, terms):
    assert list(concepts_of(text, tagged)) == terms


@pytest.mark.parametrize(
    "heading", ["4.3.1 Raccolta del vetro", "Dove va il vetro ........ 12", "IL VETRO IN CITTÀ"]
)
def test_a_heading_is_a_context_only_for_want_of_a_sentence(heading):
    (context,) = concepts_of(f"{heading}\n\n{SENTENCES[0]}", "vetro")["vetro"].contexts
    assert context.text == SENTENCES[0]
    (context,) = concepts_of(heading, "vetro")["vetro"].contexts
    assert context.text in heading


def test_the_singular_is_preferred_and_every_variant_is_counted():
    documents = {"a": "I centri di raccolta. Altri centri di raccolta. Un centro di raccolta."}
    (concept,) = glossary_of(documents | {"b": "Due centri di raccolta."}, *CENTRES).concepts
    assert (concept.preferred, concept.frequency, concept.documents) == (CENTRES[0], 4, 2)
    assert [(v.term, v.frequency, v.documents) for v in concept.variants] == [
        (CENTRES[0], 1, 1),
        (CENTRES[1], 3, 2),
    ]


def test_a_full_form_names_the_concept_even_if_only_its_acronym_was_tagged():
    text = "La TARI aumenta. La tassa sui rifiuti (TARI) scade."
    (concept,) = glossary_of(text, "tari").concepts
    assert [(v.written, v.frequency, v.is_acronym) for v in concept.variants] == [
        ("tassa sui rifiuti", 1, False),
        ("TARI", 2, True),
    ]


def test_rare_terms_are_kept_and_rank_below_widespread_ones_but_numbers_are_dropped():
    documents = {"a": "Il vetro e il mastello 20 03 01.", "b": "Il vetro."}
    concepts = glossary_of(documents, "vetro", "mastello", "20 03 01").concepts
    assert [(each.rank, each.preferred) for each in concepts] == [(1, "vetro"), (2, "mastello")]


def test_list_labels_and_row_codes_are_no_terms_and_make_no_new_context():
    text = "bb) Il vetro.\n\n06 06 03 * fanghi oleosi\n\n07 01 11 * fanghi oleosi"
    concepts = concepts_of(text, "bb", "06 03 * fanghi oleosi", "fanghi oleosi")
    assert list(concepts) == ["fanghi oleosi"]
    assert (concepts["fanghi oleosi"].frequency, len(concepts["fanghi oleosi"].contexts)) == (2, 1)


def test_an_id_does_not_depend_on_the_other_concepts():
    alone = concepts_of("Il vetro.", "vetro")["vetro"]
    among = concepts_of("Il sacco, il sacco e il vetro.", "vetro", "sacco")["vetro"]
    assert alone.id == among.id == "c-7fb94e4e29b6"


def test_contexts_are_whole_different_sentences_from_different_documents():
    again = SENTENCES[0].replace("pesa", "guarda")
    documents = {
        "a": "\n".join(["VETRO", SENTENCES[0], again, "Vetro; 12; 13; 14"]),
        "b": SENTENCES[2],
        "c": SENTENCES[3],
        "d": SENTENCES[3],
    }
    contexts = concepts_of(documents, "vetro")["vetro"].contexts
    texts = sorted(context.text.replace("guarda", "pesa") for context in contexts)
    assert texts == sorted([SENTENCES[0], *SENTENCES[2:4]])
    assert len({context.document_id for context in contexts}) == 3


def test_highlights_follow_the_cleaned_text_and_an_endless_sentence_is_cut():
    text = "parole " * 200 + "🙂 e riﬁuti  in-\ngombranti, poi" + " altre" * 200
    (concept,) = glossary_of(text, "rifiuti ingombranti").concepts
    before, term, after = concept.contexts[0].stretches()
    assert term == "rifiuti ingombranti"
    assert (before[:8], before[-4:]) == ("… parole", "🙂 e ")
    assert (after[:5], after[-7:]) == (", poi", "altre …")
    assert len(before + after) < 320


def test_a_known_term_drops_its_concept_in_any_inflection():
    glossary = glossary_of("Ai centri di raccolta, ai centri di raccolta va il vetro.", *TERMS)
    for known in CENTRES:
        (kept,) = without_known(glossary, {known, "raccolta"}).concepts
        assert (kept.rank, kept.preferred) == (1, "vetro")


@given(
    st.lists(st.lists(st.sampled_from(SENTENCES), max_size=5), min_size=1, max_size=6),
    st.randoms(),
)
def test_counts_made_apart_merge_in_any_order_into_the_same_glossary(texts, random):
    documents = {f"d{number}": "\n\n".join(text) for number, text in enumerate(texts)}
    parts = [counts_of({name: text}, *TERMS) for name, text in documents.items()]
    random.shuffle(parts)
    merged = Counts(ITALIAN)
    for part in parts:
        merged.merge(pickle.loads(pickle.dumps(part)))
    assert build_glossary(merged) == glossary_of(documents, *TERMS)


def test_a_term_takes_no_more_room_in_more_documents():
    def row(number, term):
        sentence = Sentence(f"row {number}", 1, 1, f"{term} {number}")
        return TaggedSentence(sentence, [Mention(term, 0, len(term), 0.9)])

    counts = Counts(ITALIAN)
    counts.add(
        row(number, term)
        for number in range(8000)
        for term, has_it in zip(CENTRES, (number < 6000, number >= 4000), strict=True)
        if has_it
    )
    assert len(pickle.dumps(counts.terms)) < 50_000
    (concept,) = build_glossary(counts).concepts
    assert [variant.documents for variant in concept.variants] == [6000, 4000]
    assert concept.documents == pytest.approx(8000, rel=0.03)
