"""Trains heads from their labels, and prints their cross-validated figures."""

import argparse
import zlib
from pathlib import Path

import numpy as np

from train.bridge import Array
from train.command import command_line, run
from train.files import write_weights
from train.heads.examples import Describer, describe_all
from train.heads.export import head_bytes
from train.heads.labels import FOLDER, Label, head_names, read_classes, read_labels
from train.heads.network import Inputs, average, best_temperature, cross_validate, softmax
from train.measuring import INVENTED

FOLDS = 4


def report(classes: list[str], values: Array, guesses: Array) -> None:
    print(f"  {np.mean(values == guesses):.1%} right of {len(values)}")
    for value, name in enumerate(classes):
        right = np.sum((values == value) & (guesses == value))
        labelled, given = np.sum(values == value), np.sum(guesses == value)
        precision, recall = right / max(given, 1), right / max(labelled, 1)
        print(f"  {name:14} precision {precision:6.1%}  recall {recall:6.1%} of {labelled}")


def write_predictions(path: Path, classes: list[str], labels: list[Label], chances: Array) -> None:
    with path.open("w", encoding="utf-8") as file:
        for label, own in zip(labels, chances, strict=True):
            place = (label.corpus, label.article.replace("\n", "\\n"), label.start, label.end)
            verdict = (classes[label.value], f"{own[label.value]:.3f}", classes[own.argmax()])
            print(*place, *verdict, sep="\t", file=file)


def train(
    name: str, found: list[tuple[Label, Array]], encoder: int, options: argparse.Namespace
) -> None:
    classes, labels = read_classes(FOLDER / name), [label for label, _ in found]
    inputs = Inputs.of(np.array([example for _, example in found]))
    values = np.array([label.value for label in labels])
    folds = np.array([zlib.crc32(label.article.encode()) % FOLDS for label in labels])
    members, scores = cross_validate(inputs, values, folds, len(classes), options.seed)
    # Invented sentences are easier than real ones, so figures and calibration leave them out.
    real = np.array([label.corpus != INVENTED for label in labels])
    measured = real if real.any() else ~real
    temperature = best_temperature(scores[measured], values[measured])
    report(classes, values[measured], scores[measured].argmax(1))
    head = head_bytes(average(members, temperature), inputs.known, encoder)
    write_weights(options.output / f"{name}.head", head)
    if options.predictions:
        path = options.predictions / f"{name}.tsv"
        write_predictions(path, classes, labels, softmax(scores / temperature))


def main() -> None:
    parser = command_line("train.heads", __doc__, "--data", "--seed")
    parser.add_argument("heads", nargs="*", help=f"of {', '.join(head_names())}; or else all")
    parser.add_argument("--output", type=Path, default=Path("models"), help="a folder")
    parser.add_argument("--predictions", type=Path, help="a folder for each label's probability")
    options = parser.parse_args()
    if unknown := set(options.heads) - set(head_names()):
        parser.error(f"there is no head called {min(unknown)}")
    labels = {name: read_labels(FOLDER / name) for name in options.heads or head_names()}
    describer = Describer()
    for name, found in describe_all(describer, options.data, labels).items():
        print(f"{name}: {len(found)} examples from {len(labels[name])} labels")
        train(name, found, describer.encoder, options)


if __name__ == "__main__":
    run(main)
