"""Where in the input an article stood, so that frames can be joined back to that input."""

import uuid
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Layout:
    """What the records of one input share. Only a pandas input has the types."""

    fields: Mapping[str, str] = field(default_factory=dict, compare=False)
    column_types: Mapping[Hashable, Any] = field(default_factory=dict, compare=False)
    index_levels: tuple[tuple[Hashable, Any], ...] = field(default=(), compare=False)  # name, type
    identity: uuid.UUID = field(default_factory=uuid.uuid4)  # tells inputs apart, also when pickled


class Origin(NamedTuple):
    layout: Layout
    position: int  # from 0; bad records count
    label: tuple[Any, ...] = ()  # in each level of the index
    values: Mapping[Any, Any] = {}  # the record's own, by column
