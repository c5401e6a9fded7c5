"""The data that the embedded model learns from, with and without the held-out towns."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cernita.files import read_text
from cernita.readers.inline import parse_line
from cernita.readers.inputs import Inputs
from cernita.readers.labelled import read_labelled
from cernita.records import LabelledSentence, Sentence
from cernita.text.languages import ITALIAN
from cernita.text.words import words_of

ROOT = Path(__file__).parent.parent
OVERLAP_WORDS = 8


@dataclass(frozen=True)
class Corpus:
    outside: Path
    """The folder with `ate-it/` and `unlabelled/`."""

    @property
    def held_out_file(self) -> Path:
        return self.outside / "ate-it" / "towns_heldout.json"

    @property
    def fit_file(self) -> Path:
        return self.outside / "ate-it" / "towns_fit.json"

    def people(self, *, held_out: bool) -> list[LabelledSentence]:
        return read_labelled([self.fit_file, *[self.held_out_file] * held_out])

    def written(self, rounds: str = "0123") -> list[LabelledSentence]:
        files = sorted((ROOT / "data" / "written").glob("r*.txt"))
        return read_labelled(file for file in files if file.name[1] in rounds)

    def settled(self) -> list[LabelledSentence]:
        """The written lines, with the corrections of the second pass."""
        corrections = dict(
            line.split("\t", 1)
            for path in sorted((ROOT / "data" / "second-pass").glob("*.tsv"))
            for line in read_text(path).splitlines()
        )
        return [
            parse_line(line.sentence.key, corrections[line_id(line)])
            if line_id(line) in corrections
            else line
            for line in self.written()
        ]

    def real_text(self) -> list[LabelledSentence]:
        """The model-labelled real sentences, cut out of their source files."""
        texts = {path.name: read_text(path) for path in self._waste.iterdir()}
        with (ROOT / "data" / "real-text-labels.tsv").open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        return [
            LabelledSentence(
                Sentence(name, 0, int(start), texts[name][int(start) : int(end)]),
                tuple(filter(None, terms.split(" | "))),
            )
            for name, start, end, terms in map(dict.values, rows)
        ]

    def unlabelled(self) -> list[str]:
        """The other real sentences, less any that share a run of words with the held-out towns."""
        labelled = {row.sentence.text for row in self.real_text()}
        return [
            sentence.text
            for sentence in Inputs([self._waste]).sentences(ITALIAN)
            if sentence.text not in labelled
            and self._held_out_runs.isdisjoint(_runs(sentence.text))
        ]

    @property
    def _waste(self) -> Path:
        return self.outside / "unlabelled" / "waste"

    @cached_property
    def _held_out_runs(self) -> set[tuple[str, ...]]:
        return {
            run for row in read_labelled([self.held_out_file]) for run in _runs(row.sentence.text)
        }


def line_id(line: LabelledSentence) -> str:
    return f"{line.sentence.document_id}:{line.sentence.sentence_id}"


def _runs(text: str) -> Iterator[tuple[str, ...]]:
    words = list(filter(str.isalnum, words_of(text.lower())))
    return zip(*(words[shift:] for shift in range(OVERLAP_WORDS)), strict=False)
