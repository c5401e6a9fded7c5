"""Words a second on one core: Cernita, a transformers pipeline and YAKE, in one run.

Usage: python benchmarks/speed.py DATA

Cernita is timed as a whole command, start-up and writing included. The peers' loading is left out.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from cernita import Extractor
from cernita.readers.inputs import Inputs
from cernita.text.languages import ITALIAN

PIPELINE_ENCODER = "google-bert/bert-base-multilingual-cased"
PIPELINE_SENTENCES = 200
YAKE_WORDS = 30_000
SENTENCE = "Gli sfalci e i rifiuti ingombranti vanno conferiti al centro di raccolta comunale."


def median_seconds(work: Callable[[], object], runs: int) -> float:
    def once() -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return statistics.median(once() for _ in range(runs))


def command_seconds(*arguments: object, stdin: str = "", runs: int = 3) -> float:
    command = [sys.executable, "-m", "cernita", *map(str, arguments)]
    return median_seconds(
        lambda: subprocess.run(command, input=stdin.encode(), check=True, capture_output=True), runs
    )


def count_words(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)


def pipeline_rate(sentences: list[str]) -> float:
    import torch
    import transformers

    torch.set_num_threads(1)
    transformers.logging.set_verbosity_error()
    pipeline = transformers.pipeline("token-classification", PIPELINE_ENCODER, device="cpu")
    # The pipeline would truncate longer sentences, and get credit for words that it never read.
    readable = [sentence for sentence in sentences if len(sentence) < 1200]
    sample = random.Random(0).sample(readable, PIPELINE_SENTENCES)
    pipeline(SENTENCE)
    return count_words(sample) / median_seconds(lambda: pipeline(sample), 1)


def yake_rate(text: str) -> float:
    import yake

    extractor = yake.KeywordExtractor(lan="it", n=3, dedup_lim=1.0)
    sample = " ".join(text.split()[:YAKE_WORDS])
    return YAKE_WORDS / median_seconds(lambda: extractor.extract_keywords(sample), 1)


def main(data: Path) -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    corpus = data / "unlabelled"
    sentences = [sentence.text for sentence in Inputs([corpus]).sentences(ITALIAN)]
    words = count_words(sentences)
    with tempfile.TemporaryDirectory() as folder:
        rates = {
            "cernita extract": words / command_seconds("extract", corpus, "-o", f"{folder}/x.jsonl")
        }
    rates["Extractor.extract_many"] = words / median_seconds(
        lambda: list(Extractor.load().extract_many(sentences)), 1
    )
    extractor = Extractor.load()
    latencies = {
        "Extractor.extract, one sentence": median_seconds(lambda: extractor.extract(SENTENCE), 999),
        "cernita extract, one sentence": command_seconds("extract", "-", stdin=SENTENCE, runs=9),
        "cernita --help": command_seconds("--help", runs=9),
    }
    law = (corpus / "waste" / "dlgs152_2006_parte4.txt").read_text(encoding="utf-8")
    rates["YAKE"] = yake_rate(law)
    rates["transformers pipeline"] = pipeline_rate(sentences)

    print(
        f"{words:,} words\n\n| System | Words/s | × pipeline | × YAKE |\n| --- | --- | --- | --- |"
    )
    for name, rate in rates.items():
        ratios = rate / rates["transformers pipeline"], rate / rates["YAKE"]
        print(f"| {name} | {rate:,.0f} | {ratios[0]:.0f} | {ratios[1]:.2f} |")
    print("\n| Call | Milliseconds |\n| --- | --- |")
    for name, seconds in latencies.items():
        print(f"| {name} | {seconds * 1000:.2f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
