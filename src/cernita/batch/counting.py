"""From inputs to the merged counts that a glossary is built from."""

from collections.abc import Iterable
from contextlib import closing
from itertools import groupby
from typing import cast

from cernita.batch.runner import Runner
from cernita.batch.worker import Job
from cernita.glossary.counts import Counts
from cernita.readers.inputs import Inputs
from cernita.records import TaggedSentence
from cernita.text.languages import Language


class _Counting(Job[Counts | list[TaggedSentence]]):
    """A definition bears on the rest of its file, so a file's parts come back to be counted."""

    def __init__(self, language: Language, sought: frozenset[str]) -> None:
        super().__init__(list)
        self._language = language
        self._sought = sought

    def of_files(self, files: Iterable[Iterable[TaggedSentence]]) -> Counts:
        counts = Counts(self._language, sought=self._sought)
        for file in files:
            counts.add(file)
        return counts


def count_terms(inputs: Inputs, runner: Runner, sought: frozenset[str] = frozenset()) -> Counts:
    counts = Counts(runner.language, sought=sought)
    with closing(runner.run(inputs, _Counting(runner.language, sought))) as results:
        for (_, is_whole), own in groupby(
            results, lambda result: (result[0].documents[0], result[0].sentences is None)
        ):
            products = (product for _, product in own)
            if is_whole:
                counts.merge(cast(Counts, next(products)))
            else:
                parts = cast(Iterable[list[TaggedSentence]], products)
                counts.add(tagged for part in parts for tagged in part)
    return counts
