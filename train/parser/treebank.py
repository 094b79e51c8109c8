"""Chooses the articles that each teacher parses, and keeps their parses in the work folder."""

import gzip
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from train.articles import partly_british, read_lines, without_copies
from train.bridge import Array, Record
from train.command import log
from train.files import whole_file
from train.measuring import MEASURING_CORPORA
from train.parser.teachers import parse

LONGEST_ARTICLE = 6000  # characters; the opening of many articles teaches more than all of a few


def _corpus(data: Path, name: str) -> list[Record]:
    return read_lines(data / f"{name}.jsonl.gz")


def _held_out(data: Path) -> list[Record]:
    """Every article that something is measured on."""
    lines = gzip.decompress((data / "arcs.jsonl.gz").read_bytes()).splitlines()
    for name in ("credits", "sectors", "claims"):
        lines += (data / f"{name}.jsonl").read_bytes().splitlines()
    ids = {name for p in map(json.loads, lines) for name in p.get("carried_by", [p.get("id")])}
    pointed = [a for name in SHARES for a in _corpus(data, name) if a["id"] in ids]
    return pointed + [article for name in MEASURING_CORPORA for article in _corpus(data, name)]


# How many articles each corpus gives in its turn, until it runs out.
SHARES = {"news-allsides": 5, "names-worldwide-train": 3, "news-wikinews": 1, "polnear-train": 1}


def articles_in_order(data: Path) -> list[Record]:
    """The corpora shuffled together, the small ones early, so that the first few are varied."""
    held_out = _held_out(data)
    ids = {article["id"] for article in held_out}
    placed = []
    for name, share in SHARES.items():
        own = [a for a in without_copies(_corpus(data, name), held_out) if a["id"] not in ids]
        own.sort(key=lambda article: hashlib.sha256(article["id"].encode()).digest())
        placed += [(index / share, article["text"]) for index, article in enumerate(own)]
    texts = [text for _, text in sorted(placed)]
    cut = [
        t if len(t) <= LONGEST_ARTICLE else t[:LONGEST_ARTICLE].rpartition("\n")[0] for t in texts
    ]
    return partly_british([{"text": text} for text in cut if text.strip()])


@dataclass(frozen=True)
class Teacher:
    pipeline: str
    articles_a_shard: int

    def _shard(self, articles: list[Record], path: Path) -> Array:
        if not path.exists():
            with whole_file(path) as file:
                np.save(file, parse(self.pipeline, articles))
            log.info("parsed %s", path.stem)
        return np.asarray(np.load(path))

    def arcs(self, articles: list[Record], first: int, work: Path) -> Array:
        """`first` is the place of the first article among all, which names the files."""
        size = self.articles_a_shard
        shards = [
            self._shard(articles[at : at + size], work / f"{self.pipeline}-{first + at:05}.npy")
            for at in range(0, len(articles), size)
        ]
        return np.concatenate(shards)


ACCURATE, FAST = Teacher("en_core_web_trf", 20), Teacher("en_core_web_lg", 200)
