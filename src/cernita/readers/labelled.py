"""Training data, in any of its formats."""

from collections.abc import Iterable
from pathlib import Path

from cernita.errors import InputError
from cernita.readers.ate_it import read_task_table, sentences_of
from cernita.readers.folders import files_in
from cernita.readers.inline import read_inline
from cernita.records import LabelledSentence


def read_labelled(paths: Iterable[Path]) -> list[LabelledSentence]:
    """The sentences of ATE-IT files, `[[inline]]` text files, and folders of them."""
    return [sentence for path in paths for sentence in _read_path(path)]


def _read_path(path: Path) -> list[LabelledSentence]:
    # A folder of data often holds a page that says where it came from.
    files = [file for file in files_in(path) if file == path or file.suffix.lower() != ".md"]
    sentences = [sentence for file in files for sentence in _read_file(file)]
    if not any(sentence.terms for sentence in sentences):
        raise InputError(f"{path}: has no terms; list them, or mark them as [[term]] in a .txt")
    return sentences


def _read_file(path: Path) -> list[LabelledSentence]:
    if path.suffix.lower() == ".txt":
        return read_inline(path)
    return sentences_of(read_task_table(path), need_text=True, need_terms=True)
