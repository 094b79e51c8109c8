"""Packs the network, so that src/nn/transformer.c can use its file where it lies."""

from collections.abc import Iterator

import numpy as np
from torch import nn

from train.bridge import Array
from train.export import embedding_arrays, float_array, linear_arrays
from train.quantise import LANE_LIMIT, aligned, lane_sums, packed_matrix
from train.transformer.network import HEADS, WIDTH, Layer, RoundedLinear, Transformer


def _matrix(linear: RoundedLinear, gains: Array | float = 1.0) -> list[Array]:
    levels, scales = (float_array(own) for own in linear.levels())
    if lane_sums(levels).max() > LANE_LIMIT or np.abs(levels).max() > 127:
        raise ValueError("a row's weights could overflow the vector kernels")
    scales, biases = scales[:, 0] * gains, float_array(linear.bias) * gains
    return packed_matrix(levels.astype("i1"), scales.astype("f4"), biases.astype("f4"))


def _norm(norm: nn.LayerNorm) -> list[Array]:
    return [float_array(norm.weight), float_array(norm.bias)]


def _layer(layer: Layer, least_interest: float) -> Iterator[Array]:
    yield from _matrix(layer.attention, np.repeat([(HEADS / WIDTH) ** 0.5, 1, 1], WIDTH))
    yield from _matrix(layer.attended) + _matrix(layer.widen) + _matrix(layer.narrow)
    yield from _norm(layer.after_attention) + _norm(layer.after_narrowing)
    bias = float_array(layer.interest.bias) - np.float32(least_interest)
    yield np.append(float_array(layer.interest.weight), bias)


def transformer_bytes(network: Transformer, hashes: Array, least_interests: list[float]) -> bytes:
    indices = network.piece_indices.numpy().reshape(-1, 4)
    layers = [layer for layer in network.layers if isinstance(layer, Layer)]
    return aligned(
        [
            np.array([len(hashes)], "u4"),
            hashes,
            (indices << np.arange(0, 8, 2)).sum(1).astype("u1"),
            float_array(network.piece_scales),
            *embedding_arrays(network.positions),
            *embedding_arrays(network.marks),
            *_norm(network.after_embedding),
            *(own for pair in zip(layers, least_interests, strict=True) for own in _layer(*pair)),
            *packed_matrix(*linear_arrays(network.scores)),
        ]
    )
