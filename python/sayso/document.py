"""An article before it is analysed."""

import copy
import ctypes
import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from . import _native
from .errors import ArgumentError
from .origin import Origin

Day = str | datetime.date

_STRINGS = ("id", "title", "date", "outlet", "url", "section", "file")


@dataclass(frozen=True)
class Document:
    """A text and what is known about it, as `read` gives it and `extract` takes it."""

    text: str = field(repr=False)
    id: str | None = None
    title: str | None = None
    date: str | None = None  # YYYY-MM-DD
    outlet: str | None = None
    url: str | None = None
    authors: tuple[str, ...] = ()
    section: str | None = None
    teaser: bool = False  # the text is only the opening of the story
    file: str | None = None
    line: int = 0
    extra: Mapping[str, str | None] = field(default_factory=dict, hash=False)  # kept columns
    # Places in the draft and its `sayso-ignore` comments, for `check`. They hold only for the
    # text as it was read, so a copy made with `dataclasses.replace` goes without.
    _anchors: bytes = field(default=b"", init=False, repr=False, compare=False)
    _waivers: tuple[tuple[int, bytes], ...] = field(
        default=(), init=False, repr=False, compare=False
    )
    _origin: Origin | None = field(default=None, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"an article's text is a str, not {type(self.text).__name__}")
        authors: Any = self.authors
        if not isinstance(authors, tuple):
            names = (authors,) if isinstance(authors, str) else tuple(authors or ())
            object.__setattr__(self, "authors", names)
        object.__setattr__(self, "date", iso_day(self.date))


def changed(document: Document, **changes: object) -> Document:
    """A copy with the same text, which therefore keeps its places and comments."""
    twin = copy.copy(document)
    twin.__dict__.update(changes)
    return twin


def iso_day(day: Day | None) -> str | None:
    if day is None:
        return None
    try:
        if isinstance(day, datetime.date):
            return datetime.date(day.year, day.month, day.day).isoformat()
        return datetime.date.fromisoformat(day).isoformat()
    except (TypeError, ValueError):
        raise ArgumentError(f"a date is a real day as YYYY-MM-DD, not {day!r}") from None


def _c_text(value: object) -> bytes | None:
    return None if value is None else _native.c_string(str(value))


def to_c(document: Document) -> _native.sayso_article:
    """The structure keeps alive all that it points to."""
    text = _native.encode(document.text)
    anchor_count = len(document._anchors) // ctypes.sizeof(_native.sayso_anchor)
    article = _native.sayso_article(
        text=ctypes.create_string_buffer(text),
        text_size=len(text),
        authors=_native.c_strings(document.authors),
        author_count=len(document.authors),
        teaser=document.teaser,
        line=document.line,
    )
    for name in _STRINGS:
        setattr(article, name, _c_text(getattr(document, name)))
    if anchor_count:
        article.anchors = (_native.sayso_anchor * anchor_count).from_buffer_copy(document._anchors)
        article.anchor_count = anchor_count
    if document._waivers:
        waivers = [_native.sayso_waiver(*waiver) for waiver in document._waivers]
        article.waivers = (_native.sayso_waiver * len(waivers))(*waivers)
        article.waiver_count = len(document._waivers)
    if document.extra:
        extra = [
            _native.sayso_extra(_c_text(name), _c_text(value))
            for name, value in document.extra.items()
        ]
        article.extra = (_native.sayso_extra * len(extra))(*extra)
        article.extra_count = len(extra)
    return article


def from_c(article: _native.sayso_article) -> Document:
    document = Document(
        text=ctypes.string_at(article.text, article.text_size).decode(),
        authors=tuple(name.decode() for name in article.authors[: article.author_count]),
        teaser=article.teaser,
        line=article.line,
        extra={
            kept.name.decode(): _native.decode(kept.value)
            for kept in article.extra[: article.extra_count]
        },
        **{name: _native.decode(getattr(article, name)) for name in _STRINGS},
    )
    size = article.anchor_count * ctypes.sizeof(_native.sayso_anchor)
    waivers = article.waivers[: article.waiver_count]
    object.__setattr__(document, "_anchors", ctypes.string_at(article.anchors, size))
    object.__setattr__(document, "_waivers", tuple((w.byte_offset, w.rule) for w in waivers))
    return document
