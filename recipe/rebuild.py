"""Rebuild the embedded model from its data.

Usage: python recipe/rebuild.py DATA [--twin] [--seed N]

Each stage leaves a model folder under `build/`. A finished stage is skipped and an interrupted
one resumes. `--twin` builds the student without the held-out towns, and scores it on them.
"""

import argparse
import logging
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from corpus import ROOT, Corpus

from cernita.recipes import STUDENT, TEACHER, StudentRecipe
from cernita.tagging.folder import EMBEDDED_MODEL
from cernita.training.distillation import distil
from cernita.training.fine_tuning import fine_tune

BUILD = ROOT / "build"
ANSWERS = BUILD / "answers.sqlite"
SHORT_TEACHER = replace(TEACHER, layers=8, epochs=2)
SHORT_STUDENT = replace(STUDENT, epochs=5)
# Each teacher learns another part of the model-labelled data, and so can judge the rest afresh.
TEACHERS = {
    "mbert": ("google-bert/bert-base-multilingual-cased", lambda corpus: corpus.written("01")),
    "xlmr": (
        "FacebookAI/xlm-roberta-base",
        lambda corpus: corpus.written("02") + corpus.real_text(),
    ),
}


def teacher(corpus: Corpus, name: str) -> Path:
    """No teacher sees the held-out towns, so the shipped model and its twin share them."""
    folder = BUILD / "teachers" / name
    if not folder.exists():
        encoder, model_labelled = TEACHERS[name]
        recipe = replace(SHORT_TEACHER, encoder=encoder)
        people = corpus.people(held_out=False)
        fine_tune(recipe, people, folder, model_labelled=model_labelled(corpus))
    return folder


def first_student(corpus: Corpus) -> Path:
    """Trained on labels alone, it errs in other ways than the encoders, and so teaches too."""
    folder = BUILD / "teachers" / "first-student"
    if not folder.exists():
        distil(
            SHORT_STUDENT,
            [],
            [],
            folder,
            language="it",
            data=corpus.people(held_out=False),
            model_labelled=corpus.written() + corpus.real_text(),
        )
    return folder


def all_teachers(corpus: Corpus) -> list[Path]:
    return [*(teacher(corpus, name) for name in TEACHERS), first_student(corpus)]


def student(corpus: Corpus, recipe: StudentRecipe, folder: Path, *, held_out: bool) -> None:
    if not folder.exists():
        distil(
            recipe,
            all_teachers(corpus),
            corpus.unlabelled(),
            folder,
            language="it",
            data=corpus.people(held_out=held_out),
            model_labelled=corpus.settled() + corpus.real_text(),
            answers=ANSWERS,
        )


def cernita(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "cernita", *map(str, arguments)], check=True)


def predict(corpus: Corpus, folder: Path) -> Path:
    """What `cernita extract` finds in the held-out towns with this model."""
    predictions = BUILD / "predictions" / f"{folder.name}.json"
    cernita("extract", corpus.held_out_file, "--model", folder, "-o", predictions)
    return predictions


def show_progress() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("cernita").setLevel(logging.INFO)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--twin", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    show_progress()
    corpus = Corpus(options.data)
    folder = BUILD / f"{'twin' if options.twin else 'shipped'}-{options.seed}"
    student(corpus, replace(STUDENT, seed=options.seed), folder, held_out=not options.twin)
    if options.twin:
        gold, fit = corpus.held_out_file, corpus.fit_file
        cernita("evaluate", gold, predict(corpus, folder), "--train", fit, "--bootstrap")
    else:
        shutil.copytree(folder, EMBEDDED_MODEL, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
