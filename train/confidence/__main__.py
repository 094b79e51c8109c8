"""Fits the weights in src/analyze/confidence.c to labelled credits.

A line of labels.jsonl has an article's "corpus" and "id", "content" spans, a "speaker" and a
"verdict". A credit is wrong if that party did not say those words, or if nobody said them.
The credits are model-labelled. Draw 5 is of doubtful and nested ones, and the rest are random.
"""

import ctypes
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from eval.score import read_jsonl
from train.bridge import Array
from train.calibrate import logistic_regression
from train.command import command_line, run
from train.heads.examples import Describer
from train.measuring import training_texts

FOLDER = Path(__file__).parent
SOURCE = FOLDER.parents[1] / "src" / "analyze" / "confidence.c"
PENALTY = 1.0


def examples(data: Path) -> Iterator[tuple[Array, bool]]:
    """The features and verdict of each labelled credit that the library still makes."""
    labels = defaultdict(list)
    for label in read_jsonl(str(FOLDER / "labels.jsonl")):
        labels[label["corpus"], label["id"]].append(label)
    describer = Describer()
    library = describer.library
    library.bridge_credit.restype = ctypes.c_bool
    for key, text in sorted(training_texts(data, labels).items()):
        with describer.analysed(text) as result:
            for label in labels[key]:
                features = np.zeros(library.bridge_credit_feature_count(), np.float32)
                start, speaker = label["content"][0][0], label["speaker"].encode()
                if library.bridge_credit(result, start, speaker, features.ctypes):
                    yield features, label["verdict"] == "right"


def main() -> None:
    parser = command_line("train.confidence", __doc__)
    parser.add_argument("data", type=Path, help="the folder of the corpora")
    found = examples(parser.parse_args().data)
    features, right = (np.array(column, float) for column in zip(*found, strict=True))
    penalties = np.array([0, *[PENALTY] * (features.shape[1] - 1)])  # the first is the bias
    weights = logistic_regression(features, right, penalties)
    values = ", ".join(f"{weight:.2f}F" for weight in weights)
    SOURCE.write_text(re.sub(r"(WEIGHTS\[\w+\] = \{)[^}]*", rf"\g<1>{values}", SOURCE.read_text()))
    chance = 1 / (1 + np.exp(-features @ weights))
    for low, high in ((0, 0.5), (0.5, 0.8), (0.8, 0.95), (0.95, 1)):
        band = (chance > low) & (chance <= high)
        if band.any():
            print(f"{low} to {high}: {right[band].mean():.1%} of {band.sum()} are right")


if __name__ == "__main__":
    run(main)
