"""The rows of pandas frames, Arrow tables and Parquet files. Neither library is imported early."""

import os
import pathlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from . import errors
from .origin import Layout

_PARQUET_MAGIC = b"PAR1"
_BATCH_ROWS = 256


class Rows(NamedTuple):
    layout: Layout
    columns: list[Any] | None  # None where the items are not a table's rows
    items: Iterable[tuple[tuple[Any, ...], Any]]  # each with its label in the index


def _pyarrow() -> Any:
    try:
        import pyarrow.dataset
    except ImportError as missing:
        raise ImportError("Parquet and Arrow need pyarrow: pip install 'sayso[arrow]'") from missing
    return pyarrow


def _of_pandas(table: Any, fields: Mapping[str, str]) -> Rows:
    levels = [table.index.get_level_values(n) for n in range(table.index.nlevels)]
    index_levels = tuple((level.name, level.dtype) for level in levels)
    labels = zip(*levels, strict=True)
    if table.ndim == 1:
        return Rows(Layout(fields, {}, index_levels), None, zip(labels, table, strict=True))
    # A named level counts as a column, so that `set_index("id")` does not hide the id.
    named = [level for level in levels if level.name is not None]
    types = {**{level.name: level.dtype for level in named}, **table.dtypes.to_dict()}
    names = [*(level.name for level in named), *table.columns]
    cells = zip(*named, *(column for _, column in table.items()), strict=True)
    records = (dict(zip(names, row, strict=True)) for row in cells)
    return Rows(Layout(fields, types, index_levels), names, zip(labels, records, strict=True))


def _of_batches(schema: Any, batches: Iterable[Any], fields: Mapping[str, str]) -> Rows:
    items = (
        ((), record)
        for batch in batches
        for start in range(0, batch.num_rows, _BATCH_ROWS)
        for record in batch.slice(start, _BATCH_ROWS).to_pylist()
    )
    return Rows(Layout(fields), schema.names, items)


def rows_of(items: Any, fields: Mapping[str, str]) -> Rows:
    """Takes any iterable. Iterating a table as it is would give its columns."""
    if hasattr(items, "iloc"):
        return _of_pandas(items, fields)
    if hasattr(items, "to_batches"):
        return _of_batches(items.schema, items.to_batches(), fields)
    if hasattr(items, "__arrow_c_stream__") and hasattr(items, "schema"):
        reader = _pyarrow().RecordBatchReader.from_stream(items)
        return _of_batches(reader.schema, reader, fields)
    return Rows(Layout(fields), None, (((), item) for item in items))


def is_parquet(source: str | os.PathLike[str] | bytes) -> bool:
    """A folder is one table if it holds nothing else, but for the marks that Spark leaves."""
    if isinstance(source, bytes):
        return source.startswith(_PARQUET_MAGIC)
    path = pathlib.Path(source)
    if path.is_dir():
        files = (file for file in path.rglob("[!._]*") if file.is_file())
        are_parquet = (file.suffix == ".parquet" for file in files)
        return next(are_parquet, False) and all(are_parquet)
    if not path.is_file() or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as file:
        return file.read(len(_PARQUET_MAGIC)) == _PARQUET_MAGIC


def parquet_records(source: str | os.PathLike[str] | bytes, name: str) -> Iterator[dict[str, Any]]:
    """Each file is read with its own columns, since a folder may have grown over releases."""
    pyarrow = _pyarrow()
    try:
        if isinstance(source, bytes):
            files = [pyarrow.dataset.ParquetFileFormat().make_fragment(pyarrow.py_buffer(source))]
        else:
            path = os.path.abspath(source)  # never a URI, which pyarrow would fetch
            files = pyarrow.dataset.dataset(path, partitioning="hive").get_fragments()
        for file in files:
            partition = pyarrow.dataset.get_partition_keys(file.partition_expression)
            for batch in file.to_batches(batch_size=_BATCH_ROWS, batch_readahead=1):
                yield from ({**record, **partition} for record in batch.to_pylist())
    except FileNotFoundError:
        raise
    except (pyarrow.ArrowException, OSError) as error:
        raise errors.InputError(f"{name}: {error}") from error
