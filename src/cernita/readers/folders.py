"""The files that a path stands for."""

import os
from collections.abc import Iterator
from pathlib import Path

from cernita.errors import InputError
from cernita.files import reading


def files_in(path: Path) -> list[Path]:
    """The file itself, or a folder's files at any depth, in a fixed order and less hidden ones."""
    with reading(path):
        if not path.is_dir():
            path.stat()
            return [path]
        files = list(_walk(path))
    if not files:
        raise InputError(f"{path}: the folder has no files")
    return files


def _walk(folder: Path) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise InputError(f"{error.filename}: {error.strerror}")

    seen = set()
    for root, folders, names in os.walk(folder, onerror=fail, followlinks=True):
        real = os.path.realpath(root)
        if real in seen:  # A link back to a folder above.
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(filter(_is_visible, folders))
        yield from (Path(root, name) for name in sorted(filter(_is_visible, names)))


def _is_visible(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in ("thumbs.db", "desktop.ini")
