"""Analysed records for the archive's tests, built by hand so that no model changes them."""

import json
import os
import random
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

CUES = {"asserts": "said", "confirms": "confirmed", "denies": "denied"}


def source(name, kind="person", role=None, organization=None, aliases=(), **labels):
    fields = {"name": name, "kind": kind, "role": role, "organization": organization, **labels}
    return {**fields, "aliases": list(aliases), "anonymity_reason": None, "mentions": []}


def anonymous(description, organization=None, **labels):
    return source(description, "anonymous", organization=organization, **labels)


RUIZ = source("Ana Ruiz", role="the port's director", organization="Port of Tessaly")
VALE = source("Tom Vale", role="a union leader")
PORT = source("Port of Tessaly", "organization")
COURIER = source("The Courier", "organization")


def says(who, words, stance="asserts", via=None, mode="said", within=None, others=()):
    labels = {"stance": stance, "mode": mode, "within": within}
    return {"who": who, "words": words, "via": via, "others": others, **labels}


def filler(seed, count=60):
    """Words that no other seed gives, so that two stories are not copies by accident."""
    chance = random.Random(seed)
    return " ".join("".join(chance.choices("bcdfgklmnprz", k=7)) for _ in range(count)) + "."


def story(id, *statements, body=None, **fields):
    """A paragraph for each statement, and then the body."""
    text, sources, written, paragraphs = "", [], [], []

    def add(words, after=" "):
        nonlocal text
        text += words + after
        return [[len(text) - len(after) - len(words), len(text) - len(after)]]

    def index(who):
        if who and who not in sources:
            sources.append(who)
        return sources.index(who) if who else None

    for said in statements:
        start, who = len(text), said["who"]
        written.append(
            {
                "source": add(who["name"]) if who else [],
                "cue": add(CUES.get(said["stance"], "declined")),
                "content": add(said["words"], ".\n\n"),
                "speaker": index(who),
                "via": index(said["via"]),
                "co_speakers": [index(other) for other in said["others"]],
                "within": said["within"],
                "form": "indirect",
                "mode": said["mode"],
                "stance": said["stance"],
                "confidence": 0.9,
            }
        )
        paragraphs.append([start, len(text) - 2])
    paragraphs += add(body or filler(id), "")
    record = {"schema": 1, "model": "by hand", "id": id, "text": text, **fields}
    spans = {"paragraphs": paragraphs, "sentences": paragraphs}
    return {**record, **spans, "sources": sources, "statements": written, "dates": []}


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def load(sayso, *records):
    return sayso("ingest", "--analyzed", stdin=lines(records)).stderr


def sql(sayso, query, name="sayso.db"):
    with closing(sqlite3.connect(sayso.folder / name)) as db:
        return db.execute(query).fetchall()


@contextmanager
def as_another_user(sayso):
    """A folder and an account for which permissions count, as they do not for root."""
    with tempfile.TemporaryDirectory() as name:
        account = {"user": 65534} if os.getuid() == 0 else {}
        other = type(sayso)(Path(name))
        other.path = shutil.copy(sayso.path, name) if account else sayso.path
        shutil.copy(sayso.folder / "sayso.db", name)
        for path in (name, f"{name}/sayso.db"):
            os.chown(path, account.get("user", -1), -1)
        yield other, account


def newsroom():
    """One claim on its way through three outlets, and two other stories."""
    claim = "the ferry failed two safety inspections in January"
    wire = (
        says(anonymous("a senior official"), claim),
        says(RUIZ, "the allegations", "denies"),
        says(source("Harbour Ministry", "organization"), "to comment", "declines"),
    )
    courier = {"outlet": "The Courier", "section": "News", "authors": ["Ida Moss"]}
    return [
        story("herald-1", *wire, body=filler(1), outlet="Herald", date="2024-03-15"),
        story("courier-1", *wire, body=filler(1), date="2024-03-14", **courier),
        story(
            "beacon-1",
            says(COURIER, "the ferry had failed its safety inspections in January"),
            says(VALE, "the ferry failed three safety inspections in January", "confirms"),
            outlet="Beacon",
            date="2024-04-02",
            section="news",
            authors=["Ida Moss", "Lev Okoro"],
        ),
        story(
            "courier-2",
            says(RUIZ, "the port will add 40 jobs & a U.S. route (maybe)"),
            says(RUIZ, "inspectors are welcome at the café"),
            says(RUIZ, "the ferry is beloved", mode="thought"),
            says(None, "the tide is rising"),
            date="2023-12-31",
            **courier,
        ),
        story("undated", says(source("experts", "group"), "=the bridge needs \x1b[31m paint")),
    ]
