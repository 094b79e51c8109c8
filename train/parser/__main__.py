"""Train the parser on top of a model's encoder: the teachers' parses, the network, and its file.

Run it again with the same options to go on from where it stopped."""

import argparse
import struct
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from train.command import command_line, run
from train.files import write_weights
from train.fitting import fit
from train.parser.lemmas import ending_table
from train.parser.lessons import Lessons
from train.parser.narrowing import imitation_loss, narrowed
from train.parser.network import HIDDEN, WIDE_HIDDEN, Parser, Sentences
from train.parser.treebank import ACCURATE, FAST, Teacher, articles_in_order
from train.quantise import aligned
from train.restore import restore

FAST_START = 1000  # the articles before this are the accurate teacher's to take
TOKENS_A_STEP = 2400


def parse_options() -> argparse.Namespace:
    parser = command_line("train.parser", __doc__, "--data", "--work", "--seed")
    add = parser.add_argument
    add("--model", type=Path, default=Path("models/default.model"), help="gives the encoder")
    add("--output", type=Path, default=Path("models/parser.weights"), help="the file to write")
    add("--accurate-articles", type=int, default=600, help=f"for {ACCURATE.pipeline} to parse")
    add("--fast-articles", type=int, default=6000, help=f"for {FAST.pipeline} to parse")
    add("--steps", type=int, default=6000, help="on the fast teacher's parses")
    add("--closing-steps", type=int, default=2400, help="on both teachers' parses")
    add("--narrowing-steps", type=int, default=9000, help="on the wide network's scores")
    return parser.parse_args()


def teach(
    parser: Parser,
    loss: Callable[[Sentences], Tensor],
    turns: list[tuple[Lessons, bool]],
    schedule: tuple[int, float, int],
    path: Path,
) -> None:
    """Each step takes a batch for each turn: its lessons, and whether to mark them as the fast
    teacher's. The schedule is the steps, the rate and the seed."""

    def loss_at(_step: int) -> Tensor:
        losses = []
        for lessons, fast in turns:
            length = int(torch.multinomial(lessons.shares, 1))
            batch = lessons.draw(length, TOKENS_A_STEP // len(turns), fast)
            losses.append(loss(batch) * batch["word"].numel() / TOKENS_A_STEP)
        return torch.stack(losses).sum()

    steps, rate, seed = schedule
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

    def lessons_of(teacher: Teacher, first: int, count: int) -> Lessons:
        own = articles[first : first + count]
        return Lessons(own, teacher.arcs(own, first, work), encoder, options.model)

    def checkpoint(stage: str, articles: int, steps: int) -> Path:
        return work / f"parser-{encoder.checksum:016x}-{stage}-{articles}-{steps}.pt"

    wide = Parser(encoder.student.words.weight.detach(), WIDE_HIDDEN, dropout=True)
    fast = lessons_of(FAST, FAST_START, options.fast_articles)
    path = checkpoint(FAST.pipeline, options.fast_articles, options.steps)
    teach(wide, wide.loss, [(fast, True)] * 2, (options.steps, 4e-3, seed), path)

    accurate = lessons_of(ACCURATE, 0, options.accurate_articles)
    path = checkpoint(ACCURATE.pipeline, options.accurate_articles, options.closing_steps)
    turns = [(fast, True), (accurate, False)]
    teach(wide, wide.loss, turns, (options.closing_steps, 1.5e-3, seed), path)

    narrow = narrowed(wide, HIDDEN)
    path = checkpoint("narrow", options.fast_articles, options.narrowing_steps)
    loss = partial(imitation_loss, narrow, wide)
    teach(narrow, loss, [(fast, False)] * 2, (options.narrowing_steps, 2e-3, seed), path)
    write(narrow, fast, encoder.checksum, options.output)


if __name__ == "__main__":
    run(main)
