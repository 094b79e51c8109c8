"""Train the parser on top of a model's encoder: the teachers' parses, the network, and its file.

Run it again with the same options to go on from where it stopped."""

import argparse
import struct
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from train.command import command_line, run
from train.files import write_weights
from train.fitting import fit
from train.parser.lemmas import ending_table
from train.parser.lessons import Lessons
from train.parser.network import Parser
from train.parser.treebank import ACCURATE, FAST, articles_in_order
from train.quantise import aligned
from train.restore import restore

FAST_START = 1000  # the articles before this are the accurate teacher's to take
TOKENS_A_STEP = 2400
LENGTHS_A_STEP = 2


def parse_options() -> argparse.Namespace:
    parser = command_line("train.parser", __doc__, "--data", "--work", "--seed")
    add = parser.add_argument
    add("--model", type=Path, default=Path("models/default.model"), help="gives the encoder")
    add("--output", type=Path, default=Path("models/parser.weights"), help="the file to write")
    add("--accurate-articles", type=int, default=600, help=f"for {ACCURATE.pipeline} to parse")
    add("--fast-articles", type=int, default=6000, help=f"for {FAST.pipeline} to parse")
    add("--steps", type=int, default=6000, help="on the fast teacher's parses")
    add("--closing-steps", type=int, default=2400, help="on both teachers' parses")
    return parser.parse_args()


def teach(
    parser: Parser, teachers: list[Lessons], steps: int, rate: float, seed: int, path: Path
) -> None:
    """The first of `teachers` is the fast one. Each step takes two batches, from them in turn."""

    def loss_at(_step: int) -> Tensor:
        losses = []
        for turn in range(LENGTHS_A_STEP):
            lessons = teachers[turn % len(teachers)]
            length = int(torch.multinomial(lessons.shares, 1))
            batch = lessons.draw(length, TOKENS_A_STEP // LENGTHS_A_STEP, lessons is teachers[0])
            losses.append(parser.loss(batch) * batch["word"].numel() / TOKENS_A_STEP)
        return torch.stack(losses).sum()

    fit(parser, parser.optimizers(rate), loss_at, steps, seed, path)


def write(parser: Parser, lessons: Lessons, encoder_checksum: int, path: Path) -> None:
    endings, numbers, edits = ending_table(lessons.lemmatized_words())
    header = struct.pack("<8sQ2I", b"SAYSOPRS", encoder_checksum, len(endings), len(edits))
    arrays = [np.frombuffer(header, "u1"), *parser.arrays(), endings, numbers, edits]
    arrays.append(lessons.common_words(parser.words.num_embeddings))
    write_weights(path, aligned(arrays))


def main() -> None:
    options = parse_options()
    work, seed = options.work, options.seed
    articles, encoder = articles_in_order(options.data), restore(options.model)
    torch.manual_seed(seed)
    parser = Parser(encoder.student.words.weight.detach())
    teachers: list[Lessons] = []
    for teacher, first, count, steps, rate in (
        (FAST, FAST_START, options.fast_articles, options.steps, 4e-3),
        (ACCURATE, 0, options.accurate_articles, options.closing_steps, 1.5e-3),
    ):
        own = articles[first : first + count]
        teachers.append(Lessons(own, teacher.arcs(own, first, work), encoder, options.model))
        name = f"parser-{encoder.checksum:016x}-{teacher.pipeline}-{count}-{steps}.pt"
        teach(parser, teachers, steps, rate, seed, work / name)
    write(parser, teachers[0], encoder.checksum, options.output)


if __name__ == "__main__":
    run(main)
