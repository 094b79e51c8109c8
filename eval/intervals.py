#!/usr/bin/env python3
"""Statement scores with 95% bootstrap intervals: intervals.py GOLD.jsonl PREDICTED.jsonl

Articles are resampled, since the statements of one article are not independent.
"""

from __future__ import annotations

import random
import sys
from collections.abc import Callable
from typing import NamedTuple

import score
from score import Record, Tally, read_jsonl

RESAMPLES = 1000
Scorer = Callable[[list[Record], list[Record]], dict[str, Tally]]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1f} ({self.low:.1f}–{self.high:.1f})"


def pooled_f1(tallies: list[Tally]) -> float:
    total = Tally()
    for tally in tallies:
        total.add(tally.right, tally.predicted, tally.gold)
    return total.f1


def estimates(scorer: Scorer, gold: list[Record], predicted: list[Record]) -> dict[str, Estimate]:
    by_id = {article["id"]: article for article in predicted}
    articles = [scorer([want], [by_id.get(want["id"], {"id": want["id"]})]) for want in gold]
    found = {}
    for row in articles[0]:
        tallies, draw = [article[row] for article in articles], random.Random(1)
        values = sorted(pooled_f1(draw.choices(tallies, k=len(tallies))) for _ in range(RESAMPLES))
        found[row] = Estimate(pooled_f1(tallies), values[RESAMPLES // 40], values[-RESAMPLES // 40])
    return found


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sides = (list(read_jsonl(path)) for path in sys.argv[1:])
    for name, estimate in estimates(score.score, *sides).items():
        print(f"{name:10} {estimate}")
