"""The student as two ONNX graphs, with 8-bit weights.

The convolutions quantise their input with a fixed scale, so a word's result does not depend on
its batch. Their weights use 7 bits, so that sums cannot saturate on CPUs without VNNI.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor

from cernita.tagging.features import PIECE_COLUMNS, SHAPE_COLUMN, SPELLING_COLUMNS
from cernita.tagging.folder import NETWORK, WORD_NETWORK
from cernita.tagging.tags import COLUMNS, GAP_COLUMNS, TAG_COLUMNS
from cernita.training.student_network import Student

# Normalised values almost never pass 6 standard deviations.
_INPUT_SCALE = np.float32(6 / 127)
_INPUT_ZERO = np.uint8(128)
_RUNTIME_OPERATORS = "com.microsoft"

Port = tuple[str, int, list[int | str]]


class _Graph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: object, **attributes: Any) -> str:
        """Add a node and name its output. An input that is no name becomes a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"{operator}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, value: object) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(_array(value), name))
        return name

    def columns(self, matrix: str, columns: slice) -> str:
        return self.add("Slice", matrix, [columns.start], [columns.stop], [1])

    def dense(self, vectors: str, layer: Any) -> str:
        return self.add("Add", self.add("MatMul", vectors, _array(layer.weight).T), layer.bias)

    def save(self, path: Path, inputs: list[Port], output: Port) -> None:
        self._nodes[-1].output[0] = output[0]
        *ports, result = (helper.make_tensor_value_info(*port) for port in [*inputs, output])
        graph = helper.make_graph(self._nodes, path.stem, ports, [result], self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_OPERATORS, 1)]
        onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=8), path)


def export_student(student: Student, folder: Path) -> None:
    _export_words(student, folder / WORD_NETWORK)
    _export_convolutions(student, folder / NETWORK)


def _export_words(student: Student, path: Path) -> None:
    graph = _Graph()
    first = slice(PIECE_COLUMNS.start, PIECE_COLUMNS.start + 1)
    table, scales = _quantised(student.pieces, 127)
    shared = graph.add("Identity", table)
    spelling, spelling_scales = _quantised(student.spelling.weight, 127)
    parts = [
        _mean_embedding(graph, shared, scales, first),
        _mean_embedding(graph, shared, scales, PIECE_COLUMNS),
        _mean_embedding(graph, spelling, spelling_scales, SPELLING_COLUMNS),
    ]
    hidden = graph.add("Relu", graph.dense(graph.add("Concat", *parts, axis=1), student.hidden))
    shapes = graph.add(
        "Gather", student.shapes, graph.add("Gather", "features", SHAPE_COLUMN, axis=1)
    )
    graph.add("Add", graph.dense(hidden, student.project), shapes)
    graph.save(
        path,
        [("features", TensorProto.INT32, ["words", SHAPE_COLUMN + 1])],
        ("vectors", TensorProto.FLOAT, ["words", student.recipe.width]),
    )


def _mean_embedding(graph: _Graph, table: object, scales: object, columns: slice) -> str:
    """The mean of the rows that these feature columns name, less the padding."""
    numbers = graph.columns("features", columns)
    present = graph.add("Cast", graph.add("Greater", numbers, np.int32(0)), to=TensorProto.FLOAT)
    shares = graph.add("Div", present, graph.add("ReduceSum", present, [1]))
    weights = graph.add(
        "Unsqueeze", graph.add("Mul", graph.add("Gather", scales, numbers), shares), [1]
    )
    rows = graph.add("Cast", graph.add("Gather", table, numbers), to=TensorProto.FLOAT)
    return graph.add("Squeeze", graph.add("MatMul", weights, rows), [1])


def _export_convolutions(student: Student, path: Path) -> None:
    graph = _Graph()
    width, dilations = student.recipe.width, sorted(set(student.recipe.dilations))
    ones = np.ones(width, np.float32)
    spacing = np.stack([np.zeros_like(ones), _array(student.attached)])
    attached = graph.add("Cast", "attached", to=TensorProto.INT32)
    vectors = graph.add("Add", "vectors", graph.add("Gather", spacing, attached))
    for dilation, layer in zip(student.recipe.dilations, student.convolutions, strict=True):
        normal = graph.add("LayerNormalization", vectors, ones)
        rows = graph.add("QuantizeLinear", normal, _INPUT_SCALE, _INPUT_ZERO)
        rows = graph.add("Concat", rows, np.full((1, width), _INPUT_ZERO), axis=0)
        taps = graph.add(
            "Gather", rows, graph.add("Gather", "neighbours", dilations.index(dilation))
        )
        weights, scales = _quantised(layer.weight, 63)
        operands = graph.add("Flatten", taps), weights.T, _INPUT_SCALE, scales, _INPUT_ZERO, ""
        sums = graph.add("MatMulIntegerToFloat", *operands, layer.bias, domain=_RUNTIME_OPERATORS)
        vectors = graph.add("Add", vectors, graph.add("Relu", sums))
    logits = graph.dense(graph.add("LayerNormalization", vectors, ones), student.output)
    layers = [
        graph.add("Softmax", graph.columns(logits, each)) for each in (TAG_COLUMNS, GAP_COLUMNS)
    ]
    graph.add("Concat", *layers, axis=1)
    graph.save(
        path,
        [
            ("vectors", TensorProto.FLOAT, ["words", width]),
            ("attached", TensorProto.BOOL, ["words"]),
            ("neighbours", TensorProto.INT32, [len(dilations), "words", 3]),
        ],
        ("probabilities", TensorProto.FLOAT, ["words", COLUMNS]),
    )


def _array(value: object) -> NDArray[Any]:
    return value.detach().numpy() if isinstance(value, Tensor) else np.asarray(value)


def _quantised(matrix: object, largest: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers up to `largest`, and a scale for each row."""
    rows = _array(matrix)
    scales = np.maximum(np.abs(rows).max(axis=1), 1e-8).astype(np.float32) / largest
    return np.round(rows / scales[:, None]).astype(np.int8), scales
