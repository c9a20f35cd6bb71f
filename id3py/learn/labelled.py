"""Rows with their true classes and their counts, to test or to prune a tree on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from ..data.coding import pick
from ..data.table import Table
from ..data.values import GAP, Value
from ..messages import DataError, Message
from ..rows import Rows
from ..rows.extras import class_cells, times_of
from ..tree.model import Tree
from .sampling import Sample


@dataclass
class Labelled:
    rows: Rows
    labels: Sequence[Value]
    times: Sequence[float]  # how many rows each stands for

    @property
    def total(self) -> int:
        return round(sum(self.times))


def own_rows(table: Table, sample: Sample) -> Rows:
    """Some of the table's own rows, to be classified."""
    cells, numbers = pick(table.rows, sample.indexes), pick(table.row_numbers, sample.indexes)
    return Rows(cells, numbers, times=sample.times)


def labelled(tree: Tree, rows: Rows) -> Labelled:
    """Those of the rows that have a class, and count at all."""
    if rows.refused:
        raise rows.refused[min(rows.refused)]
    target = tree.target
    labels, (times, _) = _labels(tree, rows), times_of(rows, tree.features)
    kept = [at for at, label in enumerate(labels) if label != GAP and times[at]]
    if not kept:
        raise DataError("no_classes", column=target.name)
    if set(labels).isdisjoint(target.values):
        found = list(dict.fromkeys(labels))
        raise DataError("other_classes", column=target.name, found=found, known=target.values)
    chosen = Rows(pick(rows.cells, kept), pick(rows.numbers, kept), rows.absent, rows.names)
    if rows.misnamed:
        chosen.readings = list(pick(rows.readings, kept))
        misnamed = set(rows.misnamed)
        chosen.misnamed = [place for place, at in enumerate(kept) if at in misnamed]
    return Labelled(chosen, pick(labels, kept), pick(times, kept))


def row_doubts(tree: Tree, rows: Rows) -> list[Message]:
    """What to know about rows that a tree is scored on: those with no class, and new values."""
    target = tree.target
    classes, about_class = class_cells(rows, target)
    doubts = [*rows.notices, *about_class, *times_of(rows, tree.features)[1]]
    labels = _labels(tree, rows)
    if aside := [number for number, label in zip(rows.numbers, labels) if label == GAP]:
        doubts.append(Message("notice.no_class", count=len(aside), rows=aside))
    categories = [column for column in tree.inputs if not column.numeric]
    by_column = {column: [row[column.index] for row in rows.cells] for column in categories}
    new_values: list[str] = []
    new_rows: set[int] = set()
    for column, cells in (*by_column.items(), (target, classes)):
        new = dict.fromkeys(cell for cell in dict.fromkeys(cells) if not column.knows(cell))
        if new:
            new_values += [f"{column.name} = {column.value_of[cell]}" for cell in new]
            new_rows.update(number for number, cell in zip(rows.numbers, cells) if cell in new)
    if new_rows:
        slots = {"count": len(new_rows), "rows": sorted(new_rows), "values": new_values}
        doubts.append(Message("notice.new_values", **slots))
    return doubts


def validation_doubts(tree: Tree, rows: Rows) -> list[Message]:
    return [Message("notice.in_validation", notice=doubt) for doubt in row_doubts(tree, rows)]


@contextmanager
def about_validation_rows() -> Iterator[None]:
    """Makes an error say which rows it is about, since "Row 1" could also be the table's."""
    try:
        yield
    except DataError as error:
        raise DataError("in_validation", problem=error.message) from None


def _labels(tree: Tree, rows: Rows) -> Sequence[Value]:
    cells, _ = class_cells(rows, tree.target)
    return pick(tree.target.value_of, cells)
