"""What an editor would query in a draft, and how the sourcing changed between two versions."""

import json
import os
from collections.abc import Mapping
from ctypes import c_size_t
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from .analysis import Model, analyze, dated
from .answers import build
from .article import Article
from .document import Day, Document
from .reading import Input, Path, one_document


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Literal["error", "warning", "suggestion"]
    words: str  # the words in question
    message: str
    span: tuple[int, int]  # in the article's text
    line: int  # in the draft's own file where `in_file`, otherwise in the text
    column: int
    paragraph: int  # 0 is the title
    in_file: bool

    def __str__(self) -> str:
        return f"{self.line}:{self.column}: {self.severity}: {self.message} [{self.rule}]"


@dataclass(frozen=True)
class Side:
    speaker: str | None
    text: str
    span: tuple[int, int]
    line: int
    paragraph: int


@dataclass(frozen=True)
class Change:
    change: str  # such as "source-dropped"
    message: str
    old: Side | None
    new: Side | None


def _document(article: Input | Article) -> Document:
    if not isinstance(article, Article):
        return one_document(article)
    known = ("text", "id", "title", "date", "outlet", "url", "authors", "section", "teaser")
    return Document(**{name: getattr(article, name) for name in known})


def _style(style: Path | Mapping[str, Any] | None, draft: str | None) -> _native.Handle:
    handle = _native.Handle("style_free")
    if isinstance(style, Mapping):
        text = json.dumps(dict(style)).encode()
        _native.call("style_parse", text, c_size_t(len(text)), b"style", handle.slot)
    elif style is not None:
        _native.call("style_load", os.fsencode(style), handle.slot)
    elif draft and os.path.exists(draft):
        _native.call("style_find", os.fsencode(draft), handle.slot)
    return handle


def check(
    article: Input | Article,
    *,
    style: Path | Mapping[str, Any] | None = None,
    date: Day | None = None,
    model: Model | None = None,
) -> list[Finding]:
    """The findings of `sayso check`, in order of position.

    `style` is a house style's file or its content. A draft that was read from a file otherwise
    follows the nearest .sayso.json, as on the command line.
    """
    document = dated(_document(article), date)
    house_style = _style(style, document.file)
    result = analyze(document, model)
    findings = _native.Handle("findings_free")
    _native.interruptible(lambda: _native.call("check", result, house_style, findings.slot))
    lines = _native.written("findings_json", result, findings).splitlines()
    return [build(Finding, json.loads(line)) for line in lines]


def diff(old: Input | Article, new: Input | Article, *, model: Model | None = None) -> list[Change]:
    """The changes of `sayso diff`."""
    before, after = analyze(_document(old), model), analyze(_document(new), model)
    changes = _native.Handle("changes_free")
    _native.interruptible(lambda: _native.call("diff", before, after, changes.slot))
    lines = _native.written("changes_json", before, after, changes).splitlines()
    return [build(Change, json.loads(line)) for line in lines]
