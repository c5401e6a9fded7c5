"""Tagged sentences as JSON Lines and in the ATE-IT Subtask A formats, written as they come."""

import csv
import io
import json
from collections.abc import Callable, Iterable
from typing import NamedTuple, TextIO

from cernita.readers.ate_it import ID_COLUMNS
from cernita.readers.formulas import inert
from cernita.records import Sentence, TaggedSentence

_to_json = json.JSONEncoder(ensure_ascii=False).encode


class Format(NamedTuple):
    """Runs of sentences are encoded apart, in any process, and then joined."""

    encode: Callable[[Iterable[TaggedSentence]], str]
    head: str = ""
    separator: str = ""
    tail: str = ""

    def write(self, runs: Iterable[str], file: TextIO) -> None:
        file.write(self.head)
        for number, run in enumerate(filter(None, runs)):
            file.write(self.separator if number else "")
            file.write(run)
        file.write(self.tail)


def _fields(sentence: Sentence) -> dict[str, object]:
    return dict(zip(ID_COLUMNS, sentence.key, strict=True), sentence_text=sentence.text)


def _json_lines(sentences: Iterable[TaggedSentence]) -> str:
    lines = []
    for tagged in sentences:
        fields = _fields(tagged.sentence)
        if tagged.sentence.page is not None:
            fields["page"] = tagged.sentence.page
        fields["mentions"] = [mention.to_json() for mention in tagged.mentions]
        lines.append(_to_json(fields) + "\n")
    return "".join(lines)


def _task_json(sentences: Iterable[TaggedSentence]) -> str:
    rows = (_fields(tagged.sentence) | {"term_list": tagged.terms} for tagged in sentences)
    return ",\n".join(map(_to_json, rows))


def _task_csv(sentences: Iterable[TaggedSentence]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    for tagged in sentences:
        cells = [inert(str(cell)) for cell in _fields(tagged.sentence).values()]
        writer.writerows([*cells, inert(term)] for term in tagged.terms or [""])
    return text.getvalue()


FORMATS = {
    ".jsonl": Format(_json_lines),
    ".json": Format(_task_json, head='{"data": [\n', separator=",\n", tail="\n]}\n"),
    ".csv": Format(_task_csv, head=",".join([*ID_COLUMNS, "sentence_text", "term"]) + "\r\n"),
}
