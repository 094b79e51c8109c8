"""The C library's tokens, features and decoding, so that training has no second copy of them."""

import contextlib
import ctypes
import functools
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Record = dict[str, Any]

FEATURES, FEATURE_ROWS, EVIDENCE = 5, 9216, 16
SPELLING_FEATURES = 3  # the first ones: prefix, suffix and shape
TOKEN = np.dtype(
    [
        ("word", "u8"),
        *((name, "u4") for name in ("start", "end", "sentence", "paragraph")),
        ("features", "u2", FEATURES),
        *((name, "u1") for name in ("kind", "flags", "starts_window")),
    ],
    align=True,
)
_OBSERVER = ctypes.CFUNCTYPE(
    None, ctypes.POINTER(ctypes.c_uint32), ctypes.c_uint32, ctypes.POINTER(ctypes.c_float)
)


@functools.cache
def library() -> ctypes.CDLL:
    default = Path(__file__).parent.parent / "build" / "libsayso_bridge.so"
    library = ctypes.CDLL(os.environ.get("SAYSO_BRIDGE", str(default)))
    address, size, number = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_uint32
    signatures: dict[str, tuple[Any, list[Any]]] = {
        "bridge_tokens": (ctypes.c_int64, [address, size, address]),
        "bridge_best_tags": (None, [address, address, size, number, number, address]),
        "bridge_statements": (ctypes.c_bool, [address, address, size, _OBSERVER]),
        "bridge_fingerprint": (ctypes.c_uint64, []),
        "bridge_checksum": (ctypes.c_uint64, [address, size]),
        "bridge_states": (ctypes.c_bool, [address, address, size, address, address]),
        "bridge_ending_key": (number, [address, size]),
        "bridge_load": (ctypes.c_int, [address, address, address]),
        "sayso_model_free": (None, [address]),
    }
    for name, (result, arguments) in signatures.items():
        getattr(library, name).restype, getattr(library, name).argtypes = result, arguments
    return library


def _encode(text: str) -> bytes:
    return text.encode(errors="replace")  # a lone surrogate stays one character


def tokenize(text: str) -> Array:
    data = _encode(text)
    tokens = np.empty(len(data), TOKEN)
    count = library().bridge_tokens(data, len(data), tokens.ctypes.data)
    if count < 0:
        raise MemoryError
    return tokens[:count].copy()


def best_tags(scores: Array, flags: Array) -> Array:
    """Decode scores of shape (rows, tokens, tags)."""
    scores, flags = np.ascontiguousarray(scores, "f4"), np.ascontiguousarray(flags, "u1")
    tags = np.empty(flags.shape, "u1")
    library().bridge_best_tags(
        scores.ctypes.data, flags.ctypes.data, *scores.shape, tags.ctypes.data
    )
    return tags


def fingerprint() -> int:
    return int(library().bridge_fingerprint())


def checksum(data: bytes) -> int:
    return int(library().bridge_checksum(data, len(data)))


@contextlib.contextmanager
def _loaded(model_file: Path) -> Iterator[ctypes.c_void_p]:
    model, error = ctypes.c_void_p(), ctypes.create_string_buffer(2048)
    if library().bridge_load(bytes(model_file), ctypes.byref(model), error):
        raise ValueError(error.raw[4:].split(b"\0")[0].decode())
    try:
        yield model
    finally:
        library().sayso_model_free(model)


def statements(model_file: Path, texts: Iterable[str]) -> Iterator[list[Record]]:
    """Every statement that the quantised network considers in each text, with its evidence."""
    found: list[Record] = []

    def observe(edges: Any, count: int, evidence: Any) -> None:
        source, cue, *content = (edges[i : i + 2] for i in range(0, count, 2))
        spans = {"source": [source] if source[1] else [], "cue": [cue], "content": content}
        found.append({**spans, "evidence": evidence[:EVIDENCE]})

    with _loaded(model_file) as model:
        for text in texts:
            data = _encode(text)
            if not library().bridge_statements(model, data, len(data), _OBSERVER(observe)):
                raise MemoryError
            yield found.copy()
            found.clear()


def states(model_file: Path, width: int, texts: list[str], bounds: Array) -> tuple[Array, Array]:
    """The encoder's quantised states and their scales. Text i has the rows from bounds[i] on."""
    levels, scales = np.empty((bounds[-1], width), "u1"), np.empty(bounds[-1], "f4")
    with _loaded(model_file) as model:
        for text, first in zip(texts, bounds[:-1], strict=True):
            data, places = _encode(text), (levels[first:].ctypes.data, scales[first:].ctypes.data)
            if not library().bridge_states(model, data, len(data), *places):
                raise MemoryError
    return levels, scales


def ending_key(steps: tuple[int, ...]) -> int:
    return int(library().bridge_ending_key((ctypes.c_uint32 * len(steps))(*steps), len(steps)))
