"""Rows out of a DataFrame or an array."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat

from ..collector import collector_paused
from ..data.feature import Feature
from ..data.frames import series_in
from ..data.series import Series
from . import Rows, line_up
from .lineup import lineup_under


@dataclass
class Columns:
    """Rows to classify that still stand in their columns."""

    features: Sequence[Feature]  # the tree's
    given: Mapping[Feature | None, Series]
    names: list[str]

    def __len__(self) -> int:
        return len(next(iter(self.given.values()), ()))

    @collector_paused()
    def rows(self) -> Rows:
        """The rows, with the cells that a tree may ask about."""
        count, given = len(self), self.given
        cells = [
            given[column].cells() if column in given and column.is_input else repeat(None, count)
            for column in self.features
        ]
        absent = [column.name for column in self.features if column not in given]
        return Rows(list(zip(*cells)), range(1, count + 1), absent, self.names)


def frame_columns(frame: object, features: Sequence[Feature]) -> Columns | None:
    """A DataFrame's columns, matched by name; None if there are no names to go by."""
    given = series_in(frame)
    names = [series.name for series in given]
    header = lineup_under(features, names).header if any(names) else None
    return Columns(features, dict(zip(header.columns, given)), names) if header else None


@collector_paused()
def frame_rows(frame: object, features: Sequence[Feature]) -> Rows:
    """Whole rows, with their classes: a DataFrame's by name, and an array's by position."""
    given = series_in(frame)
    names = [series.name for series in given]
    cells = list(zip(*(series.cells() for series in given)))
    lineup = lineup_under(features, names if any(names) else None)
    rows = line_up(lineup, cells, range(1, len(cells) + 1))
    if not any(column.role == "count" for column in features):
        rows.times = [1] * len(cells)  # a DataFrame's column is never guessed to be a count
    return rows
