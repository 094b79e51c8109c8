#!/usr/bin/env python3
"""Score the speakers of transcripts against the labels in their own text.

    score_turns.py PREDICTED.jsonl [--errors]

A turn is a paragraph that opens with a short label in capitals and a colon. It is right when a
statement that lies in no other holds its first word, and that statement's speaker has the last
word of the label's name. A turn that holds only a direction, as "(Inaudible)", is left out.
"""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterable

from score import Record, Tally, read_jsonl

WORD = r"[A-Z][\w.'’\"-]*"
TURN = re.compile(
    rf"^\(?(?P<name>\"?{WORD}(?: \"?{WORD}){{0,4}})\)?(?:,[^:a-z\n]+| \([^:\n]+)?: +"
    r"(?:[(\[][^)\]\n]*[)\]]|[^\w(\[\n])*(?P<first>\w)",
    re.MULTILINE,
)


def name_words(name: str) -> list[str]:
    return [word for word in re.findall(r"\w+", name.lower()) if word != "jr"]


def score(articles: Iterable[Record], errors: bool = False) -> Tally:
    tally = Tally()
    for article in articles:
        spoken = [
            (start, end, article["sources"][statement["speaker"]]["name"])
            for statement in article["statements"]
            if statement["within"] is None and statement["speaker"] is not None
            for start, end in statement["content"]
        ]
        for turn in TURN.finditer(article["text"]):
            at = turn.start("first")
            got = next((name for start, end, name in spoken if start <= at < end), "")
            right = name_words(turn["name"])[-1] in name_words(got)
            tally.add(right, 1, 1)
            if errors and not right:
                print(
                    f"{article['id']}: got {got!r} for {article['text'][turn.start() : at + 40]!r}"
                )
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("predicted")
    parser.add_argument("--errors", action="store_true", help="list every wrong turn")
    args = parser.parse_args()
    tally = score(read_jsonl(args.predicted), args.errors)
    print(f"turns {tally.recall:.2f}% of {tally.gold}")


if __name__ == "__main__":
    main()
