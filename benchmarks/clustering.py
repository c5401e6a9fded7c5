"""Time and memory of `cernita cluster` on 50,000 distinct terms, on one core.

Usage: python benchmarks/clustering.py

Both lists come from data/written. The second is the hard case: the model knows all its words, so
every term is compared with every other.
"""

import os
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from cernita.glossary.grouping.similarity import embedded_similarity
from cernita.glossary.grouping.stems import stems_of
from cernita.readers.ate_it import clusters_of, read_task_table
from cernita.readers.inline import read_inline
from cernita.text.cleaning import as_term
from cernita.text.languages import ITALIAN

WRITTEN = Path(__file__).parent.parent / "data" / "written"
TERMS = 50_000
MOST_SECONDS = 30
MOST_MEGABYTES = 1000
LARGEST_CONCEPT = TERMS // 100


def distinct(draw: Callable[[], str]) -> set[str]:
    terms: set[str] = set()
    while len(terms) < TERMS:
        terms.add(as_term(draw()))
    return terms


def measure(name: str, terms: set[str]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "terms.txt"), Path(folder, "concepts.json")
        source.write_text("\n".join(terms), encoding="utf-8")
        command = [sys.executable, "-m", "cernita", "cluster", source, "-o", output]
        began = time.perf_counter()
        _, _, usage = os.wait4(os.posix_spawn(sys.executable, command, os.environ), 0)
        seconds = time.perf_counter() - began
        sizes = Counter(clusters_of(read_task_table(output)).values())
    megabytes, largest = usage.ru_maxrss / 1024, max(sizes.values())
    times = f"{seconds:.1f} | {usage.ru_utime + usage.ru_stime:.1f}"
    print(f"| {name} | {times} | {megabytes:.0f} | {len(sizes):,} | {largest} |", flush=True)
    return seconds < MOST_SECONDS and megabytes < MOST_MEGABYTES and largest < LARGEST_CONCEPT


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    chance = random.Random(0)
    sentences = [each for path in sorted(WRITTEN.glob("*.txt")) for each in read_inline(path)]
    words = [word for each in sentences for word in each.sentence.text.split()]
    marked = sorted({term for each in sentences for term in each.terms})
    known = [term for term in marked if embedded_similarity().words >= {*stems_of(term, ITALIAN)}]

    def phrase() -> str:
        start = chance.randrange(len(words))
        return " ".join(words[start : start + chance.randint(1, 5)])

    def compound() -> str:
        return " di ".join(chance.choices(known, k=chance.randint(1, 2)))

    print("| Terms | Seconds | CPU seconds | Peak MB | Concepts | Largest |")
    print("| --- | --- | --- | --- | --- | --- |")
    lists = {"Phrases of running text": phrase, "Known terms, alone and in pairs": compound}
    results = [measure(name, distinct(draw)) for name, draw in lists.items()]
    if not all(results):
        sys.exit(f"over {MOST_SECONDS} s, {MOST_MEGABYTES} MB or {LARGEST_CONCEPT} terms a concept")


if __name__ == "__main__":
    main()
