"""What the HTTP API and the spaCy component cost over the Python call, and the server under load.

Usage: python benchmarks/front_ends.py DATA [--seconds 60] [--sentences N]

The server is a process of its own, and its time includes the client's JSON. Memory is read from
/proc, so this needs Linux. The exit status is 1 if a target is missed.
"""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import spacy
from measuring import count_words, median_seconds

from cernita import Extractor
from cernita.readers.inputs import Inputs
from cernita.text.languages import ITALIAN

SENTENCES_A_REQUEST = 256
RUNS = 3
LEAST_SHARE = 0.6
CLIENTS = 32
LOAD_SIZES = (1, 1, 4, 16, 64)
MOST_GROWTH = 0.03  # The allocator's noise.


@contextmanager
def server() -> Iterator[tuple[int, int]]:
    """The port and the process id of `cernita serve`."""
    command = [sys.executable, "-m", "cernita", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        line = process.stderr.readline()
        if not (port := re.search(r"http://\S+:(\d+)", line)):
            sys.exit(line)
        with ThreadPoolExecutor(1) as relay:  # A full pipe would block the server.
            relay.submit(sys.stderr.writelines, process.stderr)
            try:
                yield int(port[1]), process.pid
            finally:
                process.terminate()


def call(connection: HTTPConnection, path: str, body: object = None) -> dict:
    connection.request("POST" if body else "GET", path, json.dumps(body) if body else None)
    reply = connection.getresponse()
    content = reply.read()
    if reply.status != 200:
        raise HTTPException(f"{reply.status}: {content!r}")
    return json.loads(content)


def compare_throughput(sentences: list[str], port: int) -> bool:
    extractor = Extractor.load()
    nlp = spacy.blank("it")
    nlp.add_pipe("cernita")
    docs = [nlp.make_doc(sentence) for sentence in sentences]

    def over_http() -> int:
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            replies = (
                call(connection, "/extract", {"texts": sentences[n : n + SENTENCES_A_REQUEST]})
                for n in range(0, len(sentences), SENTENCES_A_REQUEST)
            )
            return sum(len(result["mentions"]) for each in replies for result in each["results"])

    ways: dict[str, Callable[[], int]] = {
        "Extractor.extract_many": lambda: sum(map(len, extractor.extract_many(sentences))),
        f"POST /extract, {SENTENCES_A_REQUEST} sentences a request": over_http,
        "nlp.pipe, less the tokenizer": lambda: sum(len(d.spans["terms"]) for d in nlp.pipe(docs)),
    }
    found = [way() for way in ways.values()]  # Warms each up too.
    # In turns, so that a slow spell of the machine falls on all alike.
    rounds = [[median_seconds(way, 1) for way in ways.values()] for _ in range(RUNS)]
    seconds = [statistics.median(own) for own in zip(*rounds, strict=True)]
    words = count_words(sentences)
    print(f"{words:,} words\n\n| Call | Mentions | Words/s | Share |\n| --- | --- | --- | --- |")
    for name, count, spent in zip(ways, found, seconds, strict=True):
        print(f"| {name} | {count:,} | {words / spent:,.0f} | {seconds[0] / spent:.0%} |")
    return seconds[0] / max(seconds) >= LEAST_SHARE


def client(sentences: list[str], port: int, deadline: float, seed: int) -> tuple[list[float], int]:
    """The seconds that each request took, and the number of errors."""
    choices = random.Random(seed)
    latencies, errors = [], 0
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        while (began := time.perf_counter()) < deadline:
            texts = choices.choices(sentences, k=choices.choice(LOAD_SIZES))
            try:
                errors += len(call(connection, "/extract", {"texts": texts})["results"]) != len(
                    texts
                )
            except (OSError, HTTPException, ValueError):
                errors += 1
                connection.close()
            latencies.append(time.perf_counter() - began)
    return latencies, errors


def resident_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def bear_load(sentences: list[str], port: int, pid: int, seconds: float) -> bool:
    deadline = time.perf_counter() + seconds
    memory, health = [], []
    with ThreadPoolExecutor(CLIENTS) as pool, closing(HTTPConnection("127.0.0.1", port)) as probe:
        clients = [pool.submit(client, sentences, port, deadline, n) for n in range(CLIENTS)]
        while time.perf_counter() < deadline:
            health.append(median_seconds(lambda: call(probe, "/health"), 1))
            memory.append(resident_megabytes(pid))
            time.sleep(min(seconds / 100, 1))
    latencies = [latency for each in clients for latency in each.result()[0]]
    errors = sum(each.result()[1] for each in clients)
    centiles = statistics.quantiles(latencies, n=100)
    quarter = len(memory) // 4
    quarters = [statistics.median(memory[n * quarter : (n + 1) * quarter]) for n in range(4)]
    growth = quarters[3] / quarters[1] - 1  # In the first quarter, threads and buffers fill up.
    rows = {
        "Requests": f"{len(latencies):,}",
        "Errors": errors,
        "Latency: median, 99th centile (ms)": f"{centiles[49] * 1e3:.0f}, {centiles[98] * 1e3:.0f}",
        "Slowest /health (ms)": f"{max(health) * 1e3:.0f}",
        "Memory in each quarter (MB)": ", ".join(f"{each:.0f}" for each in quarters),
        "Growth from the second quarter to the last": f"{growth:+.1%}",
    }
    print(f"\n| {CLIENTS} clients for {seconds:g} s | |\n| --- | --- |")
    for name, value in rows.items():
        print(f"| {name} | {value} |")
    return errors == 0 and growth <= MOST_GROWTH


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path, help="the folder with unlabelled/ in it")
    parser.add_argument("--seconds", type=float, default=60, help="how long the load lasts")
    parser.add_argument("--sentences", type=int, help="use only a sample of this many")
    options = parser.parse_args()
    corpus = Inputs([options.data / "unlabelled"]).sentences(ITALIAN)
    sentences = [sentence.text for sentence in corpus]
    if options.sentences:
        sentences = random.Random(0).sample(sentences, min(options.sentences, len(sentences)))
    with server() as (port, pid):
        is_fast = compare_throughput(sentences, port)
        is_steady = bear_load(sentences, port, pid, options.seconds)
    if not (is_fast and is_steady):
        sys.exit("A target is missed.")


if __name__ == "__main__":
    main()
