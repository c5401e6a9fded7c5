"""The hard inputs about text, from `cases/cases.json`."""

import numpy as np
import pytest
from support import dictated, labelled

from cernita.tagging.alignment import align
from cernita.tagging.decoding import SpanDecoder, TagDecoder
from cernita.text.cleaning import as_term
from cernita.text.languages import ITALIAN
from cernita.text.sentences import split_sentences
from cernita.text.words import split_words


def offsets(mentions):
    return [(mention.start, mention.end) for mention in mentions]


def expected(case):
    return [(span["start"], span["end"]) for span in case["spans"]]


@pytest.mark.parametrize(
    "kind",
    [
        "sub-word pieces disagree",
        "term past 512 tokens",
        "window seams",
        "composed and decomposed accents",
        "elided articles",
        "function words inside a term",
        "digits and hyphens",
        "hyphenation",
        "ligatures",
    ],
)
def test_terms_come_back_whole_with_offsets_into_the_original(cases, kind):
    for case in [case for case in cases[kind] if "spans" in case]:
        terms = case.get("terms") or [as_term(span["surface"]) for span in case["spans"]]
        mentions = dictated(*terms).extract(case["text"])
        assert offsets(mentions) == expected(case)
        assert [mention.term for mention in mentions] == terms


@pytest.mark.parametrize("kind", ["term past 512 tokens", "window seams", "elided articles"])
def test_the_real_model_finds_the_plain_cases(cases, extractor, kind):
    for case in cases[kind]:
        assert set(offsets(extractor.extract(case["text"]))) >= set(expected(case)[:2])
        assert len(extractor.extract(case["text"])) <= len(case["spans"])


def test_both_spellings_of_an_accent_give_one_term(cases):
    extractor = dictated("unità di compostaggio")
    texts = [case["text"] for case in cases["composed and decomposed accents"]]
    assert texts[0] != texts[1]
    assert [[m.term for m in found] for found in extractor.extract_many(texts)] == [
        ["unità di compostaggio"]
    ] * 2


def test_a_law_number_ends_no_sentence(cases):
    assert len(split_sentences(cases["digits and hyphens"][0]["text"], ITALIAN)) == 1


def test_batch_mates_change_nothing(cases, extractor):
    (case,) = cases["batch composition"]
    alone = extractor.extract(case["text"])
    assert expected(case)[1] in offsets(alone)
    for mates in case["batch_mates"]:
        assert list(extractor.extract_many([*mates, case["text"], *mates]))[len(mates)] == alone


def test_a_term_list_is_placed_longest_first_on_whole_words(cases):
    (case,) = cases["term list without positions"]
    alignment = align(labelled(case["text"], *case["term_list"]))
    words = alignment.words
    assert [(words.starts[a], words.ends[b - 1]) for a, b in alignment.spans] == expected(case)
    assert alignment.unmatched == case["unmatched"]


def test_a_term_that_loses_its_words_is_named():
    alignment = align(labelled("raccolta rifiuti urbani", "raccolta rifiuti", "rifiuti urbani"))
    assert (alignment.spans, alignment.overlapped) == ([(0, 2)], ["rifiuti urbani"])


def test_damaged_letters_make_no_fragments(cases, cernita):
    case = cases["ligatures"][-1]
    assert dictated("uti", "ri", "riuti", "ri\ufffduti").extract(case["text"]) == []
    assert case["warning"] in cernita("extract", "-", stdin=case["text"].encode()).stderr


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("lo smalti-\nmento", "smaltimento"),
        ("lo smalti-\r\n  mento", "smaltimento"),
        ("il trattamento meccanico-\nbiologico", "trattamento meccanico-biologico"),
        ("la perico-\nlosità", "pericolosità"),
        ("il porta-\na-porta", "porta-a-porta"),
        ("il porta-a-\nporta", "porta-a-porta"),
        ("il CSS-\ncombustibile", "css-combustibile"),
        ("i R.A.E.E. vanno qui", "r.a.e.e."),
        ("l'A.T.O. decide", "a.t.o."),
        ("il centro di\nraccolta", "centro di raccolta"),
    ],
)
def test_terms_across_lines_and_dots(text, term):
    assert [mention.term for mention in dictated(term).extract(text)] == [term]


def test_a_term_with_a_gap_has_parts():
    text = "Avviso. Per le utenze domestiche e non domestiche."
    whole, gapped = dictated("utenze domestiche", "utenze non domestiche").extract(text)
    assert (whole.term, whole.parts) == ("utenze domestiche", ())
    assert gapped.term == "utenze non domestiche"
    assert [text[start:end] for start, end in gapped.parts] == ["utenze", "non domestiche"]


@pytest.mark.parametrize("span", ["raccolta di", "di raccolta", "raccolta di,", ", vetro"])
def test_no_term_starts_or_ends_on_a_function_word_or_stray_mark(span):
    assert dictated(span).extract("Centro di raccolta di, vetro") == []


def test_decoders_keep_sentences_apart():
    words = split_words(["carta", "vetro"])
    probabilities = np.array([[0, 1, 0], [0, 0, 1]], np.float32)
    for decoder in SpanDecoder(ITALIAN, 0.5), TagDecoder():
        assert [span[:2] for span in decoder.decode(words, probabilities)] == [(0, 1), (1, 2)]


def test_the_same_doubt_is_not_counted_at_each_word_of_a_long_term():
    words = split_words(["centro comunale di raccolta differenziata"])
    probabilities = np.array([[0.3, 0.7, 0]] + [[0.3, 0, 0.7]] * 4, np.float32)
    (span,) = SpanDecoder(ITALIAN, 0.5).decode(words, probabilities)
    assert span[:3] == (0, 5, pytest.approx(0.7))
