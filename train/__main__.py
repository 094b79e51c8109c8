"""Train a sayso model: teachers, their labels, a student, and the model file.

Run it again with the same options to go on from where it stopped."""

import argparse
from pathlib import Path

import torch

from train.command import command_line, run
from train.pipeline import Pipeline


def parse_options(arguments: list[str] | None = None) -> argparse.Namespace:
    parser = command_line("train", __doc__, "--work", "--seed")
    add = parser.add_argument
    add("--output", type=Path, required=True, help="the model file to write")
    add("--polnear", type=Path, help="PolNeAR as published: a checkout or a tar file")
    add(
        "--dev", type=Path, help="labelled JSON Lines to measure and calibrate on, if not PolNeAR's"
    )
    for name, meaning in {
        "--labelled": 'with "statements", "entities" or both',
        "--tagged": 'whose "tokens" teach the teachers parts of speech',
        "--unlabelled": "for the teachers to label, and for the vocabulary",
        "--held-out": "whose articles the student must not see",
    }.items():
        add(name, type=Path, nargs="+", action="extend", default=[], help=f"JSON Lines {meaning}")
    add("--start", type=Path, help="a model file to go on from, with its vocabulary and size")
    add("--pretrained", default="FacebookAI/roberta-base", help="a RoBERTa model's name or folder")
    add("--teachers", type=int, default=3, help="how many to average; 0 learns from labels alone")
    add("--teacher-epochs", type=int, default=6, help="passes over the labelled articles")
    add("--only-teacher", type=int, metavar="N", help="train teacher N, counted from 0, and stop")
    add("--vocabulary", type=int, default=32000, help="words with an embedding of their own")
    add(
        "--shape",
        type=int,
        nargs=3,
        default=[128, 96, 2],
        metavar=("WIDTH", "HIDDEN", "LAYERS"),
        help="the student's size: a multiple of 32, a multiple of 16, and up to 8",
    )
    add("--steps", type=int, default=7000, help="the student's steps on the teachers' labels")
    add("--gold-steps", type=int, default=60, help="its closing steps, richer in labelled data")
    add("--windows", type=int, default=256, help="in each of the student's steps")
    add("--rate", type=float, default=4e-3, help="the student's highest learning rate")
    add("--dropout", type=float, default=0.05, help="the student's")
    add("--least-confidence", type=float, default=0.3, help="below this a statement is left out")
    options = parser.parse_args(arguments)
    if not options.polnear and not (options.labelled and options.dev):
        parser.error("give --polnear, or --labelled and --dev")
    width, hidden, layers = options.shape
    if (
        width % 32
        or hidden % 16
        or not (0 < width <= 1024 and 0 < hidden <= 1024 and 0 < layers <= 8)
    ):
        parser.error("--shape takes a multiple of 32, a multiple of 16, and 1 to 8 layers")
    if not 0 < options.least_confidence < 1:
        parser.error("--least-confidence lies between 0 and 1")
    return options


def main() -> None:
    options = parse_options()
    torch.set_float32_matmul_precision("high")
    torch.backends.cuda.enable_cudnn_sdp(False)  # it plans afresh for every length of batch
    if options.only_teacher is None:
        Pipeline(options).run()
    else:
        Pipeline(options).teacher(options.only_teacher)


if __name__ == "__main__":
    run(main)
