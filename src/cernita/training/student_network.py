"""The student in torch. `student_export` writes the same arithmetic as ONNX."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from cernita.recipes import StudentRecipe
from cernita.tagging.features import (
    PIECE_COLUMNS,
    SHAPE_COLUMN,
    SHAPES,
    SPELLING_BUCKETS,
    SPELLING_COLUMNS,
)
from cernita.tagging.tags import COLUMNS
from cernita.training.vocabulary import Vocabulary

_SPELLING_WIDTH = 48
_HIDDEN_WIDTH = 384
_MASK_ROWS = 1024


class Student(nn.Module):
    pieces: Tensor
    masks: Tensor

    def __init__(self, vocabulary: Vocabulary, recipe: StudentRecipe) -> None:
        super().__init__()
        self.recipe = recipe
        table = functional.pad(torch.from_numpy(vocabulary.embeddings), (0, 0, 1, 0))
        self.register_buffer("pieces", table)
        self.spelling = nn.EmbeddingBag(SPELLING_BUCKETS, _SPELLING_WIDTH, padding_idx=0)
        self.hidden = nn.Linear(2 * table.shape[1] + _SPELLING_WIDTH, _HIDDEN_WIDTH)
        self.project = nn.Linear(_HIDDEN_WIDTH, recipe.width)
        self.shapes = nn.Parameter(torch.zeros(SHAPES, recipe.width))
        self.attached = nn.Parameter(torch.zeros(recipe.width))
        self.convolutions = nn.ModuleList(
            nn.Linear(3 * recipe.width, recipe.width) for _ in recipe.dilations
        )
        self.output = nn.Linear(recipe.width, COLUMNS)
        nn.init.zeros_(self.spelling.weight)
        widest = max(self.hidden.in_features, _HIDDEN_WIDTH, recipe.width)
        kept = torch.rand(_MASK_ROWS, widest) >= recipe.dropout
        self.register_buffer("masks", kept / (1 - recipe.dropout))

    def forward(self, features: Tensor, words: Tensor, attached: Tensor, around: Tensor) -> Tensor:
        """`features` has a row for each distinct word, and `words` gives each word's row."""
        vectors = self._drop(self._word_vectors(features).index_select(0, words))
        vectors = vectors + attached[:, None] * self.attached
        dilations = sorted(set(self.recipe.dilations))
        for dilation, convolution in zip(self.recipe.dilations, self.convolutions, strict=True):
            rows = functional.pad(functional.layer_norm(vectors, vectors.shape[1:]), (0, 0, 0, 1))
            taps = rows.index_select(0, around[dilations.index(dilation)].flatten())
            vectors = vectors + self._drop(convolution(taps.view(len(words), -1)).relu())
        logits: Tensor = self.output(functional.layer_norm(vectors, vectors.shape[1:]))
        return logits

    def _word_vectors(self, features: Tensor) -> Tensor:
        pieces = features[:, PIECE_COLUMNS]
        spelling = self.spelling(features[:, SPELLING_COLUMNS])
        if self.training:
            spelling = spelling * (torch.rand_like(spelling[:, :1]) >= self.recipe.spelling_dropout)
        mean = functional.embedding_bag(pieces, self.pieces, padding_idx=0)
        joined = self._drop(torch.cat([self.pieces[pieces[:, 0]], mean, spelling], dim=1))
        vectors: Tensor = self.project(self._drop(self.hidden(joined).relu()))
        return vectors + functional.embedding(features[:, SHAPE_COLUMN], self.shapes)

    def _drop(self, vectors: Tensor) -> Tensor:
        """Dropout from a pool of masks: on a CPU, drawing fresh ones is a large part of a step."""
        if not self.training:
            return vectors
        rows = torch.randint(_MASK_ROWS, vectors.shape[:1], device=vectors.device)
        return vectors * self.masks[:, : vectors.shape[1]].index_select(0, rows)
