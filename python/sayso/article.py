"""An analysed article: its sources, statements and dates."""

from __future__ import annotations

import json
from ctypes import byref, c_size_t
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _native, display, frames
from .origin import Origin

if TYPE_CHECKING:
    import pandas

Kind = Literal["person", "organization", "document", "anonymous", "group"]
Form = Literal["direct", "indirect", "mixed"]
Mode = Literal["said", "thought", "unsaid"]
Stance = Literal["asserts", "confirms", "denies", "declines", "unreachable"]
Sector = Literal[
    "government",
    "politics",
    "justice",
    "business",
    "expert",
    "advocacy",
    "media",
    "culture",
    "public",
]
Anonymity = Literal["granted", "insider", "spokesperson", "incidental"]


class Span(NamedTuple):
    """`article.text[start:end] == text`."""

    start: int
    end: int
    text: str

    def __str__(self) -> str:
        return self.text


class Spans(tuple[Span, ...]):
    """The pieces of one part of a statement: a quotation broken by "she said" has two."""

    __slots__ = ()

    @property
    def text(self) -> str:
        return " ".join([span.text for span in self])

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Source:
    index: int  # in the article's sources
    name: str
    kind: Kind
    aliases: tuple[str, ...]
    role: str | None
    organization: str | None
    anonymity_reason: str | None
    mentions: Spans
    sector: Sector | None
    anonymity: Anonymity | None  # for the kind "anonymous" only

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Statement:
    source: Spans  # the words on the page, such as "she"
    cue: Spans
    content: Spans
    speaker: Source | None  # who is really speaking, where the text settles it
    via: Source | None
    form: Form
    mode: Mode
    stance: Stance
    confidence: float
    within: Statement | None  # the statement that relays this one; its speaker is `via`
    co_speakers: tuple[Source, ...]  # the further sources of "A and B said"

    @property
    def text(self) -> str:
        """What was said."""
        return self.content.text

    @property
    def credit(self) -> str:
        """Who speaks, and who relays it: "Furness, according to police"."""
        voices, statement = [], self
        while True:
            speakers = (statement.speaker or statement.source.text or "?", *statement.co_speakers)
            voices.append(" and ".join(map(str, speakers)))
            if statement.within is None:
                return ", according to ".join(voices)
            statement = statement.within

    def __str__(self) -> str:
        verb = self.stance if self.mode == "said" else f"({self.mode})"
        return f"{self.credit} {verb}: {self.text}"


class Date(NamedTuple):
    value: str  # ISO 8601, only as exact as the words
    span: Span


class Event(NamedTuple):
    date: Date
    sentence: Span
    statement: Statement | None  # None where it is the writer's own word


class Words(NamedTuple):
    """The story's words by what they rest on. The last four add up to the first."""

    total: int
    named: int
    anonymous: int
    vague: int
    unsourced: int


class Article:
    """What `extract` returns. It holds no C memory, and can be pickled."""

    id: str | None
    title: str | None
    date: str | None
    outlet: str | None
    url: str | None
    authors: list[str]
    section: str | None
    extra: dict[str, str | None]  # the columns that were kept
    text: str
    english: bool  # False: plainly another language, so nothing was analysed
    teaser: bool
    model: str
    release: str  # of the sayso that analysed it

    def __init__(self, line: bytes, origin: Origin | None = None) -> None:
        self._line, self._origin = line, origin
        self._record: dict[str, Any] = json.loads(line)
        if "release" not in self._record:  # release 0.1.0 stored it, in a pickle or a spaCy Doc
            self._line = _native.written("write", _load(line), None)
            self._record = json.loads(self._line)
        for name in Article.__annotations__:
            setattr(self, name, self._record[name])

    @classmethod
    def from_json(cls, record: str | bytes) -> Article:
        """From a line of `sayso extract --format jsonl`, without analysing it again."""
        return from_result(_load(record if isinstance(record, bytes) else _native.encode(record)))

    @property
    def position(self) -> int | None:
        """Its place in the input of `extract_many`, from 0. Bad records count."""
        return self._origin.position if self._origin else None

    def _span(self, start: int, end: int) -> Span:
        return Span(start, end, self.text[start:end])

    def _spans(self, pairs: list[list[int]]) -> Spans:
        text = self.text
        return Spans([Span(start, end, text[start:end]) for start, end in pairs])

    @cached_property
    def sources(self) -> list[Source]:
        return [
            Source(
                index,
                found["name"],
                found["kind"],
                tuple(found["aliases"]),
                found["role"],
                found["organization"],
                found["anonymity_reason"],
                self._spans(found["mentions"]),
                found["sector"],
                found["anonymity"],
            )
            for index, found in enumerate(self._record["sources"])
        ]

    @cached_property
    def statements(self) -> list[Statement]:
        """In order of position, and of every mode: only "said" ones were communicated."""
        statements: list[Statement] = []
        for found in self._record["statements"]:
            statement = Statement(
                self._spans(found["source"]),
                self._spans(found["cue"]),
                self._spans(found["content"]),
                None if found["speaker"] is None else self.sources[found["speaker"]],
                None if found["via"] is None else self.sources[found["via"]],
                found["form"],
                found["mode"],
                found["stance"],
                float(found["confidence"]),
                None if found["within"] is None else statements[found["within"]],
                tuple(self.sources[index] for index in found["co_speakers"]),
            )
            statements.append(statement)
        return statements

    @cached_property
    def dates(self) -> list[Date]:
        return [Date(found["value"], self._span(*found["span"])) for found in self._record["dates"]]

    @cached_property
    def timeline(self) -> list[Event]:
        """The dated sentences in order of time."""
        return [
            Event(
                self.dates[found["date"]],
                self._span(*found["sentence"]),
                None if found["statement"] is None else self.statements[found["statement"]],
            )
            for found in json.loads(self._write(timeline=True))["timeline"]
        ]

    @property
    def words(self) -> Words:
        return Words(**self._record["words"])

    @property
    def paragraphs(self) -> Spans:
        return self._spans(self._record["paragraphs"])

    @property
    def sentences(self) -> Spans:
        return self._spans(self._record["sentences"])

    def _write(self, **options: int) -> str:
        chosen = _native.sayso_write_options(**options)
        return _native.written("write", to_result(self), byref(chosen)).decode()

    def to_json(self, *, text: bool = True) -> str:
        """The command line's record. With `text=False`, only offsets, labels and counts."""
        return (self._line.decode() if text else self._write(without_text=True)).rstrip("\n")

    def to_dict(self, *, text: bool = True) -> dict[str, Any]:
        return dict(json.loads(self.to_json(text=text)))

    def to_frame(self) -> pandas.DataFrame:
        """A row for each statement."""
        return frames.statements([self])

    def to_html(self, *, thoughts: bool = False) -> str:
        """The self-contained report of `--format html`."""
        options = _native.sayso_report_options(thoughts)
        return _native.written("report_html", to_result(self), None, byref(options)).decode()

    def sheet(self, *, thoughts: bool = False, width: int = 80) -> str:
        """The sourcing sheet of `--format text`."""
        return self._write(format=_native.WRITE_TEXT, thoughts=thoughts, width=width)

    def __str__(self) -> str:
        return self.sheet()

    def __repr__(self) -> str:
        counts = ", ".join(f"{len(self._record[key])} {key}" for key in ("sources", "statements"))
        return f"<Article {self.id or self.title or self.text[:30]!r}: {counts}>"

    def _repr_html_(self) -> str:
        return display.highlight(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Article) and self._line == other._line

    def __hash__(self) -> int:
        return hash(self._line)

    def __reduce__(self) -> tuple[type[Article], tuple[bytes, Origin | None]]:
        return Article, (self._line, self._origin)


def _load(line: bytes) -> _native.Handle:
    result = _native.Handle("result_free")
    _native.call("result_from_json", line, c_size_t(len(line)), result.slot)
    return result


def to_result(article: Article) -> _native.Handle:
    return _load(article._line)


def from_result(result: _native.Handle, origin: Origin | None = None) -> Article:
    return Article(_native.written("write", result, None), origin)
