"""What test_ray.py does with one private Ray. Ray's settings need a process of their own.

Usage: python ray_scenario.py INPUTS RESULTS
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

from batches import TINY_MODEL

from cernita.batch.ray_session import ray_session
from cernita.batch.tasks import Plan
from cernita.batch.worker import Job
from cernita.export.sentences import FORMATS
from cernita.readers.inputs import Inputs
from cernita.text.languages import ITALIAN

inputs, results = map(Path, sys.argv[1:])


def encode_or_die(sentences):
    """The first actor to tag the middle of the large file is killed before it can answer."""
    text = FORMATS[".jsonl"].encode(sentences)
    if "zona 4000 " in text and not (results / "killed").exists():
        (results / "killed").touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return text


with ray_session("local", 2) as actors:
    import ray

    from cernita.batch import ray_data

    # A cluster's workers start elsewhere, so these relative paths lead them nowhere.
    os.chdir(inputs.parent)
    address = ray.get_runtime_context().gcs_address
    options = "--model", os.path.relpath(TINY_MODEL), "--workers", "1", "--ray", address
    command = sys.executable, "-m", "cernita", "glossary", inputs.name, *options
    joined = subprocess.run([*command, "-o", results / "glossary.json"], capture_output=True)
    (results / "messages.txt").write_bytes(joined.stderr)

    ray_data.TASK_SIZE, ray_data.ROUND_AN_ACTOR = 100_000, 330_000  # Two rounds.
    plan = Plan(Inputs([inputs]), ITALIAN)
    outcomes = ray_data.on_ray(plan, Job(encode_or_die), TINY_MODEL, actors)
    text = "".join(outcome.product for _, outcome in outcomes)
    (results / "terms.jsonl").write_text(text, encoding="utf-8")
