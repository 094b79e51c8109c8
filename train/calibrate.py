"""Fits the confidence of statements to how often they are right on the development articles."""

from pathlib import Path

import numpy as np

from eval.score import pair_up, statements_of
from train import bridge
from train.bridge import Array, Record

RIDGE = 2.0


def considered(model_file: Path, articles: list[Record]) -> list[Record]:
    """The articles with every statement that the quantised network considers."""
    found = bridge.statements(model_file, (article["text"] for article in articles))
    return [{"id": a["id"], "statements": own} for a, own in zip(articles, found, strict=True)]


def fit_confidence(gold: list[Record], predicted: list[Record]) -> Array:
    """Logistic regression from evidence to being right, by Newton's method."""
    rows, outcomes = [], []
    for want, got in zip(gold, predicted, strict=True):
        wanted, found = (statements_of(want["text"], side["statements"]) for side in (want, got))
        matched = {index for _, index in pair_up(wanted, found, 0.5)}
        rows += [statement["evidence"] for statement in got["statements"]]
        outcomes += [index in matched for index in range(len(got["statements"]))]
    evidence = np.array(rows).reshape(-1, bridge.EVIDENCE)
    weights = np.zeros(bridge.EVIDENCE)
    for _ in range(25):
        expected = 1 / (1 + np.exp(-evidence @ weights))
        slope = evidence.T @ (expected - outcomes) + RIDGE * weights
        curve = (evidence.T * expected * (1 - expected)) @ evidence + RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curve, slope)
    return weights


def confident(predicted: list[Record], weights: Array, least: float) -> list[Record]:
    odds = np.log(least / (1 - least))
    return [
        article
        | {"statements": [s for s in article["statements"] if weights @ s["evidence"] >= odds]}
        for article in predicted
    ]
