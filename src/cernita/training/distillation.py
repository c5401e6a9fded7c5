"""Training the student on its teachers' answers and on labelled data."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from cernita.recipes import StudentRecipe
from cernita.records import LabelledSentence
from cernita.tagging.features import neighbours, word_features
from cernita.tagging.folder import TOKENIZER, Manifest, read_manifest, write_manifest
from cernita.tagging.windows import cut_windows
from cernita.tagging.word_cache import WordCache
from cernita.text.cleaning import fold
from cernita.training.augmentation import TermSwapper, roughen
from cernita.training.examples import Example, align_all, as_example
from cernita.training.loop import best_device, fit, summed_loss
from cernita.training.student_export import export_student
from cernita.training.student_network import Student
from cernita.training.teaching import teach
from cernita.training.vocabulary import pruned_vocabulary
from cernita.training.workspace import Workspace

_CACHED_WORDS = 500_000
_LONGEST_SENTENCE = 512


def distil(
    recipe: StudentRecipe,
    teachers: Sequence[Path],
    texts: Sequence[str],
    output: Path,
    *,
    language: str,
    data: Sequence[LabelledSentence] = (),
    model_labelled: Sequence[LabelledSentence] = (),
    answers: Path | None = None,
    overwrite: bool = False,
) -> None:
    """Train, or resume an interrupted run, and write the model folder `output`.

    The file `answers` keeps what the teachers say for later runs.
    """
    manifests = [read_manifest(teacher) for teacher in teachers]
    texts = list(dict.fromkeys(texts))
    with Workspace(output, overwrite=overwrite) as workspace:
        main = [as_example(alignment) for alignment in align_all(data)]
        extra = [as_example(alignment) for alignment in align_all(model_labelled)]
        store = answers or workspace.file("answers.sqlite")
        ask = partial(teach, teachers, store=store, threads=torch.get_num_threads())
        taught = ask(texts)
        if teachers and recipe.teacher_share:
            opinions = ask([labelled.sentence.text for labelled in model_labelled])
            extra = [
                a.blended(b, recipe.teacher_share) for a, b in zip(extra, opinions, strict=True)
            ]
        inputs = recipe, [each.checksums for each in manifests], texts, data, model_labelled
        checkpoint = workspace.file("checkpoint.pt", *inputs)
        lesson = _Lesson(recipe, _cut(main) * recipe.data_copies + _cut(extra), _cut(taught))
        fit(
            lesson.student,
            lesson.batches(),
            lesson.loss,
            rate=recipe.rate,
            seed=recipe.seed,
            checkpoint=checkpoint,
            checkpoint_seconds=recipe.checkpoint_seconds,
        )
        with workspace.model_folder() as folder:
            export_student(lesson.student, folder)
            lesson.vocabulary.tokenizer.save(str(folder / TOKENIZER), pretty=False)
            sources = {
                "teachers": [each.training for each in manifests],
                "sentences": len(data),
                "model_labelled_sentences": len(model_labelled),
                "unlabelled_sentences": len(texts),
            }
            manifest = Manifest(
                kind="student",
                language=language,
                decoding="spans",
                threshold=recipe.threshold,
                network={"unknown": lesson.vocabulary.unknown, "dilations": recipe.dilations},
                training=asdict(recipe) | sources,
            )
            write_manifest(folder, manifest)


def _cut(examples: list[Example]) -> list[Example]:
    return [
        example.part(window.seen.start, window.seen.stop)
        for example in examples
        for window in cut_windows([1] * len(example.forms), _LONGEST_SENTENCE, 0)
    ]


class _Lesson:
    """A new student with what it learns from. A batch is a list of example numbers."""

    def __init__(
        self, recipe: StudentRecipe, labelled: list[Example], taught: list[Example]
    ) -> None:
        self._recipe = recipe
        self._examples = labelled + taught
        self._labelled = range(len(labelled))
        self._swapper = TermSwapper(labelled)
        forms = {form for example in self._examples for form in example.forms}
        words = {fold(form).lower() for form in forms}
        self.vocabulary = pruned_vocabulary(recipe.embeddings, words, recipe.vocabulary)
        describe = partial(word_features, self.vocabulary.tokenizer, self.vocabulary.unknown)
        self._features = WordCache(describe, _CACHED_WORDS)
        torch.manual_seed(recipe.seed)
        self.student = Student(self.vocabulary, recipe)

    def batches(self) -> list[list[int]]:
        random = np.random.default_rng(self._recipe.seed)
        lengths = np.array([len(example.forms) for example in self._examples])
        batches = []
        for _ in range(self._recipe.epochs):
            order = random.permutation(len(lengths))
            numbers = lengths[order].cumsum() // self._recipe.batch_words
            batches += np.split(order, np.flatnonzero(np.diff(numbers)) + 1)
        return [batch.tolist() for batch in batches]

    def loss(self, batch: list[int], random: np.random.Generator) -> Tensor:
        examples = []
        for number in batch:
            example = self._examples[number]
            if number in self._labelled and random.random() < self._recipe.swapped:
                example = self._swapper.swap(example, random)
            examples.append(roughen(example, random) if self._recipe.roughened else example)
        whole = Example.joined(examples)
        rows: dict[str, int] = {}
        words = np.array([rows.setdefault(form, len(rows)) for form in whole.forms])
        lengths = np.array([len(example.forms) for example in examples])
        around = neighbours(lengths, sorted(set(self._recipe.dilations))).astype(np.int64)
        features = self._features.rows(list(rows))
        arrays = features, words, whole.attached, around, whole.targets
        *inputs, targets = (torch.from_numpy(array).to(best_device()) for array in arrays)
        return summed_loss(self.student(*inputs), targets) / self._recipe.batch_words
