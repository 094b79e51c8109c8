"""Fine-tune the transformer on its labels, print its held-out figures, and write its file.

Run it again with the same options to go on from where it stopped."""

import argparse
import random
from pathlib import Path

import torch
from torch import Tensor

from train.command import command_line, log, run
from train.files import write_weights
from train.fitting import fit
from train.heads.network import best_temperature
from train.transformer import objective, pretrained
from train.transformer.export import transformer_bytes
from train.transformer.lessons import Lesson, read_lessons
from train.transformer.network import Transformer

BATCHES_A_STEP = 3
SHARE_LOST = 0.003  # of the hostile sentences, at each layer that may stop early


def parse_options() -> argparse.Namespace:
    parser = command_line("train.transformer", __doc__, "--data", "--work", "--seed")
    add = parser.add_argument
    add("--output", type=Path, default=Path("models/transformer.weights"), help="the file to write")
    add("--epochs", type=int, default=5, help="of training")
    add("--rate", type=float, default=2e-4, help="of learning")
    return parser.parse_args()


def teach(network: Transformer, lessons: list[Lesson], options: argparse.Namespace) -> None:
    order = []
    for epoch in range(options.epochs):
        batches = objective.batches(lessons, options.seed + epoch)
        order += random.Random(options.seed + epoch).sample(batches, len(batches))
    lessons_a_step = BATCHES_A_STEP * options.epochs * len(lessons) / len(order)

    def loss_at(step: int) -> Tensor:
        own = order[step * BATCHES_A_STEP : (step + 1) * BATCHES_A_STEP]
        return torch.stack([objective.loss(network, batch) for batch in own]).sum() / lessons_a_step

    name = f"transformer-{len(lessons)}-{options.epochs}-{options.rate}-{options.seed}.pt"
    optimizers, steps = [network.optimizer(options.rate)], len(order) // BATCHES_A_STEP
    fit(network, optimizers, loss_at, steps, options.seed, options.work / name)


@torch.no_grad()
def calibrate(network: Transformer, held_out: list[Lesson]) -> list[float]:
    """Tempers the scores, and returns the least interest at which each layer goes on."""
    found = objective.verdicts(network, held_out)
    for line in objective.figures(found):
        log.info("%s", line)
    for measured, parts in (
        (objective.MENTION, (objective.MENTION, objective.PREDICATE)),
        (objective.REPLY, (objective.REPLY,)),
    ):
        temperature = best_temperature(*(own.numpy() for own in objective.scored(found, measured)))
        for part in parts:
            network.scores.weight[part] /= temperature
            network.scores.bias[part] /= temperature
    # Nothing is saved by stopping after the last layer.
    return [*objective.least_interests(found, SHARE_LOST)[:-1].tolist(), -1000]


def main() -> None:
    options = parse_options()
    start = pretrained.load(options.data)
    lessons = read_lessons(options.data, start.hashes)
    log.info("%d lessons of %d pieces", len(lessons), sum(len(own.pieces) for own in lessons))
    torch.manual_seed(options.seed)
    network = Transformer(start.weights["embeddings.word_embeddings.weight"][start.rows])
    network.start_from(start.weights)
    teach(network, [lesson for lesson in lessons if not lesson.held_out], options)
    least_interests = calibrate(network, [lesson for lesson in lessons if lesson.held_out])
    write_weights(options.output, transformer_bytes(network, start.hashes, least_interests))


if __name__ == "__main__":
    run(main)
