"""Quantises and packs a head, so that src/nn/classifier.c can use its file where it lies."""

import struct

import numpy as np

from train.bridge import Array
from train.heads.examples import SLOT_WIDTH
from train.heads.network import Network
from train.quantise import aligned, packed_matrix, quantise_matrix

FEATURE_LEVELS = 3  # on each side of zero: coarse levels cost little accuracy and compress well


def _slot(weights: Array) -> list[Array]:
    return packed_matrix(*quantise_matrix(weights[:SLOT_WIDTH].T, weights[SLOT_WIDTH]))


def _feature_rows(rows: Array) -> list[Array]:
    levels = np.rint(rows * FEATURE_LEVELS / np.abs(rows).max(1, keepdims=True).clip(min=1e-8))
    scales = (rows * rows).sum(1) / (levels * rows).sum(1).clip(min=1e-8)
    return [levels.astype("i1"), scales.astype("f4")]


def head_bytes(network: Network, known: Array, encoder: int) -> bytes:
    hidden, classes = network.output.shape
    slots = network.slots.reshape(-1, SLOT_WIDTH + 1, hidden)
    header = struct.pack("<Q4I", encoder, len(slots), len(known), hidden, classes)
    return aligned(
        [
            np.frombuffer(header, "u1"),
            network.hidden_biases,
            *(array for slot in slots for array in _slot(slot)),
            known,
            *_feature_rows(network.features),
            network.output,
            network.output_biases,
        ]
    )
