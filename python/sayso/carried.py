"""What a frame takes over from the input: positions, the index, the id's type and other columns."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from typing import TYPE_CHECKING, Any

import pandas

from .origin import Layout, Origin

if TYPE_CHECKING:
    from .article import Article

_FIELDS = ("id", "date", "outlet", "section", "url", "title", "authors")


def _typed(values: list[Any], dtype: Any) -> Any:
    cells = pandas.Series(values, dtype=object)
    return pandas.array(cells.to_numpy()) if dtype is None else cells.astype(dtype).array


class Carried:
    """Notes the articles one by one, and then completes a frame of their rows."""

    def __init__(self) -> None:
        self._nowhere = Layout()
        self._origins: list[Origin] = []
        self._extras: list[dict[str, str | None]] = []
        self._any_id = False
        # The reader does not say which columns it took, so they are told by their values.
        self._not_id: set[Hashable] = set()
        self._not_text: set[Hashable] = set()

    def note(self, article: Article) -> None:
        origin = article._origin or Origin(self._nowhere, len(self._origins))
        self._origins.append(origin)
        self._extras.append(article.extra)
        self._any_id |= article.id is not None
        text = article.text.strip()
        for name, value in origin.values.items():
            if article.id is not None and name not in self._not_id and str(value) != article.id:
                self._not_id.add(name)
            if not isinstance(value, str) or value.strip() != text:
                self._not_text.add(name)

    def _shared_layout(self) -> Layout | None:
        layouts = {origin.layout for origin in self._origins}
        return layouts.pop() if len(layouts) == 1 else None

    def _column(self, name: Hashable, layout: Layout) -> Any:
        values = [origin.values.get(name) for origin in self._origins]
        return _typed(values, layout.column_types.get(name))

    def _further_columns(self, layout: Layout, taken: Collection[Hashable]) -> dict[Hashable, Any]:
        """A column whose name the frame has already becomes "extra.NAME", as kept ones are."""
        kept = dict.fromkeys(name for extra in self._extras for name in extra)
        columns: dict[Hashable, Any] = {
            f"extra.{name}": _typed([extra.get(name) for extra in self._extras], "string")
            for name in kept
        }
        shown = {layout.fields.get("text"), *(name for name, _ in layout.index_levels)}
        shown |= {
            name for name in _FIELDS if name in taken and layout.fields.get(name, name) == name
        }
        for name in self._names():
            if name in self._not_text and name not in shown:
                columns[f"extra.{name}" if name in taken else name] = self._column(name, layout)
        return columns

    def _names(self) -> list[Hashable]:
        return list(dict.fromkeys(name for origin in self._origins for name in origin.values))

    def _id_column(self, layout: Layout) -> Hashable | None:
        names = [name for name in self._names() if name not in self._not_id]
        exact = [name for name in names if name == layout.fields.get("id", "id")]
        return next(iter(exact or names), None)

    def _index(self, layout: Layout, taken: Collection[Hashable]) -> Any:
        """pandas cannot group or merge by a name that both a level and a column have."""
        levels = [
            pandas.Index(
                _typed([origin.label[level] for origin in self._origins], dtype),
                dtype=dtype,
                name=None if name in taken else name,
            )
            for level, (name, dtype) in enumerate(layout.index_levels)
        ]
        return levels[0] if len(levels) == 1 else pandas.MultiIndex.from_arrays(levels)

    def complete(self, frame: pandas.DataFrame, one_row_each: bool) -> pandas.DataFrame:
        """`frame["article"]` comes as each row's place among the articles that were noted."""
        owners = frame["article"].to_numpy(dtype="int64")
        shared = self._shared_layout()
        layout = shared or self._nowhere
        columns = self._further_columns(layout, set(frame.columns))
        if (name := self._id_column(layout)) is not None and self._any_id:
            columns["id"] = self._column(name, layout)
        if shared:  # positions in several inputs would clash
            columns["article"] = _typed([origin.position for origin in self._origins], "Int64")
        for name, values in columns.items():
            frame[name] = values.take(owners)
        if layout.index_levels:
            frame.index = self._index(layout, set(frame.columns)).take(owners)
        elif one_row_each:
            frame.index = frame["article"].to_numpy(dtype="int64")
        return frame
