#!/usr/bin/env python3
"""Measure sayso on every development set: accuracy.py SAYSO DATA_FOLDER

Fails when a figure is below its floor in floors.json, which holds the accuracy reached.
"""

from __future__ import annotations

import json
import subprocess
import sys
from pathlib import Path

import score
import score_dates
import score_pages
import score_speakers
from intervals import Estimate, Scorer, estimates
from score import Record, read_jsonl

SCORERS: dict[str, Scorer] = {
    "polnear-dev": score.score,
    "speakers-santa-clara": score_speakers.score,
    "speakers-basil": score_speakers.score,
    "gum": score_speakers.score,
    "dates-wikiwars": lambda gold, predicted: {"dates": score_dates.score(gold, predicted)},
}


def measure(sayso: str, corpus: Path, scorer: Scorer) -> dict[str, Estimate]:
    command = [sayso, "extract", "--quiet", "--format", "jsonl", str(corpus)]
    predicted: list[Record] = [
        json.loads(line) for line in subprocess.check_output(command).splitlines()
    ]
    return estimates(scorer, list(read_jsonl(str(corpus))), predicted)


def main(sayso: str, data: Path) -> int:
    floors = json.loads(Path(__file__).with_name("floors.json").read_text())
    faults = []
    for name, scorer in SCORERS.items():
        found = measure(sayso, data / f"{name}.jsonl.gz", scorer)
        print(f"{name}:", ", ".join(f"{row} {estimate}" for row, estimate in found.items()))
        faults += [
            f"{name}: {row} is below its floor of {floor}"
            for row, floor in floors[name].items()
            if found[row].value < floor
        ]
    pages = score_pages.score(sayso, list(read_jsonl(str(data / "pages.jsonl.gz"))))
    print(f"pages: F1 {pages:.1f}")
    if pages < floors["pages"]:
        faults.append(f"pages: F1 is below its floor of {floors['pages']}")
    print("\n".join(faults) or "Every figure holds.")
    return bool(faults)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
