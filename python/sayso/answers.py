"""What the archive answers, and building such typed records from the library's JSON."""

import dataclasses
import functools
import types
import typing
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from .article import Anonymity, Form, Kind, Mode, Sector, Stance

T = TypeVar("T")

_hints: Callable[[type], dict[str, Any]] = functools.cache(typing.get_type_hints)


def _convert(kind: Any, value: Any) -> Any:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if value is None:
        return None
    if origin in (types.UnionType, typing.Union):
        return _convert(parts[0], value)
    if origin is list:
        return [_convert(parts[0], item) for item in value]
    if origin is dict:
        return {key: _convert(parts[1], item) for key, item in value.items()}
    if origin is tuple or kind is float:
        return (origin or float)(value)
    return (
        build(kind, value) if isinstance(kind, type) and dataclasses.is_dataclass(kind) else value
    )


def build(kind: type[T], record: dict[str, Any]) -> T:
    return kind(**{name: _convert(hint, record[name]) for name, hint in _hints(kind).items()})


@dataclass(frozen=True)
class Row:
    """One statement, with its article. A sentence in the writer's own voice has no `statement`."""

    speaker: str | None
    stance: Stance | None
    text: str
    id: str
    title: str | None
    outlet: str | None
    date: str | None
    section: str | None
    url: str | None
    kind: Kind | None
    role: str | None
    organization: str | None
    via: str | None
    form: Form | None
    mode: Mode | None
    confidence: float
    context: str  # the sentences that hold it
    article: int  # its number in the archive
    copy_of: int | None  # the earliest article with this text, if that is another
    statement: int | None  # its index in the article
    source: int | None  # only named people and organizations have a number
    sector: Sector | None
    anonymity: Anonymity | None
    within: int | None  # the index of the statement that relays this one, whose speaker is `via`
    co_speakers: list[str]


@dataclass(frozen=True)
class Appearance(Row):
    relation: Literal["quotation", "paraphrase", "contradiction", "response"]
    similarity: float
    cites: str | None  # the outlet that this one has it from
    wording: int | None  # an index into the trace's wordings
    attitude: Literal["vouches", "passes_on", "supposes", "asks", "reacts", "mocks"]
    sure: bool  # that it is this claim; only then can it be `first` or an origin
    sentence: int  # its index in the article
    figure: str | None  # in `other_figures`: the one that it gives


@dataclass(frozen=True)
class Voice:
    """Someone who is credited. Unnamed sources of different stories are always listed apart."""

    name: str | None
    kind: Kind | None
    source: int | None
    appearance: int  # the index of the earliest
    stories: int


@dataclass(frozen=True)
class Link:
    outlet: str | None
    cites: str
    articles: int


@dataclass(frozen=True)
class Wording:
    text: str
    added: str | None  # phrases, against the first wording
    dropped: str | None
    appearance: int
    articles: int


@dataclass(frozen=True)
class Trace:
    claim: str
    first: Appearance | None  # the earliest sure match
    origins: tuple[int, int]  # the least and the most independent sources
    articles: int
    stories: int  # a story is an article and its copies
    undated: int  # articles, any of which may be earlier than `first`
    credited: list[Voice]
    confirmed: list[Voice]
    denied: list[Voice]
    declined: list[Voice]
    appearances: list[Appearance]
    links: list[Link]
    wordings: list[Wording]
    more: bool  # the claim is so common that only the closest matches were read
    passed_on: list[Voice]
    supposed: list[Voice]
    asked: list[Voice]
    reacted: list[Voice]
    mocked: list[Voice]
    # These are no appearances, and count in no figure.
    possibly_earlier: list[Appearance]
    other_figures: list[Appearance]
    struck: list[Appearance]


@dataclass(frozen=True)
class Quoted:
    name: str
    kind: Kind
    source: int
    statements: int
    articles: int


@dataclass(frozen=True)
class Intervals:
    """The 95% interval of each rate of a group, as (low, high)."""

    sources_per_story: tuple[float, float]
    single_source_rate: tuple[float, float]
    anonymous_lead_rate: tuple[float, float]
    replies_sought_rate: tuple[float, float]
    shares: dict[str, tuple[float, float]]
    sector_shares: dict[str, tuple[float, float]]
    anonymity_shares: dict[str, tuple[float, float]]
    stance_shares: dict[str, tuple[float, float]]


@dataclass(frozen=True)
class AuditGroup:
    """Copies of a story count once."""

    group: str | None
    articles: int
    copies: int
    statements: int
    sources: int
    sources_per_story: float
    single_source_rate: float
    anonymous_lead_rate: float
    replies_sought_rate: float
    shares: dict[str, float]  # of statements, by kind and "unattributed"
    kinds: dict[str, int]
    stances: dict[str, int]
    most_quoted: list[Quoted]
    sectors: dict[str, int]
    anonymities: dict[str, int]
    sector_shares: dict[str, float]
    anonymity_shares: dict[str, float]
    stance_shares: dict[str, float]
    second_hand: int  # statements within another, counted nowhere else
    unanalyzed: int  # articles in another language, counted nowhere else
    too_small: bool  # to be ranked against other groups
    intervals: Intervals


@dataclass(frozen=True)
class Audit:
    by: str | None
    whole: AuditGroup
    groups: list[AuditGroup]


@dataclass(frozen=True)
class Profile:
    """A named person or organization, joined across articles."""

    source: int
    name: str
    kind: Kind
    role: str | None
    organization: str | None
    tags: list[str]
    statements: int
    articles: int
    sector: Sector | None


@dataclass(frozen=True)
class Citation:
    """Which of the archive's sources an article's source is."""

    name_as_given: str
    source: int
    name: str


@dataclass(frozen=True)
class Correction:
    correction: int  # its number, for `undo`
    action: Literal["merge", "split", "rename", "tag", "untag"]
    source: int
    target: int | None  # what it was merged into, or the source that a split made
    text: str | None
    articles: list[int]
    summary: str
    time: str  # UTC, ISO 8601
    undone: bool
