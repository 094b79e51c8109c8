#!/usr/bin/env python3
"""Score predicted statements against a labelled corpus.

    score.py GOLD.jsonl PREDICTED.jsonl [--errors]

Both files hold one article a line, joined on "id" (see docs/output.md). Either
may be gzipped; "-" is standard input. Spans are compared as sets of words, so
whether a span takes in its quotation marks or full stop makes no difference.

statement  content overlaps the gold content by half or more (intersection over
           union) and the source spans share a word, or both are empty
exact      the same, with the very same content words
quoted     "statement", over statements whose content opens with a quotation mark
source, cue, content
           word-level F1 of each role, whichever statement a word belongs to
"""

from __future__ import annotations

import argparse
import bisect
import gzip
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Record = dict[str, Any]
ROLES = ("source", "cue", "content")
OPENING_MARKS = ('"', "“", "‘", "'", "«")


@dataclass(frozen=True)
class Statement:
    source: frozenset[int]
    cue: frozenset[int]
    content: frozenset[int]
    quoted: bool
    record: Record


@dataclass
class Tally:
    right: int = 0
    predicted: int = 0
    gold: int = 0

    def add(self, right: int, predicted: int, gold: int) -> None:
        self.right += right
        self.predicted += predicted
        self.gold += gold

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 200 * self.right / max(self.predicted + self.gold, 1)


def read_jsonl(path: str) -> Iterator[Record]:
    if path == "-":
        yield from (json.loads(line) for line in sys.stdin if line.strip())
        return
    opener: Any = gzip.open if path.endswith(".gz") else open
    with opener(path, "rt", encoding="utf-8", newline="\n") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def statements_of(text: str, records: list[Record]) -> list[Statement]:
    starts = [word.start() for word in re.finditer(r"\w+", text)]

    def words(spans: list[list[int]] | None) -> frozenset[int]:
        return frozenset(
            index
            for start, end in spans or []
            for index in range(bisect.bisect_left(starts, start), bisect.bisect_left(starts, end))
        )

    statements = []
    for record in records:
        source, cue, content = (words(record.get(role)) for role in ROLES)
        first = starts[min(content)] if content else 0
        quoted = text[max(first - 1, 0) : first] in OPENING_MARKS
        statements.append(Statement(source, cue, content, quoted, record))
    return statements


def pair_up(
    gold: list[Statement], predicted: list[Statement], overlap: float, same_source: bool = True
) -> list[tuple[int, int]]:
    """Match one to one, best content overlap first."""
    candidates = []
    for g, want in enumerate(gold):
        for p, got in enumerate(predicted):
            shared = len(want.content & got.content)
            if not shared:
                continue
            if same_source and (want.source or got.source) and not want.source & got.source:
                continue
            ratio = shared / len(want.content | got.content)
            if ratio >= overlap:
                candidates.append((-ratio, g, p))
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for _, g, p in sorted(candidates):
        if g not in pairs and p not in taken:
            pairs[g] = p
            taken.add(p)
    return list(pairs.items())


def show(label: str, text: str, statement: Statement) -> None:
    parts = (" … ".join(text[a:b] for a, b in statement.record.get(r) or []) for r in ROLES)
    print(label, " | ".join(parts).replace("\n", " "))


def score(gold: list[Record], predicted: list[Record], errors: bool = False) -> dict[str, Tally]:
    by_id = {article["id"]: article for article in predicted}
    tallies = {name: Tally() for name in ("statement", "exact", "quoted", *ROLES)}
    for article in gold:
        text = article["text"]
        want = statements_of(text, article["statements"])
        found = by_id.get(article["id"], {}).get("statements", [])
        # PolNeAR labels nothing inside another statement.
        got = statements_of(text, [s for s in found if s.get("within") is None])
        pairs = pair_up(want, got, 0.5)
        tallies["statement"].add(len(pairs), len(got), len(want))
        tallies["exact"].add(len(pair_up(want, got, 1.0)), len(got), len(want))
        want_quoted, got_quoted = ([s for s in side if s.quoted] for side in (want, got))
        tallies["quoted"].add(
            len(pair_up(want_quoted, got_quoted, 0.5)), len(got_quoted), len(want_quoted)
        )
        for role in ROLES:
            a, b = ({w for s in side for w in getattr(s, role)} for side in (want, got))
            tallies[role].add(len(a & b), len(b), len(a))
        if errors:
            for g in sorted(set(range(len(want))) - {g for g, _ in pairs}):
                show("missed  ", text, want[g])
            for p in sorted(set(range(len(got))) - {p for _, p in pairs}):
                show("spurious", text, got[p])
    return tallies


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("gold")
    parser.add_argument("predicted")
    parser.add_argument("--errors", action="store_true", help="list every disagreement")
    args = parser.parse_args()
    tallies = score(list(read_jsonl(args.gold)), list(read_jsonl(args.predicted)), args.errors)
    print(f"{'':10} {'P':>5} {'R':>5} {'F1':>5} {'gold':>7}")
    for name, t in tallies.items():
        print(f"{name:10} {t.precision:5.1f} {t.recall:5.1f} {t.f1:5.1f} {t.gold:7}")


if __name__ == "__main__":
    main()
