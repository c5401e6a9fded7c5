"""What is timed inside a process: the peers and the Python calls, with their loading left out.

Usage: python benchmarks/calls.py NAME SENTENCES.json, or network COMMAND... for a Cernita command.
It prints the words that were read, and the seconds.
"""

import json
import random
import statistics
import sys
import time
from collections import deque
from functools import partial
from pathlib import Path

from measuring import count_words, seconds_of

PIPELINE_ENCODER = "google-bert/bert-base-multilingual-cased"
PIPELINE_SENTENCES = 128
PIPELINE_BATCH = 16
YAKE_WORDS = 30_000
SINGLE_SENTENCES = 1000


def _load_pipeline():
    import torch
    import transformers

    torch.set_num_threads(1)
    transformers.logging.set_verbosity_error()
    tagger = transformers.pipeline("token-classification", PIPELINE_ENCODER, device="cpu")
    tagger("Una frase per scaldarsi.")
    return tagger


def _readable(sentences: list[str]) -> list[str]:
    """The pipeline would truncate longer ones, and get credit for words that it never read."""
    return [sentence for sentence in sentences if len(sentence) < 1200]


def _some(sentences: list[str], count: int) -> list[str]:
    return random.Random(0).sample(sentences, min(count, len(sentences)))


def pipeline(sentences: list[str]) -> tuple[int, float]:
    sample = _some(_readable(sentences), PIPELINE_SENTENCES)
    return count_words(sample), seconds_of(partial(_load_pipeline(), sample))


def batched_pipeline(sentences: list[str]) -> tuple[int, float]:
    """Batches from all along the sorted corpus: a sorted sample would need more padding."""
    tagger = _load_pipeline()
    ordered = sorted(_readable(sentences), key=len)
    step = max(PIPELINE_BATCH, len(ordered) * PIPELINE_BATCH // PIPELINE_SENTENCES)
    starts = range((step - PIPELINE_BATCH) // 2, len(ordered), step)
    sample = [each for start in starts for each in ordered[start : start + PIPELINE_BATCH]]
    return count_words(sample), seconds_of(lambda: tagger(sample, batch_size=PIPELINE_BATCH))


def yake(sentences: list[str]) -> tuple[int, float]:
    from yake import KeywordExtractor

    extractor = KeywordExtractor(lan="it", n=3, dedup_lim=1.0)
    words = " ".join(sentences).split()[:YAKE_WORDS]
    return len(words), seconds_of(partial(extractor.extract_keywords, " ".join(words)))


def extract_many(sentences: list[str]) -> tuple[int, float]:
    from cernita import Extractor

    results = Extractor.load().extract_many(sentences)
    return count_words(sentences), seconds_of(lambda: deque(results, 0))


def extract_one(sentences: list[str]) -> tuple[float, float]:
    """The median call, over sentences of 10 to 30 words that each come once."""
    from cernita import Extractor

    extractor = Extractor.load()
    fitting = sorted({sentence for sentence in sentences if 10 <= len(sentence.split()) <= 30})
    sample = _some(fitting, SINGLE_SENTENCES)
    times = [seconds_of(partial(extractor.extract, sentence)) for sentence in sample]
    return count_words(sample) / len(sample), statistics.median(times)


def network(arguments: list[str]) -> tuple[int, float]:
    """The seconds that a command spends inside ONNX Runtime."""
    from onnxruntime import InferenceSession

    from cernita.cli.app import app

    run, times = InferenceSession.run, []

    def timed(*given: object) -> object:
        began = time.perf_counter()
        outputs = run(*given)
        times.append(time.perf_counter() - began)
        return outputs

    InferenceSession.run = timed
    app(arguments, standalone_mode=False)
    return 0, sum(times)


CALLS = {
    call.__name__: call for call in (pipeline, batched_pipeline, yake, extract_many, extract_one)
}

if __name__ == "__main__":
    name, *rest = sys.argv[1:]
    if name == "network":
        print(*network(rest))
    else:
        print(*CALLS[name](json.loads(Path(rest[0]).read_bytes())))
