"""Writes files so that an interrupted run leaves none half written."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from train.command import log


@contextlib.contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        yield file
    partial.replace(path)


def write_weights(path: Path, weights: bytes) -> None:
    with whole_file(path) as file:
        file.write(weights)
    log.info("wrote %s", path)
