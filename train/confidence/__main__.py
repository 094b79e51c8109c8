"""Fits the weights in src/analyze/confidence.c to labelled credits: python -m train.confidence DATA

A line of labels.jsonl has an article's "corpus" and "id", "content" spans, a "speaker" and a
"verdict". A credit is wrong if that party did not say those words, or if nobody said them.
The credits are model-labelled. Draws 1 to 4 are random, and draw 5 is of doubtful and nested ones.
"""

import ctypes
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from train.bridge import Array
from train.heads.examples import Describer, read_records, training_texts

FOLDER = Path(__file__).parent
SOURCE = FOLDER.parents[1] / "src" / "analyze" / "confidence.c"
PENALTY, STEPS = 1.0, 25


def examples(data: Path) -> Iterator[tuple[Array, bool]]:
    """The features and verdict of each labelled credit that the library still makes."""
    labels = defaultdict(list)
    for label in read_records(FOLDER / "labels.jsonl"):
        labels[label["corpus"], label["id"]].append(label)
    describer = Describer()
    library = describer.library
    library.bridge_credit.restype = ctypes.c_bool
    for key, text in sorted(training_texts(data, labels).items()):
        encoded = text.encode(errors="replace")
        size = ctypes.c_size_t(len(encoded))
        result = ctypes.c_void_p(library.bridge_analyze(describer.analyzer, encoded, size))
        for label in labels[key]:
            features = np.zeros(library.bridge_credit_feature_count(), np.float32)
            start, speaker = label["content"][0][0], label["speaker"].encode()
            if library.bridge_credit(result, start, speaker, features.ctypes):
                yield features, label["verdict"] == "right"
        library.sayso_result_free(result)


def fit(features: Array, right: Array) -> Array:
    """Logistic regression by Newton's method. The first feature is the bias, and goes free."""
    weights = np.zeros(features.shape[1])
    penalty = np.diag([0, *[PENALTY] * (len(weights) - 1)])
    for _ in range(STEPS):
        chance = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * chance * (1 - chance)) @ features + penalty
        weights += np.linalg.solve(curvature, features.T @ (right - chance) - penalty @ weights)
    return weights


def main(data: Path) -> None:
    features, right = (np.array(column, float) for column in zip(*examples(data), strict=True))
    weights = fit(features, right)
    values = ", ".join(f"{weight:.2f}F" for weight in weights)
    SOURCE.write_text(re.sub(r"(WEIGHTS\[\w+\] = \{)[^}]*", rf"\g<1>{values}", SOURCE.read_text()))
    chance = 1 / (1 + np.exp(-features @ weights))
    for low, high in ((0, 0.5), (0.5, 0.8), (0.8, 0.95), (0.95, 1)):
        band = (chance > low) & (chance <= high)
        if band.any():
            print(f"{low} to {high}: {right[band].mean():.1%} of {band.sum()} are right")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
