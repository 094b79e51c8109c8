"""The network that src/nn/classifier.c runs, and its training."""

from dataclasses import dataclass

import numpy as np

from train.bridge import Array
from train.heads.examples import SLOT_WIDTH

HIDDEN = 32  # of one member of the ensemble
EPOCHS, BATCH = 12, 64
RATE, FEATURE_RATE, DECAY = 0.002, 0.02, 1.0
INPUT_DROPOUT, SLOT_DROPOUT, FEATURE_DROPOUT, HIDDEN_DROPOUT = 0.3, 0.15, 0.25, 0.1
LEAST_COUNT = 3  # a rarer feature tells of its own examples alone


@dataclass
class Inputs:
    slots: Array  # example, slot, SLOT_WIDTH values and a 1 where the slot is filled
    rows: Array  # example, feature: an index into `known`, or -1
    known: Array  # the features' hashes, ascending

    @staticmethod
    def of(examples: Array, known: Array | None = None) -> "Inputs":
        filled = np.asarray(examples["slots"].any(2))
        count = 1 + int(np.flatnonzero(filled.any(0)).max(initial=0))
        slots = np.concatenate([examples["slots"], filled[..., None]], 2, dtype="f4")[:, :count]
        features = examples["features"][:, : examples["count"].max()]
        present = np.arange(features.shape[1]) < examples["count"][:, None]
        if known is None:
            seen, counts = np.unique(features[present], return_counts=True)
            known = seen[counts >= LEAST_COUNT]
        rows = np.where(present & np.isin(features, known), np.searchsorted(known, features), -1)
        return Inputs(slots, rows, known)


@dataclass
class Network:
    slots: Array  # slots * (SLOT_WIDTH + 1), hidden
    features: Array  # known features, hidden
    hidden_biases: Array
    output: Array  # hidden, classes
    output_biases: Array

    def scores(self, inputs: Inputs, chosen: Array) -> Array:
        table = np.vstack([self.features, np.zeros_like(self.hidden_biases)])
        hidden = inputs.slots[chosen].reshape(len(chosen), -1) @ self.slots + self.hidden_biases
        for column in inputs.rows[chosen].T:
            hidden += table[column]
        return np.asarray(hidden.clip(min=0) @ self.output + self.output_biases)


def softmax(scores: Array) -> Array:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True))


def average(members: list[Network], temperature: float) -> Network:
    """One wider network, whose scores are the mean of the members' over the temperature."""
    share = np.float32(1 / len(members) / temperature)
    return Network(
        np.hstack([member.slots for member in members]),
        np.hstack([member.features for member in members]),
        np.hstack([member.hidden_biases for member in members]),
        np.vstack([member.output for member in members]) * share,
        np.sum([member.output_biases for member in members], 0) * share,
    )


class _Trainer:
    """AdamW without momentum for the dense weights, and Adagrad for the features' rows."""

    def __init__(self, inputs: Inputs, class_count: int, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        width = inputs.slots.shape[1] * (SLOT_WIDTH + 1)
        self.network = Network(
            self.random.normal(0, 0.2 / np.sqrt(width), (width, HIDDEN)).astype("f4"),
            np.zeros((len(inputs.known), HIDDEN), "f4"),
            np.full(HIDDEN, 0.1, "f4"),
            self.random.normal(0, 1 / np.sqrt(HIDDEN), (HIDDEN, class_count)).astype("f4"),
            np.zeros(class_count, "f4"),
        )
        self.squares = {name: np.zeros_like(value) for name, value in vars(self.network).items()}
        self.steps = 0

    def _mask(self, shape: tuple[int, ...], dropout: float) -> Array:
        return (self.random.random(shape, np.float32) >= dropout) / np.float32(1 - dropout)

    def step(self, slots: Array, rows: Array, values: Array, pace: float) -> None:
        net, size = self.network, len(values)
        dense = slots * self._mask(slots.shape, INPUT_DROPOUT)
        dense = (dense * self._mask((*slots.shape[:2], 1), SLOT_DROPOUT)).reshape(size, -1)
        example, column = np.nonzero(rows >= 0)
        used, index = np.unique(rows[example, column], return_inverse=True)
        sparse = np.zeros((size, len(used)), "f4")
        sparse[example, index] = self._mask(index.shape, FEATURE_DROPOUT)
        hidden = dense @ net.slots + sparse @ net.features[used] + net.hidden_biases
        gate = (hidden > 0) * self._mask(hidden.shape, HIDDEN_DROPOUT)
        hidden *= gate
        error = softmax(hidden @ net.output + net.output_biases)
        error[np.arange(size), values] -= 1
        back = error @ net.output.T * gate

        self.steps += 1
        self._update("output", hidden.T @ error, pace * RATE)
        self._update("output_biases", error.sum(0), pace * RATE)
        self._update("hidden_biases", back.sum(0), pace * RATE)
        self._update("slots", dense.T @ back, pace * RATE / 2)
        gradient = sparse.T @ back
        squares = self.squares["features"][used] + gradient**2
        self.squares["features"][used] = squares
        net.features[used] -= FEATURE_RATE * gradient / np.sqrt(squares + 0.01)

    def _update(self, name: str, gradient: Array, rate: float) -> None:
        weights, squares = getattr(self.network, name), self.squares[name]
        squares += (gradient**2 - squares) / min(self.steps, 100)
        weights -= rate * (gradient / np.sqrt(squares + 1e-8) + DECAY * weights)


def fit(inputs: Inputs, values: Array, chosen: Array, class_count: int, seed: int) -> Network:
    """Train one member on the chosen examples."""
    trainer = _Trainer(inputs, class_count, seed)
    order = np.concatenate([trainer.random.permutation(chosen) for _ in range(EPOCHS)])
    for done in range(0, len(order), BATCH):
        batch = order[done : done + BATCH]
        trainer.step(inputs.slots[batch], inputs.rows[batch], values[batch], 1 - done / len(order))
    return trainer.network


def cross_validate(
    inputs: Inputs, values: Array, folds: Array, class_count: int, seed: int
) -> tuple[list[Network], Array]:
    """A member for each fold, and each example's scores by the member that did not see it."""
    members, scores = [], np.zeros((len(values), class_count), "f4")
    for fold in np.unique(folds):
        unseen = np.flatnonzero(folds == fold)
        members.append(fit(inputs, values, np.flatnonzero(folds != fold), class_count, seed + fold))
        scores[unseen] = members[-1].scores(inputs, unseen)
    return members, scores


def best_temperature(scores: Array, values: Array) -> float:
    def loss(temperature: float) -> float:
        right = softmax(scores / temperature)[np.arange(len(values)), values]
        return float(-np.log(right + 1e-9).mean())

    return min((step / 20 for step in range(10, 61)), key=loss)
