"""The model folder: a manifest, a tokenizer and ONNX graphs. Loading runs no code from it."""

import json
import zlib
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

import onnxruntime
from tokenizers import Tokenizer

from cernita.errors import ModelError, first_line

FORMAT_VERSION = 1
EMBEDDED_MODEL = Path(__file__).parent.parent / "models" / "it-waste"
MANIFEST = "manifest.json"
TOKENIZER = "tokenizer.json"
NETWORK = "model.onnx"
WORD_NETWORK = "words.onnx"


@dataclass(frozen=True)
class Manifest:
    kind: Literal["encoder", "student"]
    language: str
    decoding: Literal["spans", "tags"]
    threshold: float
    network: dict[str, Any]
    """What this kind of network needs to be fed."""
    training: dict[str, Any] = field(default_factory=dict)
    """How it was made, for people."""
    checksums: dict[str, int] = field(default_factory=dict)


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """Seal a folder whose other files are complete."""
    checksums = {path.name: _checksum(path) for path in sorted(folder.iterdir())}
    fields = {"format_version": FORMAT_VERSION, **asdict(replace(manifest, checksums=checksums))}
    (folder / MANIFEST).write_text(json.dumps(fields, indent=2) + "\n", encoding="utf-8")


def read_manifest(folder: Path) -> Manifest:
    """The manifest of a folder whose files are all as they were written."""
    path = folder / MANIFEST
    if not path.is_file():
        cause = f"not a model folder: it has no {MANIFEST}" if folder.exists() else "no such folder"
        raise ModelError(f"{folder}: {cause}")
    try:
        fields = json.loads(path.read_bytes())
        version = fields.pop("format_version")
        if version > FORMAT_VERSION:
            raise ModelError(
                f"{folder}: has model format {version}, and this Cernita reads up to "
                f"{FORMAT_VERSION}; upgrade Cernita"
            )
        manifest = Manifest(**fields)
        if manifest.kind not in ("encoder", "student") or not 0 < manifest.threshold < 1:
            raise ValueError("its kind is unknown or its threshold is not between 0 and 1")
        if manifest.decoding not in ("spans", "tags") or not isinstance(manifest.language, str):
            raise ValueError("its decoding is unknown or it names no language")
        for name, checksum in manifest.checksums.items():
            if not (folder / name).is_file() or _checksum(folder / name) != checksum:
                raise ModelError(f"{folder / name}: missing or damaged; copy the model again")
    except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise ModelError(f"{path}: damaged: {first_line(error)}") from error
    return manifest


def holds_only_a_model(folder: Path) -> bool:
    """Whether deleting the folder would lose nothing but a model."""
    try:
        own = {MANIFEST, *json.loads((folder / MANIFEST).read_bytes())["checksums"]}
        return NETWORK in own and own.issuperset(path.name for path in folder.iterdir())
    except (OSError, ValueError, TypeError, KeyError):
        return False


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum


def open_tokenizer(folder: Path) -> Tokenizer:
    try:
        return Tokenizer.from_file(str(folder / TOKENIZER))
    except Exception as error:  # The library raises nothing narrower.
        raise ModelError(f"{folder / TOKENIZER}: damaged: {first_line(error)}") from error


def open_network(path: Path, threads: int) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # In case the program imported it before Cernita.
    options = onnxruntime.SessionOptions()
    # Left alone, ONNX Runtime spins on every physical core, whatever the process is allowed.
    options.intra_op_num_threads = threads
    options.inter_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 3
    try:
        return onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])
    except Exception as error:  # Its errors share no narrower base.
        raise ModelError(f"{path}: damaged: {first_line(error)}") from error
