"""The versioned JSON form of a glossary, from which every other export can be made again."""

import json
import re
from pathlib import Path
from typing import Any

from cernita.errors import InputError
from cernita.files import open_text, read_text
from cernita.glossary import fields
from cernita.glossary.concepts import Concept, Glossary, Variant

FORMAT_VERSION = 1
_OWN_KEY = re.compile(r'"(?:format_version|concepts)"\s*:')
_TASK_FILE = re.compile(r'\s*(?:\[|\{\s*"data")')
_OPENING_LENGTH = 1 << 16
_ID = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")
_LANGUAGE = re.compile(r"[A-Za-z]{2,8}(?:-[A-Za-z0-9]{1,8})*")


def to_json(glossary: Glossary) -> bytes:
    """A line for each concept, so that two glossaries can be compared line by line."""
    encode = json.JSONEncoder(ensure_ascii=False, default=fields.as_record).encode
    concepts = ",\n".join(map(encode, glossary.concepts))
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
        fields.refuse_newer(path, content, FORMAT_VERSION)
        return _glossary(content)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}: damaged glossary: {error.msg}, line {error.lineno}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: damaged glossary: {error}") from error


def _matching(record: Any, name: str, pattern: re.Pattern[str]) -> str:
    if not pattern.fullmatch(value := fields.field(record, name, str)):
        raise ValueError(f"'{name}' cannot be {value!r}")
    return value


def _glossary(content: Any) -> Glossary:
    concepts: dict[str, Concept] = {}
    terms: set[str] = set()
    for number, record in enumerate(fields.field(content, "concepts", list), 1):
        try:
            concept = _concept(record)
            if concepts.setdefault(concept.id, concept) is not concept:
                raise ValueError(f"the id {concept.id} comes twice")
            for term in concept.terms:
                if term in terms:
                    raise ValueError(f"the term {term!r} comes twice")
                terms.add(term)
        except ValueError as error:
            raise ValueError(f"concept {number}: {error}") from error
    documents = tuple(map(str, fields.field(content, "documents", list)))
    return Glossary(_matching(content, "language", _LANGUAGE), documents, tuple(concepts.values()))


def _concept(record: Any) -> Concept:
    preferred = fields.field(record, "preferred", str)
    variants = sorted(
        map(_variant, fields.field(record, "variants", list)),
        key=lambda variant: variant.written != preferred,
    )
    if not variants or variants[0].written != preferred:
        raise ValueError(f"the preferred form {preferred!r} is not the 'written' of any variant")
    return Concept(
        id=_matching(record, "id", _ID),
        rank=fields.count(record, "rank"),
        preferred=preferred,
        frequency=fields.count(record, "frequency"),
        documents=fields.count(record, "documents"),
        variants=tuple(variants),
        contexts=tuple(map(fields.passage, fields.field(record, "contexts", list))),
        definition=fields.optional_passage(record, "definition"),
        status=fields.optional(record, "status", str),
    )


def _variant(record: Any) -> Variant:
    return Variant(
        term=fields.field(record, "term", str),
        written=fields.field(record, "written", str),
        frequency=fields.count(record, "frequency"),
        documents=fields.count(record, "documents"),
        is_acronym=fields.field(record, "is_acronym", bool),
        context=fields.optional_passage(record, "context"),
    )
