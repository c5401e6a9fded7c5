"""Reading text, and writing so that a failure never leaves half a file."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from cernita.errors import InputError, OutputError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_UTF_8_LETTER = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_SAMPLE_BYTES = 1 << 20


def _encoding_of(path: Path) -> str:
    from charset_normalizer import from_bytes

    sample = b""
    with path.open("rb") as file:
        # Plain ASCII says nothing, and the sample ends with a line so that no character is cut.
        while sample.isascii() and (block := file.read(_SAMPLE_BYTES)):
            sample = block + file.readline()
    # Half a UTF-16 newline may be left at the end.
    padded = sample + b"\x00" * (len(sample) % 2 if sample[:2] == b"\xff\xfe" else 0)
    # Every encoding that can decode it is kept. The library's ranking takes soft hyphens and
    # bullets in valid UTF-8 for noise, so the order of `_ENCODINGS` decides.
    matches = from_bytes(padded, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False)
    possible = {name for match in matches for name in match.could_be_from_charset}
    encoding = next((name for name in _ENCODINGS if name in possible), None)
    if encoding is None or (encoding != "utf_16" and sample.count(0) > len(sample) / 4):
        raise InputError(f"{path}: not text in UTF-8, Windows-1252 or UTF-16 with its order mark")
    if encoding == "cp1252" and _UTF_8_LETTER.search(sample):
        raise UnicodeError
    return "utf_8_sig" if encoding == "utf_8" else encoding


@contextmanager
def reading(name: object) -> Iterator[None]:
    """Give the system's complaints about an input as ours."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from error
    except UnicodeError as error:
        raise InputError(
            f"{name}: mixes text encodings or is cut short; save it as UTF-8"
        ) from error


@contextmanager
def open_text(path: Path, newline: str | None = None) -> Iterator[TextIO]:
    """Stream a text file in the encoding that it was saved in."""
    with reading(path), path.open(encoding=_encoding_of(path), newline=newline) as text:
        yield text


def read_text(path: Path) -> str:
    with open_text(path, newline="") as file:
        return file.read()


def refuse_overwriting(output: Path, inputs: Iterable[Path]) -> None:
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise OutputError(f"{output}: is also an input; choose another output")


@contextmanager
def writing(name: object) -> Iterator[None]:
    """Give the system's complaints about an output as ours."""
    try:
        yield
    except OSError as error:
        raise OutputError(f"{name}: cannot be written: {error.strerror or error}") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path that becomes `path` if the block succeeds.

    The temporary file is made at once, so an unwritable place fails before the work starts.
    """
    if path.is_dir():
        raise OutputError(f"{path}: is a folder; name a file")
    target = path.resolve()
    temporary = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    with writing(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        temporary.touch()
        try:
            if target.exists():
                temporary.chmod(target.stat().st_mode)
            yield temporary
            with temporary.open("rb+") as file:
                os.fsync(file.fileno())
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)


@contextmanager
def write_text(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    with (
        replacing(path) as temporary,
        temporary.open("w", encoding=encoding, errors="replace", newline="") as file,
    ):
        yield file
