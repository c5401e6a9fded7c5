from hypothesis import given
from hypothesis import strategies as st
from support import EXAMPLES, dictated

from cernita import Extractor
from cernita.records import Sentence
from cernita.tagging import student
from cernita.tagging.windows import cut_windows
from cernita.text.cleaning import as_term
from cernita.text.languages import ITALIAN
from cernita.text.sentences import split_sentences
from cernita.text.words import split_words, words_of

BITS = [
    *("rifiuti urbani", "centro di raccolta", "l'umido", "R.A.E.E.", "art.", "Vetro", "riﬁuti"),
    *("unita\u0300", "İ", "😀", "utenze domestiche e non domestiche", "e", "1.", "a)", "[SEP]"),
    *" \n\r\t.,-'\"()\xad\u200b\x00\x1f\x85\u2028",
    *[" "] * 8,
]
texts = st.lists(st.sampled_from(BITS) | st.text(max_size=3), max_size=30).map("".join)


@given(texts)
def test_offsets_index_the_original_text(extractor, text):
    for mention in extractor.extract(text):
        parts = mention.parts or [(mention.start, mention.end)]
        assert (parts[0][0], parts[-1][1]) == (mention.start, mention.end)
        written = "".join(as_term(text[start:end]) for start, end in parts)
        assert mention.term.replace(" ", "") == written.replace(" ", "") != ""
        assert 0 < mention.score <= 1


@given(texts)
def test_sentences_are_in_order_and_cover_every_letter(text):
    spans = split_sentences(text, ITALIAN)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    covered = "".join(text[start:end] for start, end in spans)
    assert list(filter(str.isalnum, covered)) == list(filter(str.isalnum, text))


@given(st.lists(texts, max_size=5))
def test_words_of_a_batch_are_those_of_each_text(batch):
    words = split_words(batch)
    for text, own in zip(batch, words.ranges(), strict=True):
        assert [text[words.starts[n] : words.ends[n]] for n in own] == words_of(text)


@given(st.lists(texts, max_size=6))
def test_results_do_not_depend_on_batching(extractor, batch):
    assert list(extractor.extract_many(batch)) == [extractor.extract(text) for text in batch]


def test_windows_and_a_full_word_cache_change_no_result(extractor, monkeypatch):
    text = " ".join(path.read_text(encoding="utf-8") for path in sorted(EXAMPLES.glob("*.txt")))
    sentences = [Sentence("doc", 1, 1, text)]
    whole = list(extractor.tag_sentences(sentences))
    monkeypatch.setattr(student, "_WORDS_A_CALL", 60)
    monkeypatch.setattr(student, "_CACHED_WORDS", 60)
    assert whole[0].mentions
    assert list(Extractor.load().tag_sentences(sentences)) == whole


@given(st.lists(st.sampled_from(["carta", "vetro cavo", "secco non riciclabile", "e", ",", "poi"])))
def test_aligning_then_decoding_returns_the_terms(items):
    terms = ["carta", "vetro cavo", "secco non riciclabile"]
    found = dictated(*terms).extract(" ".join(items))
    assert [mention.term for mention in found] == [item for item in items if item in terms]


@given(st.lists(st.integers(1, 12), max_size=120), st.integers(0, 10))
def test_windows_fit_and_keep_each_word_once(sizes, margin):
    windows = list(cut_windows(sizes, 32, margin))
    numbers = list(range(len(sizes)))
    assert [n for window in windows for n in numbers[window.seen][window.kept_within]] == numbers
    assert all(sum(sizes[window.seen]) <= 32 for window in windows)
