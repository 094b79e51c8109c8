"""Who said what in a news story, and on whose say-so it rests.

>>> import sayso
>>> article = sayso.extract("“The ferry is safe,” Ana Ruiz said.")
>>> article.statements[0].speaker.name
'Ana Ruiz'
"""

from . import frames
from ._native import version as _version
from .analysis import Model, extract, extract_many
from .answers import Appearance, Audit, AuditGroup, Profile, Row, Trace
from .archive import Archive, Stored
from .article import Article, Date, Event, Source, Span, Spans, Statement, Words
from .checks import Change, Finding, check, diff
from .document import Document
from .errors import (
    ArchiveError,
    ArgumentError,
    BusyError,
    Error,
    FileError,
    InputError,
    InputWarning,
    LimitError,
    ModelError,
    NotFoundError,
)
from .reading import input_formats, read

__version__ = _version()

__all__ = [
    "Appearance",
    "Archive",
    "ArchiveError",
    "ArgumentError",
    "Article",
    "Audit",
    "AuditGroup",
    "BusyError",
    "Change",
    "Date",
    "Document",
    "Error",
    "Event",
    "FileError",
    "Finding",
    "InputError",
    "InputWarning",
    "LimitError",
    "Model",
    "ModelError",
    "NotFoundError",
    "Profile",
    "Row",
    "Source",
    "Span",
    "Spans",
    "Statement",
    "Stored",
    "Trace",
    "Words",
    "check",
    "diff",
    "extract",
    "extract_many",
    "frames",
    "input_formats",
    "read",
]
