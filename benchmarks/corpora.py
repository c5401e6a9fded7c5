"""The inputs of the speed benchmark, from one sentence to ten times the corpus."""

import random
import re
import string
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from measuring import count_words

from cernita.files import read_text
from cernita.readers.folders import files_in
from cernita.readers.inputs import Inputs
from cernita.text.languages import ITALIAN

SENTENCE = "Gli sfalci e i rifiuti ingombranti vanno conferiti al centro di raccolta comunale."
LAW = Path("unlabelled", "waste", "dlgs152_2006_parte4.txt")
PAGE_WORDS = 500
COPIES = 10
_WORD = re.compile(r"(\w+)")


@dataclass
class Sample:
    name: str
    paths: list[Path]
    runs: int = 1

    @cached_property
    def sentences(self) -> list[str]:
        return [sentence.text for sentence in Inputs(self.paths).sentences(ITALIAN)]

    @cached_property
    def words(self) -> int:
        return count_words(self.sentences)


class Corpora:
    def __init__(self, data: Path, scratch: Path) -> None:
        self._scratch = scratch
        self.corpus = Sample("corpus", [data / "unlabelled"])
        self.pdfs = Sample("PDFs", sorted((data / "documents").glob("*.pdf")))
        self.law = Sample("law", [data / LAW])
        self.sentence = self._written("sentence", SENTENCE)
        page: list[str] = []
        for sentence in self.law.sentences:
            if count_words(page) < PAGE_WORDS:
                page.append(sentence)
            else:
                break
        self.page = self._written("page", "\n".join(page))

    def _written(self, name: str, text: str) -> Sample:
        path = self._scratch / f"{name}.txt"
        path.write_text(text, encoding="utf-8")
        return Sample(name, [path], runs=3)

    @cached_property
    def tenfold(self) -> Sample:
        """Ten copies of the corpus: five as its separate files, and five in one huge file.

        Cernita keeps a vector for each word that it has seen, so plain copies would be too easy.
        More real text brings new words at about the rate of the words seen only once (Good and
        Turing's estimate), and ever more slowly. Here each copy respells all those words afresh,
        so the rate never falls.
        """
        folder = self._scratch / "tenfold"
        folder.mkdir()
        files = [(path, _WORD.split(read_text(path))) for path in files_in(self.corpus.paths[0])]
        counts = Counter(word for _, pieces in files for word in pieces[1::2])
        rare = [word for word, count in counts.items() if count == 1]
        chance = random.Random(0)
        with (folder / "huge.txt").open("w", encoding="utf-8", newline="") as huge:
            for copy in range(COPIES):
                spellings = {word: _respelled(word, chance) for word in rare}
                for number, (path, pieces) in enumerate(files):
                    text = "".join(map(spellings.get, pieces, pieces))
                    if copy % 2:
                        huge.write(text + "\n\n")
                    else:
                        (folder / f"{copy}-{number:03}{path.suffix}").write_bytes(text.encode())
        return Sample("corpus × 10", [folder])


def _respelled(word: str, chance: random.Random) -> str:
    """Two characters change, each within its kind."""
    characters = list(word)
    for place in chance.sample(range(len(word)), min(2, len(word))):
        for kind in "aeiou", "bcdfglmnprstvz", string.ascii_uppercase, string.digits:
            if word[place] in kind:
                characters[place] = chance.choice(kind.replace(word[place], ""))
    return "".join(characters)
