"""Fixtures for the package's tests, which `make test-python` runs on build/python."""

import json
import subprocess
from pathlib import Path

import pytest

import sayso


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).resolve().parents[2] / "examples"


@pytest.fixture(scope="session")
def program():
    """Runs the bundled program with --format jsonl, and returns its lines parsed."""

    def run(command, *arguments):
        path = Path(sayso.__file__).parent / "bin" / "sayso"
        done = subprocess.run([path, command, "-fjsonl", *arguments], capture_output=True)
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


@pytest.fixture(scope="session")
def relayed():
    """A result with a nested, a joint and an unsaid statement, whatever the weights."""
    text = (
        "Police said Tom Furness denied the theft. Ana Ruiz and Lee Vale said it sailed. "
        "Ruiz never said it sank."
    )

    def spans(words):
        return [[text.index(words), text.index(words) + len(words)]]

    def statement(speaker, source, cue, content, **more):
        usual = {"form": "indirect", "mode": "said", "stance": "asserts", "confidence": 0.9}
        parts = {"source": spans(source), "cue": spans(cue), "content": spans(content)}
        return {"speaker": speaker, **parts, **usual, **more}

    people = [{"name": name, "kind": "person"} for name in ("Tom Furness", "Ana Ruiz", "Lee Vale")]
    record = {
        **sayso.extract(text).to_dict(),
        "extra": {"desk": "Crime", "note": None},
        "sources": [{"name": "Police", "kind": "organization", "sector": "justice"}, *people],
        "statements": [
            statement(0, "Police", "said", "Tom Furness denied the theft"),
            statement(1, "Tom Furness", "denied", "the theft", stance="denies", within=0, via=0),
            statement(2, "Ana Ruiz and Lee Vale", "Vale said", "it sailed", co_speakers=[3]),
            statement(2, "Ruiz never", "never said", "it sank", mode="unsaid"),
        ],
    }
    return sayso.Article.from_json(json.dumps(record))
