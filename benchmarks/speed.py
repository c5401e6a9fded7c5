"""Cernita's speed and memory, beside a transformers pipeline and YAKE, and against its targets.

Usage: python benchmarks/speed.py DATA [SECTION...]

Everything is pinned to the same core, or to the same two where a table says so; this needs Linux.
Commands are timed whole, start-up and writing included. Peers and Python calls are timed once they
are loaded. Words are counted between spaces, and memory is the peak of the largest process.
"""

import argparse
import compileall
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from corpora import Sample
from measuring import (
    TARGET_COLUMNS,
    at_least,
    at_most,
    print_table,
    run_cernita,
    run_python,
)
from trials import Result, Trials

import cernita

COLUMNS = ("What", "Input", "Words", "Seconds", "Words/s", "Peak MB")
RATIO_COLUMNS = (*COLUMNS, "× pipeline", "× batched", "× YAKE")


def _row(name: str, sample: Sample, result: Result) -> tuple[str, ...]:
    figures = f"{result.words:,.0f}", f"{result.seconds:.3f}", f"{result.rate:,.0f}"
    return name, sample.name, *figures, f"{result.megabytes:,.0f}"


def _peers(trials: Trials) -> Iterator[tuple[str, Sample, Result]]:
    corpus, law = trials.inputs.corpus, trials.inputs.law
    yield "transformers pipeline", corpus, trials.call("pipeline", corpus)
    yield "pipeline, batched by length", corpus, trials.call("batched_pipeline", corpus)
    yield "YAKE", law, trials.call("yake", law)


def _with_ratios(trials: Trials, name: str, sample: Sample, result: Result) -> tuple[str, ...]:
    ratios = (f"{result.rate / peer.rate:,.2f}" for *_, peer in _peers(trials))
    return *_row(name, sample, result), *ratios


def _interfaces(trials: Trials, sample: Sample, glossary_cores: int) -> Iterator[tuple[str, ...]]:
    for name in "extract", "glossary", "cluster", "evaluate":
        cores = glossary_cores if name == "glossary" else 1
        label = f"`cernita {name}`" + f", {cores} cores" * (cores > 1)
        yield _with_ratios(trials, label, sample, trials.command(name, sample, cores))
    yield _with_ratios(trials, "`extract_many`", sample, trials.call("extract_many", sample))


def _identical(name: str, first: Result, second: Result) -> tuple[str, ...]:
    same = first.same_as(second)
    return name, "same bytes" if same else "different", "same bytes", "yes" if same else "**no**"


def latency(trials: Trials) -> None:
    def rows() -> Iterator[tuple[str, ...]]:
        yield at_most("`cernita --help`, s", run_cernita("--help", runs=7).seconds, 0.2)
        once = run_cernita("extract", *trials.inputs.sentence.paths, runs=7)
        yield at_most("`cernita extract`, one sentence, s", once.seconds, 0.5)
        call = trials.call("extract_one", trials.inputs.corpus)
        name = f"`Extractor.extract`, a new sentence of about {call.words:.0f} words, ms"
        yield at_most(name, call.seconds * 1000, 1)

    print_table("Latency", TARGET_COLUMNS, rows())


def peers(trials: Trials) -> None:
    print_table("Peers", COLUMNS, (_row(*peer) for peer in _peers(trials)))
    corpus = trials.inputs.corpus

    def rows() -> Iterator[tuple[str, ...]]:
        pipeline, _, yake = (result.rate for *_, result in _peers(trials))
        extract = trials.command("extract", corpus).rate
        yield at_least("`extract` ÷ pipeline", extract / pipeline, 300)
        yield at_least("`extract` ÷ YAKE", extract / yake, 2.5)
        yield at_least(
            "`glossary` ÷ `extract`", trials.command("glossary", corpus).rate / extract, 0.5
        )
        network, whole = trials.in_network(corpus)
        name = f"Share of `extract` in the network (alone: {corpus.words / network:,.0f} words/s)"
        yield at_least(name, network / whole, 0.5)

    print_table("The corpus on one core", TARGET_COLUMNS, rows())


def sizes(trials: Trials) -> None:
    inputs = trials.inputs
    samples = inputs.sentence, inputs.page, inputs.pdfs, inputs.corpus
    rows = (row for sample in samples for row in _interfaces(trials, sample, 1))
    print_table("Every interface", RATIO_COLUMNS, rows)


def scaling(trials: Trials) -> None:
    corpus, tenfold = trials.inputs.corpus, trials.inputs.tenfold
    cases = [(sample, cores) for sample in (corpus, tenfold) for cores in (1, 2)]
    rows = (
        _row(f"`extract`, cores: {cores}", sample, trials.command("extract", sample, cores))
        for sample, cores in cases
    )
    print_table("Cores and size", COLUMNS, rows)
    small, small_on_two, large, large_on_two = (trials.command("extract", *case) for case in cases)
    glossaries = (trials.command("glossary", corpus, cores) for cores in (1, 2))
    targets = [
        at_least("Two cores ÷ one, corpus × 10", large_on_two.rate / large.rate, 1.7),
        at_most("Time for corpus × 10 ÷ corpus", large.seconds / small.seconds, 12),
        at_most("More MB for corpus × 10", large.megabytes - small.megabytes, 40),
        at_most("The same on two cores", large_on_two.megabytes - small_on_two.megabytes, 40),
        at_most("MB a process", max(large.megabytes, large_on_two.megabytes), 400),
        _identical("`extract`, one and two workers", large, large_on_two),
        _identical("`glossary`, one and two workers", *glossaries),
    ]
    print_table("Scaling", TARGET_COLUMNS, targets)


def ray(trials: Trials) -> None:
    sentence, tenfold = trials.inputs.sentence, trials.inputs.tenfold
    start, large = (trials.command("extract", each, 2, ray=True) for each in (sentence, tenfold))
    pool = trials.command("extract", tenfold, 2)
    rows = [
        _row("Ray's start-up", sentence, start),
        _row("Ray", tenfold, large),
        _row(
            "Ray, less its start-up", tenfold, large._replace(seconds=large.seconds - start.seconds)
        ),
        _row("Two workers", tenfold, pool),
    ]
    print_table("`extract --ray local` on two cores", COLUMNS, rows)
    print_table("Ray's output", TARGET_COLUMNS, [_identical("Ray and two workers", large, pool)])


def fine_tuning(trials: Trials) -> None:
    script = Path(__file__).with_name("fine_tuning.py")
    print(run_python(script, trials.data, cores=2).output, flush=True)


def tenfold(trials: Trials) -> None:
    rows = _interfaces(trials, trials.inputs.tenfold, 2)
    print_table("Every interface, at ten times the corpus", RATIO_COLUMNS, rows)


SECTIONS = {
    section.__name__: section
    for section in (latency, peers, sizes, scaling, ray, fine_tuning, tenfold)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; by default, all"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no section {', '.join(unknown)}; there are {', '.join(SECTIONS)}")
    if len(os.sched_getaffinity(0)) < 2:
        print("Only one core is allowed: the figures for two mean nothing.", file=sys.stderr)
    # As an installed copy is. Under PYTHONDONTWRITEBYTECODE each run would compile it again.
    compileall.compile_dir(Path(cernita.__file__).parent, quiet=1)
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        trials = Trials(arguments.data, Path(scratch))
        for name in arguments.sections or SECTIONS:
            began = time.monotonic()
            try:
                SECTIONS[name](trials)
            except RuntimeError as error:  # The other sections are still worth having.
                print(error, file=sys.stderr)
                failed = True
            print(f"[{name}: {time.monotonic() - began:.0f} s]", file=sys.stderr)
    sys.exit(failed)


if __name__ == "__main__":
    main()
