"""Rows out of a DataFrame or an array."""

from collections.abc import Container, Sequence
from itertools import repeat

from ..collector import collector_paused
from ..data.feature import Feature
from ..data.frames import Series, series_in
from . import Rows, line_up
from .lineup import lineup_under


@collector_paused()
def frame_rows(
    frame: object, columns: Sequence[Feature], wanted: Container[Feature] | None = None
) -> Rows:
    """A DataFrame is matched by its column names, and an array by position.

    With `wanted`, the cells of other columns may be left unread, which saves time.
    """
    given = series_in(frame)
    names = [series.name for series in given]
    lineup = lineup_under(columns, names if any(names) else None)
    if lineup.header is None or wanted is None or not given:
        cells = list(zip(*(series.cells() for series in given)))
        return line_up(lineup, cells, range(1, len(cells) + 1))
    rows = _arranged(dict(zip(lineup.header.columns, given)), columns, wanted)
    rows.absent, rows.names = [column.name for column in lineup.header.absent], names
    return rows


@collector_paused()
def rows_in_order(
    given: list[Series], columns: Sequence[Feature], wanted: Container[Feature]
) -> Rows:
    """For columns that are known to stand just as the tree's do."""
    return _arranged(dict(zip(columns, given)), columns, wanted)


def _arranged(
    given: dict[Feature | None, Series], columns: Sequence[Feature], wanted: Container[Feature]
) -> Rows:
    count = len(next(iter(given.values())).source)
    cells = [
        given[column].cells() if column in given and column in wanted else repeat(None, count)
        for column in columns
    ]
    return Rows(list(zip(*cells)), range(1, count + 1))
