"""Reads a model file back into floating point, so that training can go on from it."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from train.bridge import EVIDENCE, FEATURE_ROWS, Array
from train.export import HEADER, SCORES
from train.pointer import PAIR_ROWS
from train.quantise import ALIGNMENT
from train.student import Shape, Student


@dataclass
class Restored:
    student: Student
    vocabulary: Array
    calibration: Array
    least_confidence: float
    checksum: int


class _Arrays:
    """Takes arrays in the order in which export.py wrote them."""

    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, ALIGNMENT

    def take(self, kind: str, *shape: int) -> Array:
        array = np.frombuffer(self.data, kind, int(np.prod(shape)), self.at).reshape(shape)
        self.at += array.nbytes + -array.nbytes % ALIGNMENT
        return array.copy()

    def scaled(self, rows: int, width: int) -> Array:
        return np.asarray(self.take("i1", rows, width) * self.take("f4", rows, 1))

    def matrix(self, outputs: int, inputs: int) -> tuple[Array, Array]:
        return self.scaled(outputs, inputs), self.take("f4", outputs)


def _state(arrays: _Arrays, shape: Shape, words: int, scores: int) -> dict[str, Array]:
    width, hidden, link_width = shape.width, shape.hidden, shape.link_width
    state = {"words.weight": arrays.scaled(words + 1, width)}
    state["features.weight"] = arrays.scaled(FEATURE_ROWS, width)
    window = [arrays.matrix(width, width) for _ in range(3)]
    state["window.weight"], state["window.bias"] = np.hstack([w for w, _ in window]), window[1][1]
    for layer in range(shape.layers):
        for side in ("l0", "l0_reverse"):
            for kind, inputs in (("ih", width), ("hh", hidden)):
                names = (f"lstms.{layer}.{part}_{kind}_{side}" for part in ("weight", "bias"))
                state |= zip(names, arrays.matrix(4 * hidden, inputs), strict=True)
        name = f"outputs.{layer}"
        state[f"{name}.weight"], state[f"{name}.bias"] = arrays.matrix(width, 2 * hidden)
    state["scores.weight"], state["scores.bias"] = (
        a[:scores] for a in arrays.matrix(SCORES, width)
    )
    state["pointer.first.weight"], state["pointer.first.bias"] = arrays.matrix(
        2 * link_width, width
    )
    state["pointer.last.weight"], _ = arrays.matrix(2 * link_width, width)
    state["pointer.pair_rows.weight"] = arrays.take("f4", PAIR_ROWS, link_width)
    state["pointer.score.weight"] = arrays.take("f4", 1, link_width)
    return state


def restore(path: Path, dropout: float = 0) -> Restored:
    data = path.read_bytes()
    if len(data) < HEADER.size or not data.startswith(b"SAYSOMDL"):
        raise SystemExit(f"{path}: not a sayso model")
    _, _, *sizes, words, _, checksum, _, _ = HEADER.unpack_from(data)
    shape, arrays = Shape(*sizes), _Arrays(data)
    student = Student(shape, torch.randn(words, shape.width), dropout)
    vocabulary = arrays.take("u8", words)
    state = _state(arrays, shape, words, student.scores.out_features)
    student.load_state_dict({name: torch.from_numpy(array) for name, array in state.items()})
    calibration = arrays.take("f4", EVIDENCE)
    return Restored(student, vocabulary, calibration, float(arrays.take("f4", 1)[0]), checksum)
