"""Fine-tuning an encoder as a tagger, by the paper's recipe or by ours."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from cernita.errors import ModelError
from cernita.recipes import EncoderRecipe
from cernita.records import LabelledSentence
from cernita.tagging.encoder import EncoderInput
from cernita.tagging.folder import NETWORK, TOKENIZER, Manifest, write_manifest
from cernita.tagging.tags import COLUMNS, TAG_NAMES
from cernita.training.encoder_export import export_encoder
from cernita.training.examples import align_all
from cernita.training.loop import best_device, fit, layers_of
from cernita.training.pretrained import Pretrained, load_pretrained
from cernita.training.subwords import IGNORED, label_every_piece, label_first_pieces
from cernita.training.workspace import Workspace

THRESHOLD = 0.4
_ROWS_SORTED_TOGETHER = 1000


@dataclass(frozen=True)
class Row:
    pieces: list[int]
    labels: list[tuple[int, ...]]


def fine_tune(
    recipe: EncoderRecipe,
    data: Sequence[LabelledSentence],
    output: Path,
    *,
    model_labelled: Sequence[LabelledSentence] = (),
    overwrite: bool = False,
) -> None:
    """Train, or resume an interrupted run, and write the model folder `output`."""
    with Workspace(output, overwrite=overwrite) as workspace:
        torch.manual_seed(recipe.seed)
        columns = len(TAG_NAMES) if recipe.follows_paper else COLUMNS
        encoder = load_pretrained(recipe.encoder, columns, "--encoder")
        if recipe.layers:
            _keep_layers(encoder, recipe.layers)
        encoder.model.get_input_embeddings().requires_grad_(recipe.follows_paper)
        feed = _input_for(encoder, recipe, columns)
        main = list(_rows(data, encoder, feed, recipe))
        extra = list(_rows(model_labelled, encoder, feed, recipe))
        epochs = [main + extra] * (recipe.mixed_epochs if extra else 0) + [main] * recipe.epochs
        random = np.random.default_rng(recipe.seed)
        fit(
            encoder.model,
            [batch for rows in epochs for batch in _batches(rows, recipe.batch_pieces, random)],
            lambda batch, _: _loss(encoder, batch),
            rate=recipe.rate,
            seed=recipe.seed,
            checkpoint=workspace.file("checkpoint.pt", recipe, main, extra),
            checkpoint_seconds=recipe.checkpoint_seconds,
        )
        with workspace.model_folder() as folder:
            export_encoder(encoder.model, feed, folder / NETWORK, int8=not recipe.follows_paper)
            encoder.tokenizer.save(str(folder / TOKENIZER), pretty=False)
            counts = {"sentences": len(data), "model_labelled_sentences": len(model_labelled)}
            manifest = Manifest(
                kind="encoder",
                language=recipe.language,
                decoding="tags" if recipe.follows_paper else "spans",
                threshold=THRESHOLD,
                network=asdict(feed),
                training=asdict(recipe) | counts,
            )
            write_manifest(folder, manifest)


def _keep_layers(encoder: Pretrained, count: int) -> None:
    config = encoder.model.config
    for module in encoder.model.modules():
        if isinstance(module, nn.ModuleList) and len(module) == config.num_hidden_layers:
            del module[count:]
            config.num_hidden_layers = len(module)
            return
    raise ModelError(f"{config.name_or_path}: its layers cannot be cut; leave out --layers")


def _input_for(encoder: Pretrained, recipe: EncoderRecipe, columns: int) -> EncoderInput:
    sample = encoder.tokenizer.encode("a")
    text = [place for place, special in enumerate(sample.special_tokens_mask) if not special]
    return EncoderInput(
        lower_case=not recipe.follows_paper,
        prefix=sample.ids[: text[0]],
        suffix=sample.ids[text[-1] + 1 :],
        unknown=encoder.unknown,
        window=min(recipe.window, encoder.longest_input),
        columns=columns,
    )


def _rows(
    data: Sequence[LabelledSentence], encoder: Pretrained, feed: EncoderInput, recipe: EncoderRecipe
) -> Iterator[Row]:
    for alignment in align_all(data):
        forms = alignment.words.forms
        pieces = feed.pieces(encoder.tokenizer, forms)
        if recipe.follows_paper:
            labels = label_every_piece(alignment, encoder.tokenizer, feed.spell(forms))
        else:
            labels = label_first_pieces(alignment, pieces)
        special = [(IGNORED,) * len(labels[0][0])]
        for window, ids, _ in feed.rows(pieces):
            own = chain.from_iterable(labels[window.seen])
            yield Row(ids, [*special * len(feed.prefix), *own, *special * len(feed.suffix)])


def _batches(rows: list[Row], size: int, random: np.random.Generator) -> list[list[Row]]:
    """Rows of like length go together, so that little time is spent on padding."""
    shuffled = [rows[index] for index in random.permutation(len(rows))]
    batches: list[list[Row]] = []
    for start in range(0, len(rows), _ROWS_SORTED_TOGETHER):
        batches.append([])
        pool = shuffled[start : start + _ROWS_SORTED_TOGETHER]
        for row in sorted(pool, key=lambda row: len(row.pieces)):
            if batches[-1] and (len(batches[-1]) + 1) * len(row.pieces) > size:
                batches.append([])
            batches[-1].append(row)
    return [batches[index] for index in random.permutation(len(batches))]


def _loss(encoder: Pretrained, batch: list[Row]) -> Tensor:
    def padded(rows: Sequence[Sequence[object]], filler: int) -> Tensor:
        tensors = [torch.tensor(row) for row in rows]
        return nn.utils.rnn.pad_sequence(tensors, True, filler).to(best_device())

    logits = encoder.model(
        input_ids=padded([row.pieces for row in batch], encoder.padding),
        attention_mask=padded([[1] * len(row.pieces) for row in batch], 0),
    ).logits
    labels = padded([row.labels for row in batch], IGNORED).flatten(0, 1)
    losses = [
        nn.functional.cross_entropy(layer, labels[:, number], ignore_index=IGNORED)
        for number, layer in enumerate(layers_of(logits.flatten(0, 1).float()))
    ]
    return torch.stack(losses).sum()
