#!/usr/bin/env python3
"""Score model-labelled credits and sources: score_credits.py SAYSO DATA LABELS.jsonl

A line has an article's "corpus" (a file in DATA) and "id", and "content" spans. With a "verdict"
on crediting those words to "speaker", the rows are the share of right credits that are still made
and of wrong ones that are not. With a "sector" or an "anonymity", they are the share of sources
with that value. "not-anonymous" is met by another kind or by "incidental".
"""

from __future__ import annotations

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from run_cases import run
from score import Record, Tally, read_jsonl


def characters(spans: list[list[int]]) -> set[int]:
    return {at for start, end in spans for at in range(start, end)}


def credited(answer: Record, content: list[list[int]]) -> list[Record]:
    """The sources that are said to have spoken those words, the closest statement's first."""
    want, ranked = characters(content), []
    for statement in answer["statements"]:
        got = characters(statement["content"])
        if statement["mode"] == "said" and 2 * len(want & got) >= min(len(want), len(got)) > 0:
            for index in (statement["speaker"], *statement["co_speakers"]):
                if index is not None:
                    ranked.append((-len(want & got) / len(want | got), index))
    return [answer["sources"][index] for _, index in sorted(ranked)]


def same_party(name: str, source: Record) -> bool:
    """Whether one name's words hold the other's, so that a mended name still counts."""
    ours, theirs = (
        set(re.findall(r"\w\w+", each.lower())) - {"the", "mr", "mrs", "ms", "jr"}
        for each in (name, source["name"])
    )
    return ours <= theirs or theirs <= ours


def verdicts(label: Record, sources: list[Record]) -> Iterator[tuple[str, bool]]:
    """Each row that the label counts in, and whether it is met."""
    if label.get("verdict") in ("right", "wrong"):
        made = any(same_party(label["speaker"], source) for source in sources)
        if label["verdict"] == "right":
            yield "right_kept", made
        else:
            yield from (("wrong_gone", not made), (f"wrong_gone {label['why']}", not made))
    for field in ("sector", "anonymity"):
        if value := label.get(field):
            given = sources[0][field] if sources else None
            met = given in (None, "incidental") if value == "not-anonymous" else given == value
            yield from ((row, met) for row in (field, f"{field} {value}"))
            yield f"{field} (in {label['corpus']})", met
            if sources:
                yield f"{field} (still credited)", met


def score(sayso: str, data: Path, labels: list[Record]) -> dict[str, Tally]:
    wanted = {(label["corpus"], label["id"]) for label in labels}
    articles = [
        article | {"id": f"{name}/{article['id']}"}
        for name in sorted({name for name, _ in wanted})
        for article in read_jsonl(str(data / f"{name}.jsonl.gz"))
        if (name, article["id"]) in wanted
    ]
    answers = {answer["id"]: answer for answer in run(sayso, "extract", articles)}
    tallies: dict[str, Tally] = defaultdict(Tally)
    for label in labels:
        sources = credited(answers[f"{label['corpus']}/{label['id']}"], label["content"])
        for row, met in verdicts(label, sources):
            tallies[row].add(met, 1, 1)
    return tallies


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    rows = score(sys.argv[1], Path(sys.argv[2]), list(read_jsonl(sys.argv[3])))
    for row_name, tally in sorted(rows.items()):
        print(f"{row_name:40} {tally.recall:5.1f}% of {tally.gold}")
