"""The C library through ctypes, which releases the GIL for the length of each call."""

import ctypes
import sys
import threading
from collections.abc import Callable
from ctypes import POINTER, byref, c_bool, c_char_p, c_int, c_int64, c_size_t, c_uint32, c_uint64
from ctypes import c_void_p as pointer
from pathlib import Path
from typing import Any, TypeVar

from . import errors

T = TypeVar("T")

FOLDER = Path(__file__).resolve().parent
library = ctypes.CDLL(str(FOLDER / "libsayso-python.so"))
_free = ctypes.CDLL(None).free
_free.argtypes, _free.restype = [pointer], None


# Each structure mirrors its namesake in sayso.h.
class sayso_error(ctypes.Structure):
    _fields_ = [("status", c_int), ("message", ctypes.c_char * 1024)]


class sayso_waiver(ctypes.Structure):
    _fields_ = [("byte_offset", c_uint32), ("rule", c_char_p)]


class sayso_anchor(ctypes.Structure):
    _fields_ = [("byte_offset", c_uint32), ("line", c_uint32), ("column", c_uint32)]


class sayso_extra(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("value", c_char_p)]


class sayso_article(ctypes.Structure):
    _fields_ = [
        ("text", POINTER(ctypes.c_char)),
        ("text_size", c_size_t),
        *((name, c_char_p) for name in ("id", "title", "outlet", "url", "section", "date")),
        ("authors", POINTER(c_char_p)),
        ("author_count", c_uint32),
        ("teaser", c_bool),
        ("file", c_char_p),
        ("line", c_uint64),
        ("anchors", POINTER(sayso_anchor)),
        ("anchor_count", c_uint32),
        ("waivers", POINTER(sayso_waiver)),
        ("waiver_count", c_uint32),
        ("extra", POINTER(sayso_extra)),
        ("extra_count", c_uint32),
    ]


class sayso_notice(ctypes.Structure):
    _fields_ = [("kind", c_int), ("message", c_char_p)]


NoticeHandler = ctypes.CFUNCTYPE(None, pointer, POINTER(sayso_notice))
FileFilter = ctypes.CFUNCTYPE(c_bool, pointer, c_char_p)


class sayso_read_options(ctypes.Structure):
    _fields_ = [
        ("format", c_char_p),
        ("date", c_char_p),
        ("fields", POINTER(c_char_p)),
        ("field_count", c_uint32),
        ("date_order", c_int),
        ("on_notice", NoticeHandler),
        ("context", pointer),
        ("encoding", c_char_p),
        ("skip_file", FileFilter),
        ("keep", POINTER(c_char_p)),
        ("keep_count", c_uint32),
    ]


class sayso_read_counts(ctypes.Structure):
    _fields_ = [
        (name, c_uint64)
        for name in ("articles", "skipped", "left_out", "bytes_read", "bytes_total")
    ]


class sayso_write_options(ctypes.Structure):
    _fields_ = [
        ("format", c_int),
        *((name, c_bool) for name in ("thoughts", "timeline", "without_text", "color")),
        ("width", c_uint32),
    ]


class sayso_report_options(ctypes.Structure):
    _fields_ = [("thoughts", c_bool)]


class sayso_stored(ctypes.Structure):
    _fields_ = [("article", c_int64), ("version", c_uint32), ("added", c_bool), ("copy", c_bool)]


class sayso_checked(ctypes.Structure):
    _fields_ = [("result", pointer), ("findings", pointer)]


class sayso_correction(ctypes.Structure):
    _fields_ = [
        ("action", c_int),
        *((name, c_int64) for name in ("source", "target")),
        ("text", c_char_p),
        ("articles", POINTER(c_int64)),
        ("article_count", c_uint32),
        ("correction", c_int64),
        *((name, c_char_p) for name in ("summary", "time")),
        ("undone", c_bool),
    ]


class sayso_reanalysis(ctypes.Structure):
    _fields_ = [("jobs", c_uint32), ("all", c_bool), ("progress", pointer), ("context", pointer)]


WRITE_JSON, WRITE_CSV, WRITE_TEXT, WRITE_CONLLU = range(4)
ACTION_MERGE, ACTION_SPLIT, ACTION_RENAME, ACTION_TAG, ACTION_UNTAG = range(5)
NONE = -1
QUERY_BYTES = 512  # room for a sayso_query, which only sayso_query_set fills

_ERRORS: list[type[Exception]] = [
    errors.Error,
    MemoryError,
    errors.ArgumentError,
    errors.FileError,
    errors.InputError,
    errors.LimitError,
    errors.ModelError,
    errors.ArchiveError,
    errors.BusyError,
    errors.NotFoundError,
]

library.sayso_pool_full.restype = library.sayso_pool_wait.restype = c_bool
library.sayso_reader_counts.restype = POINTER(sayso_read_counts)
for _name in ("version", "model_hash", "input_format_name", "answer_json"):
    getattr(library, f"sayso_{_name}").restype = c_char_p


class Handle:
    """Owns a pointer until the last reference goes, so that no running call can lose it."""

    _exiting = staticmethod(sys.is_finalizing)

    def __init__(self, free: str, *needs: object) -> None:
        self._as_parameter_ = pointer()
        self._free = getattr(library, f"sayso_{free}")
        self._needs = needs
        # At exit a pool's threads may still be running, and nobody should wait for them.
        self._threads_may_use = free in ("pool_free", "model_free")

    @property
    def slot(self) -> Any:
        """Where a C function puts the pointer."""
        return byref(self._as_parameter_)

    def _release(self) -> None:
        self._free(self._as_parameter_)

    def __del__(self) -> None:
        if not (self._exiting() and self._threads_may_use):
            self._release()


def call(name: str, *arguments: Any) -> None:
    """Calls a function whose last parameter is an error, and raises that error."""
    error = sayso_error()
    status = getattr(library, f"sayso_{name}")(*arguments, byref(error))
    if status:
        raise _ERRORS[status](errors.in_python_terms(error.message))


def written(name: str, *arguments: Any) -> bytes:
    """Calls a function that hands over bytes and their size."""
    data, size = pointer(), c_size_t()
    try:
        call(name, *arguments, byref(data), byref(size))
        return ctypes.string_at(data, size.value)
    finally:
        _free(data)


def interruptible(work: Callable[[], T]) -> T:
    """Runs a long call on another thread, since only Python code notices Ctrl-C.

    After an interruption the call runs on to its end unseen, and then frees what it made.
    """
    results: list[T] = []
    failures: list[BaseException] = []
    done = threading.Event()

    def run() -> None:
        try:
            results.append(work())
        except BaseException as failure:
            failures.append(failure)
        done.set()

    threading.Thread(target=run, daemon=True).start()
    while not done.wait(0.1):
        pass
    if failures:
        raise failures.pop()
    return results[0]


def encode(text: str) -> bytes:
    """UTF-8, with U+FFFD for each lone surrogate so that offsets stay Python's own."""
    try:
        return text.encode()
    except UnicodeEncodeError:
        return "".join("\ufffd" if "\ud800" <= c <= "\udfff" else c for c in text).encode()


def c_string(text: str | None) -> bytes | None:
    return None if text is None else encode(text.replace("\0", "\ufffd"))


def c_strings(texts: list[str] | tuple[str, ...]) -> Any:
    return (c_char_p * len(texts))(*map(c_string, texts))


def decode(data: bytes | None) -> str | None:
    return None if data is None else data.decode(errors="replace")


def version() -> str:
    return str(library.sayso_version().decode())
