#!/usr/bin/env python3
"""Measure sayso on every development set: accuracy.py SAYSO DATA_FOLDER

Fails when a figure is below its floor in floors.json, which holds the accuracy reached.
"""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import score
import score_arcs
import score_claims
import score_credits
import score_dates
import score_drafts
import score_pages
import score_quotes
import score_speakers
import score_turns
from intervals import Estimate, Scorer, estimates
from score import Record, Tally, read_jsonl

SCORERS: dict[str, Scorer] = {
    "polnear-dev": score.score,
    "speakers-santa-clara": score_speakers.score,
    "speakers-basil": score_speakers.score,
    "gum": score_speakers.score,
    "dates-wikiwars": lambda gold, predicted: {"dates": score_dates.score(gold, predicted)},
}


def extracted(sayso: str, corpus: Path) -> list[Record]:
    command = [sayso, "extract", "--quiet", "--format", "jsonl", str(corpus)]
    return [json.loads(line) for line in subprocess.check_output(command).splitlines()]


def measure(sayso: str, corpus: Path, scorer: Scorer) -> dict[str, Estimate]:
    return estimates(scorer, list(read_jsonl(str(corpus))), extracted(sayso, corpus))


def shares(sayso: str, data: Path) -> Iterator[tuple[str, dict[str, Tally]]]:
    """The sets whose figure is the share of their labels that is met."""
    yield "arcs", score_arcs.score(sayso, data)
    for name in ("credits", "sectors"):
        yield name, score_credits.score(sayso, data, list(read_jsonl(str(data / f"{name}.jsonl"))))
    yield "drafts", score_drafts.score(sayso, list(read_jsonl(str(data / "drafts.jsonl"))))
    held_back = Path(__file__).with_name("drafts-held-back.jsonl")
    yield held_back.stem, score_drafts.score(sayso, list(read_jsonl(str(held_back))))
    transcripts = extracted(sayso, data / "transcripts-politics.jsonl.gz")
    yield "transcripts-politics", {"turns": score_turns.score(transcripts)}
    interviews = list(read_jsonl(str(data / "interviews.jsonl.gz")))
    yield "interviews", score_quotes.score(sayso, interviews)


def traced(sayso: str, data: Path) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        archive, corpus = f"{folder}/news.db", data / "news-allsides.jsonl.gz"
        subprocess.run([sayso, "ingest", "--quiet", "--db", archive, corpus], check=True)
        return score_claims.score(sayso, archive, data / "claims.jsonl")


def figures(sayso: str, data: Path) -> Iterator[tuple[str, dict[str, float]]]:
    """Prints each set's figures as it measures them."""
    for name, scorer in SCORERS.items():
        found = measure(sayso, data / f"{name}.jsonl.gz", scorer)
        print(f"{name}:", ", ".join(f"{row} {estimate}" for row, estimate in found.items()))
        yield name, {row: estimate.value for row, estimate in found.items()}
    for name, tallies in shares(sayso, data):
        rows = {row: tally.recall for row, tally in sorted(tallies.items())}
        print(f"{name}:", ", ".join(f"{row} {value:.1f}" for row, value in rows.items()))
        yield name, rows
    pages = score_pages.score(sayso, list(read_jsonl(str(data / "pages.jsonl.gz"))))
    print(f"pages: F1 {pages:.1f}")
    yield "pages", {"F1": pages}
    rows = traced(sayso, data)
    print("claims:", ", ".join(f"{row} {value:.1f}" for row, value in rows.items()))
    yield "claims", rows


def main(sayso: str, data: Path) -> int:
    floors = json.loads(Path(__file__).with_name("floors.json").read_text())
    faults = [
        f"{name}: {row} is below its floor of {floor}"
        for name, rows in figures(sayso, data)
        for row, floor in floors[name].items()
        if rows[row] < floor
    ]
    print("\n".join(faults) or "Every figure holds.")
    return bool(faults)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
