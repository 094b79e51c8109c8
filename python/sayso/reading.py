"""Documents from files of every input format, from bytes, and from records in memory."""

from __future__ import annotations

import contextlib
import dataclasses
import itertools
import json
import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from ctypes import POINTER, byref, c_size_t
from typing import Any, Literal, NamedTuple

from . import _native, errors, tables
from .document import Day, Document, changed, from_c, iso_day
from .origin import Layout, Origin

Path = str | os.PathLike[str]
Names = str | Iterable[str]
DateOrder = Literal["dmy", "mdy"] | None
Report = Callable[[errors.Error], object]

_DATE_ORDERS = {None: 0, "dmy": 1, "mdy": 2}


def input_formats() -> list[str]:
    """The names that `read` takes as its `format`."""
    names = map(_native.library.sayso_input_format_name, itertools.count())
    return [name.decode() for name in itertools.takewhile(bool, names)]


class RecordOptions(NamedTuple):
    """How a record's columns are read."""

    fields: dict[str, str]
    keep: tuple[str, ...]
    date_order: DateOrder

    @classmethod
    def of(
        cls, fields: Mapping[str, str] | None = None, keep: Names = (), date_order: DateOrder = None
    ) -> RecordOptions:
        if date_order not in _DATE_ORDERS:
            raise errors.ArgumentError(f'date_order is "dmy" or "mdy", not {date_order!r}')
        names = (keep,) if isinstance(keep, str) else tuple(keep)
        options = cls(dict(fields or {}), names, date_order)
        if any(options):
            _Reader(b"", None, **options.to_c())  # a wrong one fails here, and not at each record
        return options

    def to_c(self) -> dict[str, Any]:
        pairs = [f"{field}={name}" for field, name in self.fields.items()]
        return {
            "fields": _native.c_strings(pairs),
            "field_count": len(pairs),
            "keep": _native.c_strings(self.keep),
            "keep_count": len(self.keep),
            "date_order": _DATE_ORDERS[self.date_order],
        }

    def check_columns(self, columns: Iterable[object], table: str = "the table") -> None:
        """A misspelt name would otherwise leave its field empty in every row."""
        names = [str(column) for column in columns]
        for wanted in (*self.fields.values(), *self.keep):
            if wanted not in names and wanted.partition(".")[0] not in names:
                known = ", ".join(names)
                raise errors.InputError(f'{table} has no column "{wanted}" (its columns: {known})')


class Notices:
    """They wait in a list, since an exception cannot pass through a C callback."""

    def __init__(self) -> None:
        waiting: list[bytes] = []
        self._waiting = waiting
        self.handler = _native.NoticeHandler(lambda _, notice: waiting.append(notice[0].message))

    def take(self) -> Iterator[str]:
        while self._waiting:
            yield errors.in_python_terms(self._waiting.pop(0))

    def tell(self) -> None:
        for message in self.take():
            errors.warn(message)


class _Reader:
    def __init__(self, source: Path | bytes, name: str | None, **options: Any) -> None:
        self.notices = Notices()
        chosen = _native.sayso_read_options(on_notice=self.notices.handler, **options)
        self.handle = _native.Handle("reader_free", source, self.notices)
        if isinstance(source, bytes):
            named = (source, c_size_t(len(source)), _native.c_string(name))
            _native.call("reader_open_memory", *named, byref(chosen), self.handle.slot)
        else:
            _native.call("reader_open", os.fsencode(source), byref(chosen), self.handle.slot)

    def next(self) -> Document | None:
        article = POINTER(_native.sayso_article)()
        _native.call("reader_next", self.handle, byref(article))
        return from_c(article[0]) if article else None

    def records_met(self) -> int:
        counts = _native.library.sayso_reader_counts(self.handle)[0]
        return int(counts.articles + counts.skipped + counts.left_out)


def _documents(reader: _Reader, on_error: Report, may_block: bool) -> Iterator[Document]:
    layout = Layout()
    while True:
        try:
            document = _native.interruptible(reader.next) if may_block else reader.next()
        except errors.Error as error:
            on_error(error)
            continue
        reader.notices.tell()
        if document is None:
            return
        yield changed(document, _origin=Origin(layout, reader.records_met() - 1))


def _parquet_documents(
    source: Path | bytes, name: str, day: str | None, options: RecordOptions, on_error: Report
) -> Iterator[Document]:
    layout, records = Layout(options.fields), tables.parquet_records(source, name)
    for position in itertools.count():
        try:
            record = next(records, None)
            if record and not position:
                options.check_columns(record, name)
        except errors.Error as error:
            on_error(error)
            return
        if record is None:
            return
        try:
            document = from_record(record, f"{name}, row {position}", options)
        except errors.Error as error:
            on_error(error)
            continue
        origin = Origin(layout, position, values=record)
        yield changed(document, date=document.date or day, _origin=origin)


def read(
    source: Path | bytes,
    *,
    format: str | None = None,
    date: Day | None = None,
    fields: Mapping[str, str] | None = None,
    keep: Names = (),
    date_order: DateOrder = None,
    encoding: str | None = None,
    name: str | None = None,
    on_error: errors.OnError = "raise",
) -> Iterator[Document]:
    """Streams the articles of a file, a folder or a file's bytes, whatever the format.

    `date` is for articles that state none, `fields` names columns as in `{"text": "Body"}`, `keep`
    names those that go into `extra`, and `name` stands for bytes in ids and messages. A bad record
    raises, unless `on_error` is "warn" or a function: then the rest follow.
    """
    options, report = RecordOptions.of(fields, keep, date_order), errors.handler(on_error)
    if not isinstance(source, bytes) and source != "-":
        os.stat(source)  # for Python's own FileNotFoundError
    if format is None and source != "-" and tables.is_parquet(source):
        name = (name or "the bytes") if isinstance(source, bytes) else os.fspath(source)
        return _parquet_documents(source, name, iso_day(date), options, report)
    reader = _Reader(
        source,
        name,
        format=_native.c_string(format),
        date=_native.c_string(iso_day(date)),
        encoding=_native.c_string(encoding),
        **options.to_c(),
    )
    waits = not isinstance(source, bytes) and not (os.path.isfile(source) or os.path.isdir(source))
    return _documents(reader, report, waits)


def is_missing(value: object) -> bool:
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


def from_json_record(line: bytes, name: str, options: RecordOptions) -> Document:
    """Reads a record as the command line would, but invents no id for one that has none."""
    reader = _Reader(line, name, format=b"jsonl", **options.to_c())
    try:
        document = reader.next()
    except errors.Error as error:  # the record's one line is no place that the user knows
        raise type(error)(str(error).replace(f"{name}:1:", f"{name}:", 1)) from None
    # The end of the input brings the last notices, and an error if a key to keep was not there.
    with contextlib.suppress(errors.InputError):
        while document and reader.next():
            pass
    for message in reader.notices.take():
        # Python shows a message once, so one about the columns must not name each row.
        cause = message.removeprefix(f"{name}:1: ").removeprefix(f"{name}: ")
        errors.warn(cause if cause.startswith("the text is read from") else f"{name}: {cause}")
    if document is None:
        raise errors.InputError(f"{name}: the record has no text")
    own_id = None if document.id in (name, f"{name}#1") else document.id
    return dataclasses.replace(document, id=own_id, file=None, line=0)


def from_record(record: Mapping[Any, Any], name: str, options: RecordOptions) -> Document:
    known = {str(key): None if is_missing(value) else value for key, value in record.items()}
    line = json.dumps(known, ensure_ascii=False, default=_plain)
    document = from_json_record(_native.encode(line), name, options)
    if any(
        isinstance(value, bytes) and _plain(value) == document.text != value.decode(errors="ignore")
        for value in known.values()
    ):
        raise errors.InputError(f"{name}: the text's bytes are not UTF-8: decode them first")
    return document
