"""A file of JSON lines that only grows, so that no failure can harm a line that was confirmed."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO
from zlib import crc32

from cernita.errors import InputError
from cernita.files import reading, writing
from cernita.glossary.fields import as_record

_encode = json.JSONEncoder(ensure_ascii=False, default=as_record).encode


class Journal:
    """Any number of processes may read it and append to it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._end = 0
        self._lines = 0
        self._checksum = 0
        self._ends_line = True
        self._trusted_stamp = self._stamp()

    def was_replaced(self) -> bool:
        """Whether what has been read is no longer there, as after restoring a copy."""
        if (stamp := self._stamp()) != self._trusted_stamp:
            if crc32(self._bytes(0, self._end)) != self._checksum:
                return True
            self._trusted_stamp = stamp
        return False

    def read_on(self, take: Callable[[Any], None]) -> None:
        """Pass on each record that has not been read. `take` may refuse one with `ValueError`."""
        for line in BytesIO(self._bytes(self._end)):
            try:
                if line.strip():
                    take(json.loads(line))
            except (ValueError, RecursionError) as error:
                is_json = not isinstance(error, json.JSONDecodeError | UnicodeError)
                if not is_json and not line.endswith(b"\n") and line[:1] in b"{\0":
                    return  # A write that was cut short, and so never confirmed.
                cause = error if is_json else "not JSON in UTF-8"
                place = f"{self.path}: line {self._lines + 1}"
                raise InputError(f"{place}: damaged decisions: {cause}") from error
            self._end += len(line)
            self._checksum = crc32(line, self._checksum)
            self._ends_line = line.endswith(b"\n")
            self._lines += self._ends_line

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other writers waiting."""
        with writing(self.path), self.path.open("ab") as file, _exclusive(file):
            yield

    def append(self, *records: object) -> None:
        """Return once the records are on disk. The caller holds the lock, and has read on."""
        lines = "".join(_encode(record) + "\n" for record in records)
        if not self._ends_line:  # An editor dropped the last line's end.
            lines = "\n" + lines
        with writing(self.path), self.path.open("ab") as file:
            file.truncate(self._end)
            file.write(lines.encode(errors="backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
            if not self._end and os.name == "posix":  # The new file's name must be on disk too.
                folder = os.open(self.path.resolve().parent, os.O_RDONLY)
                try:
                    os.fsync(folder)
                finally:
                    os.close(folder)
        self._trusted_stamp = self._stamp()

    def _stamp(self) -> tuple[int, int] | None:
        with reading(self.path):
            status = self.path.stat() if self.path.exists() else None
        return (status.st_mtime_ns, status.st_size) if status else None

    def _bytes(self, start: int, size: int = -1) -> bytes:
        with reading(self.path):
            if not self.path.exists():
                return b""
            with self.path.open("rb") as file:
                file.seek(start)
                return file.read(size)


@contextmanager
def _exclusive(file: BinaryIO) -> Iterator[None]:
    """The system frees the lock if its process is killed."""
    if sys.platform == "win32":
        import msvcrt

        file.seek((1 << 31) - 2)  # Windows' locks stop readers too, so take a byte past the end.
        msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
        try:
            yield
        finally:
            msvcrt.locking(file.fileno(), msvcrt.LK_UNLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX)
        yield
