"""Weights as the 8-bit levels that the kernels of src/nn read."""

from collections.abc import Iterable

import numpy as np

from train.bridge import Array

ALIGNMENT, LANE_LIMIT, OUTPUT_STEP, ZERO = 64, 258, 32, 64  # as in src/nn


def quantise_rows(rows: Array, levels: int = 127) -> list[Array]:
    """An embedding table's levels and scales. Fewer levels on each side of zero compress better."""
    scales = np.abs(rows).max(1).clip(min=1e-8) / np.float32(levels)
    return [np.rint(rows / scales[:, None]).astype("i1"), scales]


def lane_sums(weights: Array) -> Array:
    """For each output, the largest sum that src/nn/kernel.h limits."""
    lanes = weights.reshape(len(weights), -1, 4, 2, 2)
    sums: Array = np.maximum(lanes.clip(min=0).sum((2, 4)), -lanes.clip(max=0).sum((2, 4)))
    return np.asarray(sums.max((1, 2)))


def quantise_matrix(weights: Array, biases: Array | None = None) -> list[Array]:
    """Levels, scales and biases, from a row of weights for each output."""
    # Rounding adds at most a half to each of a lane's eight weights.
    scales = np.maximum(np.abs(weights).max(1) / 127, lane_sums(weights) / (LANE_LIMIT - 4))
    scales = scales.clip(min=1e-8).astype("f4")
    levels = np.rint(weights / scales[:, None]).astype("i1")
    return [levels, scales, np.zeros_like(scales) if biases is None else biases]


def packed_matrix(levels: Array, scales: Array, biases: Array) -> list[Array]:
    """The arrays of an sy_matrix, for a file that is used where it lies."""
    packed = levels.reshape(-1, OUTPUT_STEP, levels.shape[1] // 4, 4).transpose(0, 2, 1, 3)
    return [packed, ZERO * levels.sum(1, dtype="i4"), scales, biases]


def aligned(arrays: Iterable[Array]) -> bytes:
    return b"".join(array.tobytes() + bytes(-array.nbytes % ALIGNMENT) for array in arrays)
