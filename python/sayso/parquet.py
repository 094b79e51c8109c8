"""Results as Arrow tables, and reading the Parquet that Spark wrote of them. Needs pyarrow."""

import json
import os
from collections.abc import Iterator

import pyarrow
import pyarrow.dataset

from .article import Article
from .frames import STATEMENT_COLUMNS
from .reading import Path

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
        *_fields("model id title date outlet url", _TEXT),
        ("authors", pyarrow.list_(_TEXT)),
        ("section", _TEXT),
        *_fields("english teaser", pyarrow.bool_()),
        ("text", _TEXT),
        (
            "sources",
            _records(
                *_fields("name kind", _TEXT),
                ("aliases", pyarrow.list_(_TEXT)),
                *_fields("role organization anonymity_reason", _TEXT),
                ("mentions", _SPANS),
            ),
        ),
        (
            "statements",
            _records(
                *_fields("source cue content", _SPANS),
                *_fields("speaker via", _NUMBER),
                *_fields("form mode stance", _TEXT),
                ("confidence", pyarrow.float64()),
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
STATEMENT_TYPE = pyarrow.struct([(name, _TYPES[kind]) for name, kind in STATEMENT_COLUMNS.items()])


def read(path: Path) -> Iterator[Article]:
    """Streams the articles of a Parquet file or folder, without the rows that hold an error.

    `path` is the output folder of the Spark job, or any that an `articles` frame was written to.
    """
    inner = os.path.join(path, "articles")
    dataset = pyarrow.dataset.dataset(inner if os.path.isdir(inner) else path, partitioning="hive")
    for batch in dataset.to_batches(batch_size=256, batch_readahead=1, fragment_readahead=1):
        for row in batch.to_pylist():
            if row.get("error") is None:
                yield Article.from_json(json.dumps(row, ensure_ascii=False))
