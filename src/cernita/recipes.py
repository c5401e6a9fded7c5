"""The settings of training, kept apart so that the command line shows them without torch."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class EncoderRecipe:
    name: str
    encoder: str
    epochs: int
    """Passes over the main data alone, at the end."""
    rate: float
    mixed_epochs: int = 1
    """Passes over the main and the model-labelled data together, where there is any, at first."""
    batch_pieces: int = 512
    window: int = 256
    layers: int | None = None
    """Keep only this many of the encoder's lower layers."""
    language: str = "it"
    seed: int = 0
    checkpoint_seconds: float = field(default=300, repr=False)  # No part of a run's identity.

    @property
    def follows_paper(self) -> bool:
        return self.name == PAPER.name


PAPER = EncoderRecipe("paper", "dbmdz/bert-base-italian-cased", epochs=3, rate=5e-5)
TEACHER = EncoderRecipe("teacher", "FacebookAI/xlm-roberta-base", epochs=4, rate=6e-5)


@dataclass(frozen=True)
class StudentRecipe:
    embeddings: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    """The encoder that lends its table of piece embeddings."""
    vocabulary: int = 24_000
    width: int = 192
    dilations: tuple[int, ...] = (1, 2, 4, 1, 2, 1)
    dropout: float = 0.15
    spelling_dropout: float = 0.3
    """The share of words whose spelling is hidden, so that meaning must do for unseen ones."""
    swapped: float = 0.15
    """The share of labelled sentences whose terms are swapped for others."""
    roughened: bool = True
    """Whether some sentences get typos, another letter case, or lose their cell separators."""
    teacher_share: float = 0.6
    """How much the teachers count against a model's labels."""
    data_copies: int = 3
    """How many times an epoch the main data is seen."""
    epochs: int = 10
    batch_words: int = 2048
    rate: float = 2e-3
    threshold: float = 0.45
    seed: int = 0
    checkpoint_seconds: float = field(default=120, repr=False)


STUDENT = StudentRecipe()
