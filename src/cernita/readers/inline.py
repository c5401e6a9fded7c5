"""Labelled text with its terms marked in place: `Il [[secco residuo]] va nel [[mastello]].`"""

import re
from pathlib import Path

from cernita.errors import InputError
from cernita.files import open_text
from cernita.records import LabelledSentence, Sentence, SentenceKey
from cernita.text.cleaning import as_term

# Of three brackets, the outer one is the text's own: `[[[Isola Ecologica]]]`.
_MARK = re.compile(r"\[\[(?!\[)(.+?)\]\]")
_GAPPED_TERM = re.compile(r" ?\{\{(.+?)\}\}")


def read_inline(path: Path) -> list[LabelledSentence]:
    """A sentence for each line. An empty line starts the next paragraph."""
    sentences = []
    paragraph = 1
    with open_text(path) as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                paragraph += 1
                continue
            try:
                sentences.append(parse_line((path.stem, paragraph, number), line))
            except ValueError as error:
                raise InputError(f"{path}: line {number}: {error}") from error
    if not sentences:
        raise InputError(f"{path}: is empty")
    return sentences


def parse_line(key: SentenceKey, line: str) -> LabelledSentence:
    text, marked = "", []
    for index, stretch in enumerate(_MARK.split(_GAPPED_TERM.sub("", line).strip())):
        if any(mark in stretch for mark in ("[[", "]]", "{{", "}}")):
            raise ValueError("a mark is unclosed or inside another")
        if index % 2:
            marked.append((len(text), len(text) + len(stretch)))
        text += stretch
    terms = [text[start:end] for start, end in marked] + _GAPPED_TERM.findall(line)
    distinct = tuple(dict.fromkeys(map(as_term, terms)))
    return LabelledSentence(Sentence(*key, text), distinct, tuple(marked))
