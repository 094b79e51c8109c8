"""Whatever the functions take as articles, turned into documents that know their place in it."""

import itertools
import os
from collections.abc import Generator, Iterable, Iterator, Mapping
from typing import Any

from . import errors, tables
from .document import Document, changed
from .origin import Origin
from .reading import RecordOptions, Report, from_record, is_missing, read

Input = str | os.PathLike[str] | Document | Mapping[str, Any]
"""A str is the article's own text. To name a file, pass a `pathlib.Path`."""

Inputs = Iterable[Input] | os.PathLike[str]


def _from_value(item: Any, name: str, options: RecordOptions) -> Document:
    if hasattr(item, "as_py"):  # a cell of an Arrow column
        item = item.as_py()
    if isinstance(item, Mapping) or hasattr(item, "iloc"):  # or a frame's row
        return from_record(item, name, options)
    if is_missing(item):
        raise errors.InputError(f"{name}: the text is missing")
    if not isinstance(item, Document | str):
        raise TypeError(f"an article is a str, Path, dict or Document, not {type(item).__name__}")
    if any(options):
        raise TypeError(f"{name} has no columns: give fields, keep and date_order to sayso.read")
    return item if isinstance(item, Document) else Document(item)


def one_document(item: Input, encoding: str | None = None) -> Document:
    if not isinstance(item, os.PathLike):
        return _from_value(item, "the record", RecordOptions.of())
    found = list(itertools.islice(read(item, encoding=encoding), 2))
    if len(found) != 1:
        problem = "more than one article: use extract_many" if found else "no article"
        raise errors.InputError(f"{os.fspath(item)} holds {problem}")
    return found[0]


def _from_file(
    path: os.PathLike[str], first: Origin, options: RecordOptions, on_error: Report
) -> Generator[Document, None, int]:
    """Returns how many positions the file took: one for each record, and at least one."""
    taken = 0

    def count_and_report(error: errors.Error) -> None:
        nonlocal taken
        taken += 1
        on_error(error)

    for document in read(path, on_error=count_and_report, **options._asdict()):
        within = document._origin or first
        taken = within.position + 1
        origin = first._replace(position=first.position + within.position, values=within.values)
        yield changed(document, _origin=origin)
    return max(taken, 1)


def _from_rows(
    rows: tables.Rows, streamed: bool, options: RecordOptions, on_error: Report
) -> Iterator[Document]:
    position = 0
    for label, item in rows.items:
        origin = Origin(
            rows.layout, position, label, dict(item) if isinstance(item, Mapping) else {}
        )
        if isinstance(item, os.PathLike):
            position += yield from _from_file(item, origin, options, on_error)
            continue
        position += 1
        try:
            document = _from_value(item, f"item {origin.position}", options)
        except errors.Error as error:
            on_error(error)
            continue
        if earlier := document._origin:
            # Only `read` knows which bad records its stream has passed over.
            origin = earlier if streamed else origin._replace(values=earlier.values)
        yield changed(document, _origin=origin)


def each_document(items: Inputs, options: RecordOptions, on_error: Report) -> Iterator[Document]:
    if isinstance(items, str | bytes | Mapping | Document):
        raise TypeError("this takes many articles: pass a list, sayso.read(path) or a Path")
    errors.refuse_used_up(items)
    rows = tables.rows_of([items] if isinstance(items, os.PathLike) else items, options.fields)
    if rows.columns is not None:
        options.check_columns(rows.columns)
    return _from_rows(rows, isinstance(items, Iterator), options, on_error)
