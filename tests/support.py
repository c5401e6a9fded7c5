"""Parts that several test files build on."""

import json
from pathlib import Path

import numpy as np

from cernita import Extractor
from cernita.records import LabelledSentence, Sentence
from cernita.tagging.alignment import align
from cernita.tagging.decoding import SpanDecoder
from cernita.tagging.model import Model
from cernita.tagging.tags import COLUMNS
from cernita.text.languages import ITALIAN

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"


def labelled(text, *terms):
    return LabelledSentence(Sentence("doc", 1, 1, text), terms)


class DictatedTagger:
    """Tags the terms that a test names, so that the mechanics are tested apart from quality."""

    def __init__(self, terms):
        self.terms = terms

    def probabilities(self, words):
        result = np.zeros((len(words.forms), COLUMNS), np.float32)
        for text, own in zip(words.texts, words.ranges(), strict=True):
            alignment = align(labelled(text, *self.terms))
            result[list(own), alignment.tags()] = 1
            result[list(own), [3 + tag for tag in alignment.gap_tags()]] = 1
        return result


def dictated(*terms):
    """An extractor that finds exactly these terms."""
    return Extractor(Model(DictatedTagger(terms), SpanDecoder(ITALIAN, 0.5), ITALIAN))


def write_task(path, *sentences):
    """Write (text, terms) pairs as a Subtask A JSON file."""
    rows = [
        {"document_id": "d", "paragraph_id": 1, "sentence_id": number}
        | {"sentence_text": text, "term_list": terms}
        for number, (text, terms) in enumerate(sentences)
    ]
    path.write_text(json.dumps({"data": rows}), encoding="utf-8")
    return path


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]
