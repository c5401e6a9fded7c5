import json

import numpy as np
import pytest

from cernita.explanation import explain
from cernita.tagging.decoding import SpanDecoder
from cernita.tagging.model import Model
from cernita.text.languages import ITALIAN

SENTENCE = "Porta l'umido al centro di raccolta e poi firma la carta di credito."


def test_the_winners_are_what_extract_finds(cernita, extractor):
    result = json.loads(cernita("explain", SENTENCE, "--json").stdout)
    won = [decision["mention"]["term"] for decision in result["decisions"] if decision["won"]]
    assert won == [mention.term for mention in extractor.extract(SENTENCE)] != []
    for word in result["words"]:
        assert SENTENCE[word["start"] : word["end"]] == word["word"]
        assert sum(word["probabilities"].values()) == pytest.approx(1, abs=1e-4)


def test_an_influence_is_the_change_when_its_word_is_left_out():
    class DoubtsCards:
        def probabilities(self, words):
            chance = 0.2 if "credito" in words.forms else 0.9
            rows = [[1 - chance, chance, 0] if w == "carta" else [1, 0, 0] for w in words.forms]
            return np.array(rows, np.float32)

    model = Model(DoubtsCards(), SpanDecoder(ITALIAN, 0.5), ITALIAN)
    (decision,) = explain(model, "la carta di credito").decisions
    assert (decision.mention.term, decision.won) == ("carta", False)
    assert [(each.word, each.effect) for each in decision.influences] == [("credito", -0.7)]


def test_the_table_and_an_empty_sentence(cernita):
    assert "B-TERM" in cernita("explain", SENTENCE).stdout
    assert "give a sentence" in cernita("explain", " ", status=2).stderr
