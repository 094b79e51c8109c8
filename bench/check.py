#!/usr/bin/env python3
"""Time `sayso check` on a 2,000-word draft, from launch to exit: check.py SAYSO [PEER...]

PEER is another prose checker's command, such as `proselint check`; the draft's path is added to
it. Prints the median wall-clock and CPU milliseconds of each.
"""

from __future__ import annotations

import json
import resource
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from statistics import median

WORDS = 2000
RUNS = 15
CASES = Path(__file__).resolve().parents[1] / "tests" / "cases" / "check.jsonl"


def make_draft() -> str:
    """Passages from the rules' test cases, which give the rules far more work than news does."""
    texts = [json.loads(line)["text"] for line in CASES.read_text("utf-8").splitlines()]
    draft = ""
    for text in cycle(texts[::2]):
        if len(draft.split()) >= WORDS:
            break
        draft += text + "\n\n"
    return draft


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return children.ru_utime + children.ru_stime


def milliseconds(command: list[str]) -> tuple[float, float]:
    walls, cpus = [], []
    for _ in range(RUNS):
        wall, cpu = time.perf_counter(), cpu_seconds()
        done = subprocess.run(command, capture_output=True, check=False)
        walls.append(time.perf_counter() - wall)
        cpus.append(cpu_seconds() - cpu)
        if done.returncode > 1:
            sys.exit(done.stderr.decode())
    return 1000 * median(walls), 1000 * median(cpus)


def main(sayso: str, peer: list[str]) -> None:
    commands = {
        "sayso check": [sayso, "check"],
        "sayso check --format html": [sayso, "check", "--format", "html"],
    }
    if peer:
        commands[Path(peer[0]).name] = peer
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "draft.md")
        draft.write_text(make_draft(), "utf-8")
        times = {name: milliseconds([*command, str(draft)]) for name, command in commands.items()}
    print("| | wall-clock ms | CPU ms | CPU, as a multiple |\n|---|---|---|---|")
    for name, (wall, cpu) in times.items():
        print(f"| `{name}` | {wall:.0f} | {cpu:.0f} | {cpu / times['sayso check'][1]:.1f} |")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2:])
