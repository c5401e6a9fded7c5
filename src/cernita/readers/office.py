"""The ZIP archive that a DOCX or XLSX file is."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from cernita.errors import InputError, first_line
from cernita.files import reading

_MOST_MEGABYTES = 128
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"


@contextmanager
def open_archive(path: Path) -> Iterator[ZipFile]:
    kind = path.suffix[1:].upper()
    with reading(path), path.open("rb") as file:
        if file.read(len(_OLE_SIGNATURE)) == _OLE_SIGNATURE:
            raise InputError(
                f"{path}: is encrypted, or in the old Office format; "
                f"save it as {kind} without a password"
            )
        try:
            with ZipFile(file) as archive:
                _check_parts(path, archive)
                yield archive
        except (BadZipFile, zlib.error, EOFError, NotImplementedError, KeyError) as error:
            raise InputError(f"{path}: not a valid {kind} file: {first_line(error)}") from error


def _check_parts(path: Path, archive: ZipFile) -> None:
    parts = [part for part in archive.infolist() if "/media/" not in part.filename]
    if any(part.flag_bits & 1 for part in parts):
        raise InputError(f"{path}: is encrypted; save it without a password")
    if sum(part.file_size for part in parts) > _MOST_MEGABYTES << 20:
        raise InputError(
            f"{path}: unpacks to more than {_MOST_MEGABYTES} MB, pictures aside; "
            "split it, or save it as text or CSV"
        )
