#!/usr/bin/env python3
"""How often `sayso check` fires on published stories, and a sample of its findings to read.

    sayso check --no-config --format jsonl CORPUS | eval/read_findings.py CORPUS [RULE [COUNT]]

Without a rule it prints each rule's rate. With one it prints COUNT of that rule's findings (20 by
default), chosen at random with a fixed seed, at most one a story, each in its context.
"""

from __future__ import annotations

import json
import random
import sys
from collections import Counter

from score import Record, read_jsonl

CONTEXT = 160


def print_rates(stories: dict[str, Record], findings: list[Record]) -> None:
    serious = Counter(found["id"] for found in findings if found["severity"] != "suggestion")
    for most in range(3):
        share = sum(serious[key] <= most for key in stories) / len(stories)
        print(f"{share:.1%} of {len(stories)} stories have at most {most} warnings and errors")
    for rule, count in sorted(Counter(found["rule"] for found in findings).items()):
        touched = len({found["id"] for found in findings if found["rule"] == rule})
        print(f"{rule:20} {count:6} findings, in {touched / len(stories):.1%} of stories")


def print_sample(stories: dict[str, Record], findings: list[Record], count: int) -> None:
    random.Random(1).shuffle(findings)
    chosen = list({found["id"]: found for found in findings}.values())[:count]
    for number, found in enumerate(chosen, 1):
        text, (start, end) = stories[found["id"]]["text"], found["span"]
        shown = f"{text[max(start - CONTEXT, 0) : start]}⟦{found['words']}⟧{text[end:][:CONTEXT]}"
        print(f"{number}. {found['id']}:", " ¶ ".join(filter(None, shown.split("\n"))))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    corpus = {story["id"]: story for story in read_jsonl(sys.argv[1])}
    given = [json.loads(line) for line in sys.stdin]
    if len(sys.argv) == 2:
        print_rates(corpus, given)
    else:
        wanted = [found for found in given if found["rule"] == sys.argv[2]]
        print_sample(corpus, wanted, int(sys.argv[3]) if len(sys.argv) > 3 else 20)
