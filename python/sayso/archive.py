"""An archive of analysed articles in one SQLite file: the same file as the command line's."""

from __future__ import annotations

import ctypes
import datetime
import itertools
import json
import os
import threading
from collections.abc import Iterable, Iterator, Mapping
from ctypes import byref
from dataclasses import dataclass
from typing import Any, Literal

from . import _native, errors
from .analysis import Model, analyze_many, as_document, dated, load_model, thread_count
from .answers import Appearance, Audit, Citation, Correction, Profile, Row, Trace, build
from .article import Article, from_result, to_result
from .document import Day, Document, iso_day, to_c
from .inputs import Inputs, each_document
from .reading import DateOrder, Names, Path, RecordOptions

Filter = str | int | Day | Iterable[str] | None
Named = int | str | Profile
"""A source's number, a name that only one source has, or its Profile."""

_MODES = {"r": 0, "w": 1, "c": 2}
_LIST_FILTERS = ("kind", "stance", "sector", "anonymity")
_BATCH = 100
_NO_LIMIT = 2**32 - 1


@dataclass
class Stored:
    """What became of the articles that were offered."""

    added: int = 0
    unchanged: int = 0  # they were there already
    copies: int = 0  # of those added: another article has the same text, or nearly
    reverted: int = 0  # stories that went back to an earlier text, which is now their latest


def _filter_text(name: str, value: Filter) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime.date):
        return str(iso_day(value))
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    values = [str(item) for item in value]
    if len(values) > 1 and name not in _LIST_FILTERS:
        raise errors.ArgumentError(f"{name} takes one value: ask for each in turn")
    return ",".join(values)


class Archive:
    """Opens an archive to read ("r"), to change ("w"), or to change and if need be create ("c").

    The questions take filters as keywords: speaker, kind, stance, sector, anonymity, outlet,
    section, author, since, until, date, tag, source, id, thoughts and first_hand. Threads may share
    an archive, and take turns.
    """

    def __init__(self, path: Path = "sayso.db", mode: Literal["r", "w", "c"] = "r") -> None:
        if mode not in _MODES:
            raise errors.ArgumentError(f'the mode is "r", "w" or "c", not {mode!r}')
        handle = _native.Handle("archive_close")
        _native.call("archive_open", os.fsencode(path), _MODES[mode], handle.slot)
        self._handle: _native.Handle | None = handle
        self._lock = threading.Lock()
        self._path, self._mode = os.path.abspath(path), mode
        self._release_checked = False

    def close(self) -> None:
        self._handle = None

    def __enter__(self) -> Archive:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open_handle(self) -> _native.Handle:
        if self._handle is None:
            raise errors.ArgumentError("the archive is closed")
        return self._handle

    def _call(self, name: str, *arguments: Any, borrowed: object = None) -> None:
        """`borrowed` is what the arguments point to, which must outlive an interrupted call."""
        handle = self._open_handle()

        def work() -> object:
            with self._lock:
                _native.call(f"archive_{name}", handle, *arguments)
            return borrowed

        _native.interruptible(work)

    def _answer(self, name: str, *arguments: Any, borrowed: object = None) -> Any:
        answer = _native.Handle("answer_free")
        self._call(name, *arguments, answer.slot, borrowed=(borrowed, answer))
        text = _native.library.sayso_answer_json(answer)
        if text is None:
            raise MemoryError
        return json.loads(text)

    # ---- Storing ----

    def _for_one_ingest(self) -> Archive:
        """A handle remembers what it was offered, which must not outlast an ingest that fails."""
        self._open_handle()
        return Archive(self._path, self._mode)

    def _offer(self, article: Any) -> bool:
        present = ctypes.c_bool()
        self._call("offer", article, byref(present))
        return present.value

    def _store(self, results: Iterator[_native.Handle], stored: Stored) -> Stored:
        while True:
            batch: list[_native.Handle] = []
            try:
                batch.extend(itertools.islice(results, _BATCH))
            finally:  # what came before a bad record or Ctrl-C is kept
                if batch:
                    self._store_batch(batch, stored)
            if not batch:
                break
        reverted = ctypes.c_uint64()
        self._call("settle", byref(reverted))
        stored.reverted = reverted.value
        stored.unchanged -= reverted.value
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
        articles: Inputs,
        *,
        date: Day | None = None,
        fields: Mapping[str, str] | None = None,
        keep: Names = (),
        date_order: DateOrder = None,
        jobs: int | None = None,
        model: Model | None = None,
        on_error: errors.OnError = "raise",
    ) -> Stored:
        """Analyses and stores what `extract_many` takes, but not what is stored already."""
        stored, report = Stored(), errors.handler(on_error)
        found = each_document(articles, RecordOptions.of(fields, keep, date_order), report)
        with self._for_one_ingest() as writer:

            def is_new(document: Document) -> bool:
                present = writer._offer(byref(to_c(document)))
                stored.unchanged += present
                return not present

            new = filter(is_new, (dated(document, date) for document in found))
            results = analyze_many(new, jobs, model, report)
            return writer._store((result for _, result in results), stored)

    def add(self, articles: Iterable[Article]) -> Stored:
        """Stores results without analysing them again."""
        errors.refuse_used_up(articles)
        with self._for_one_ingest() as writer:

            def offered(article: Article) -> _native.Handle:
                result = to_result(article)
                writer._offer(result)  # a result begins with its article
                return result

            return writer._store(map(offered, articles), Stored())

    def reanalyze(self, *, jobs: int | None = None, model: Model | None = None) -> int:
        """Analyses again what another model or release analysed, and returns how many."""
        options, count = _native.sayso_reanalysis(thread_count(jobs)), ctypes.c_uint64()
        self._call("reanalyze", (model or load_model())._handle, byref(options), byref(count))
        return count.value

    # ---- Questions ----

    def _warn_if_outdated(self) -> None:
        if not self._release_checked and (count := self._answer("overview")["outdated"]):
            message = f"another release analysed {count} of the articles: reanalyze() corrects them"
            errors.warn(f"{self._path}: {message}", errors.OutdatedWarning)
        self._release_checked = True

    def _ask(self, question: str, filters: dict[str, Filter]) -> Any:
        self._warn_if_outdated()
        query = (ctypes.c_uint64 * (_native.QUERY_BYTES // 8))()
        values = {
            name: _native.c_string(_filter_text(name, value))
            for name, value in filters.items()
            if value is not None
        }
        for name, value in values.items():
            _native.call("query_set", query, name.encode(), value)
        return self._answer(question, query, borrowed=values)

    def search(self, text: str = "", *, limit: int | None = None, **filters: Filter) -> list[Row]:
        """All statements with these words and "quoted phrases", newest first.

        It also takes `oldest_first`, and `sentences` to search the writer's own words too.
        """
        answer = self._ask("search", {"text": text, "limit": limit or _NO_LIMIT, **filters})
        return [build(Row, row) for row in answer["rows"]]

    def sample(self, size: int = 100, *, seed: int = 0, **filters: Filter) -> list[Row]:
        """Random statements, for checking by hand. The same seed draws the same ones."""
        if size < 1:
            raise errors.ArgumentError(f"a sample's size is at least 1, not {size}")
        answer = self._ask("sample", {"limit": size, "seed": seed, **filters})
        return [build(Row, row) for row in answer["rows"]]

    def trace(self, claim: str, **filters: Filter) -> Trace:
        """Where a claim came from, and who confirmed or denied it."""
        return build(Trace, self._ask("trace", {"text": claim, **filters}))

    def audit(self, by: str | None = None, *, seed: int = 0, **filters: Filter) -> Audit:
        """Whom the archive relies on, as a whole and by group. `seed` is that of the intervals.

        `by` is outlet, section, author, month, quarter, tag, sector, anonymity or "extra.COLUMN".
        """
        return build(Audit, self._ask("audit", {"by": by, "seed": seed, **filters}))

    def evidence(
        self, measure: str, by: str | None = None, group: str | None = None, **filters: Filter
    ) -> list[Row]:
        """The sentences behind one of an audit's numbers, such as "anonymous_lead"."""
        query = {"measure": measure, "by": by, "group": group, "limit": _NO_LIMIT, **filters}
        return [build(Row, row) for row in self._ask("evidence", query)["rows"]]

    def sources(
        self, name: str = "", *, limit: int | None = None, **filters: Filter
    ) -> list[Profile]:
        """All named people and organizations, the most quoted first."""
        answer = self._ask("sources", {"text": name, "limit": limit or _NO_LIMIT, **filters})
        return [build(Profile, profile) for profile in answer["sources"]]

    def article(self, number: int, version: int = 0) -> Article:
        """The article of a row, as it was analysed. Version 0 is the latest."""
        result = _native.Handle("result_free")
        self._call("article", ctypes.c_int64(number), version, result.slot, borrowed=result)
        return from_result(result)

    def articles(self, **filters: Filter) -> Iterator[Article]:
        """Streams the stored articles, newest first and copies included."""
        entries = self._ask("list", {"limit": _NO_LIMIT, **filters})["articles"]
        return (self.article(entry["article"]) for entry in entries)

    def citations(self, article: Article) -> list[Citation | None]:
        """The archive's source for each of a stored article's; None where it has no number."""
        answer = self._answer("citations", byref(to_c(as_document(article))))
        known = {item["name_as_given"]: build(Citation, item) for item in answer["citations"]}
        return [
            known.get(source.name) if source.kind in ("person", "organization") else None
            for source in article.sources
        ]

    # ---- Corrections ----

    def _number(self, source: Named) -> int:
        if not isinstance(source, str):
            return source.source if isinstance(source, Profile) else int(source)
        found = self.sources(speaker=source) if source.strip() else []
        found = [profile for profile in found if profile.name == source] or found
        if not found:
            raise errors.NotFoundError(f"no source is called {source!r}")
        if len(found) > 1:
            choices = ", ".join(f"{profile.source} ({profile.name})" for profile in found)
            raise errors.ArgumentError(f"{source!r} fits several sources: {choices}")
        return found[0].source

    def _correct(
        self, action: int, source: Named, text: str | None = None, **more: Any
    ) -> Correction:
        correction = _native.sayso_correction(
            action, self._number(source), text=_native.c_string(text), **more
        )
        return build(Correction, self._answer("correct", byref(correction))["corrections"][0])

    def merge(self, source: Named, into: Named) -> Correction:
        """Makes two sources into one."""
        return self._correct(_native.ACTION_MERGE, source, target=self._number(into))

    def split(
        self, source: Named, articles: Iterable[int] = (), *, given_as: str | None = None
    ) -> Correction:
        """Moves these articles, and those that give this name, role or organization, to a new
        source, which is the correction's `target`."""
        numbers = list(articles)
        chosen = (ctypes.c_int64 * len(numbers))(*numbers)
        return self._correct(
            _native.ACTION_SPLIT, source, given_as, articles=chosen, article_count=len(numbers)
        )

    def rename(self, source: Named, name: str) -> Correction:
        return self._correct(_native.ACTION_RENAME, source, name)

    def tag(self, source: Named, tag: str) -> Correction:
        return self._correct(_native.ACTION_TAG, source, tag)

    def untag(self, source: Named, tag: str) -> Correction:
        return self._correct(_native.ACTION_UNTAG, source, tag)

    def undo(self, correction: Correction | int = 0) -> Correction:
        """Undoes a correction, by default the latest that stands."""
        number = correction.correction if isinstance(correction, Correction) else correction
        return build(Correction, self._answer("undo", ctypes.c_int64(number))["corrections"][0])

    def corrections(self) -> list[Correction]:
        """The history, the latest first."""
        return [build(Correction, item) for item in self._answer("corrections")["corrections"]]

    def _set_struck(self, claim: str, place: Appearance | int, struck: bool) -> None:
        article, sentence = (
            (place.article, place.sentence)
            if isinstance(place, Appearance)
            else (place, _native.NONE)
        )
        arguments = ctypes.c_int64(article), sentence, ctypes.c_bool(struck)
        self._call("strike", _native.c_string(claim), *arguments)

    def strike(self, claim: str, appearance: Appearance | int) -> None:
        """Leaves an appearance, or the article with this number, out of the claim's traces."""
        self._set_struck(claim, appearance, True)

    def restore(self, claim: str, appearance: Appearance | int) -> None:
        """Takes a strike back."""
        self._set_struck(claim, appearance, False)
