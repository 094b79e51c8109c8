"""Finds the texts that labels point at, and keeps those of the measuring sets out of training."""

import functools
from collections.abc import Iterable, Iterator
from pathlib import Path

from eval.score import read_jsonl
from train.articles import read_lines, without_copies
from train.bridge import Record

MEASURING_CORPORA = (
    "gum", "names-worldwide-dev", "polnear-dev", "speakers-basil", "speakers-santa-clara",
)  # fmt: skip
INVENTED = "invented"
Key = tuple[str, str]  # a corpus and an article's id, or INVENTED and the text itself


@functools.cache
def _corpus(data: Path, name: str) -> dict[str, Record]:
    return {article["id"]: article for article in read_lines(data / f"{name}.jsonl.gz")}


def _article(data: Path, corpus: str, name: str) -> Record:
    if name not in _corpus(data, corpus):
        raise SystemExit(f'{data / corpus}.jsonl.gz: no article has the id "{name}" of a label')
    return _corpus(data, corpus)[name]


def _measuring_articles(data: Path) -> Iterator[Record]:
    for name in MEASURING_CORPORA:
        yield from _corpus(data, name).values()
    for name in ("arcs.jsonl.gz", "credits.jsonl", "sectors.jsonl"):
        for label in read_jsonl(str(data / name)):
            yield _article(data, label["corpus"], label["id"])
    for claim in read_jsonl(str(data / "claims.jsonl")):
        for name in claim["carried_by"] + claim["unsure"]:
            yield _article(data, "news-allsides", name)


def training_texts(data: Path, keys: Iterable[Key]) -> dict[Key, str]:
    """The articles' texts, less those that are in a measuring set or copy one that is."""
    texts = {key: key[1] for key in keys}
    real = [_article(data, *key) | {"key": key} for key in texts if key[0] != INVENTED]
    measuring = {a["text"]: a for a in _measuring_articles(data)} if real else {}
    kept = without_copies((a for a in real if a["text"] not in measuring), measuring.values())
    invented = {key: text for key, text in texts.items() if key[0] == INVENTED}
    return invented | {article["key"]: article["text"] for article in kept}
