"""Groups of terms in the ATE-IT Subtask B formats. Clusters are numbered from 0."""

import csv
import json
from collections.abc import Callable, Iterator, Sequence
from typing import TextIO

from cernita.readers.formulas import inert

Groups = Sequence[Sequence[str]]


def _rows(groups: Groups) -> Iterator[tuple[str, int]]:
    return ((term, number) for number, group in enumerate(groups) for term in group)


def write_clusters_json(groups: Groups, file: TextIO) -> None:
    rows = (
        json.dumps({"term": term, "cluster": number}, ensure_ascii=False)
        for term, number in _rows(groups)
    )
    file.write('{"data": [\n' + ",\n".join(rows) + "\n]}\n")


def write_clusters_csv(groups: Groups, file: TextIO) -> None:
    writer = csv.writer(file)
    writer.writerow(["term", "cluster"])
    writer.writerows((inert(term), number) for term, number in _rows(groups))


WRITERS: dict[str, Callable[[Groups, TextIO], None]] = {
    ".json": write_clusters_json,
    ".csv": write_clusters_csv,
}
