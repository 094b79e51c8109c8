#!/usr/bin/env python3
"""Plot confidence against how often statements are right: calibration.py GOLD PREDICTED OUT.svg"""

from __future__ import annotations

import sys
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from score import Record, pair_up, read_jsonl, statements_of

SIDE, MARGIN, FEWEST = 320, 52, 10


class Bin(NamedTuple):
    confidence: float
    right: float
    size: int


def bins(gold: list[Record], predicted: list[Record]) -> list[Bin]:
    by_id = {article["id"]: article["statements"] for article in predicted}
    tenths: list[list[tuple[float, bool]]] = [[] for _ in range(10)]
    for article in gold:
        found = by_id.get(article["id"], [])
        want, got = (statements_of(article["text"], own) for own in (article["statements"], found))
        matched = {index for _, index in pair_up(want, got, 0.5)}
        for index, statement in enumerate(found):
            confidence = statement["confidence"]
            tenths[min(int(confidence * 10), 9)].append((confidence, index in matched))
    return [
        Bin(mean(c for c, _ in own), mean(r for _, r in own), len(own)) for own in tenths if own
    ]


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
        label(SIDE / 2, SIDE + 40, "Confidence (each point shows its number of statements)"),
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
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    points = bins(list(read_jsonl(sys.argv[1])), list(read_jsonl(sys.argv[2])))
    Path(sys.argv[3]).write_text(plot(points))
    print(f"expected calibration error {expected_error(points):.1f} points")
