"""A fine-tuned encoder as an ONNX graph from piece ids to probabilities."""

import logging
import warnings
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from cernita.tagging.encoder import EncoderInput
from cernita.training.loop import layers_of


class _WithSoftmax(nn.Module):
    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, pieces: Tensor) -> Tensor:
        logits = self.model(input_ids=pieces).logits
        return torch.cat([layer.softmax(-1) for layer in layers_of(logits)], -1)


def export_encoder(model: nn.Module, feed: EncoderInput, path: Path, *, int8: bool) -> None:
    sample = torch.tensor([[*feed.prefix, *[feed.unknown] * 5, *feed.suffix]])
    # Both libraries talk at length about matters that users can do nothing about.
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                _WithSoftmax(model).eval(),
                (sample,),
                str(path),
                input_names=["pieces"],
                output_names=["probabilities"],
                dynamic_axes={"pieces": {1: "length"}, "probabilities": {1: "length"}},
                opset_version=17,
                dynamo=False,
            )
            if int8:
                # Seven-bit weights cannot saturate on CPUs without VNNI.
                quantize_dynamic(
                    path,
                    path,
                    op_types_to_quantize=["MatMul"],
                    per_channel=True,
                    reduce_range=True,
                    weight_type=QuantType.QInt8,
                )
    finally:
        logging.disable(logging.NOTSET)
