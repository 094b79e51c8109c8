#!/usr/bin/env python3
"""Score the parse against a transformer's: score_arcs.py SAYSO DATA

DATA/arcs.jsonl.gz gives each article's "corpus" and "id", and its words' "arcs" as [start, head's
start, relation]. Arcs inside what sayso keeps as one token are not scored.
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
from pathlib import Path

from score import Tally, read_jsonl


def read_conllu(conllu: str) -> dict[int, tuple[int, int, str]]:
    """For each character: its token's start, that token's head's start, and the relation."""
    arcs: dict[int, tuple[int, int, str]] = {}
    for sentence in conllu.split("\n\n"):
        rows = [line.split("\t") for line in sentence.split("\n") if re.match(r"\d+\t", line)]
        spans = {row[0]: list(map(int, row[9].rpartition("=")[2].split(":"))) for row in rows}
        for row in rows:
            start, end = spans[row[0]]
            arc = (start, spans.get(row[6], [start])[0], row[7].lower())
            arcs |= dict.fromkeys(range(start, end), arc)
    return arcs


def score(sayso: str, data: Path) -> dict[str, Tally]:
    labels = list(read_jsonl(str(data / "arcs.jsonl.gz")))
    corpora = (read_jsonl(str(data / f"{name}.jsonl.gz")) for name in {a["corpus"] for a in labels})
    texts = {article["id"]: article["text"] for corpus in corpora for article in corpus}
    records = "".join(json.dumps({"text": texts[label["id"]]}) + "\n" for label in labels)
    command = [sayso, "extract", "--quiet", "--input-format", "jsonl", "--format", "conllu"]
    parses = subprocess.check_output(command, input=records.encode()).decode().split("# newdoc")
    tallies = {"heads": Tally(), "relations": Tally()}
    for label, got in zip(labels, map(read_conllu, parses[1:]), strict=True):
        for start, head, relation in label["arcs"]:
            token, got_head, got_relation = got.get(start, (-1, -1, ""))
            head_token = got.get(head, (-2,))[0]
            if token != head_token or start == head:
                right = got_head == head_token
                tallies["heads"].add(right, 1, 1)
                tallies["relations"].add(right and got_relation == relation.lower(), 1, 1)
    return tallies


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    for row_name, tally in score(sys.argv[1], Path(sys.argv[2])).items():
        print(f"{row_name:10} {tally.recall:5.1f}% of {tally.gold}")
