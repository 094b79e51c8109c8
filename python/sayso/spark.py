"""Analysis on a Spark cluster, whose executors have this package installed."""

import functools
import hashlib
import json
import os
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import pyarrow
from pyspark import StorageLevel
from pyspark.sql import DataFrame, SparkSession, functions
from pyspark.sql.pandas.types import from_arrow_schema

from . import errors, frames
from .analysis import extract as extract_one
from .analysis import load_model
from .document import Day, Document, iso_day
from .parquet import ARTICLE_SCHEMA, STATEMENT_TYPE
from .reading import Names, Path, RecordOptions, from_json_record, read

_SCHEMA = ARTICLE_SCHEMA.append(pyarrow.field("rows", pyarrow.list_(STATEMENT_TYPE)))
# Few rows, so that they are gone before the garbage collector walks them again and again.
_BATCH_ROWS, _BATCH_CHARACTERS = 32, 4_000_000


class Results(NamedTuple):
    """Two frames that join on `id`."""

    articles: DataFrame  # the JSON record's fields; a bad record has just `id` and `error`
    statements: DataFrame  # a flat row for each statement


class _Failure(NamedTuple):
    id: str | None
    error: str


class _Options(NamedTuple):
    date: str | None
    record: RecordOptions
    format: str | None
    model: str | None


def _from_record(line: str, options: _Options) -> Document | _Failure:
    try:
        return from_json_record(line.encode(), "row", options.record)
    except errors.Error as error:
        record = {key.lower(): value for key, value in json.loads(line).items()}
        name = record.get(options.record.fields.get("id", "id").lower())
        return _Failure(None if name is None else str(name), str(error))


def _from_file(path: str, data: bytes | None, options: _Options) -> Iterator[Document | _Failure]:
    failures: list[_Failure] = []

    def note(error: Exception) -> None:
        failures.append(_Failure(path, str(error)))

    source = path if data is None else data
    try:
        documents = read(
            source, name=path, format=options.format, on_error=note, **options.record._asdict()
        )
    except (OSError, errors.InputError) as error:
        note(error)
        documents = iter(())
    for document in documents:
        yield from failures
        failures.clear()
        yield document
    yield from failures


def _inputs(batches: Iterator[Any], options: _Options) -> Iterator[Document | _Failure]:
    for batch in batches:
        for index in range(batch.num_rows):
            row = batch.slice(index, 1).to_pylist()[0]
            if "record" in row:
                yield _from_record(row["record"], options)
            else:
                yield from _from_file(row["path"], row.get("content"), options)


def _row(item: Document | _Failure, options: _Options) -> dict[str, Any]:
    if isinstance(item, _Failure):
        return item._asdict()
    try:
        article = extract_one(item, date=options.date, model=load_model(options.model))
    except errors.InputError as error:
        return {"id": item.id, "error": str(error)}
    row = {**article._record, "rows": list(frames.statement_rows(article))}
    if row["id"] is None:  # a task that is run again must give the same id
        about = [row[key] for key in ("text", "title", "date", "outlet", "url")]
        row["id"] = hashlib.sha256(json.dumps(about).encode()).hexdigest()[:24]
    return row


def _analyze_batches(options: _Options, batches: Iterator[Any]) -> Iterator[Any]:
    warnings.simplefilter("always", errors.InputWarning)  # "default" remembers every message
    rows: list[dict[str, Any]] = []
    characters = 0
    for item in _inputs(batches, options):
        rows.append(_row(item, options))
        characters += len(rows[-1].get("text", ""))
        if len(rows) == _BATCH_ROWS or characters > _BATCH_CHARACTERS:
            yield pyarrow.RecordBatch.from_pylist(rows, _SCHEMA)
            rows, characters = [], 0
    if rows:
        yield pyarrow.RecordBatch.from_pylist(rows, _SCHEMA)


def _files_within(path: str) -> Iterator[str]:
    if not os.path.isdir(path):
        yield path
    for folder, inner, names in os.walk(path):
        # A browser saves "Story.html" with a folder "Story_files" of frames and adverts.
        pages = {re.sub(r"\.html?$", "_files", name) for name in names}
        inner[:] = sorted(name for name in inner if name[0] != "." and name not in pages)
        yield from (
            os.path.join(folder, name)
            for name in sorted(names)
            if not name.startswith((".", "_", "~$"))
        )


def _files(spark: SparkSession, paths: list[str]) -> DataFrame:
    """A task for each file. Spark fetches those that a URI names; executors open the others."""
    if not paths:
        raise errors.ArgumentError("no files were given")
    remote = [path for path in paths if "://" in path]
    if remote and len(remote) < len(paths):
        raise errors.ArgumentError("give either paths or URIs, not both")
    if remote:
        return spark.read.format("binaryFile").load(remote).select("path", "content")
    files = [file for path in paths for file in _files_within(os.path.abspath(path))]
    rows = spark.sparkContext.parallelize([(file,) for file in files], max(len(files), 1))
    return spark.createDataFrame(rows, "path string")


def extract(
    source: DataFrame | Path | Sequence[Path],
    *,
    date: Day | None = None,
    fields: Mapping[str, str] | None = None,
    keep: Names = (),
    format: str | None = None,
    model: str | None = None,
    persist: bool = True,
) -> Results:
    """Analyses a frame of articles, or files of any input format such as WARC.

    Columns are recognised as the command line recognises a table's, and `fields` settles the rest,
    as in `{"text": "body"}`. The columns in `keep` go into the map `extra` of both frames. `model`
    is a file on every executor. With `persist`, Spark keeps the results, so that using both frames
    analyses each article once.
    """
    options = _Options(iso_day(date), RecordOptions.of(fields, keep), format, model)
    read(b"", format=format)  # a wrong option fails here, and not in every task
    if isinstance(source, DataFrame):
        options.record.check_columns(source.columns)
        record = functions.to_json(functions.struct("*"), {"ignoreNullFields": "false"})
        inputs = source.select(record.alias("record"))
    else:
        paths = [source] if isinstance(source, str | os.PathLike) else source
        inputs = _files(SparkSession.builder.getOrCreate(), [os.fspath(path) for path in paths])
    analyze = functools.partial(_analyze_batches, options)
    analyzed = inputs.mapInArrow(analyze, from_arrow_schema(_SCHEMA))
    if persist:
        analyzed = analyzed.persist(StorageLevel.DISK_ONLY)
    statements = analyzed.select(*frames.ARTICLE_KEYS, functions.inline("rows"), "extra")
    return Results(analyzed.drop("rows"), statements)
