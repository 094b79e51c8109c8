"""Quantises a student into the file that src/nn/model.c reads."""

import struct
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from torch import Tensor, nn

from train import bridge
from train.bridge import Array
from train.files import write_weights
from train.quantise import ALIGNMENT, aligned, quantise_matrix, quantise_rows
from train.student import Student

FORMAT, SCORES = 1, 64
HEADER = struct.Struct("<8s6I4Q")


def float_array(tensor: Tensor) -> Array:
    return tensor.detach().cpu().numpy().astype("f4")


def embedding_arrays(table: nn.Embedding, levels: int = 127) -> list[Array]:
    return quantise_rows(float_array(table.weight), levels)


def linear_arrays(layer: nn.Module, outputs: int = 0) -> list[Array]:
    """With rows of zeros up to `outputs`, where the kernels need more than the layer has."""
    own = {name: float_array(value) for name, value in layer.state_dict().items()}
    padding = (0, max(outputs - len(own["weight"]), 0))
    biases = np.pad(own["bias"], padding) if "bias" in own else None
    return quantise_matrix(np.pad(own["weight"], (padding, (0, 0))), biases)


def layer_arrays(lstm: nn.Module, output: nn.Module) -> Iterator[Array]:
    own = {name: float_array(value) for name, value in lstm.state_dict().items()}
    for side in ("l0", "l0_reverse"):
        biases = own[f"bias_ih_{side}"] + own[f"bias_hh_{side}"]
        yield from quantise_matrix(own[f"weight_ih_{side}"], biases) + quantise_matrix(
            own[f"weight_hh_{side}"]
        )
    yield from linear_arrays(output)


def _tensors(student: Student) -> Iterator[Array]:
    yield from embedding_arrays(student.words) + embedding_arrays(student.features)
    before, middle, after = np.split(float_array(student.window.weight), 3, axis=1)
    yield from (
        quantise_matrix(before)
        + quantise_matrix(middle, float_array(student.window.bias))
        + quantise_matrix(after)
    )
    for lstm, output in zip(student.lstms, student.outputs, strict=True):
        yield from layer_arrays(lstm, output)
    yield from linear_arrays(student.scores, SCORES)
    yield from linear_arrays(student.pointer.first) + linear_arrays(student.pointer.last)
    yield from (
        float_array(student.pointer.pair_rows.weight),
        float_array(student.pointer.score.weight),
    )


def export(
    student: Student, vocabulary: Array, calibration: Array, least_confidence: float, path: Path
) -> None:
    arrays = [
        vocabulary,
        *_tensors(student),
        calibration.astype("f4"),
        np.array([least_confidence], "f4"),
    ]
    body = aligned(arrays)
    shape = student.shape
    sizes = (shape.width, shape.hidden, shape.layers, shape.link_width, len(vocabulary))
    hashes = (bridge.fingerprint(), bridge.checksum(body))
    header = HEADER.pack(b"SAYSOMDL", FORMAT, *sizes, *hashes, ALIGNMENT + len(body), 0)
    write_weights(path, header + body)
