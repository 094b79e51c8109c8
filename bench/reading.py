#!/usr/bin/env python3
"""Show what reading costs: reading.py READ_ONLY SAYSO ARTICLES.jsonl.gz

The articles are written in each format and piped to the reader over and over. The last column sets
its CPU time beside that of `sayso extract` on one thread for the same words, in the same run.
"""

from __future__ import annotations

import csv
import gzip
import io
import itertools
import json
import resource
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "eval"))
from score import read_jsonl

FIELDS = ("id", "title", "date", "outlet", "text")
MOST_ARTICLES = 300


def analysis_seconds(sayso: str, lines: bytes) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sayso, "extract", "--format", "jsonl", "--jobs", "1"]
    subprocess.run(command, input=lines, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(read_only: str, head: bytes, piece: bytes, tail: bytes, rounds: int) -> list[float]:
    reader = subprocess.Popen([read_only, "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert reader.stdin
    reader.stdin.writelines([head, *itertools.repeat(piece, rounds), tail])
    return [float(figure) for figure in reader.communicate()[0].split()]


def main(read_only: str, sayso: str, corpus: str) -> None:
    records = itertools.islice(read_jsonl(corpus), MOST_ARTICLES)
    articles = [{field: record.get(field) for field in FIELDS} for record in records]
    lines = "".join(json.dumps(article) + "\n" for article in articles).encode()
    table = io.StringIO()
    csv.writer(table).writerows(article.values() for article in articles)
    header, rows = ",".join(FIELDS).encode() + b"\n", table.getvalue().encode()
    analysis = analysis_seconds(sayso, lines)

    print("| Input | Size | Articles | CPU seconds | Peak memory | Share of `extract` |")
    print("|---|---|---|---|---|---|")
    for name, megabytes, head, piece, tail in (
        ("JSON Lines", 100, b"", lines, b""),
        ("JSON Lines, gzipped", 40, b"", gzip.compress(lines), b""),
        ("One JSON array", 1000, b"[", lines.replace(b"\n", b","), b"]"),
        ("CSV", 10, header, rows, b""),
        ("CSV", 1000, header, rows, b""),
    ):
        rounds = -(-megabytes * 10**6 // len(piece))
        count, size, seconds, peak_kib = measure(read_only, head, piece, tail, rounds)
        assert count == rounds * len(articles)
        cost = f"{seconds:.2f} | {peak_kib / 1024:.1f} MiB | {seconds / rounds / analysis:.1%}"
        print(f"| {name} | {size / 10**6:,.0f} MB | {count:,.0f} | {cost} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
