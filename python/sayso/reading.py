"""Documents from files of every input format, from bytes, and from records in memory."""

import dataclasses
import itertools
import json
import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from ctypes import POINTER, byref, c_size_t
from typing import Any, Literal

from . import _native, errors
from .document import Day, Document, from_c, iso_day

Path = str | os.PathLike[str]
Input = str | os.PathLike[str] | Document | Mapping[str, Any]
"""A str is the article's own text. To name a file, pass a `pathlib.Path`."""

_DATE_ORDERS = {None: 0, "dmy": 1, "mdy": 2}


def input_formats() -> list[str]:
    """The names that `read` takes as its `format`."""
    names = map(_native.library.sayso_input_format_name, itertools.count())
    return [name.decode() for name in itertools.takewhile(bool, names)]


class _Reader:
    """Notices wait in a list, since an exception cannot pass through a C callback."""

    def __init__(self, source: Path | bytes, name: str | None, **options: Any) -> None:
        notices: list[bytes] = []
        self.notices = notices
        collect = _native.NoticeHandler(lambda _, notice: notices.append(notice[0].message))
        chosen = _native.sayso_read_options(on_notice=collect, **options)
        self.handle = _native.Handle("reader_free", source, collect)
        if isinstance(source, bytes):
            named = (source, c_size_t(len(source)), _native.c_string(name))
            _native.call("reader_open_memory", *named, byref(chosen), self.handle.slot)
        else:
            _native.call("reader_open", os.fsencode(source), byref(chosen), self.handle.slot)

    def next(self) -> Document | None:
        article = POINTER(_native.sayso_article)()
        _native.call("reader_next", self.handle, byref(article))
        return from_c(article[0]) if article else None

    def tell(self) -> None:
        while self.notices:
            errors.warn(_native.decode(self.notices.pop(0)))


def _documents(
    reader: _Reader, on_error: Callable[[errors.Error], object], may_block: bool
) -> Iterator[Document]:
    while True:
        try:
            document = _native.interruptible(reader.next) if may_block else reader.next()
        except errors.Error as error:
            on_error(error)
            continue
        reader.tell()
        if document is None:
            return
        yield document


def _field_options(fields: Mapping[str, str] | None) -> dict[str, Any]:
    pairs = [f"{field}={name}" for field, name in (fields or {}).items()]
    return {"fields": _native.c_strings(pairs), "field_count": len(pairs)} if pairs else {}


def read(
    source: Path | bytes,
    *,
    format: str | None = None,
    date: Day | None = None,
    fields: Mapping[str, str] | None = None,
    date_order: Literal["dmy", "mdy"] | None = None,
    encoding: str | None = None,
    name: str | None = None,
    on_error: errors.OnError = "raise",
) -> Iterator[Document]:
    """Streams the articles of a file, a folder or a file's bytes, whatever the format.

    `date` is for articles that state none, `fields` names columns as in `{"text": "Body"}`, and
    `name` stands for bytes in ids and messages. A bad record raises, unless `on_error` is "warn"
    or a function: then the rest follow.
    """
    if date_order not in _DATE_ORDERS:
        raise errors.ArgumentError(f'date_order is "dmy" or "mdy", not {date_order!r}')
    if not isinstance(source, bytes) and source != "-":
        os.stat(source)  # for Python's own FileNotFoundError
    reader = _Reader(
        source,
        name,
        format=_native.c_string(format),
        date=_native.c_string(iso_day(date)),
        date_order=_DATE_ORDERS[date_order],
        encoding=_native.c_string(encoding),
        **_field_options(fields),
    )
    waits = not isinstance(source, bytes) and not (os.path.isfile(source) or os.path.isdir(source))
    return _documents(reader, errors.handler(on_error), waits)


def _missing(value: object) -> bool:
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def _plain(value: Any) -> Any:
    """What JSON lacks, as pandas and NumPy rows have it."""
    if hasattr(value, "isoformat"):
        return value.isoformat()
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return value.tolist() if hasattr(value, "tolist") else str(value)


def from_json_record(line: bytes, name: str, fields: Mapping[str, str] | None = None) -> Document:
    """Reads a record as the command line would, but invents no id for one that has none."""
    reader = _Reader(line, name, format=b"jsonl", **_field_options(fields))
    document = reader.next()
    while document and reader.next():  # the end of the input brings the last notices
        pass
    reader.tell()
    if document is None:
        raise errors.InputError(f"{name}: the record has no text")
    own_id = None if document.id in (name, f"{name}#1") else document.id
    return dataclasses.replace(document, id=own_id, file=None, line=0)


def _from_value(item: Any, name: str) -> Document:
    if isinstance(item, Document):
        return item
    if isinstance(item, str):
        return Document(item)
    if isinstance(item, Mapping):
        known = {str(key): None if _missing(value) else value for key, value in item.items()}
        line = json.dumps(known, ensure_ascii=False, default=_plain)
        return from_json_record(_native.encode(line), name)
    if _missing(item):
        raise errors.InputError(f"{name}: the text is missing")
    raise TypeError(f"an article is a str, Path, dict or Document, not {type(item).__name__}")


def one_document(item: Input) -> Document:
    if not isinstance(item, os.PathLike):
        return _from_value(item, "the record")
    found = list(itertools.islice(read(item), 2))
    if len(found) != 1:
        problem = "more than one article: use extract_many" if found else "no article"
        raise errors.InputError(f"{os.fspath(item)} holds {problem}")
    return found[0]


def each_document(
    items: Iterable[Input] | os.PathLike[str], on_error: Callable[[errors.Error], object]
) -> Iterator[Document]:
    if isinstance(items, str | bytes | Mapping | Document):
        raise TypeError("this takes many articles: pass a list, sayso.read(path) or a Path")
    if isinstance(items, os.PathLike):
        items = [items]
    elif hasattr(items, "itertuples"):  # iterating a data frame would give its column names
        frame: Any = items
        rows = frame.itertuples(index=False, name=None)
        items = (dict(zip(frame.columns, row, strict=True)) for row in rows)
    return _each_document(items, on_error)


def _each_document(
    items: Iterable[Input], on_error: Callable[[errors.Error], object]
) -> Iterator[Document]:
    for number, item in enumerate(items):
        if isinstance(item, os.PathLike):
            yield from read(item, on_error=on_error)
            continue
        try:
            yield _from_value(item, f"item {number}")
        except errors.Error as error:
            on_error(error)
