"""Fit the weights of src/archive/trace/evidence.c, and print them as C.

The clues depend a little on the weights that the bridge was built with, so paste them in and run
it again until they settle."""

import argparse
import ctypes
import json
import re
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from train import bridge
from train.bridge import Array

HERE = Path(__file__).parent
HEADER = HERE.parents[1] / "src" / "archive" / "trace" / "evidence.h"
PENALTY, ROUNDS, SWEEPS = 0.1, 5, 40
RETELLING_COUNT = 3  # they are few, and their labels are exact
# Clues that can only count against a match; the others can only count for it.
AGAINST = re.compile("MISSING|NOT_|OTHER_|MISCAST|SCATTER|STRANGER|TOO_")

_OBSERVER = ctypes.CFUNCTYPE(
    None,
    *(ctypes.c_char_p, ctypes.c_char_p, ctypes.POINTER(ctypes.c_float)),
    *(ctypes.c_uint32, ctypes.c_bool),
)


@dataclass
class Article:
    claim: str
    id: str
    carries: bool
    sentences: list[str]
    clues: Array  # a row for each sentence
    count: float = 1  # how much it weighs in the fit


def parsed(
    archive: Path, claim: str, labels: Mapping[str, bool | None], rest: bool | None
) -> list[Article]:
    """The articles whose sentences a trace parses. `rest` is the label of those without one."""
    found: dict[str, list[tuple[str, list[float]]]] = {}
    settled_articles = set()

    def observe(article: bytes, sentence: bytes, clues: Any, count: int, settled: bool) -> None:
        found.setdefault(article.decode(), []).append((sentence.decode(), clues[:count]))
        if settled:
            settled_articles.add(article.decode())

    ask = bridge.library().bridge_claim_clues
    ask.restype = ctypes.c_bool
    if not ask(bytes(archive), claim.encode(), _OBSERVER(observe)):
        raise SystemExit(f"{archive}: could not trace “{claim}”")
    return [
        Article(claim, name, label, [text for text, _ in own], np.array([row for _, row in own]))
        for name, own in found.items()
        if name not in settled_articles and (label := labels.get(name, rest)) is not None
    ]


def from_news(archive: Path) -> Iterator[Article]:
    for line in (HERE / "claims.jsonl").read_text().splitlines():
        case = json.loads(line)
        labels = dict.fromkeys(case["unsure"]) | dict.fromkeys(case["carried_by"], True)
        yield from parsed(archive, case["claim"], labels, False)
    for claim in (HERE / "absent-claims.txt").read_text().splitlines():
        if not claim.startswith("#"):
            yield from parsed(archive, claim, {}, False)


def from_retellings(sayso: Path) -> Iterator[Article]:
    claims: dict[str, dict[str, bool | None]] = {}
    records = []
    for number, line in enumerate((HERE / "retellings.txt").read_text().splitlines()):
        if line[0] in "+-":
            claims[next(reversed(claims))][str(number)] = line[0] == "+"
            records.append(json.dumps({"id": str(number), "text": line[2:]}))
        elif line[0] != "#":
            claims[line] = {}
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder) / "retellings.db"
        command = [str(sayso), "ingest", "-q", "--db", str(archive), "--input-format", "jsonl"]
        subprocess.run(command, input="\n".join(records), text=True, check=True)
        for claim, labels in claims.items():
            for article in parsed(archive, claim, labels, None):
                yield replace(article, count=RETELLING_COUNT)


def fit(articles: list[Article], signs: Array) -> Array:
    """Logistic regression, one weight at a time and each held to its sign and drawn towards ±1, so
    that clues which say the same share their weight. Only articles are labelled, so each stands
    for its likeliest sentence."""
    carries = np.array([article.carries for article in articles])
    counts = np.array([article.count for article in articles])
    weights = signs.copy()
    for _ in range(ROUNDS):
        rows = np.array([a.clues[np.argmax(a.clues @ weights)] for a in articles])
        means = rows.mean(0) * np.abs(signs)  # without them the constant would settle slowly
        rows -= means
        weights[0] += weights @ means
        for clue in list(range(len(signs))) * SWEEPS:
            chances = 1 / (1 + np.exp(-rows @ weights))
            penalty = PENALTY * abs(signs[clue])
            slope = rows[:, clue] @ (counts * (chances - carries)) + penalty * (
                weights[clue] - signs[clue]
            )
            curve = rows[:, clue] ** 2 @ (counts * chances * (1 - chances)) + penalty
            weight = weights[clue] - np.clip(slope / curve, -1, 1)
            weights[clue] = weight if weight * signs[clue] >= 0 else 0
        weights[0] -= weights @ means
    return weights


def clue_names() -> tuple[list[str], Array]:
    """The names in evidence.h, and the sign that each weight must have; 0 for the constant."""
    names = re.findall(r"^    (SY_CLUE_\w+),", HEADER.read_text(), re.M)
    return names, np.array([0.0, *(-1 if AGAINST.search(name) else 1 for name in names[1:])])


def main() -> None:
    parser = argparse.ArgumentParser("python -m train.sentences.weigh", description=__doc__)
    parser.add_argument("sayso", type=Path)
    parser.add_argument("archive", type=Path, help="of news-allsides")
    options = parser.parse_args()
    names, signs = clue_names()
    weights = fit([*from_news(options.archive), *from_retellings(options.sayso)], signs)
    for name, weight in zip(names, weights, strict=True):
        print(f"    [{name}] = {weight:.2f}F,")


if __name__ == "__main__":
    main()
