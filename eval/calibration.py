#!/usr/bin/env python3
"""Plot confidence against how often labelled credits are right.

    calibration.py SAYSO DATA LABELS.jsonl OUT.svg

LABELS is as for score_credits.py. A credit that is no longer made is left out.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from run_cases import run
from score import Record, read_jsonl
from score_credits import credited, same_party

SIDE, MARGIN, FEWEST = 320, 52, 10
EDGES = (0, 0.5, 0.8, 0.9, 0.97, 1)


class Bin(NamedTuple):
    confidence: float
    right: float
    size: int


def rated(sayso: str, data: Path, labels: list[Record]) -> Iterator[tuple[float, bool]]:
    """The confidence of each labelled credit, and whether it is right."""
    for corpus in sorted({label["corpus"] for label in labels}):
        own = [x for x in labels if x["corpus"] == corpus and x["verdict"] in ("right", "wrong")]
        ids = {label["id"] for label in own}
        articles = [a for a in read_jsonl(str(data / f"{corpus}.jsonl.gz")) if a["id"] in ids]
        answers = {answer["id"]: answer for answer in run(sayso, "extract", articles)}
        for label in own:
            answer = answers[label["id"]]
            made = [
                statement["confidence"]
                for statement in answer["statements"]
                for source in credited(answer | {"statements": [statement]}, label["content"])
                if same_party(label["speaker"], source)
            ]
            if made:
                yield max(made), label["verdict"] == "right"


def bins(credits: list[tuple[float, bool]]) -> list[Bin]:
    bands = ([c for c in credits if low < c[0] <= high] for low, high in pairwise(EDGES))
    return [Bin(mean(c for c, _ in own), mean(r for _, r in own), len(own)) for own in bands if own]


def expected_error(found: list[Bin]) -> float:
    """The mean gap between confidence and the share that is right, in points."""
    return (
        100 * sum(abs(b.confidence - b.right) * b.size for b in found) / sum(b.size for b in found)
    )


def plot(found: list[Bin]) -> str:
    def label(x: float, y: float, words: str, more: str = "") -> str:
        return f'<text x="{x:.0f}" y="{y:.0f}" {more}>{words}</text>'

    whole = SIDE + MARGIN + 24
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-{MARGIN} -24 {whole} {whole}" '
        f'width="{whole}" font-family="sans-serif" font-size="12" text-anchor="middle">',
        f'<rect x="-{MARGIN}" y="-24" width="{whole}" height="{whole}" fill="white"/>',
        f'<path d="M0 0V{SIDE}H{SIDE}" fill="none" stroke="#444"/>',
        f'<path d="M0 {SIDE}L{SIDE} 0" stroke="#999" stroke-dasharray="4"/>',
        label(SIDE / 2, SIDE + 40, "Confidence (each point shows its number of credits)"),
        label(-SIDE / 2, -38, "Share that is right", 'transform="rotate(-90)"'),
    ]
    for tick in (0, 0.25, 0.5, 0.75, 1):
        parts += [
            label(tick * SIDE, SIDE + 18, f"{tick}"),
            label(-17, (1 - tick) * SIDE + 4, f"{tick}"),
        ]
    for point in (own for own in found if own.size >= FEWEST):
        x, y = point.confidence * SIDE, (1 - point.right) * SIDE
        parts += [
            f'<circle cx="{x:.0f}" cy="{y:.0f}" r="4" fill="#1f5fa8"/>',
            label(x - 10, y - 9, f"{point.size}"),
        ]
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    found = list(rated(sys.argv[1], Path(sys.argv[2]), list(read_jsonl(sys.argv[3]))))
    Path(sys.argv[4]).write_text(plot(bins(found)))
    sure = [right for confidence, right in found if confidence > 0.8]
    print(f"expected calibration error {expected_error(bins(found)):.1f} points")
    print(f"above 0.8, {1 - mean(sure):.1%} of {len(sure)} are wrong, of {len(found)} in all")
