"""The checked fields of a saved glossary or decision. A wrong one raises `ValueError`."""

from pathlib import Path
from typing import Any, TypeVar

from cernita.errors import InputError
from cernita.glossary.concepts import Passage

T = TypeVar("T")


def field(record: Any, name: str, kind: type[T]) -> T:
    value = record.get(name) if isinstance(record, dict) else None
    if type(value) is not kind:
        raise ValueError(f"'{name}' is missing or has the wrong type")
    return value


def optional(record: Any, name: str, kind: type[T]) -> T | None:
    is_absent = isinstance(record, dict) and record.get(name) is None
    return None if is_absent else field(record, name, kind)


def count(record: Any, name: str) -> int:
    if not 0 <= (value := field(record, name, int)) < 1 << 53:
        raise ValueError(f"'{name}' is out of range")
    return value


def strings(record: Any, name: str) -> tuple[str, ...]:
    values = tuple(optional(record, name, list) or ())
    if not all(isinstance(value, str) for value in values):
        raise ValueError(f"'{name}' must be a list of strings")
    return values


def refuse_newer(path: Path, record: Any, newest: int) -> None:
    if (version := field(record, "format_version", int)) > newest:
        raise InputError(
            f"{path}: has format version {version}, and this Cernita reads up to {newest}; "
            "upgrade Cernita"
        )


def passage(record: Any) -> Passage:
    text = field(record, "text", str)
    spans, done = [], 0
    for span in field(record, "highlights", list):
        match span:
            case [int(start), int(end)] if done <= start <= end <= len(text):
                spans.append((start, end))
                done = end
            case _:
                raise ValueError("'highlights' do not fit their text")
    page = None if record.get("page") is None else count(record, "page")
    document_id = field(record, "document_id", str)
    return Passage(document_id, page, text, tuple(spans), strings(record, "terms"))


def optional_passage(record: Any, name: str) -> Passage | None:
    return None if (inner := optional(record, name, dict)) is None else passage(inner)


def as_record(item: Any) -> dict[str, Any]:
    """A dataclass for the JSON encoder, which is several times quicker than `asdict`."""
    return {name: getattr(item, name) for name in item.__slots__}
