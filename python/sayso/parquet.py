"""Results as Arrow tables, and reading the Parquet that Spark wrote of them. Needs pyarrow."""

import json
import os
from collections.abc import Iterator

import pyarrow

from .article import Article
from .frames import STATEMENT_COLUMNS
from .reading import Path
from .tables import parquet_records

_TEXT, _NUMBER = pyarrow.string(), pyarrow.int32()
_SPAN = pyarrow.list_(_NUMBER)
_SPANS = pyarrow.list_(_SPAN)


def _fields(names: str, kind: pyarrow.DataType) -> list[tuple[str, pyarrow.DataType]]:
    return [(name, kind) for name in names.split()]


def _records(*fields: tuple[str, pyarrow.DataType]) -> pyarrow.DataType:
    return pyarrow.list_(pyarrow.struct(fields))


ARTICLE_SCHEMA = pyarrow.schema(
    [
        ("schema", _NUMBER),
        *_fields("model release id title date outlet url", _TEXT),
        ("authors", pyarrow.list_(_TEXT)),
        ("section", _TEXT),
        ("extra", pyarrow.map_(_TEXT, _TEXT)),
        *_fields("english teaser", pyarrow.bool_()),
        ("text", _TEXT),
        (
            "sources",
            _records(
                *_fields("name kind", _TEXT),
                ("aliases", pyarrow.list_(_TEXT)),
                *_fields("role organization anonymity_reason", _TEXT),
                ("mentions", _SPANS),
                *_fields("sector anonymity", _TEXT),
            ),
        ),
        (
            "statements",
            _records(
                *_fields("source cue content", _SPANS),
                *_fields("speaker via", _NUMBER),
                *_fields("form mode stance", _TEXT),
                ("confidence", pyarrow.float64()),
                ("within", _NUMBER),
                ("co_speakers", pyarrow.list_(_NUMBER)),
            ),
        ),
        ("dates", _records(("span", _SPAN), ("value", _TEXT))),
        ("words", pyarrow.struct(_fields("total named anonymous vague unsourced", _NUMBER))),
        *_fields("paragraphs sentences", _SPANS),
        ("error", _TEXT),
    ]
)
"""The JSON record, and `error`: the reason why a record could not be analysed, or null."""

_TYPES = {"string": _TEXT, "Int64": _NUMBER, "float64": pyarrow.float64(), "object": _SPANS}
_LISTS = {"co_speakers": pyarrow.list_(_TEXT), "co_speaker_indices": pyarrow.list_(_NUMBER)}
STATEMENT_TYPE = pyarrow.struct(
    [(name, _LISTS.get(name, _TYPES[kind])) for name, kind in STATEMENT_COLUMNS.items()]
)


def read(path: Path) -> Iterator[Article]:
    """Streams the articles of a Parquet file or folder, without the rows that hold an error.

    `path` is the output folder of the Spark job, or any that an `articles` frame was written to.
    """
    inner = os.path.join(path, "articles")
    for row in parquet_records(inner if os.path.isdir(inner) else path, os.fspath(path)):
        if row.get("error") is None:
            row["extra"] = dict(row.get("extra") or ())
            yield Article.from_json(json.dumps(row, ensure_ascii=False))
