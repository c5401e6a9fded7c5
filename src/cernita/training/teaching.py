"""The teachers' answers on unlabelled text."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from cernita.files import replacing
from cernita.progress import track
from cernita.tagging.folder import read_manifest
from cernita.tagging.model import load_model
from cernita.tagging.tags import COLUMNS, GAP_COLUMNS, TAG_COLUMNS, Probabilities
from cernita.text.words import split_words
from cernita.training.examples import Example
from cernita.training.workspace import Workspace

_SENTENCES_A_STEP = 32


def teach(
    teachers: Sequence[Path], texts: Sequence[str], workspace: Workspace, threads: int
) -> list[Example]:
    """The sentences, with the teachers' mean probabilities as their targets."""
    words = split_words(texts)
    if not words.forms:
        return []
    targets = np.zeros((len(words.forms), COLUMNS), np.float32)
    for teacher in teachers:
        saved = workspace.file("answers.npy", read_manifest(teacher).checksums, texts)
        if not saved.exists():
            with replacing(saved) as temporary, temporary.open("wb") as file:
                np.save(file, _answers(teacher, texts, threads))
        answers = np.load(saved)
        targets[:, : answers.shape[1]] += answers
    # Each layer is a mean over the teachers that have it.
    for layer in targets[:, TAG_COLUMNS], targets[:, GAP_COLUMNS]:
        layer /= np.maximum(layer.sum(axis=1, keepdims=True), 1e-6)
    whole = Example(words.forms, words.attached, targets)
    return [whole.part(sentence.start, sentence.stop) for sentence in words.ranges() if sentence]


def _answers(teacher: Path, texts: Sequence[str], threads: int) -> Probabilities:
    tagger = load_model(teacher, threads).tagger
    steps = track(range(0, len(texts), _SENTENCES_A_STEP), f"asking {teacher.name}")
    return np.concatenate(
        [tagger.probabilities(split_words(texts[at : at + _SENTENCES_A_STEP])) for at in steps]
    )
