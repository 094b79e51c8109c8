"""Texts that start or stop at any word: the rules look at neighbours that may not be there."""

import json
import random
from pathlib import Path

CASES = Path(__file__).resolve().parents[1] / "cases"


def cut_texts(count):
    chance = random.Random(11)
    texts = [
        json.loads(line)["text"].split(" ")
        for path in sorted(CASES.glob("*.jsonl"))
        for line in path.read_text().splitlines()
    ]
    for _ in range(count):
        words = chance.choice(texts)
        end = chance.randint(1, len(words))
        yield " ".join(words[chance.choice((0, chance.randrange(end))) : end]).rstrip(".,") or "x"


def test_every_span_lies_in_the_text(sayso):
    texts = list(cut_texts(3000))
    lines = "\n".join(json.dumps({"id": str(i), "text": text}) for i, text in enumerate(texts))
    records = sayso.records("extract", "--input-format", "jsonl", stdin=lines, status=None)
    assert sum(len(record["statements"]) for record in records) > 500
    for record in records:
        spans = [span for source in record["sources"] for span in source["mentions"]]
        for statement in record["statements"]:
            spans += statement["source"] + statement["cue"] + statement["content"]
        assert all(0 <= start < end <= len(record["text"]) for start, end in spans), record["text"]
    findings = sayso.records("check", "--input-format", "jsonl", stdin=lines, status=None)
    assert len(findings) > 100
    for finding in findings:
        start, end = finding["span"]
        assert 0 <= start <= end <= len(texts[int(finding["id"])])
