#!/usr/bin/env python3
"""Compare sayso with trafilatura on saved pages: pages.py SAYSO READ_ONLY PAGES.jsonl.gz

Prints each one's F1, as eval/score_pages.py defines it, and its CPU seconds on one thread: the
least of three runs. trafilatura's import is not counted; sayso's start-up is.
"""

from __future__ import annotations

import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean

import trafilatura

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "eval"))
from score import read_jsonl
from score_pages import shingles

RUNS = 3
HELD_OUT = slice(2, None, 3)  # every third page, which no rule was tuned on


def f1(wanted: list[str], found: list[str]) -> float:
    pairs = [(shingles(want), shingles(got)) for want, got in zip(wanted, found, strict=True)]
    precision = mean((want & got).total() / got.total() for want, got in pairs if got)
    recall = mean((want & got).total() / want.total() for want, got in pairs if want)
    return 200 * precision * recall / (precision + recall)


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(job: Callable[[], list[str]]) -> tuple[float, list[str]]:
    runs = []
    for _ in range(RUNS):
        start = cpu_seconds()
        texts = job()
        runs.append((cpu_seconds() - start, texts))
    return min(runs)


def run_peer(pages: list[str], metadata: bool) -> list[str]:
    documents = [
        trafilatura.bare_extraction(page, include_comments=False, with_metadata=metadata)
        for page in pages
    ]
    return [(document.text or "") if document else "" for document in documents]


def run_lines(*command: str) -> list[str]:
    return subprocess.check_output(command, text=True).split("\n")[:-1]


def main(sayso: str, read_only: str, corpus: str) -> None:
    records = list(read_jsonl(corpus))
    pages, wanted = [page["html"] for page in records], [page["text"] for page in records]
    with tempfile.TemporaryDirectory() as folder:
        for number, page in enumerate(pages):
            Path(folder, f"{number:05}.html").write_bytes(page.encode())
        reading, _ = timed(partial(run_lines, read_only, folder))
        extract = (sayso, "extract", "--quiet", "--jobs", "1", "--format", "jsonl", folder)
        whole, lines = timed(partial(run_lines, *extract))
    ours = [json.loads(line)["text"] for line in lines]
    peer = f"trafilatura {trafilatura.__version__}"
    rows = {
        f"{peer}, body alone": timed(partial(run_peer, pages, False)),
        f"{peer}, body and metadata": timed(partial(run_peer, pages, True)),
        "sayso's reader, body and metadata": (reading, ours),
        "`sayso extract`, with the analysis": (whole, ours),
    }
    baseline = next(iter(rows.values()))[0]
    print(f"| {len(pages)} pages | F1 | F1, held-out third | CPU seconds | Times as fast |")
    print("|---|---|---|---|---|")
    for name, (seconds, texts) in rows.items():
        scores = f"{f1(wanted, texts):.1f} | {f1(wanted[HELD_OUT], texts[HELD_OUT]):.1f}"
        print(f"| {name} | {scores} | {seconds:.2f} | {baseline / seconds:.1f} |")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
