"""How the sourcing changed between two versions."""

import json
from dataclasses import dataclass

from . import _native
from .analysis import Model, analyze, as_document
from .answers import build
from .article import Article
from .inputs import Input


@dataclass(frozen=True)
class Side:
    speaker: str | None
    text: str
    span: tuple[int, int]
    line: int
    paragraph: int


@dataclass(frozen=True)
class Change:
    change: str  # such as "source-dropped" or "number-changed"
    message: str
    old: Side | None
    new: Side | None


def diff(old: Input | Article, new: Input | Article, *, model: Model | None = None) -> list[Change]:
    """The changes of `sayso diff`."""
    before, after = analyze(as_document(old), model), analyze(as_document(new), model)
    changes = _native.Handle("changes_free")
    _native.interruptible(lambda: _native.call("diff", before, after, changes.slot))
    lines = _native.written("changes_json", before, after, changes).splitlines()
    return [build(Change, json.loads(line)) for line in lines]
