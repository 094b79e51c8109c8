"""What an editor would query in a draft."""

import json
import os
import pathlib
from collections.abc import Iterable, Mapping
from ctypes import byref, c_size_t
from dataclasses import dataclass
from typing import Any, Literal

from . import _native, errors
from .analysis import Model, analyze, as_document, dated
from .answers import build
from .article import Article
from .document import Day, Document
from .inputs import Input
from .reading import Notices, Path

Style = Path | Mapping[str, Any] | None
Material = Path | bytes | Iterable[Path | bytes]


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
    heading: str  # the fault in a few plain words

    def __str__(self) -> str:
        return f"{self.line}:{self.column}: {self.severity}: {self.message} [{self.rule}]"


@dataclass(frozen=True)
class Accusation:
    accused: str
    words: str
    accuser: str | None
    status: Literal["assertion", "allegation", "charge", "finding"]
    reply: Literal["none", "sought", "declined", "answered", "not-needed"]
    reply_words: str | None
    reply_span: tuple[int, int] | None
    span: tuple[int, int]
    line: int
    paragraph: int


@dataclass(frozen=True)
class Stretch:
    text: str
    mark: Literal["same", "fair", "alike", "changed", "context"]


@dataclass(frozen=True)
class Quotation:
    """A quotation beside its passage. Nothing in it ties an unnamed source to a name."""

    speaker: str | None
    verdict: Literal["faithful", "listen", "altered", "other-speaker", "not-found", "unchecked"]
    quoted: list[Stretch]
    passage: list[Stretch]
    withheld: bool  # the passage was found, and is kept back to protect a source
    said_by: str | None
    file: str | None
    time: str | None
    span: tuple[int, int]
    line: int
    paragraph: int


class Findings(list[Finding]):
    """In order of position."""

    accusations: list[Accusation]
    quotations: list[Quotation]  # only with `against`


def _style(style: Style, draft: str | None) -> _native.Handle:
    handle = _native.Handle("style_free")
    if isinstance(style, Mapping):
        text = json.dumps(dict(style)).encode()
        _native.call("style_parse", text, c_size_t(len(text)), b"style", handle.slot)
    elif style is not None:
        _native.call("style_load", os.fsencode(style), handle.slot)
    elif draft and os.path.exists(draft):
        _native.call("style_find", os.fsencode(draft), handle.slot)
    return handle


def _is_among(path: Path | bytes, others: Iterable[object]) -> bool:
    paths = (other for other in others if isinstance(other, str | os.PathLike))
    return os.path.exists(path) and any(
        os.path.exists(other) and os.path.samefile(path, other) for other in paths
    )


def _listed(against: Material) -> list[Path | bytes]:
    return [against] if isinstance(against, str | bytes | os.PathLike) else list(against)


def _material(
    sources: list[Path | bytes], own_files: list[Path | None], encoding: str | None
) -> _native.Handle:
    """A draft often lies in the folder of its notes, and would bear itself out."""
    handle, notices = _native.Handle("material_free"), Notices()
    options = _native.sayso_read_options(
        on_notice=notices.handler,
        encoding=_native.c_string(encoding),
        skip_file=_native.FileFilter(lambda _, path: _is_among(path, own_files)),
    )
    if sources:
        _native.call("material_new", handle.slot)
    for source in sources:
        if isinstance(source, bytes):
            size = c_size_t(len(source))
            _native.call("material_add_memory", handle, source, size, None, byref(options))
        else:
            _native.call("material_add", handle, os.fsencode(source), byref(options))
    notices.tell()
    return handle


def _check(
    document: Document, style: Style, material: _native.Handle, model: Model | None
) -> tuple[_native.Handle, _native.Handle]:
    house_style, result = _style(style, document.file), analyze(document, model)
    findings = _native.Handle("findings_free")
    _native.interruptible(
        lambda: _native.call("check_against", result, house_style, material, findings.slot)
    )
    return result, findings


def _to_python(result: _native.Handle, findings: _native.Handle) -> Findings:
    record = json.loads(_native.written("check_json", result, findings))
    found = Findings(build(Finding, item) for item in record["findings"])
    found.accusations = [build(Accusation, item) for item in record["accusations"]]
    found.quotations = [build(Quotation, item) for item in record.get("quotations", ())]
    return found


def check(
    article: Input | Article,
    *,
    against: Material = (),
    style: Style = None,
    date: Day | None = None,
    encoding: str | None = None,
    model: Model | None = None,
) -> Findings:
    """The findings of `sayso check`, with its `accusations` and `quotations`.

    `against` is the reporter's transcripts and notes: files, folders or a file's bytes. `style` is
    a house style's file or its content. A draft that was read from a file otherwise follows the
    nearest .sayso.json, as on the command line.
    """
    document = dated(as_document(article, encoding), date)
    material = _material(_listed(against), [document.file], encoding)
    return _to_python(*_check(document, style, material, model))


def word_copy(
    article: Input | Article,
    output: Path,
    *,
    against: Material = (),
    style: Style = None,
    date: Day | None = None,
    encoding: str | None = None,
    model: Model | None = None,
) -> Findings:
    """As `check`, and writes the draft to `output` with each finding as a Word comment.

    The Path of a DOCX gives a copy of that file, which still holds its notes and deleted text.
    Any other article gives a plain new document.
    """
    document, sources = dated(as_document(article, encoding), date), _listed(against)
    if _is_among(output, [document.file, style, *sources]):
        raise errors.ArgumentError(f"{os.fspath(output)} is an input, so it is not overwritten")
    material = _material(sources, [document.file, output], encoding)
    result, findings = _check(document, style, material, model)
    original = None
    if isinstance(article, os.PathLike) and os.path.isfile(article):
        original = pathlib.Path(article).read_bytes()
    checked = _native.sayso_checked(result._as_parameter_, findings._as_parameter_)
    copy = _native.written(
        "findings_docx", original, c_size_t(len(original or b"")), byref(checked), 1
    )
    pathlib.Path(output).write_bytes(copy)
    return _to_python(result, findings)
