"""Tagged sentences as JSON Lines and in the ATE-IT Subtask A formats, written as they come."""

import csv
import json
import re
from collections.abc import Callable, Iterable
from typing import TextIO

from cernita.readers.ate_it import ID_COLUMNS
from cernita.records import Sentence, TaggedSentence

Writer = Callable[[Iterable[TaggedSentence], TextIO], None]

_to_json = json.JSONEncoder(ensure_ascii=False).encode
# The task's text stays exact, `- list items` too, unless a spreadsheet would call something in it.
_FORMULA = re.compile(r"\s*+(?:[=@]|[+-](?:.*\w\(|[^|]*+\|.*!))", re.DOTALL)


def _fields(sentence: Sentence) -> dict[str, object]:
    return dict(zip(ID_COLUMNS, sentence.key, strict=True), sentence_text=sentence.text)


def write_json_lines(sentences: Iterable[TaggedSentence], file: TextIO) -> None:
    for tagged in sentences:
        fields = _fields(tagged.sentence)
        if tagged.sentence.page is not None:
            fields["page"] = tagged.sentence.page
        fields["mentions"] = [mention.to_json() for mention in tagged.mentions]
        file.write(_to_json(fields) + "\n")


def write_task_json(sentences: Iterable[TaggedSentence], file: TextIO) -> None:
    file.write('{"data": [')
    separator = "\n"
    for tagged in sentences:
        file.write(separator + _to_json(_fields(tagged.sentence) | {"term_list": tagged.terms}))
        separator = ",\n"
    file.write("\n]}\n")


def write_task_csv(sentences: Iterable[TaggedSentence], file: TextIO) -> None:
    writer = csv.writer(file)
    writer.writerow([*ID_COLUMNS, "sentence_text", "term"])
    for tagged in sentences:
        cells = [inert(str(cell)) for cell in _fields(tagged.sentence).values()]
        writer.writerows([*cells, inert(term)] for term in tagged.terms or [""])


def inert(cell: str) -> str:
    """A cell of a task CSV file that no spreadsheet runs as a formula."""
    return "'" + cell if _FORMULA.match(cell) else cell


WRITERS: dict[str, Writer] = {
    ".jsonl": write_json_lines,
    ".json": write_task_json,
    ".csv": write_task_csv,
}
