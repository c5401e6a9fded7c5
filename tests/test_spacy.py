import json
import pickle
import shutil
import statistics
import subprocess
import sys

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from support import EXAMPLES, dictated

from cernita import CernitaError, Extractor, Mention
from cernita.tagging.folder import EMBEDDED_MODEL, MANIFEST

TERMS = ("umido", "vetro", "isola ecologica", "utenze domestiche", "utenze non domestiche")
GAPPED = "Vale per le utenze domestiche e non domestiche."
LINES = (EXAMPLES / "guida.txt").read_text(encoding="utf-8").splitlines()


def pipeline(language="xx", **config):
    """Italian's tokenizer is slow to build, so only the tests that depend on it ask for it."""
    nlp = spacy.blank(language)
    nlp.add_pipe("cernita", config=config)
    return nlp


def mentions(doc):
    return [span._.cernita for span in doc.spans["terms"]]


@pytest.fixture(scope="module")
def nlp():
    nlp = pipeline("it")
    nlp.get_pipe("cernita").extractor = dictated(*TERMS)
    return nlp


def test_spans_have_the_term_and_its_score(nlp):
    doc = nlp("😀  Porta l'UMIDO\nall’isola ecologica.")
    assert [(span.text, span.label_, span.id_) for span in doc.spans["terms"]] == [
        ("UMIDO", "TERM", "umido"),
        ("isola ecologica", "TERM", "isola ecologica"),
    ]
    assert mentions(doc) == [Mention("umido", 11, 16, 1), Mention("isola ecologica", 21, 36, 1)]
    assert doc[:1]._.cernita is None
    assert mentions(nlp("")) == []


def test_a_term_inside_a_token_takes_the_whole_token(nlp):
    doc = nlp(Doc(nlp.vocab, words=["Porta", "umido;vetro;vetro"]))
    assert [span.text for span in doc.spans["terms"]] == ["umido;vetro;vetro"] * 2
    assert mentions(doc) == [Mention("umido", 6, 11, 1), Mention("vetro", 12, 17, 1)]
    assert len(doc) == 2


def test_a_term_with_a_gap_spans_the_gap(nlp):
    doc = nlp(GAPPED)
    whole, gapped = doc.spans["terms"]
    assert (whole.text, gapped.text) == ("utenze domestiche", "utenze domestiche e non domestiche")
    assert gapped._.cernita == Mention("utenze non domestiche", 12, 46, 1, ((12, 18), (32, 46)))


@given(st.lists(st.sampled_from([*TERMS, " ", "  ", "\n", "\xa0", "l'", ";", ".", "😀", "\xad"])))
def test_any_span_holds_its_mention(nlp, pieces):
    text = "".join(pieces)
    expected = dictated(*TERMS).extract(text)
    doc = nlp(text)
    spans = doc.spans["terms"]
    assert {span.id_ for span in spans} == {mention.term for mention in expected}
    for span in spans:
        assert span._.cernita in expected
        assert span.start_char <= span._.cernita.start < span._.cernita.end <= span.end_char


def test_a_doc_keeps_its_terms_when_copied_or_saved(nlp):
    doc = nlp(GAPPED)
    (from_bin,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.Vocab())
    for other in (doc.copy(), Doc(spacy.Vocab()).from_bytes(doc.to_bytes()), from_bin):
        assert mentions(other) == dictated(*TERMS).extract(GAPPED)


def test_pipe_tags_a_batch_at_a_time():
    nlp, extractor, batches = pipeline(spans_key="sc"), dictated("vetro"), []
    probabilities = extractor.model.tagger.probabilities
    extractor.model.tagger.probabilities = lambda w: batches.append(w.texts) or probabilities(w)
    nlp.get_pipe("cernita").extractor = extractor
    docs = nlp.pipe(["Il vetro."] * 5, batch_size=3)
    assert next(docs).spans["sc"][0]._.cernita == Mention("vetro", 3, 8, 1)
    assert [len(batch) for batch in batches] == [3]
    assert len(list(docs)) == 4
    assert [len(batch) for batch in batches] == [3, 2]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_new_process_finds_the_component_and_shares_out_its_work(method, tmp_path, extractor):
    script = f"""if __name__ == "__main__":
        import multiprocessing, sys, spacy
        multiprocessing.set_start_method({method!r})
        nlp = spacy.blank("xx")
        nlp.add_pipe("cernita")
        assert "onnxruntime" not in sys.modules
        nlp("Il vetro.")
        docs = nlp.pipe({LINES!a}, n_process=2, batch_size=4)
        print(ascii([[span._.cernita for span in doc.spans["terms"]] for doc in docs]))
    """
    # Without torch, which spaCy imports if it can, each process starts several times sooner.
    (tmp_path / "torch.py").write_text("raise ImportError")
    (tmp_path / "script.py").write_text(script)
    result = subprocess.run(
        [sys.executable, tmp_path / "script.py"], capture_output=True, text=True
    )
    assert (result.stderr, result.stdout) == ("", f"{list(extractor.extract_many(LINES))!a}\n")


def test_a_saved_pipeline_gives_the_same_terms(tmp_path, extractor):
    pipeline("it").to_disk(tmp_path)
    docs = spacy.load(tmp_path).pipe(LINES)
    assert [mentions(doc) for doc in docs] == list(extractor.extract_many(LINES))


def test_a_saved_pipeline_outlives_its_model_folder(tmp_path, extractor):
    folder = shutil.copytree(EMBEDDED_MODEL, tmp_path / "model")
    manifest = json.loads((folder / MANIFEST).read_bytes())
    text = "\n".join(LINES)
    threshold = statistics.median(mention.score for mention in extractor.extract(text))
    (folder / MANIFEST).write_text(json.dumps(manifest | {"threshold": threshold}))
    expected = Extractor.load(folder).extract(text)
    assert [] != expected != extractor.extract(text)
    nlp = pipeline(model=str(folder))
    nlp.to_disk(tmp_path / "saved")
    packed, pickled = nlp.to_bytes(), pickle.dumps(nlp.get_pipe("cernita"))
    shutil.rmtree(folder)
    spacy.load(tmp_path / "saved").to_disk(tmp_path / "saved")
    moved = (tmp_path / "saved").rename(tmp_path / "moved")
    assert mentions(spacy.load(moved)(text)) == expected
    pipeline().from_bytes(packed).to_disk(tmp_path / "unpacked")
    assert mentions(spacy.load(tmp_path / "unpacked")(text)) == expected
    assert mentions(pickle.loads(pickled)(nlp.make_doc(text))) == expected


def test_a_wrong_folder_is_named(tmp_path):
    nlp = pipeline(model=str(tmp_path / "gone"))
    with pytest.raises(CernitaError, match="gone: no such folder"):
        nlp("Il vetro.")
    with pytest.raises(CernitaError, match="gone: no such folder"):
        nlp.to_disk(tmp_path / "saved")
