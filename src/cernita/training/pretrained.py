"""Hugging Face encoders, by name or folder."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer

from cernita.errors import ModelError, first_line


@dataclass(frozen=True)
class Pretrained:
    model: Any
    tokenizer: Tokenizer
    unknown: int
    padding: int
    longest_input: int


def load_pretrained(name: str, labels: int, option: str) -> Pretrained:
    """The encoder under a new linear layer. `option` is what the user chooses another one with."""
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        wrapper = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        model = transformers.AutoModelForTokenClassification.from_pretrained(
            name,
            num_labels=labels,
            ignore_mismatched_sizes=True,
            dtype=torch.float32,
            trust_remote_code=False,
        )
        tokenizer = Tokenizer.from_str(wrapper.backend_tokenizer.to_str())
    except Exception as error:  # Hub, network and format errors share no base.
        verb = "loaded" if Path(name).exists() else "downloaded"
        raise ModelError(
            f"the encoder {name} could not be {verb} ({first_line(error)}); "
            f"name another one, or a folder, with {option}"
        ) from error
    # Both settings survive saving, and truncation would lose text.
    tokenizer.no_truncation()
    tokenizer.no_padding()
    # RoBERTa's positions start at 2.
    positions = getattr(model.config, "max_position_embeddings", 514) - 2
    return Pretrained(
        model, tokenizer, wrapper.unk_token_id or 0, wrapper.pad_token_id or 0, positions
    )
