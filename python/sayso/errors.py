"""The package's exceptions, and the ways of carrying on past a bad record."""

import inspect
import warnings
from collections.abc import Callable
from typing import Literal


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


def warn(message: object) -> None:
    warnings.warn(str(message), InputWarning, stacklevel=3)


def refuse_used_up(articles: object) -> None:
    if inspect.isgenerator(articles) and inspect.getgeneratorstate(articles) == inspect.GEN_CLOSED:
        raise ArgumentError("this generator is used up: keep it in a list to use it twice")


def handler(on_error: OnError) -> Callable[[Error], object]:
    if callable(on_error):
        return on_error
    if on_error not in ("raise", "warn"):
        raise ArgumentError(f'on_error is "raise", "warn" or a function, not {on_error!r}')
    return _raise if on_error == "raise" else warn
