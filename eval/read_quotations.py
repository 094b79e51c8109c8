#!/usr/bin/env python3
"""Run `sayso check --against` on real material, and print its findings to be read.

    read_quotations.py SAYSO recognised TRANSCRIPTS-RECOGNISED.jsonl.gz
    read_quotations.py SAYSO stories TRANSCRIPTS-POLITICS.jsonl.gz NEWS.jsonl.gz...

recognised  quotes what a person heard, and checks it against a machine's transcript. Every
            quotation is faithful, so an error shows where the machine was wrong beyond telling.
stories     checks each story of the two days after a debate or speech, if it quotes from it.
"""

from __future__ import annotations

import datetime
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from score import Record, read_jsonl
from score_quotes import NAMES, plain

QUOTATIONS_A_CALL = 60
SHARED_WORDS = 7


def check(sayso: str, drafts: list[Record], transcript: str) -> list[Record]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "transcript.txt").write_text(transcript)
        Path(folder, "drafts.jsonl").write_text("".join(json.dumps(d) + "\n" for d in drafts))
        command = ["check", "--quiet", "--no-config", "--format", "json", "--jobs", "1"]
        done = subprocess.run(
            [Path(sayso).resolve(), *command, "--against", "transcript.txt", "drafts.jsonl"],
            cwd=folder,
            stdout=subprocess.PIPE,
            check=False,
        )
    return [json.loads(line) for line in done.stdout.split(b"\n") if line]


def recognised(sayso: str, path: str) -> Iterator[Record]:
    for call in read_jsonl(path):
        speakers = dict.fromkeys(speaker for speaker, _ in call["heard"])
        names = dict(zip(speakers, NAMES, strict=False))
        lines = [
            f"“{sentence[:-1]},” {names[speaker]} said."
            for speaker, words in call["heard"]
            for sentence in re.split(r"(?<=[.?!]) ", re.sub(r"\b[Uu][hm], ", "", words))
            if speaker in names
            and 8 <= len(plain(sentence)) <= 25
            and re.fullmatch(r"[A-Z][\w ,'%$.]+\.", sentence)
        ]
        random.Random(call["id"]).shuffle(lines)
        draft = {"id": call["id"], "text": "\n\n".join(lines[:QUOTATIONS_A_CALL])}
        turns = (f"Speaker {speaker}: {words}\n\n" for speaker, words in call["recognised"])
        yield from check(sayso, [draft], "".join(turns))


def runs_of(text: str) -> set[tuple[str, ...]]:
    words = plain(text.replace("’", "'"))
    return {tuple(words[at : at + SHARED_WORDS]) for at in range(len(words) - SHARED_WORDS + 1)}


def stories(sayso: str, path: str, *corpora: str) -> Iterator[Record]:
    by_day = defaultdict(list)
    for corpus in corpora:
        for story in read_jsonl(corpus):
            by_day[story.get("date")].append(story)
    for event in read_jsonl(path):
        day = datetime.date.fromisoformat(event["date"])
        said = runs_of(event["text"])
        drafts = [
            {"id": story["id"], "text": story["text"]}
            for later in range(3)
            for story in by_day[str(day + datetime.timedelta(later))]
            if sum(bool(runs_of(q) & said) for q in re.findall(r'[“"]([^”"]+)[”"]', story["text"]))
            > 1
        ]
        if drafts:
            yield from check(sayso, drafts, event["text"])


def main(sayso: str, kind: str, *paths: str) -> None:
    verdicts: Counter[str] = Counter()
    records = recognised(sayso, paths[0]) if kind == "recognised" else stories(sayso, *paths)
    for record in records:
        verdicts.update(["stories", *(q["verdict"] for q in record.get("quotations", []))])
        for finding in record["findings"]:
            if finding["rule"].startswith("quote-"):
                fields = (finding[key] for key in ("severity", "rule", "words", "message"))
                print(record["id"], *fields, sep="\t")
    print(dict(verdicts))


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
