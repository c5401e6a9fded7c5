"""Automatic term extraction, offline."""

import os
from typing import TYPE_CHECKING

from cernita.errors import CernitaError
from cernita.records import Mention

if TYPE_CHECKING:
    from cernita.extractor import Extractor

__all__ = ["CernitaError", "Extractor", "Mention"]
__version__ = "0.1.0"

# ONNX Runtime reports usage to its makers unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def __getattr__(name: str) -> object:
    # Imported on first use, so that `cernita --help` does not wait for ONNX Runtime.
    if name == "Extractor":
        from cernita.extractor import Extractor

        return Extractor
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
