"""What decisions mean, in the build that they were made on and in later ones."""

import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from glossaries import glossary_of
from hypothesis import given, settings
from hypothesis import strategies as st
from reviews import Reviewer, grouped

from cernita.glossary.review.actions import ActionError, ConflictError
from cernita.glossary.review.likeness import likely_merges


@pytest.fixture
def start(tmp_path):
    return lambda *groups: Reviewer(tmp_path, grouped(*groups))


def test_a_new_inflection_follows_a_rejection_but_a_new_synonym_does_not(start):
    reviewer = start("modulo", "vetro")
    reviewer.reject("modulo")
    reviewer.open(grouped("moduli|modulo|formulario", "vetro", "mastello"))
    assert reviewer.listing() == ["-modulo|moduli*", "formulario*", "vetro", "mastello*"]


def test_a_decision_reaches_an_inflection_when_its_own_term_is_gone(start):
    reviewer = start("modulo", "mastello", "raccolto")
    reviewer.reject("modulo", "raccolto")
    reviewer.accept("mastello")
    reviewer.open(grouped("moduli", "mastelli", "raccolta"))
    assert reviewer.listing() == [
        "-modulo|moduli*",
        "+mastello|mastelli*",
        "raccolta*",
        "-raccolto",
    ]


def test_a_regrouping_never_joins_or_parts_decided_terms(start):
    reviewer = start("carta", "cartello", "umido|organico")
    reviewer.accept("carta", "umido")
    reviewer.reject("cartello")
    reviewer.open(grouped("cartelli|carte|cartello|carta", "organico", "umido"))
    assert reviewer.listing() == ["-cartello|cartelli*", "+carta|carte*", "+umido|organico"]


def test_only_seen_variants_count_as_accepted(start):
    reviewer = start("umido", "vetro")
    reviewer.accept("umido")
    reviewer.open(grouped("organico|umido", "vetro"))
    assert [c.terms for c in reviewer.review.glossary().concepts] == [
        ["umido", "organico"],
        ["vetro"],
    ]
    assert [c.terms for c in reviewer.review.glossary(accepted_only=True).concepts] == [["umido"]]


def test_new_means_new_since_the_last_reviewed_build(start):
    reviewer = start("vetro", "carta")
    reviewer.accept("vetro")
    reviewer.open(grouped("vetro", "carta", "umido"))
    reviewer.open(grouped("vetro", "carta", "umido", "legno"))
    reviewer.accept("legno")
    reviewer.open()
    assert reviewer.listing() == ["+vetro", "carta", "umido*", "+legno"]
    reviewer.open(grouped("carta", "umido", "olio"))
    assert reviewer.listing() == ["carta", "umido", "olio*", "+legno", "+vetro"]


def test_accepted_and_added_terms_outlive_the_model_and_the_documents(tmp_path):
    documents = {"a": "Per sacco si intende la busta grigia.\n\nIl vetro va nella campana."}
    reviewer = Reviewer(tmp_path, glossary_of(documents, "vetro"))
    reviewer.accept("vetro", "sacco")
    reviewer.add("campana")
    assert reviewer["campana"].concept.contexts[0].stretches()[1] == "campana"

    reviewer.rebuild(documents | {"b": "Una campana per il vetro."}, "busta")
    found = [reviewer[term].concept for term in ("vetro", "campana")]
    assert [(each.frequency, each.documents) for each in found] == [(2, 2), (2, 2)]

    reviewer.rebuild({"c": "Il mastello."}, "mastello")
    kept = {each.preferred: each for each in reviewer.review.glossary().concepts}
    assert list(kept) == ["mastello", "campana", "sacco", "vetro"]
    assert kept["sacco"].definition.text == "la busta grigia."
    assert (kept["vetro"].frequency, kept["vetro"].contexts[0].source) == (0, "a")


def test_merge_keeps_an_acceptance_every_written_definition_and_the_counts(start):
    reviewer = start("umido", "FORSU", "organico")
    reviewer.define("umido", "Avanzi.")
    reviewer.define("organico", "Scarti.")
    reviewer.accept("organico")
    reviewer.reject("forsu")
    reviewer.merge("umido", "forsu", "organico")
    assert reviewer.listing() == ["+umido|FORSU|organico"]
    concept = reviewer["forsu"].concept
    assert (concept.frequency, len(concept.contexts)) == (3, 3)
    assert concept.definition.text == "Avanzi.\nScarti."


def test_a_variant_that_is_split_off_takes_its_own_sentence_and_comes_next(tmp_path):
    lines = [
        "Il mastello resta sul marciapiede fino alle prime ore del giorno dopo.",
        "Chi trasloca riporta il mastello allo sportello, pulito e senza danni.",
        "Ogni famiglia riceve un mastello con un codice stampato sopra il coperchio.",
        "mastelli rotti",
    ]
    reviewer = Reviewer(tmp_path, glossary_of("\n\n".join(lines), "mastello", "mastelli"))
    reviewer.accept("mastello")
    reviewer.split("mastelli")
    assert reviewer.listing() == ["+mastello", "mastelli"]
    assert [each.text for each in reviewer["mastelli"].concept.contexts] == lines[3:]
    assert reviewer["mastello"].concept.id != reviewer["mastelli"].concept.id


def test_the_preferred_form_may_be_respelled_or_new_but_not_another_concepts(start):
    reviewer = start("tari", "sfalci", "vetro")
    reviewer.prefer("tari", " TARI ")
    reviewer.prefer("sfalci", "sfalcio")
    assert reviewer.listing() == ["TARI", "sfalcio|sfalci", "vetro"]
    assert reviewer["tari"].concept.variants[0].is_acronym
    with pytest.raises(ActionError, match="'Vetro' belongs to 'vetro'"):
        reviewer.prefer("tari", "Vetro")


def test_an_empty_definition_removes_the_harvested_one(tmp_path):
    reviewer = Reviewer(tmp_path, glossary_of("Per sacco si intende la busta grigia."))
    reviewer.define("sacco", " ")
    reviewer.accept("sacco")
    assert reviewer["sacco"].concept.definition is None


def test_undo_spares_other_steps_and_never_overrules_a_later_one(start):
    reviewer = start("vetro", "carta", "legno")
    first, second = reviewer.reject("vetro"), reviewer.accept("carta")
    reviewer.merge("carta", "legno")
    undone = reviewer.undo(first)
    with pytest.raises(ConflictError):
        reviewer.undo(second)
    assert reviewer.listing() == ["vetro", "+carta|legno"]
    reviewer.undo(undone)
    assert reviewer.listing() == ["-vetro", "+carta|legno"]


def test_likely_merges_are_no_opposites_or_narrower_terms():
    pairs = [
        ("impianto di trattamento", "impianti per il trattamento"),
        ("eco-centro", "ecocentro"),
        ("CCR", "centro comunale di raccolta"),
        ("ingombranti", "rifiuti ingombranti"),
        ("responsabilità estesa", "responsabilità estesa del produttore"),
    ]
    apart = "rifiuti", "rifiuti pericolosi", "rifiuti non pericolosi", "carta", "cartone"
    alike = likely_merges(grouped(*(term for pair in pairs for term in pair), *apart))
    expected = {a.lower(): [b.lower()] for pair in pairs for a, b in (pair, pair[::-1])}
    assert alike == expected


TERMS = ["sacco", "sacchi", "busta", "buste", "vetro", "vetri", "umido"]
terms = st.sampled_from(TERMS)
groupings = st.dictionaries(terms, st.integers(0, 3), min_size=1).map(
    lambda of: grouped(*("|".join(t for t in of if of[t] == n) for n in sorted(set(of.values()))))
)
steps = st.tuples(st.sampled_from(["accept", "reject", "split", "add"]), terms) | st.tuples(
    st.sampled_from(["prefer", "define"]), terms, terms
)


@settings(max_examples=60)
@given(
    groupings, st.lists(steps | st.tuples(st.just("merge"), terms, terms), max_size=8), groupings
)
def test_any_review_survives_a_restart_and_a_rebuild_and_can_be_undone(first, taken, second):
    with tempfile.TemporaryDirectory() as folder:
        reviewer = Reviewer(Path(folder), first)
        untouched, done = reviewer.review.entries(), []
        for name, *arguments in taken:
            with suppress(ActionError, KeyError):
                done.append(getattr(reviewer, name)(*arguments))
            assert reviewer.review.entries() == Reviewer(Path(folder)).review.entries()
        decided = dict(reviewer.review.decisions.of_term)

        reviewer.open(second)
        listed = [term for entry in reviewer.review.entries() for term in entry.concept.terms]
        assert sorted(listed) == sorted({*decided, *(t for c in second.concepts for t in c.terms)})
        for term, decision in decided.items():
            assert reviewer[term].verdict == decision.verdict
            assert [t for t in reviewer[term].concept.terms if t in decided] == [*decision.forms]

        reviewer.open(first)
        for step in reversed(done):
            reviewer.undo(step)
        assert reviewer.review.entries() == untouched
