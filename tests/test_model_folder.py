import json
import shutil

import pytest
from support import EXAMPLES, ROOT

from cernita import CernitaError, Extractor
from cernita.tagging.folder import EMBEDDED_MODEL


@pytest.mark.parametrize("kind", ["student", "encoder"])
def test_folders_of_format_1_still_open(kind):
    extractor = Extractor.load(ROOT / "tests" / "stored" / f"model-1-{kind}")
    mentions = extractor.extract("Porta il vetro al centro di raccolta.")
    assert [mention.term for mention in mentions] == ["vetro", "centro di raccolta"]


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(EMBEDDED_MODEL, tmp_path / "model")


def change_manifest(folder, **changes):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))


def flip_a_byte(folder):
    content = bytearray((folder / "words.onnx").read_bytes())
    content[len(content) // 2] ^= 1
    (folder / "words.onnx").write_bytes(content)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (shutil.rmtree, "no such folder"),
        (lambda folder: (folder / "manifest.json").unlink(), "not a model folder"),
        (lambda folder: (folder / "manifest.json").write_text("[1"), "manifest.json: damaged"),
        (lambda folder: (folder / "tokenizer.json").unlink(), "tokenizer.json: missing"),
        (flip_a_byte, "words.onnx: missing or damaged"),
        (lambda folder: change_manifest(folder, network={}), "manifest.json: damaged"),
        (
            lambda folder: change_manifest(folder, network={"unknown": 0, "dilations": [1]}),
            "manifest.json: damaged",
        ),
        (lambda folder: change_manifest(folder, format_version=2), "has model format 2"),
    ],
)
def test_a_bad_folder_gets_one_line(cernita, folder, damage, cause):
    damage(folder)
    (line,) = cernita("extract", EXAMPLES, "--model", folder, status=1).stderr.splitlines()
    assert cause in line
    with pytest.raises(CernitaError, match=cause):
        Extractor.load(folder)
