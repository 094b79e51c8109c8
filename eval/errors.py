#!/usr/bin/env python3
"""Sort the statements that were scored wrong by kind of error: errors.py GOLD PREDICTED"""

from __future__ import annotations

import sys
from collections import Counter

from score import Record, Statement, pair_up, read_jsonl, statements_of


def kind_of(one: Statement, others: list[Statement], absent: str) -> str:
    """Why `one` has no partner among the other side's statements."""
    if any(2 * len(one.content & o.content) >= len(one.content | o.content) for o in others):
        return "right content, wrong source"
    if any(one.cue & other.cue for other in others):
        return "right cue, wrong extent"
    if any(one.content & other.content for other in others):
        return "inside or across another statement"
    return absent


def count_errors(gold: list[Record], predicted: list[Record]) -> Counter[tuple[str, bool]]:
    by_id = {article["id"]: article["statements"] for article in predicted}
    counts: Counter[tuple[str, bool]] = Counter()
    for article in gold:
        want = statements_of(article["text"], article["statements"])
        got = statements_of(article["text"], by_id.get(article["id"], []))
        pairs = dict(pair_up(want, got, 0.5))
        for index, missed in enumerate(want):
            if index not in pairs:
                counts[kind_of(missed, got, "not found"), missed.quoted] += 1
        for extra in (own for index, own in enumerate(got) if index not in pairs.values()):
            if kind_of(extra, want, "") == "":
                counts["found where there is none", extra.quoted] += 1
    return counts


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    found = count_errors(list(read_jsonl(sys.argv[1])), list(read_jsonl(sys.argv[2])))
    print(f"{'':36} {'indirect':>8} {'quoted':>8}")
    for kind in dict.fromkeys(kind for (kind, _), _ in found.most_common()):
        print(f"{kind:36} {found[kind, False]:8} {found[kind, True]:8}")
