"""An archive of analysed articles in one SQLite file: the same file as the command line's."""

from __future__ import annotations

import ctypes
import itertools
import json
import os
import threading
from collections.abc import Iterable, Iterator
from ctypes import byref
from dataclasses import dataclass
from typing import Any, Literal

from . import _native, errors
from .analysis import Model, analyze_many, dated
from .answers import Audit, Profile, Row, Trace, build
from .article import Article, from_result, to_result
from .document import Day, Document, to_c
from .reading import Input, Path, each_document

Filter = str | int | Day | Iterable[str] | None

_MODES = {"r": 0, "w": 1, "c": 2}
_BATCH = 100
_NO_LIMIT = 2**32 - 1


@dataclass
class Stored:
    """What became of the articles that were offered."""

    added: int = 0
    unchanged: int = 0  # they were there already
    copies: int = 0  # of those added: another article has the same text, or nearly


def _filter_text(value: Filter) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return ",".join(value) if isinstance(value, list | tuple | set | frozenset) else str(value)


class Archive:
    """Opens an archive to read ("r"), to change ("w"), or to change and if need be create ("c").

    The questions take filters as keywords: speaker, kind, stance, outlet, section, author, since,
    until, date, tag, source, id and thoughts. Threads may share an archive, and take turns.
    """

    def __init__(self, path: Path = "sayso.db", mode: Literal["r", "w", "c"] = "r") -> None:
        if mode not in _MODES:
            raise errors.ArgumentError(f'the mode is "r", "w" or "c", not {mode!r}')
        handle = _native.Handle("archive_close")
        _native.call("archive_open", os.fsencode(path), _MODES[mode], handle.slot)
        self._handle: _native.Handle | None = handle
        self._lock = threading.Lock()

    def close(self) -> None:
        self._handle = None

    def __enter__(self) -> Archive:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _call(self, name: str, *arguments: Any, borrowed: object = None) -> None:
        """`borrowed` is what the arguments point to, which must outlive an interrupted call."""
        handle = self._handle
        if handle is None:
            raise errors.ArgumentError("the archive is closed")

        def work() -> object:
            with self._lock:
                _native.call(f"archive_{name}", handle, *arguments)
            return borrowed

        _native.interruptible(work)

    def _store(self, results: Iterator[_native.Handle], stored: Stored) -> Stored:
        while True:
            batch: list[_native.Handle] = []
            try:
                batch.extend(itertools.islice(results, _BATCH))
            finally:  # what came before a bad record or Ctrl-C is kept
                if batch:
                    self._store_batch(batch, stored)
            if not batch:
                return stored

    def _store_batch(self, batch: list[_native.Handle], stored: Stored) -> None:
        pointers = (ctypes.c_void_p * len(batch))(*(result._as_parameter_ for result in batch))
        outcomes = (_native.sayso_stored * len(batch))()
        self._call("add", pointers, ctypes.c_size_t(len(batch)), outcomes, borrowed=batch)
        for outcome in outcomes:
            stored.added += outcome.added
            stored.unchanged += not outcome.added
            stored.copies += outcome.added and outcome.copy

    def ingest(
        self,
        articles: Iterable[Input] | os.PathLike[str],
        *,
        date: Day | None = None,
        jobs: int | None = None,
        model: Model | None = None,
        on_error: errors.OnError = "raise",
    ) -> Stored:
        """Analyses and stores what `extract_many` takes, but not what is stored already."""
        stored, report = Stored(), errors.handler(on_error)

        def is_new(document: Document) -> bool:
            present = ctypes.c_bool()
            self._call("has", byref(to_c(document)), byref(present))
            stored.unchanged += present.value
            return not present.value

        documents = (dated(document, date) for document in each_document(articles, report))
        return self._store(analyze_many(filter(is_new, documents), jobs, model, report), stored)

    def add(self, articles: Iterable[Article]) -> Stored:
        """Stores results without analysing them again."""
        return self._store(map(to_result, articles), Stored())

    def _ask(self, question: str, filters: dict[str, Filter]) -> Any:
        query = (ctypes.c_uint64 * (_native.QUERY_BYTES // 8))()
        values = {
            name: _native.c_string(_filter_text(value))
            for name, value in filters.items()
            if value is not None
        }
        for name, value in values.items():
            _native.call("query_set", query, name.encode(), value)
        answer = _native.Handle("answer_free")
        self._call(question, query, answer.slot, borrowed=(values, answer))
        text = _native.library.sayso_answer_json(answer)
        if text is None:
            raise MemoryError
        return json.loads(text)

    def search(self, text: str = "", *, limit: int | None = 50, **filters: Filter) -> list[Row]:
        """Statements with all these words and "quoted phrases", newest first. None: no limit."""
        answer = self._ask("search", {"text": text, "limit": limit or _NO_LIMIT, **filters})
        return [build(Row, row) for row in answer["rows"]]

    def trace(self, claim: str, **filters: Filter) -> Trace:
        """Where a claim came from, and who confirmed or denied it."""
        return build(Trace, self._ask("trace", {"text": claim, **filters}))

    def audit(
        self,
        by: Literal["outlet", "section", "author", "month", "quarter", "tag"] | None = None,
        **filters: Filter,
    ) -> Audit:
        """Whom the archive relies on, as a whole and by group."""
        return build(Audit, self._ask("audit", {"by": by, **filters}))

    def sources(
        self, name: str = "", *, limit: int | None = 50, **filters: Filter
    ) -> list[Profile]:
        """The named people and organizations, the most quoted first."""
        answer = self._ask("sources", {"text": name, "limit": limit or _NO_LIMIT, **filters})
        return [build(Profile, profile) for profile in answer["sources"]]

    def article(self, number: int, version: int = 0) -> Article:
        """The article of a row, as it was analysed. Version 0 is the latest."""
        result = _native.Handle("result_free")
        self._call("article", ctypes.c_int64(number), version, result.slot, borrowed=result)
        return from_result(result)
