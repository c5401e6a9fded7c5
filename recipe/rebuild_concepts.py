"""Train the similarity model that groups terms into concepts.

Usage: python recipe/rebuild_concepts.py DATA [--twin | --cross-validate]

DATA is the folder with the outside data. The shipped model learns from all the towns. Its twin
learns nothing from the held-out towns, is written under build/, and is scored on them: on their
gold terms, and on the tagger twin's terms in build/predictions/twin-0.json, or else a stand-in's.
"""

import argparse
import statistics
from collections import defaultdict
from collections.abc import Mapping, Set
from pathlib import Path

from cernita.evaluation.scores import Score, bcubed_score
from cernita.glossary.acronyms import acronym_pairs
from cernita.glossary.grouping import group_terms
from cernita.glossary.grouping.similarity import EMBEDDED_MODEL, Similarity
from cernita.glossary.grouping.stems import Stems, stems_of
from cernita.readers.ate_it import clusters_of, read_task_table, sentences_of
from cernita.records import LabelledSentence
from cernita.text.languages import ITALIAN
from cernita.training.similarity import SimilarityRecipe, train_similarity
from cernita.training.similarity_groups import framed, groups_of, read_groups

ROOT = Path(__file__).parent.parent
SYNONYMS = ROOT / "data" / "synonyms"
FRAMES = SYNONYMS / "frames.txt"
TWIN = ROOT / "build" / "it-waste-concepts-twin"
TAGGER_TWIN_TERMS = ROOT / "build" / "predictions" / "twin-0.json"
FOLDS = 3
THRESHOLDS = (0.3, 0.4, 0.5, 0.65, 0.8)

Clusters = Mapping[str, int | str]


def read_clusters(path: Path) -> Clusters:
    return clusters_of(read_task_table(path))


def read_sentences(path: Path) -> list[LabelledSentence]:
    return sentences_of(read_task_table(path), need_text=False, need_terms=True)


def train(clusters: Clusters, hidden: Set[Stems] = frozenset()) -> Similarity:
    """The `hidden` terms are taken out of the model-labelled groups."""
    paths = sorted(set(SYNONYMS.glob("*.txt")) - {FRAMES})
    written, made_up = (
        [[term for term in group if stems_of(term, ITALIAN) not in hidden] for group in groups]
        for groups in (
            [group for path in paths for group in read_groups(path)],
            framed(read_groups(FRAMES), read_groups(SYNONYMS / "fractions.txt")),
        )
    )
    # The written groups come first and win, since they part what the task's broad clusters join.
    groups = written + groups_of(clusters, ITALIAN)
    return train_similarity(groups, made_up, ITALIAN, SimilarityRecipe())


def score(gold: Clusters, groups: list[list[str]]) -> Score:
    return bcubed_score(gold, {term: n for n, group in enumerate(groups) for term in group})


def show(name: object, *scores: Score) -> None:
    means = map(statistics.mean, zip(*(s.to_json().values() for s in scores), strict=True))
    print("{}: precision {:.3f}, recall {:.3f}, F1 {:.3f}".format(name, *means))


def build_twin(task: Path) -> None:
    train(read_clusters(task / "towns_fit_clusters.csv")).save(TWIN)
    model = Similarity.load(TWIN)
    gold = read_clusters(task / "towns_heldout_clusters.csv")
    texts = [labelled.sentence.text for labelled in read_sentences(task / "towns_heldout.json")]
    acronyms = [pair for text in texts for pair in acronym_pairs(text)]
    stand_in = task / "check" / "predicted_terms.json"
    predicted = TAGGER_TWIN_TERMS if TAGGER_TWIN_TERMS.exists() else stand_in
    terms = [term for labelled in read_sentences(predicted) for term in labelled.terms]
    show("Gold terms, as a list", score(gold, group_terms(gold, ITALIAN, (), model)))
    show("Gold terms, with sentences", score(gold, group_terms(gold, ITALIAN, acronyms, model)))
    show(f"Terms of {predicted.name}", score(gold, group_terms(terms, ITALIAN, acronyms, model)))


def cross_validate(task: Path) -> None:
    """Over the fit side's towns. The model-labelled groups were written with those towns in view,
    so each fold's own terms are hidden from them."""
    gold = read_clusters(task / "towns_fit_clusters.csv")
    towns: dict[str, set[str]] = defaultdict(set)
    for labelled in read_sentences(task / "towns_fit.json"):
        towns[labelled.sentence.document_id.split("_")[1]] |= gold.keys() & labelled.terms
    by_size = sorted(towns, key=lambda town: -len(towns[town]))
    scores = defaultdict(list)
    for fold in range(FOLDS):
        tested = by_size[fold::FOLDS]
        test, fit = (
            {term: gold[term] for term in gold if any(term in towns[town] for town in side)}
            for side in (tested, towns.keys() - tested)
        )
        seen = {stems_of(term, ITALIAN) for term in fit}
        model = train(fit, {stems_of(term, ITALIAN) for term in test} - seen)
        for model.threshold in THRESHOLDS:
            scores[model.threshold].append(score(test, group_terms(test, ITALIAN, (), model)))
    for threshold, folds in scores.items():
        show(f"Threshold {threshold}", *folds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path, metavar="DATA")
    modes = parser.add_mutually_exclusive_group()
    modes.add_argument("--twin", action="store_true")
    modes.add_argument("--cross-validate", action="store_true")
    arguments = parser.parse_args()
    task = arguments.data / "ate-it"
    if arguments.twin:
        build_twin(task)
    elif arguments.cross_validate:
        cross_validate(task)
    else:
        # The two files' cluster numbers agree.
        parts = (read_clusters(task / f"subtask_b_{part}.csv") for part in ("train", "dev"))
        train({term: n for part in parts for term, n in part.items()}).save(EMBEDDED_MODEL)


if __name__ == "__main__":
    main()
