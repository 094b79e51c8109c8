"""Seeded jumbles of the words that the stance and date rules look for: spans must stay sound."""

import json
import random
import re
from pathlib import Path

LEXICONS = Path(__file__).resolve().parents[2] / "lang/en"
GLUE = re.findall(
    r"\S+", ", , . “ ” ( ) - the to not of Ana Ruiz said who 3 14th 1914 2024 / 's and but"
)
VALUE = re.compile(r"\d{2,3}|\d{4}(-\d\d(-\d\d)?|-W\d\d(-WE)?|-[QH]\d|-(SP|SU|FA|WI))?")


def jumbles(count):
    chance = random.Random(7)
    lists = [
        [line.split(" = ")[0] for line in path.read_text().splitlines() if line[:1] not in "#@["]
        for folder in ("stance", "dates")
        for path in sorted((LEXICONS / folder).glob("*.txt"))
    ]
    cases = Path(__file__).resolve().parents[1] / "cases"
    texts = [
        json.loads(line)["text"].split()
        for name in ("stance", "dates")
        for line in (cases / f"{name}.jsonl").read_text().splitlines()
    ]
    for _ in range(count):
        words = []
        for _ in range(chance.randint(1, 4)):
            text = chance.choice(texts)
            words += text[chance.randrange(len(text)) * chance.randint(0, 1) :]
            words.insert(chance.randrange(len(words) + 1), chance.choice(chance.choice(lists)))
            words.insert(chance.randrange(len(words) + 1), chance.choice(GLUE))
        article = {"text": " ".join(words[: chance.randint(len(words) // 2, len(words))]) or "x"}
        yield {**article, "date": "2024-02-29"} if chance.random() < 0.7 else article


def assert_in_order(spans, text):
    ends = [offset for span in spans for offset in span]
    assert ends == sorted(ends) and all(0 <= a < b <= len(text) for a, b in spans), text


def test_spans_are_in_order_and_apart(sayso):
    lines = "\n".join(map(json.dumps, jumbles(300)))
    records = sayso.records("extract", "--input-format", "jsonl", stdin=lines, status=None)
    assert sum(s["stance"] != "asserts" for r in records for s in r["statements"]) > 50
    for record in records:
        assert_in_order([date["span"] for date in record["dates"]], record["text"])
        assert all(VALUE.fullmatch(date["value"]) for date in record["dates"]), record["text"]
        for statement in (s for s in record["statements"] if s["stance"] != "asserts"):
            assert_in_order(statement["content"], record["text"])
            roles = statement["source"] + statement["cue"] + statement["content"]
            assert_in_order(sorted(roles), record["text"])
