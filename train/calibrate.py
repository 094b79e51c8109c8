"""Fits the confidence of statements to how often they are right on the development articles."""

from pathlib import Path

import numpy as np

from eval.score import pair_up, statements_of
from train import bridge
from train.bridge import Array, Record

RIDGE, NEWTON_STEPS = 2.0, 25


def logistic_regression(features: Array, right: Array, penalties: Array) -> Array:
    """By Newton's method, with a ridge penalty for each feature."""
    weights = np.zeros(len(penalties))
    for _ in range(NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-features @ weights))
        slope = features.T @ (chances - right) + penalties * weights
        curvature = (features.T * chances * (1 - chances)) @ features + np.diag(penalties)
        weights -= np.linalg.solve(curvature, slope)
    return weights


def considered(model_file: Path, articles: list[Record]) -> list[Record]:
    """The articles with every statement that the quantised network considers."""
    found = bridge.statements(model_file, (article["text"] for article in articles))
    return [{"id": a["id"], "statements": own} for a, own in zip(articles, found, strict=True)]


def fit_confidence(gold: list[Record], predicted: list[Record]) -> Array:
    """The weights that give the log odds of being right from the evidence."""
    rows, outcomes = [], []
    for want, got in zip(gold, predicted, strict=True):
        wanted, found = (statements_of(want["text"], side["statements"]) for side in (want, got))
        matched = {index for _, index in pair_up(wanted, found, 0.5)}
        rows += [statement["evidence"] for statement in got["statements"]]
        outcomes += [index in matched for index in range(len(got["statements"]))]
    evidence = np.array(rows).reshape(-1, bridge.EVIDENCE)
    return logistic_regression(evidence, np.array(outcomes), np.full(bridge.EVIDENCE, RIDGE))


def confident(predicted: list[Record], weights: Array, least: float) -> list[Record]:
    odds = np.log(least / (1 - least))
    return [
        article
        | {"statements": [s for s in article["statements"] if weights @ s["evidence"] >= odds]}
        for article in predicted
    ]
