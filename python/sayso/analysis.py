"""Running the model over one article, or over a stream of them on all cores."""

import _thread
import collections
import contextlib
import functools
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from ctypes import byref

from . import _native, errors
from .article import Article, from_result
from .document import Day, Document, changed, iso_day, to_c
from .inputs import Input, Inputs, each_document, one_document
from .reading import DateOrder, Names, Path, RecordOptions

Analyzed = tuple[Document, _native.Handle]

_LONG_CHARACTERS = 100_000  # more than this takes long enough for someone to press Ctrl-C
_WAIT_MILLISECONDS = 50
_MOST_JOBS = 1024


class Model:
    """Weights: the built-in ones, or a file's. Threads may share a model."""

    def __init__(self, path: Path | None = None, *, kernel: str | None = None) -> None:
        self._arguments = (path, kernel)
        self._handle = _native.Handle("model_free")
        self._idle_analyzers: list[_native.Handle] = []
        if path is None:
            _native.call("model_builtin", self._handle.slot)
        else:
            _native.call("model_load", os.fsencode(path), self._handle.slot)
        if kernel:
            _native.call("model_use_kernel", self._handle, kernel.encode())

    @property
    def hash(self) -> str:
        return str(_native.library.sayso_model_hash(self._handle).decode())

    def __reduce__(self) -> tuple[object, ...]:
        return load_model, self._arguments

    def _analyze(self, document: Document) -> _native.Handle:
        try:
            analyzer = self._idle_analyzers.pop()
        except IndexError:
            analyzer = _native.Handle("analyzer_free", self._handle)
            _native.call("analyzer_new", self._handle, analyzer.slot)
        result = _native.Handle("result_free", self._handle)
        _native.call("analyze", analyzer, byref(to_c(document)), result.slot)
        self._idle_analyzers.append(analyzer)
        return result


@functools.cache
def load_model(path: Path | None = None, kernel: str | None = None) -> Model:
    """Loads each model once in a process."""
    return Model(path, kernel=kernel)


def analyze(document: Document, model: Model | None) -> _native.Handle:
    work = functools.partial((model or load_model())._analyze, document)
    return _native.interruptible(work) if len(document.text) > _LONG_CHARACTERS else work()


def dated(document: Document, date: Day | None) -> Document:
    return document if date is None or document.date else changed(document, date=iso_day(date))


def as_document(article: Input | Article, encoding: str | None = None) -> Document:
    """For work that needs the parse, which an Article does not hold."""
    if not isinstance(article, Article):
        return one_document(article, encoding)
    known = ("id", "title", "date", "outlet", "url", "authors", "section", "teaser", "extra")
    return Document(article.text, **{name: getattr(article, name) for name in known})


def extract(article: Input, *, date: Day | None = None, model: Model | None = None) -> Article:
    """Finds who said what in one article: its text, a Path, a record or a Document.

    `date` is the day of publication where the article states none; "on Monday" needs it.
    """
    return from_result(analyze(dated(one_document(article), date), model))


def conllu(article: Input | Article, *, model: Model | None = None) -> str:
    """The parse of every sentence, as `--format conllu` writes it."""
    options = _native.sayso_write_options(format=_native.WRITE_CONLLU)
    return _native.written("write", analyze(as_document(article), model), byref(options)).decode()


def _labelled(error: errors.Error, document: Document) -> errors.Error:
    place = f"item {document._origin.position}" if document._origin else "the article"
    return type(error)(f"{document.id or document.file or place}: {error}")


def _in_turn(
    documents: Iterable[Document], model: Model, on_error: Callable[[errors.Error], object]
) -> Iterator[Analyzed]:
    for document in documents:
        try:
            yield document, analyze(document, model)
        except errors.Error as error:
            on_error(_labelled(error, document))


def _free_pool(pointer: object, keep_alive: object) -> None:
    _native.library.sayso_pool_free(pointer)


class _PoolHandle(_native.Handle):
    """Freeing waits for the articles under way, which an interrupted caller should not."""

    def _release(self) -> None:
        if self._as_parameter_ and _native.library.sayso_pool_pending(self):
            # Unlike threading.Thread this takes no lock, so it is safe in a finalizer.
            with contextlib.suppress(RuntimeError):
                _thread.start_new_thread(_free_pool, (self._as_parameter_, self._needs))
                return
        super()._release()


class _Pool:
    def __init__(self, model: Model, jobs: int, on_error: Callable[[errors.Error], object]) -> None:
        self.model, self.on_error = model, on_error
        self.waiting: collections.deque[Document] = collections.deque()
        self.handle = _PoolHandle("pool_free", model._handle)
        _native.call("pool_new", model._handle, jobs, self.handle.slot)

    def take(self) -> Iterator[Analyzed]:
        while not _native.library.sayso_pool_wait(self.handle, _WAIT_MILLISECONDS):
            pass
        document = self.waiting.popleft()
        result = _native.Handle("result_free", self.model._handle)
        try:
            _native.call("pool_next", self.handle, result.slot, None)
        except errors.Error as error:
            self.on_error(_labelled(error, document))
        else:
            yield document, result

    def drain(self) -> Iterator[Analyzed]:
        while self.waiting:
            yield from self.take()

    def run(self, documents: Iterator[Document]) -> Iterator[Analyzed]:
        while True:
            try:
                document = next(documents, None)
            except Exception:
                yield from self.drain()  # what came before the fault is not lost
                raise
            if document is None:
                break
            _native.call("pool_submit", self.handle, byref(to_c(document)), None)
            self.waiting.append(document)
            while _native.library.sayso_pool_full(self.handle):
                yield from self.take()
        yield from self.drain()


def thread_count(jobs: int | None) -> int:
    if jobs is not None and not 0 <= jobs <= _MOST_JOBS:
        raise errors.ArgumentError(f"jobs is from 0 to {_MOST_JOBS}, not {jobs}")
    usable = getattr(os, "sched_getaffinity", None)
    return jobs or min(len(usable(0)) if usable else os.cpu_count() or 1, _MOST_JOBS)


def analyze_many(
    documents: Iterator[Document],
    jobs: int | None,
    model: Model | None,
    on_error: Callable[[errors.Error], object],
) -> Iterator[Analyzed]:
    jobs, model = thread_count(jobs), model or load_model()
    if jobs == 1:
        return _in_turn(documents, model, on_error)
    return _Pool(model, jobs, on_error).run(documents)


def extract_many(
    articles: Inputs,
    *,
    date: Day | None = None,
    fields: Mapping[str, str] | None = None,
    keep: Names = (),
    date_order: DateOrder = None,
    jobs: int | None = None,
    model: Model | None = None,
    on_error: errors.OnError = "raise",
) -> Iterator[Article]:
    """Streams the results in input order, on `jobs` threads (default: all cores), in flat memory.

    `articles` holds texts, Paths, records or Documents, or is a Path, a pandas frame or an Arrow
    table. `fields`, `keep` and `date_order` are as for `read`. A bad record raises, unless
    `on_error` is "warn" or a function: then the rest follow.
    """
    report, day = errors.handler(on_error), iso_day(date)
    found = each_document(articles, RecordOptions.of(fields, keep, date_order), report)
    results = analyze_many((dated(document, day) for document in found), jobs, model, report)
    return (from_result(result, document._origin) for document, result in results)
