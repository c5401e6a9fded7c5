"""The written lines on which the teachers firmly disagree with the label, for a second pass.

Usage: python recipe/disputes.py DATA TEACHER...

Prints each line's id, the line as labelled, and the terms that the teachers would add or drop.
"""

import linecache
import sys
from pathlib import Path

from corpus import ROOT, Corpus, line_id
from rebuild import ANSWERS, show_progress, teacher

from cernita.records import LabelledSentence
from cernita.tagging.alignment import align
from cernita.tagging.decoding import Found, SpanDecoder, span_probability
from cernita.tagging.mentions import mentions_of
from cernita.text.languages import ITALIAN
from cernita.training.teaching import teach

FIRMLY_FOR = 0.8
FIRMLY_AGAINST = 0.1


def as_written(line: LabelledSentence) -> str:
    path = ROOT / "data" / "written" / f"{line.sentence.document_id}.txt"
    return linecache.getline(str(path), int(line.sentence.sentence_id)).strip()


def main(corpus: Corpus, teachers: list[Path]) -> None:
    lines = corpus.written()
    answers = teach(teachers, [line.sentence.text for line in lines], ANSWERS, threads=1)
    decoder = SpanDecoder(ITALIAN, FIRMLY_FOR)
    for line, answer in zip(lines, answers, strict=True):
        labels = align(line)
        spans = decoder.candidates(labels.words, answer.targets)
        added = [span for span in spans if span[:2] not in labels.spans]
        dropped = [
            span
            for span in (Found(first, end, 0) for first, end in labels.spans)
            if span_probability(answer.targets, span) < FIRMLY_AGAINST
        ]
        if added or dropped:
            changes = [
                f"{sign}{mention.term}"
                for sign, found in (("+", added), ("-", dropped))
                for mention in mentions_of(labels.words, found)[0]
            ]
            print(line_id(line), as_written(line), " | ".join(changes), sep="\t")


if __name__ == "__main__":
    show_progress()
    corpus = Corpus(Path(sys.argv[1]))
    main(corpus, [teacher(corpus, name) for name in sys.argv[2:]])
