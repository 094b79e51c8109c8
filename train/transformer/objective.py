"""The loss on a batch of lessons, and the figures on those held out."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from train.transformer.lessons import Lesson
from train.transformer.network import Transformer

KINDS, REPLIES = 6, 4
MENTION, PREDICATE, REPLY = (slice(0, KINDS), slice(KINDS, 12), slice(12, 12 + REPLIES))
NONE, STATED = 0, 2
PIECES_A_BATCH = 400
PREDICATE_WEIGHT, INTEREST_WEIGHT, REPLY_WEIGHT = 0.4, 0.15, 1.5


def batches(lessons: list[Lesson], seed: int) -> list[list[Lesson]]:
    """Lessons of like length go together, so that little is padding."""
    lengths = np.array([len(lesson.pieces) for lesson in lessons])
    found: list[list[Lesson]] = [[]]
    for i in np.argsort(lengths + np.random.default_rng(seed).random(len(lessons))):
        if len(found[-1]) * lengths[i] >= PIECES_A_BATCH:
            found.append([])
        found[-1].append(lessons[i])
    return found


def run(network: Transformer, batch: list[Lesson]) -> tuple[Tensor, Tensor]:
    rows = [torch.from_numpy(lesson.pieces.astype("i8")) for lesson in batch]
    pieces = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
    present = torch.arange(pieces.shape[1]) < torch.tensor([len(own) for own in rows])[:, None]
    return network.forward(pieces, present)


def _reply_scores(lesson: Lesson, scores: Tensor) -> Tensor:
    return scores[lesson.response : len(lesson.pieces), REPLY].mean(0)


def _is_hostile(lesson: Lesson) -> bool:
    return any(value for _, _, value in lesson.mentions)


def _predicate_classes(lesson: Lesson, chances: Tensor) -> dict[int, int]:
    """A mention's class belongs to one of its predicates, which is taken to be the likeliest."""
    classes = {at: NONE for _, own, value in lesson.mentions if not value for at in own}
    for _, own, value in lesson.mentions:
        if value and own:
            classes = {at: known for at, known in classes.items() if known or at not in own}
            classes[own[int(chances[own, value].argmax())]] = value
    return classes


def _summed(chances: Tensor, places: list[tuple[int, int, int]]) -> Tensor:
    """Mistaking one kind of wrong for another costs half of what missing it does."""
    row, piece, value = torch.tensor(places, dtype=torch.long).reshape(-1, 3).T
    exact = chances[row, piece, value]
    broad = torch.where(value >= STATED, chances[row, piece, STATED:].logsumexp(1), exact)
    return -(exact + broad).sum() / 2


def loss(network: Transformer, batch: list[Lesson]) -> Tensor:
    """Summed over the batch."""
    scores, interests = run(network, batch)
    as_mention, as_predicate = (scores[..., part].log_softmax(2) for part in (MENTION, PREDICATE))
    mentions, predicates = [], []
    for i, lesson in enumerate(batch):
        mentions += [(i, at, value) for at, _, value in lesson.mentions]
        own = _predicate_classes(lesson, as_predicate[i].detach())
        predicates += [(i, at, value) for at, value in own.items()]
    replies = torch.tensor([-100 if lesson.reply is None else lesson.reply for lesson in batch])
    hostile = torch.tensor([[float(_is_hostile(lesson))] for lesson in batch]).expand_as(interests)
    sentences, responses = replies < 0, torch.stack(list(map(_reply_scores, batch, scores)))
    return (
        _summed(as_mention, mentions)
        + PREDICATE_WEIGHT * _summed(as_predicate, predicates)
        + REPLY_WEIGHT * functional.cross_entropy(responses, replies, reduction="sum")
        + INTEREST_WEIGHT
        * functional.binary_cross_entropy_with_logits(
            interests[sentences], hostile[sentences], reduction="sum"
        )
    )


@torch.no_grad()
def verdicts(network: Transformer, lessons: list[Lesson]) -> list[tuple[Lesson, Tensor, Tensor]]:
    """Each lesson with its pieces' scores and the layers' interest."""
    network.eval()
    return [
        verdict
        for batch in batches(lessons, 0)
        for verdict in zip(batch, *run(network, batch), strict=True)
    ]


def scored(found: list[tuple[Lesson, Tensor, Tensor]], part: slice) -> tuple[Tensor, Tensor]:
    """The scores and the classes of all mentions, or of all responses."""
    pairs = []
    for lesson, scores, _ in found:
        if part == MENTION:
            pairs += [(scores[at, part], value) for at, _, value in lesson.mentions]
        elif lesson.reply is not None:
            pairs.append((_reply_scores(lesson, scores), lesson.reply))
    rows = [own[None] for own, _ in pairs] or [torch.zeros(0, part.stop - part.start)]
    return torch.cat(rows), torch.tensor([value for _, value in pairs])


def least_interests(found: list[tuple[Lesson, Tensor, Tensor]], share_lost: float) -> Tensor:
    """For each layer, the interest below which lies this share of the sentences that are found
    hostile, and rightly."""
    kept = [
        interests
        for lesson, scores, interests in found
        if any(value and scores[at, MENTION].argmax() for at, _, value in lesson.mentions)
    ]
    if not kept:
        raise SystemExit("the network finds none of the held-out accusations: train it longer")
    return torch.stack(kept).quantile(share_lost, 0)


def figures(found: list[tuple[Lesson, Tensor, Tensor]]) -> Iterator[str]:
    questions = (
        ("a wrong", MENTION, slice(STATED, KINDS)),
        ("criticised", MENTION, slice(1, 2)),
        ("a reply", REPLY, slice(1, REPLIES)),
    )
    for real in (True, False):
        for name, part, classes in questions:
            scores, values = scored([own for own in found if own[0].real == real], part)
            given = scores.softmax(1)[:, classes].sum(1) >= 0.5
            labelled = (values >= classes.start) & (values < classes.stop)
            right = (given & labelled).sum()
            yield (
                f"{'real' if real else 'invented':8} {name:10} precision {right / given.sum():.1%}"
                f"  recall {right / labelled.sum():.1%} of {labelled.sum()} in {len(values)}"
            )
