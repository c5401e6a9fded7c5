"""The measurements of the speed benchmark. Each is taken once, however many tables show it."""

import filecmp
import json
from pathlib import Path
from typing import NamedTuple

from corpora import Corpora, Sample
from measuring import run_cernita, run_python

CALLS = Path(__file__).with_name("calls.py")


class Result(NamedTuple):
    words: float
    seconds: float
    megabytes: float
    output: Path | None = None

    @property
    def rate(self) -> float:
        return self.words / self.seconds

    def same_as(self, other: "Result") -> bool:
        return filecmp.cmp(self.output, other.output, shallow=False)


class Trials:
    def __init__(self, data: Path, scratch: Path) -> None:
        self.data = data
        self.inputs = Corpora(data, scratch)
        self._scratch = scratch
        self._results: dict[tuple[object, ...], Result] = {}

    def command(self, name: str, sample: Sample, cores: int = 1, ray: bool = False) -> Result:
        """A whole command. `cluster` and `evaluate` read what `extract` wrote."""
        key = name, sample.name, cores, ray
        if key not in self._results:
            paths = sample.paths
            if name in ("cluster", "evaluate"):
                paths = [self.command("extract", sample).output] * (1 + (name == "evaluate"))
            suffix = ".jsonl" if name == "extract" else ".json"
            output = self._scratch / f"output-{len(self._results)}{suffix}"
            options = ["--json"] if name == "evaluate" else ["-o", output]
            options += ["--ray", "local"] * ray
            run = run_cernita(name, *paths, *options, cores=cores, runs=1 if ray else sample.runs)
            self._results[key] = Result(sample.words, run.seconds, run.megabytes, output)
        return self._results[key]

    def call(self, name: str, sample: Sample) -> Result:
        """One of `calls.CALLS`. Its memory includes the list of sentences."""
        key = name, sample.name
        if key not in self._results:
            path = self._scratch / "sentences.json"
            path.write_text(json.dumps(sample.sentences), encoding="utf-8")
            run = run_python(CALLS, name, path)
            self._results[key] = Result(*map(float, run.output.split()[-2:]), run.megabytes)
        return self._results[key]

    def in_network(self, sample: Sample) -> tuple[float, float]:
        """The seconds of one `extract` inside ONNX Runtime, and in all."""
        output = self._scratch / "network.jsonl"
        run = run_python(CALLS, "network", "extract", *sample.paths, "-o", output)
        return float(run.output.split()[-1]), run.seconds
