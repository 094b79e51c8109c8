"""Reads articles: PolNeAR as published, and JSON Lines with or without labels."""

import gzip
import json
import re
import tarfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from train.bridge import Record
from train.labels import ROLES

RESTYLED_EVERY = 10


def _check(article: object) -> Record:
    if not isinstance(article, dict) or not isinstance(article.get("text"), str):
        raise ValueError('the record has no "text"')
    spans = [s for st in article.get("statements", []) for r in ROLES for s in st.get(r) or []]
    for start, end in spans + [entity["span"] for entity in article.get("entities", [])]:
        if not 0 <= start <= end <= len(article["text"]):
            raise ValueError(f"the span [{start}, {end}] is not inside the text")
    return article


def read_lines(path: Path) -> list[Record]:
    articles = []
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    articles.append({"id": f"{path.name}:{number}"} | _check(json.loads(line)))
            except (ValueError, TypeError, KeyError, AttributeError) as fault:
                raise SystemExit(f"{path}:{number}: {fault}") from None
    return articles


def _brat_statements(annotations: str) -> Iterator[Record]:
    spans = {
        name: [[int(n) for n in part.split()] for part in offsets.split(";")]
        for name, offsets in re.findall(r"^(T\d+)\t\S+ ([\d ;]+)\t", annotations, re.M)
    }
    for event in re.findall(r"^E\d+\tAttribution\S* (.*)", annotations, re.M):
        statement: Record = {role: [] for role in ROLES}
        for role, name in re.findall(r"(Source|Cue|Content)\d*:(T\d+)", event):
            statement[role.lower()] = sorted(statement[role.lower()] + spans.get(name, []))
        if statement["cue"] and statement["content"]:
            yield statement


def read_polnear(path: Path, split: str) -> list[Record]:
    """`path` is a checkout of PolNeAR or a tar file of it. Of an article that was labelled more
    than once, the first set by file name is used."""
    wanted = re.compile(rf"(^|/)data/{split}/(text/.*\.txt|attributions/.*\.ann)$")
    if path.is_dir():
        files = {p.name: p.read_bytes() for p in path.rglob("*") if wanted.search(p.as_posix())}
    else:
        with tarfile.open(path) as archive:
            files = {
                Path(member.name).name: file.read()
                for member in archive
                if wanted.search(member.name) and (file := archive.extractfile(member))
            }
    articles: dict[str, Record] = {}
    for name in sorted(name for name in files if name.endswith(".ann")):
        stem = name.rsplit("_", 1)[0]
        if stem not in articles and f"{stem}.txt" in files:
            statements = list(_brat_statements(files[name].decode()))
            text = files[f"{stem}.txt"].decode()
            articles[stem] = {"id": stem, "text": text, "statements": statements}
    if not articles:
        raise SystemExit(f"{path}: no PolNeAR articles under data/{split}/")
    return list(articles.values())


def _openings(text: str) -> set[tuple[str, ...]]:
    """The first ten words of each longer paragraph."""
    starts = (re.findall(r"\w+", line[:120].lower())[:10] for line in text.split("\n"))
    return {tuple(words) for words in starts if len(words) == 10}


def without_copies(articles: Iterable[Record], held_out: Iterable[Record]) -> list[Record]:
    """Drop each article that shares three paragraphs, or a third of its own, with held-out ones."""
    known = set().union(*(_openings(article["text"]) for article in held_out))
    return [
        article
        for article in articles
        if len((own := _openings(article["text"])) & known) < min(3, max(len(own) / 3, 1))
    ]


def in_british_style(article: Record) -> Record:
    """Single marks outside and punctuation after them. No offset moves."""
    text = re.sub(r"(?<=\w)([,.])([”\"])(?=\s|$)", r"\2\1", article["text"])
    text = re.sub(r"‘([^‘’“”\n]{1,80})’(?!\w)", "\ue000\\1\ue001", text)
    return article | {"text": text.translate(str.maketrans('“”"\ue000\ue001', "‘’'“”"))}


def partly_british(articles: list[Record]) -> list[Record]:
    return [in_british_style(a) if i % RESTYLED_EVERY == 1 else a for i, a in enumerate(articles)]
