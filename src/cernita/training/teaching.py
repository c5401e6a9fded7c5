"""The teachers' answers, kept on disk as they come so that none is paid for twice."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from cernita.errors import OutputError
from cernita.progress import track
from cernita.tagging.folder import NETWORK, read_manifest
from cernita.tagging.model import load_model
from cernita.tagging.tags import COLUMNS, GAP_COLUMNS, TAG_COLUMNS, Probabilities
from cernita.text.words import split_words
from cernita.training.examples import Example

_SENTENCES_A_STEP = 64
_SCHEMA = """CREATE TABLE IF NOT EXISTS answers (
    teacher INTEGER, sentence BLOB, probabilities BLOB, PRIMARY KEY (teacher, sentence))"""


def teach(
    teachers: Sequence[Path], texts: Sequence[str], store: Path, threads: int
) -> list[Example]:
    """The sentences that have words, with the teachers' mean probabilities as their targets."""
    words = split_words(texts)
    sentences = [(text, own) for text, own in zip(texts, words.ranges(), strict=True) if own]
    targets = np.zeros((len(words.forms), COLUMNS), np.float32)
    for teacher in teachers:
        try:
            answers = _answers(teacher, [text for text, _ in sentences], store, threads)
        except sqlite3.Error as error:
            raise OutputError(f"{store}: cannot keep the teachers' answers: {error}") from error
        for (_, own), answer in zip(sentences, answers, strict=True):
            rows = answer.reshape(len(own), -1)
            targets[own.start : own.stop, : rows.shape[1]] += rows
    # Each layer is a mean over the teachers that have it.
    for layer in targets[:, TAG_COLUMNS], targets[:, GAP_COLUMNS]:
        layer /= np.maximum(layer.sum(axis=1, keepdims=True), 1e-6)
    whole = Example(words.forms, words.attached, targets)
    return [whole.part(own.start, own.stop) for _, own in sentences]


def _answers(teacher: Path, texts: list[str], store: Path, threads: int) -> list[Probabilities]:
    identity = read_manifest(teacher).checksums[NETWORK]
    with closing(sqlite3.connect(store, timeout=60)) as database:
        database.execute(_SCHEMA)
        query = "SELECT sentence, probabilities FROM answers WHERE teacher = ?"
        known: dict[bytes, bytes] = dict(database.execute(query, [identity]))
        if new := [text for text in dict.fromkeys(texts) if _key(text) not in known]:
            tagger = load_model(teacher, threads).tagger
            for at in track(range(0, len(new), _SENTENCES_A_STEP), f"asking {teacher.name}"):
                words = split_words(new[at : at + _SENTENCES_A_STEP])
                parts = np.split(tagger.probabilities(words), words.bounds[1:-1])
                fresh = {
                    _key(t): part.tobytes() for t, part in zip(words.texts, parts, strict=True)
                }
                with database:
                    rows = [(identity, *answer) for answer in fresh.items()]
                    database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", rows)
                known |= fresh
    return [np.frombuffer(known[_key(text)], np.float32) for text in texts]


def _key(text: str) -> bytes:
    return text.encode(errors="replace")
