"""Distil the sentence encoder: the teacher's vectors, the network, and its file.

Run it again with the same options to go on from where it stopped."""

import argparse
import struct
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from train.command import command_line, log, run
from train.files import write_weights
from train.fitting import fit
from train.quantise import aligned
from train.sentences import teacher
from train.sentences.lessons import MOST_SENTENCES, Lessons, choose_lessons
from train.sentences.network import WIDTH, MeaningEncoder

HELD_OUT = 1000  # sentences
TOKENS_A_BATCH, BATCHES_A_STEP, RATE = 1000, 2, 5e-3
USES_TO_OUTWEIGH = 4  # a word's vectors in this many sentences count as much as its vector alone

Batch = tuple[Tensor, Tensor]  # sentences of one length: their words' rows, and their targets


def parse_options() -> argparse.Namespace:
    parser = command_line("train.sentences", __doc__, "--data", "--work", "--seed")
    add = parser.add_argument
    add("--output", type=Path, default=Path("models/meaning.weights"), help="the file to write")
    add("--words", type=int, default=26000, help="in the vocabulary")
    add("--sentences", type=int, default=24000, help=f"to label; {HELD_OUT} are held out")
    add("--steps", type=int, default=1500, help="of training")
    options = parser.parse_args()
    if not HELD_OUT < options.sentences <= MOST_SENTENCES:
        parser.error(f"--sentences is over {HELD_OUT}, and {MOST_SENTENCES} at most")
    return options


def main_axes(vectors: list[Tensor]) -> Tensor:
    """Projects the teacher's vectors on the directions that matter most to words and sentences,
    at a scale that gives words a mean square of 1."""
    words = torch.cat([own[:-1] for own in vectors[:4000]]).float()
    wholes = torch.stack([own[-1] for own in vectors]).float()
    spread = sum((own.T @ own / own.square().sum() for own in (words, wholes)), torch.zeros(1))
    axes: Tensor = torch.linalg.eigh(spread).eigenvectors[:, -WIDTH:]
    return axes / (words @ axes).square().mean().sqrt()


def first_word_vectors(lessons: Lessons, alone: Tensor, targets: list[Tensor]) -> Tensor:
    """Each word's vector alone, drawn towards the mean of its uses."""
    rows = torch.from_numpy(np.concatenate(lessons.rows[HELD_OUT:])).long()
    sums = functional.pad(alone - alone.mean(0), (0, 0, 1, 0)) * USES_TO_OUTWEIGH
    sums.index_add_(0, rows, torch.cat([own[:-1] for own in targets[HELD_OUT:]]))
    return sums / (torch.bincount(rows, minlength=len(sums))[:, None] + USES_TO_OUTWEIGH)


def by_length(rows: list[Tensor], targets: list[Tensor]) -> list[Batch]:
    groups: dict[int, list[int]] = {}
    for i, own in enumerate(rows):
        groups.setdefault(len(own), []).append(i)
    return [
        (torch.stack([rows[i] for i in group]), torch.stack([targets[i] for i in group]))
        for group in groups.values()
    ]


def teach(encoder: MeaningEncoder, batches: list[Batch], steps: int, seed: int, path: Path) -> None:
    shares = torch.tensor([float(words.numel()) for words, _ in batches])

    def loss_at(_step: int) -> Tensor:
        losses = []
        for length in torch.multinomial(shares, BATCHES_A_STEP).tolist():
            words, targets = batches[length]
            chosen = torch.randint(len(words), (TOKENS_A_BATCH // words.shape[1],))
            losses.append(encoder.loss(words[chosen], targets[chosen]))
        return torch.stack(losses).mean()

    fit(encoder, encoder.optimizers(RATE), loss_at, steps, seed, path)


@torch.no_grad()
def agreement(encoder: MeaningEncoder, batches: list[Batch]) -> float:
    """The mean cosine between a sentence's vector and the teacher's."""
    encoder.eval()
    cosines = [functional.cosine_similarity(encoder(w).mean(1), t[:, -1]) for w, t in batches]
    return float(torch.cat(cosines).mean())


def main() -> None:
    options = parse_options()
    work = options.work / f"meaning-{options.words}-{options.seed}"
    lessons = choose_lessons(options.data, options.words, options.sentences, options.seed)
    alone = teacher.vectors([[word] for word in lessons.spellings], work / "words")
    vectors = teacher.vectors(lessons.sentences, work / "sentences")
    axes = main_axes(vectors)
    rows = [torch.from_numpy(own).long() for own in lessons.rows]
    targets = [own.float() @ axes for own in vectors]
    torch.manual_seed(options.seed)
    word_vectors = torch.stack([own[0] for own in alone]).float() @ axes
    encoder = MeaningEncoder(first_word_vectors(lessons, word_vectors, targets))
    batches = by_length(rows[HELD_OUT:], targets[HELD_OUT:])
    checkpoint = work / f"encoder-{options.sentences}-{options.steps}.pt"
    teach(encoder, batches, options.steps, options.seed, checkpoint)
    held_out = by_length(rows[:HELD_OUT], targets[:HELD_OUT])
    log.info("cosine with the teacher on held-out sentences: %.3f", agreement(encoder, held_out))
    header = np.frombuffer(struct.pack("<8sI", b"SAYSOMNG", len(lessons.vocabulary)), "u1")
    write_weights(options.output, aligned([header, lessons.vocabulary, *encoder.arrays()]))


if __name__ == "__main__":
    run(main)
