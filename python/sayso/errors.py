"""The package's exceptions, and the ways of carrying on past a bad record."""

import inspect
import re
import sys
import warnings
from collections.abc import Callable
from typing import Literal

_KEYWORDS = [
    (r"--field (\w+)=(NAME|KEY)", r'fields={"\1": \2}'),
    (r"--date-order (dmy|mdy)", r'date_order="\1"'),
    (r"--encoding ([a-z]+-\w+)", r'encoding="\1"'),
]


class Error(Exception):
    """The base of every error that the library reports."""


class ArgumentError(Error, ValueError):
    """The call is wrong."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class InputError(Error, ValueError):
    """The data is damaged, or not what it should be."""


class LimitError(InputError):
    """The data is past a documented limit."""


class ModelError(Error):
    """The weights are damaged, or were trained on other features."""


class ArchiveError(Error):
    """The archive is damaged, of a newer format, or no archive."""


class BusyError(ArchiveError):
    """Another writer holds the archive."""


class NotFoundError(Error, LookupError):
    """There is no such archive, article or source."""


class InputWarning(UserWarning):
    """A record was skipped, repaired or left out."""


class OutdatedWarning(UserWarning):
    """Another release analysed some of the archive's articles."""


OnError = Literal["raise", "warn"] | Callable[[Error], object]


def _raise(error: Error) -> None:
    raise error


def warn(message: object, kind: type[Warning] = InputWarning) -> None:
    """Points at the caller's own line, however deep in the package this is."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(str(message), kind, stacklevel=level)


def in_python_terms(message: bytes) -> str:
    """The library's advice names options as the command line spells them."""
    text = message.decode(errors="replace")
    for option, keyword in _KEYWORDS:
        text = re.sub(option, keyword, text)
    return text


def refuse_used_up(articles: object) -> None:
    if inspect.isgenerator(articles) and inspect.getgeneratorstate(articles) == inspect.GEN_CLOSED:
        raise ArgumentError("this generator is used up: keep it in a list to use it twice")


def handler(on_error: OnError) -> Callable[[Error], object]:
    if callable(on_error):
        return on_error
    if on_error not in ("raise", "warn"):
        raise ArgumentError(f'on_error is "raise", "warn" or a function, not {on_error!r}')
    return _raise if on_error == "raise" else warn
