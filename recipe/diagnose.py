"""The twin beside its teachers and other decoders, and how far its scores can be trusted.

Usage: python recipe/diagnose.py DATA
"""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import numpy as np
from corpus import ROOT, Corpus
from rebuild import ANSWERS, BUILD, all_teachers

from cernita.evaluation.scores import micro_score, type_score
from cernita.readers.labelled import read_labelled
from cernita.tagging.decoding import TagDecoder
from cernita.tagging.mentions import mentions_of
from cernita.tagging.model import load_model
from cernita.tagging.tags import TAG_COLUMNS
from cernita.text.words import split_words
from cernita.training.teaching import teach

SCORE_BANDS = [0.6, 0.8, 0.9]


class Sample:
    def __init__(self, path: Path) -> None:
        rows = read_labelled([path])
        self.labels = [set(row.terms) for row in rows]
        self.words = split_words([row.sentence.text for row in rows])
        self.twin = load_model(BUILD / "twin-0", threads=1)
        self.probabilities = self.twin.tagger.probabilities(self.words)

    def mentions(self, probabilities, decoder=None):
        found = (decoder or self.twin.decoder).decode(self.words, probabilities)
        return mentions_of(self.words, found)

    def terms(self, probabilities, decoder=None) -> list[set[str]]:
        return [{each.term for each in some} for some in self.mentions(probabilities, decoder)]

    def terms_of(self, teachers: list[Path]) -> list[set[str]]:
        answers = teach(teachers, self.words.texts, ANSWERS, threads=1)
        return self.terms(np.concatenate([answer.targets for answer in answers]))


def show(name: str, gold: list[set[str]], found: list[set[str]]) -> None:
    print(f"| {name} | {micro_score(gold, found).f1:.3f} | {type_score(gold, found).f1:.3f} |")


def main(corpus: Corpus) -> None:
    teachers = all_teachers(corpus)
    towns = Sample(corpus.held_out_file)
    print("Held-out towns: micro and type F1")
    for teacher in teachers:
        show(teacher.name, towns.labels, towns.terms_of([teacher]))
    show("mean of the teachers", towns.labels, towns.terms_of(teachers))
    show("twin", towns.labels, towns.terms(towns.probabilities))
    show("twin, no gaps", towns.labels, towns.terms(towns.probabilities[:, TAG_COLUMNS]))
    show("twin, most likely tags", towns.labels, towns.terms(towns.probabilities, TagDecoder()))

    unseen = Sample(ROOT / "data" / "unseen")
    twin, taught = unseen.terms(unseen.probabilities), unseen.terms_of(teachers)
    print(f"\n{len(twin)} written lines that no model has seen")
    show("twin against its teachers", taught, twin)
    show("twin against the labels", unseen.labels, twin)
    show("teachers against the labels", unseen.labels, taught)

    bands = defaultdict(list)
    for gold, mentions in zip(towns.labels, towns.mentions(towns.probabilities), strict=True):
        for each in mentions:
            bands[np.digitize(each.score, SCORE_BANDS)].append((each.score, each.term in gold))
    print("\nHeld-out towns: mentions, mean score, share right")
    for _, band in sorted(bands.items()):
        scores, outcomes = zip(*band, strict=True)
        print(f"| {len(band)} | {fmean(scores):.2f} | {fmean(outcomes):.2f} |")


if __name__ == "__main__":
    main(Corpus(Path(sys.argv[1])))
