"""Cernita's fine-tuning against the transformers Trainer with its defaults, on the CPU.

Usage: python benchmarks/fine_tuning.py DATA [--encoder NAME] [--sentences N] [--epochs N]

Both get the same encoder, sentences and epochs, on the cores that this process is allowed. Only
the steps are timed: loading, tokenising, saving and export are left out on both sides.
"""

import argparse
import contextlib
import io
import os
import random
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest.mock import patch

import torch
import transformers
from calls import PIPELINE_ENCODER
from measuring import TARGET_COLUMNS, at_least, count_words, print_table, seconds_of

from cernita.readers.labelled import read_labelled
from cernita.recipes import PAPER, TEACHER, EncoderRecipe
from cernita.records import LabelledSentence
from cernita.tagging.alignment import align
from cernita.tagging.tags import TAG_NAMES
from cernita.training import fine_tuning
from cernita.training.loop import fit
from cernita.training.subwords import IGNORED

LONGEST_SENTENCE = 600
"""In characters. Past its window, one side would cut a sentence and the other truncate it."""


class _Timed(Exception):
    """Carries the seconds out of `fine_tune`, before its export."""


def cernita_seconds(recipe: EncoderRecipe, data: list[LabelledSentence], folder: Path) -> float:
    def timed_fit(*arguments: object, **options: object) -> None:
        raise _Timed(seconds_of(partial(fit, *arguments, **options)))

    try:
        with patch.object(fine_tuning, "fit", timed_fit), patch.object(torch, "save"):
            fine_tuning.fine_tune(recipe, data, folder)
    except _Timed as timed:
        return timed.args[0]
    raise RuntimeError("fine_tune no longer calls fit")


def trainer_seconds(encoder: str, epochs: int, data: list[LabelledSentence], folder: Path) -> float:
    """As in the transformers guide to token classification."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(encoder)
    model = transformers.AutoModelForTokenClassification.from_pretrained(
        encoder, num_labels=len(TAG_NAMES)
    )
    rows = []
    for alignment in map(align, data):
        row = tokenizer(alignment.words.forms, is_split_into_words=True, truncation=True)
        tags, words = alignment.tags(), row.word_ids()
        row["labels"] = [
            IGNORED if word in (None, before) else int(tags[word])
            for word, before in zip(words, [None, *words], strict=False)
        ]
        rows.append(dict(row))
    trainer = transformers.Trainer(
        model,
        transformers.TrainingArguments(str(folder), num_train_epochs=epochs, save_strategy="no"),
        data_collator=transformers.DataCollatorForTokenClassification(tokenizer),
        train_dataset=rows,
    )
    with contextlib.redirect_stdout(io.StringIO()):
        return seconds_of(trainer.train)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--encoder", default=PIPELINE_ENCODER)
    parser.add_argument("--sentences", type=int, default=320)
    parser.add_argument("--epochs", type=int, default=1)
    arguments = parser.parse_args()
    encoder, epochs = arguments.encoder, arguments.epochs
    os.environ["CUDA_VISIBLE_DEVICES"] = ""
    torch.set_num_threads(cores := len(os.sched_getaffinity(0)))
    transformers.logging.set_verbosity_error()

    labelled = read_labelled([arguments.data / "ate-it" / "towns_fit.json"])
    fitting = [each for each in labelled if 0 < len(each.sentence.text.strip()) <= LONGEST_SENTENCE]
    data = random.Random(0).sample(fitting, min(arguments.sentences, len(fitting)))
    words = epochs * count_words(each.sentence.text for each in data)
    seconds = {}
    with tempfile.TemporaryDirectory() as folder:
        # Cernita goes first, so any cost of warming up is its own.
        for recipe in TEACHER, PAPER:
            seconds[f"Cernita, {recipe.name} recipe"] = cernita_seconds(
                replace(recipe, encoder=encoder, epochs=epochs), data, Path(folder, recipe.name)
            )
        peer = trainer_seconds(encoder, epochs, data, Path(folder, "trainer"))
    print_table(
        f"Fine-tuning {encoder} (sentences: {len(data)}, epochs: {epochs}, cores: {cores})",
        ("What", "Seconds", "Words/s"),
        (
            (name, f"{taken:.1f}", f"{words / taken:,.0f}")
            for name, taken in {**seconds, "transformers `Trainer`": peer}.items()
        ),
    )
    ratios = (at_least(f"{name} ÷ `Trainer`", peer / taken, 2) for name, taken in seconds.items())
    print_table("Fine-tuning speed", TARGET_COLUMNS, ratios)


if __name__ == "__main__":
    main()
