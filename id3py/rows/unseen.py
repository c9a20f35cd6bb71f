"""Values that their column never had in training. Many of them mean that the rows do not fit."""

from collections.abc import Mapping, Sequence

from ..data.feature import Feature
from ..messages import DataError
from .reading import Cells

JUDGED_ROWS = 200  # a longer batch is judged by about this many rows, evenly spread


def judged_places(count: int) -> range:
    return range(0, count, max(1, count // JUDGED_ROWS))


def unseen_in(column: Feature, cells: Cells) -> list[object]:
    """The cells that are no value of this category. Any number may follow the ones in training."""
    unseen = set() if column.numeric else {cell for cell in set(cells) if not column.knows(cell)}
    return [cell for cell in cells if cell in unseen] if unseen else []


def check_batch(columns: Mapping[Feature, Sequence[object]]) -> None:
    """Refuse several rows if most of their cells, across several columns, were never seen."""
    unseen = {column: unseen_in(column, cells) for column, cells in columns.items()}
    examples = [f"{column.name} = {cells[0]}" for column, cells in unseen.items() if cells]
    sizes = list(map(len, columns.values()))
    if len(examples) > 1 and sizes[0] > 1 and 2 * sum(map(len, unseen.values())) > sum(sizes):
        names = [column.name for column in columns]
        raise DataError("mostly_unseen", examples=examples[:2], columns=names)
