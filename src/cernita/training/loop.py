"""The one training loop: AdamW, warm-up and linear decay, with checkpoints."""

import logging
import pickle
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from cernita.errors import CernitaError, ModelError
from cernita.files import replacing
from cernita.progress import track
from cernita.tagging.tags import GAP_COLUMNS, TAG_COLUMNS

log = logging.getLogger(__name__)
WARM_UP = 0.1
WEIGHT_DECAY = 0.01

Batch = TypeVar("Batch")


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def _has_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    # Other CPUs emulate it, which is slower than float32.
    return bool(torch.cpu._is_avx512_bf16_supported())


def layers_of(logits: Tensor) -> list[Tensor]:
    """The scores of the tags and, where the model has them, of the gap tags."""
    layers = [logits[..., TAG_COLUMNS], logits[..., GAP_COLUMNS]]
    return [layer for layer in layers if layer.shape[-1]]


def summed_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Cross-entropy against probabilities. A row of zeros adds nothing."""
    log_probabilities = torch.cat(
        [layer.log_softmax(-1) for layer in layers_of(logits.float())], -1
    )
    return -(targets * log_probabilities).sum()


def fit(
    model: nn.Module,
    batches: Sequence[Batch],
    loss_of: Callable[[Batch, np.random.Generator], Tensor],
    *,
    rate: float,
    seed: int,
    checkpoint: Path,
    checkpoint_seconds: float,
) -> None:
    """Take a step for each batch. A resumed run ends with the weights of an unbroken one."""
    device = best_device()
    model.to(device).train()
    trained = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    optimizer = torch.optim.AdamW(trained.values(), rate, weight_decay=WEIGHT_DECAY, fused=True)
    first = _resume(checkpoint, model, optimizer) if checkpoint.exists() else 0
    bf16 = _has_bf16(device)
    log.info("training on %s in %s", device.type, "bf16" if bf16 else "float32")
    saved = time.monotonic()
    for step in track(range(first, len(batches)), "training"):
        # Each step has its own randomness, so a checkpoint need not hold any.
        random = np.random.default_rng([seed, step])
        torch.manual_seed(int(random.integers(1 << 62)))
        done = (step + 0.5) / len(batches)
        optimizer.param_groups[0]["lr"] = rate * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
        with torch.autocast(device.type, torch.bfloat16, enabled=bf16):
            loss = loss_of(batches[step], random)
        if not loss.isfinite():
            raise CernitaError(f"training diverged at step {step + 1}; try a lower --rate")
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(trained.values(), 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        if time.monotonic() - saved >= checkpoint_seconds or step + 1 == len(batches):
            state = {"step": step + 1, "weights": trained, "optimizer": optimizer.state_dict()}
            with replacing(checkpoint) as temporary, temporary.open("wb") as file:
                torch.save(state, file)
            saved = time.monotonic()
    model.cpu().eval()


def _resume(checkpoint: Path, model: nn.Module, optimizer: torch.optim.Optimizer) -> int:
    try:
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
    except (RuntimeError, EOFError, OSError, pickle.UnpicklingError) as error:
        raise ModelError(f"{checkpoint}: damaged checkpoint; delete it to start again") from error
    model.load_state_dict(state["weights"], strict=False)
    optimizer.load_state_dict(state["optimizer"])
    log.info("resuming after step %d", state["step"])
    return int(state["step"])
