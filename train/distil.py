"""Trains the student on the teachers' labels, then on a mix of those and the people's."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from train.bridge import Array
from train.corpus import Corpus, Labels
from train.fitting import fit
from train.labels import CAPITALIZED, PERSON, STARTS_PARAGRAPH, TAG_COUNTS, UNKNOWN
from train.student import Student
from train.tagger import DEVICE, Batch, Columns, columns_of, predict
from train.vocabulary import word_rows

WINDOW = 192


@dataclass(frozen=True)
class Schedule:
    steps: int
    windows: int  # in each step
    rate: float
    word_rate: float  # as a multiple of `rate`
    gold_share: float  # of the windows, drawn from articles whose statements people labelled


def overlay(taught: Labels, gold: Labels) -> Labels:
    """The teachers' labels, with people's in their place wherever there are any."""
    labels = {name: values.copy() for name, values in taught.items()}
    for name, values in gold.items():
        known = gold["role" if name in ("link", "shares") else name] != UNKNOWN
        labels[name][known] = values[known]
    return labels


class Lessons:
    """Draws windows of one length from a labelled corpus."""

    def __init__(self, corpus: Corpus, taught: Labels, vocabulary: Array) -> None:
        gold, flags = corpus.labels, corpus.tokens["flags"]
        labels = overlay(taught, gold)
        # Names to swap in come from the articles whose names people labelled, where there are any.
        people = ((labels["entity"].astype("i2") + 1) // 2 == PERSON) & (flags & CAPITALIZED > 0)
        labelled = people & (gold["entity"] != UNKNOWN)
        names = np.flatnonzero(labelled if labelled.any() else people if people.any() else flags)
        words = word_rows(vocabulary, corpus)
        self.columns = columns_of(corpus, **labels, word=words, names=names)
        self.length = min(WINDOW, len(flags))
        known = np.any([labels[name] != UNKNOWN for name in TAG_COUNTS], 0)
        starts = np.flatnonzero((flags & STARTS_PARAGRAPH > 0) & known)
        weights = np.repeat([a.get("weight", 1) for a in corpus.articles], np.diff(corpus.bounds))
        self.starts = torch.from_numpy(np.repeat(starts, weights[starts])).to(DEVICE)
        self.gold_starts = torch.from_numpy(starts[gold["role"][starts] != UNKNOWN]).to(DEVICE)

    def draw(self, schedule: Schedule) -> Batch:
        """Half of the windows start with a paragraph and half end with one, as real ones do both.
        The paragraph that is cut at the other end is only context."""
        gold = round(schedule.windows * schedule.gold_share)
        pools = ((self.gold_starts, gold), (self.starts, schedule.windows - gold))
        edges = torch.cat([p[torch.randint(len(p), (n,), device=DEVICE)] for p, n in pools])
        edges[1::2] -= self.length
        first = edges.clamp(0, len(self.columns["flags"]) - self.length)
        index = first[:, None] + torch.arange(self.length, device=DEVICE)
        seen = (self.columns["flags"][index] & STARTS_PARAGRAPH > 0).cumsum(1)
        counts = seen > 0
        counts[::2] &= (seen < seen[:, -1:].clamp(min=2))[::2]
        return Batch(self.columns, index, counts)

    def teach(self, student: Student, schedule: Schedule, seed: int, path: Path) -> None:
        def loss_at(_step: int) -> Tensor:
            return student.loss(self.draw(schedule))

        optimizers = student.optimizers(schedule.rate, schedule.word_rate)
        fit(student, optimizers, loss_at, schedule.steps, seed, path)


def student_labels(student: Student, corpus: Corpus, vocabulary: Array) -> Labels:
    """What the student says before quantising, on the very windows that the C library reads."""
    columns: Columns = columns_of(corpus, word=word_rows(vocabulary, corpus))
    edges = np.append(np.flatnonzero(corpus.tokens["starts_window"]), len(corpus.tokens))
    batches = (Batch.of(columns, edges[None, i : i + 2]) for i in range(len(edges) - 1))
    return predict([student], batches, len(corpus.tokens))
