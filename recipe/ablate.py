"""What each ingredient of the recipe adds, on the held-out towns.

Usage: python recipe/ablate.py DATA [ROW...]

Trains a short student for each row, which adds one ingredient to the row before. With row numbers,
it trains only those. Otherwise it also prints the table and draws docs/learning-curve.png.
"""

import sys
from dataclasses import dataclass, replace
from pathlib import Path

from corpus import ROOT, Corpus
from matplotlib.figure import Figure
from rebuild import ANSWERS, BUILD, SHORT_STUDENT, all_teachers, predict, show_progress

from cernita.evaluation.systems import read_gold
from cernita.recipes import STUDENT
from cernita.training.distillation import distil


@dataclass(frozen=True)
class Ingredients:
    rounds: str = ""
    augmented: bool = False
    real_text: bool = False
    teachers: bool = False
    blended: bool = False


STEPS = {
    "People's labels alone": {},
    "+ term swapping and roughened text": {"augmented": True},
    "+ written round 0": {"rounds": "0"},
    "+ written round 1": {"rounds": "01"},
    "+ written rounds 2 and 3": {"rounds": "0123"},
    "+ model-labelled real sentences": {"real_text": True},
    "+ teachers' answers on unlabelled text": {"teachers": True},
    "+ teachers' answers blended into model labels": {"blended": True},
}


def ingredients_of(row: int) -> Ingredients:
    ingredients = Ingredients()
    for change in list(STEPS.values())[:row]:
        ingredients = replace(ingredients, **change)
    return ingredients


def train(corpus: Corpus, row: int) -> Path:
    folder, has = BUILD / "ablations" / f"row-{row}", ingredients_of(row)
    if not folder.exists():
        recipe = replace(
            SHORT_STUDENT,
            roughened=has.augmented,
            swapped=STUDENT.swapped * has.augmented,
            teacher_share=STUDENT.teacher_share * has.blended,
        )
        distil(
            recipe,
            all_teachers(corpus) if has.teachers else [],
            corpus.unlabelled() if has.teachers else [],
            folder,
            language="it",
            data=corpus.people(held_out=False),
            model_labelled=corpus.written(has.rounds) + corpus.real_text() * has.real_text,
            answers=ANSWERS,
        )
    return folder


def plot(points: dict[int, list[float]]) -> None:
    figure = Figure(figsize=(6, 3.4), layout="constrained")
    axes = figure.add_subplot(xlabel="Written, model-labelled lines", ylabel="F1, held-out towns")
    axes.plot(list(points), list(points.values()), "o-", label=["micro", "type"])
    axes.grid(alpha=0.3)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(ROOT / "docs" / "learning-curve.png", dpi=110)


def main(corpus: Corpus) -> None:
    gold = read_gold(corpus.held_out_file)
    points = {}
    print("| Student | Micro F1 | Type F1 |\n| --- | --- | --- |")
    for row, name in enumerate(STEPS, 1):
        scores = gold.score(predict(corpus, train(corpus, row)), name).scores
        f1 = [scores[kind]["f1"] for kind in gold.kinds]
        print(f"| {name} | {f1[0]:.3f} | {f1[1]:.3f} |")
        has = ingredients_of(row)
        if has.augmented and not has.real_text:
            points[len(corpus.written(has.rounds))] = f1
    plot(points)


if __name__ == "__main__":
    show_progress()
    corpus = Corpus(Path(sys.argv[1]))
    for row in sys.argv[2:]:
        train(corpus, int(row))
    if not sys.argv[2:]:
        main(corpus)
