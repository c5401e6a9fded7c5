"""Where a run keeps its checkpoints, and how its model appears whole or not at all."""

import hashlib
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cernita.errors import OutputError
from cernita.files import writing
from cernita.tagging.folder import holds_only_a_model

_OWN_NAME = re.compile(r"\.?[0-9a-f]{16}-.*|model|replaced|\.DS_Store")


class Workspace:
    """The folder `OUTPUT.partial`, which lasts until the model is complete."""

    def __init__(self, output: Path, *, overwrite: bool) -> None:
        self._output = output.resolve()
        self._overwrite = overwrite
        self._folder = self._output.with_name(self._output.name + ".partial")
        with writing(output):
            self._check_output()
            self._folder.mkdir(parents=True, exist_ok=True)
            if not all(_OWN_NAME.fullmatch(path.name) for path in self._folder.iterdir()):
                raise OutputError(f"{self._folder}: holds other files; move them, or it")

    def _check_output(self) -> None:
        output = self._output
        if not output.exists() or (output.is_dir() and not any(output.iterdir())):
            return
        if not holds_only_a_model(output):
            raise OutputError(f"{output}: exists and is not a model alone; choose a new folder")
        if not self._overwrite:
            raise OutputError(f"{output}: already holds a model; pass --overwrite")

    def __enter__(self) -> "Workspace":
        return self

    def __exit__(self, *_: object) -> None:
        if self._folder.exists() and not any(self._folder.iterdir()):
            self._folder.rmdir()

    def file(self, name: str, *depends_on: object) -> Path:
        """A path that only a run with the same data and settings finds again."""
        return self._folder / f"{hashlib.sha256(repr(depends_on).encode()).hexdigest()[:16]}-{name}"

    @contextmanager
    def model_folder(self) -> Iterator[Path]:
        """Yield an empty folder that becomes the output if the block succeeds."""
        staged, replaced = self._folder / "model", self._folder / "replaced"
        with writing(self._output):
            shutil.rmtree(staged, ignore_errors=True)
            staged.mkdir()
            yield staged
            self._check_output()  # Hours may have passed.
            if self._output.exists():
                shutil.rmtree(replaced, ignore_errors=True)
                self._output.rename(replaced)
            staged.rename(self._output)
            shutil.rmtree(self._folder)
