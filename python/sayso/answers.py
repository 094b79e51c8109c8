"""What the archive answers, and building such typed records from the library's JSON."""

import dataclasses
import functools
import types
import typing
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from .article import Form, Kind, Mode, Stance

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
    if origin is tuple or kind is float:
        return (origin or float)(value)
    return (
        build(kind, value) if isinstance(kind, type) and dataclasses.is_dataclass(kind) else value
    )


def build(kind: type[T], record: dict[str, Any]) -> T:
    return kind(**{name: _convert(hint, record[name]) for name, hint in _hints(kind).items()})


@dataclass(frozen=True)
class Row:
    """One statement, with its article."""

    speaker: str | None
    stance: Stance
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
    form: Form
    mode: Mode
    confidence: float
    context: str  # the sentences that hold it
    article: int  # its number in the archive
    copy_of: int | None  # the earliest article with this text, if that is another
    statement: int  # its index in the article
    source: int | None  # only named people and organizations have a number


@dataclass(frozen=True)
class Appearance(Row):
    relation: Literal["quotation", "paraphrase", "contradiction", "response"]
    similarity: float
    cites: str | None  # the outlet that this one has it from
    wording: int | None  # an index into the trace's wordings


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
    added: str | None  # words, against the first wording
    dropped: str | None
    appearance: int
    articles: int


@dataclass(frozen=True)
class Trace:
    claim: str
    first: Appearance | None  # None: the archive does not hold the claim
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


@dataclass(frozen=True)
class Quoted:
    name: str
    kind: Kind
    source: int
    statements: int
    articles: int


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
