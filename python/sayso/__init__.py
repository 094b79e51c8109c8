"""Who said what in a news story, and on whose say-so it rests.

>>> import sayso
>>> article = sayso.extract("“The ferry is safe,” Ana Ruiz said.")
>>> article.statements[0].speaker.name
'Ana Ruiz'
"""

from . import frames
from ._native import version as _version
from .analysis import Model, conllu, extract, extract_many
from .answers import Appearance, Audit, AuditGroup, Citation, Correction, Profile, Row, Trace
from .archive import Archive, Stored
from .article import Article, Date, Event, Source, Span, Spans, Statement, Words
from .changes import Change, diff
from .checks import Accusation, Finding, Findings, Quotation, check, word_copy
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
    OutdatedWarning,
)
from .reading import input_formats, read

__version__ = _version()

__all__ = [
    "Accusation",
    "Appearance",
    "Archive",
    "ArchiveError",
    "ArgumentError",
    "Article",
    "Audit",
    "AuditGroup",
    "BusyError",
    "Change",
    "Citation",
    "Correction",
    "Date",
    "Document",
    "Error",
    "Event",
    "FileError",
    "Finding",
    "Findings",
    "InputError",
    "InputWarning",
    "LimitError",
    "Model",
    "ModelError",
    "NotFoundError",
    "OutdatedWarning",
    "Profile",
    "Quotation",
    "Row",
    "Source",
    "Span",
    "Spans",
    "Statement",
    "Stored",
    "Trace",
    "Words",
    "check",
    "conllu",
    "diff",
    "extract",
    "extract_many",
    "frames",
    "input_formats",
    "read",
    "word_copy",
]
