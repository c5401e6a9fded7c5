"""The versioned JSON form of a glossary, from which every other export can be made again."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from cernita.errors import InputError
from cernita.files import open_text, read_text
from cernita.glossary.concepts import Concept, Glossary, Passage, Variant

FORMAT_VERSION = 1
_OWN_KEY = re.compile(r'"(?:format_version|concepts)"\s*:')
_TASK_FILE = re.compile(r'\s*(?:\[|\{\s*"data")')
_OPENING_LENGTH = 1 << 16
_ID = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")
_LANGUAGE = re.compile(r"[A-Za-z]{2,8}(?:-[A-Za-z0-9]{1,8})*")

T = TypeVar("T")


def to_json(glossary: Glossary) -> bytes:
    """A line for each concept, so that two glossaries can be compared line by line."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    concepts = ",\n".join(encode(asdict(concept)) for concept in glossary.concepts)
    return (
        f'{{"format_version": {FORMAT_VERSION},\n"language": {encode(glossary.language)},\n'
        f'"documents": {encode(glossary.documents)},\n"concepts": [\n{concepts}\n]}}\n'
    ).encode(errors="replace")


def is_glossary(path: Path) -> bool:
    """Whether a file is meant as a glossary, even a damaged one, and not as a document."""
    if path.suffix.lower() != ".json" or not path.is_file():
        return False
    try:
        with open_text(path) as file:
            opening = file.read(_OPENING_LENGTH)
    except InputError:  # Whoever reads it as a document reports this.
        return False
    return bool(_OWN_KEY.search(opening)) and not _TASK_FILE.match(opening)


def read_glossary(path: Path) -> Glossary:
    try:
        content = json.loads(read_text(path))
        version = _field(content, "format_version", int)
        if version > FORMAT_VERSION:
            raise InputError(
                f"{path}: has format version {version}, and this Cernita reads up to "
                f"{FORMAT_VERSION}; upgrade Cernita"
            )
        return _glossary(content)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}: damaged glossary: {error.msg}, line {error.lineno}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: damaged glossary: {error}") from error


def _field(record: Any, name: str, kind: type[T]) -> T:
    value = record.get(name) if isinstance(record, dict) else None
    if type(value) is not kind:
        raise ValueError(f"'{name}' is missing or has the wrong type")
    return value


def _count(record: Any, name: str) -> int:
    if not 0 <= (count := _field(record, name, int)) < 1 << 53:
        raise ValueError(f"'{name}' is out of range")
    return count


def _matching(record: Any, name: str, pattern: re.Pattern[str]) -> str:
    if not pattern.fullmatch(value := _field(record, name, str)):
        raise ValueError(f"'{name}' cannot be {value!r}")
    return value


def _glossary(content: Any) -> Glossary:
    concepts: dict[str, Concept] = {}
    for number, record in enumerate(_field(content, "concepts", list), 1):
        try:
            concept = _concept(record)
            if concepts.setdefault(concept.id, concept) is not concept:
                raise ValueError(f"the id {concept.id} comes twice")
        except ValueError as error:
            raise ValueError(f"concept {number}: {error}") from error
    documents = tuple(map(str, _field(content, "documents", list)))
    return Glossary(_matching(content, "language", _LANGUAGE), documents, tuple(concepts.values()))


def _concept(record: Any) -> Concept:
    preferred = _field(record, "preferred", str)
    variants = sorted(
        map(_variant, _field(record, "variants", list)),
        key=lambda variant: variant.written != preferred,
    )
    if not variants or variants[0].written != preferred:
        raise ValueError(f"the preferred form {preferred!r} is not the 'written' of any variant")
    definition = record.get("definition")
    return Concept(
        id=_matching(record, "id", _ID),
        rank=_count(record, "rank"),
        preferred=preferred,
        frequency=_count(record, "frequency"),
        documents=_count(record, "documents"),
        variants=tuple(variants),
        contexts=tuple(map(_passage, _field(record, "contexts", list))),
        definition=None if definition is None else _passage(definition),
    )


def _variant(record: Any) -> Variant:
    return Variant(
        term=_field(record, "term", str),
        written=_field(record, "written", str),
        frequency=_count(record, "frequency"),
        documents=_count(record, "documents"),
        is_acronym=_field(record, "is_acronym", bool),
    )


def _passage(record: Any) -> Passage:
    text = _field(record, "text", str)
    spans, done = [], 0
    for span in _field(record, "highlights", list):
        match span:
            case [int(start), int(end)] if done <= start <= end <= len(text):
                spans.append((start, end))
                done = end
            case _:
                raise ValueError("'highlights' do not fit their text")
    page = None if record.get("page") is None else _count(record, "page")
    return Passage(_field(record, "document_id", str), page, text, tuple(spans))
