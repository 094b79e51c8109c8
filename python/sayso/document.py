"""An article before it is analysed."""

import ctypes
import datetime
from dataclasses import dataclass, field
from typing import Any

from . import _native
from .errors import ArgumentError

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
    # Places in the draft and its `sayso-ignore` comments, for `check`. They hold only for the
    # text as it was read, so a copy made with `dataclasses.replace` goes without.
    _anchors: bytes = field(default=b"", init=False, repr=False, compare=False)
    _waivers: tuple[tuple[int, bytes], ...] = field(
        default=(), init=False, repr=False, compare=False
    )

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"an article's text is a str, not {type(self.text).__name__}")
        authors: Any = self.authors
        if not isinstance(authors, tuple):
            names = (authors,) if isinstance(authors, str) else tuple(authors or ())
            object.__setattr__(self, "authors", names)
        object.__setattr__(self, "date", iso_day(self.date))


def iso_day(day: Day | None) -> str | None:
    if day is None:
        return None
    try:
        if isinstance(day, datetime.date):
            return datetime.date(day.year, day.month, day.day).isoformat()
        return datetime.date.fromisoformat(day).isoformat()
    except (TypeError, ValueError):
        raise ArgumentError(f"a date is a real day as YYYY-MM-DD, not {day!r}") from None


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
        value = getattr(document, name)
        if value is not None:
            setattr(article, name, _native.c_string(str(value)))
    if anchor_count:
        article.anchors = (_native.sayso_anchor * anchor_count).from_buffer_copy(document._anchors)
        article.anchor_count = anchor_count
    if document._waivers:
        waivers = [_native.sayso_waiver(*waiver) for waiver in document._waivers]
        article.waivers = (_native.sayso_waiver * len(waivers))(*waivers)
        article.waiver_count = len(document._waivers)
    return article


def from_c(article: _native.sayso_article) -> Document:
    document = Document(
        text=ctypes.string_at(article.text, article.text_size).decode(),
        authors=tuple(name.decode() for name in article.authors[: article.author_count]),
        teaser=article.teaser,
        line=article.line,
        **{name: _native.decode(getattr(article, name)) for name in _STRINGS},
    )
    size = article.anchor_count * ctypes.sizeof(_native.sayso_anchor)
    waivers = article.waivers[: article.waiver_count]
    object.__setattr__(document, "_anchors", ctypes.string_at(article.anchors, size))
    object.__setattr__(document, "_waivers", tuple((w.byte_offset, w.rule) for w in waivers))
    return document
