"""Decides which cell goes to which column. Every row that meets a tree comes through here."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..data.cells import plain_name
from ..data.feature import Feature
from ..data.values import fold
from ..messages import DataError
from .reading import CLEAR_LEAD, STRANGE, Cells, Reading, misfit

REMEMBERED = 1_000  # sets of names
PLAIN_NAME = re.compile(plain_name(0).replace("A", "[A-Z]+"))


class Lineup:
    """The readings that rows may have, under a `header` or else in the order of the `columns`."""

    def __init__(self, columns: Sequence[Feature], header: Sequence[str] | None = None) -> None:
        self.columns = columns
        self._by_names: dict[tuple[object, ...], Reading] = {}
        self.header = None if header is None else self.by_names(header)
        self._by_width: dict[int, list[Reading]] = {}
        for reading in self._under_header(self.header) if self.header else self._in_order():
            rivals = self._by_width.setdefault(len(reading.columns), [])
            if all(reading.columns != rival.columns for rival in rivals):
                rivals.append(reading)
        if self.header:
            self._by_width[len(self.header.columns)] = [self.header]

    def by_names(self, names: Sequence[object]) -> Reading:
        """The reading for cells with these names, in any order and case."""
        key = tuple(names)
        if key not in self._by_names:
            if len(self._by_names) > REMEMBERED:
                self._by_names.clear()
            headings = tuple(map(str, names))
            self._by_names[key] = Reading(headings, self._columns_named(headings), self.columns)
        return self._by_names[key]

    def readings(self, width: int) -> list[Reading]:
        """The ways to read so many cells, the usual ones first."""
        if width not in self._by_width and not any(column.is_input for column in self.columns):
            return [Reading(("",) * width, (None,) * width, self.columns)]  # a lone leaf
        return self._by_width.get(width, [])

    def is_usual_width(self, width: int) -> bool:
        return any(not reading.unusual for reading in self.readings(width))

    def best(self, rows: Sequence[Cells]) -> list[Reading]:
        """The reading that these rows of one width fit best; several if they tie."""
        readings = self.readings(len(rows[0]))
        if len(readings) < 2:
            return readings
        costs: dict[Reading, float] = {}
        for reading in readings:
            if not costs or reading.handicap(rows) < min(costs.values()) + CLEAR_LEAD:
                costs[reading] = reading.cost(rows)
        # Readings that give the tree the same cells are no rivals.
        best: dict[object, Reading] = {}
        for reading in sorted(costs, key=costs.__getitem__):
            if costs[reading] < min(costs.values()) + CLEAR_LEAD:
                best.setdefault(reading.asked_places, reading)
        return list(best.values())

    def best_for_row(self, row: Cells) -> list[Reading]:
        """The same for one row. Most rows plainly are as the table's, and need no comparing."""
        readings = self.readings(len(row))
        usual = [reading for reading in readings if not reading.unusual]
        if len(usual) == 1 and row and ends_well(usual[0], row[-1]):
            first = usual[0].columns[0]
            if first is None or misfit(first, row[0]) == 0:
                return usual
        return self.best([row])

    def _columns_named(self, names: tuple[str, ...]) -> tuple[Feature | None, ...]:
        exact = {str(column.name): column for column in self.columns}
        alike = {fold(name): column for name, column in exact.items() if name not in names}
        found = [
            exact.get(name) or alike.get(fold(name or plain_name(at)))
            for at, name in enumerate(names)
        ]
        places: dict[Feature, int] = {}
        for at, column in enumerate(found, 1):
            if column and places.setdefault(column, at) != at:
                raise DataError("same_name", name=column.name, first=places[column], second=at)
        return tuple(found)

    def _in_order(self) -> list[Reading]:
        """With or without the class, and with all, the leading, or none of the ignored columns."""
        inputs = [column for column in self.columns if column.is_input]
        classes = [column for column in self.columns if column.role == "class"]
        used = [column for column in self.columns if column.is_read]
        layouts = [list(self.columns), list(self.columns[: used[-1].index + 1]), used]
        layouts += [[column for column in layout if column not in classes] for layout in layouts]
        readings = [self._of(layout) for layout in layouts]
        moved = [
            replace(self._of(layout), unusual=True)
            for layout in (inputs + classes, classes + inputs)
        ]
        return [*readings, *moved, _labelled(self._of(inputs)), _labelled(self._of(used))]

    def _under_header(self, header: Reading) -> list[Reading]:
        """Rows may leave off the class or add it, or start with a label, as a printout's do."""
        cells = list(zip(header.headings, header.columns))
        while cells and cells[-1] == ("", None):
            cells.pop()
        without_class = [cell for cell in cells if not (cell[1] and cell[1].role == "class")]
        added = [(column.name, column) for column in header.absent if column.role == "class"]
        readings = [
            Reading(
                tuple(name for name, _ in way), tuple(column for _, column in way), self.columns
            )
            for way in (cells, without_class, cells + added)
        ]
        return [*readings, _labelled(readings[0])]

    def _of(self, layout: list[Feature]) -> Reading:
        return Reading(tuple(column.name for column in layout), tuple(layout), self.columns)


def lineup_under(columns: Sequence[Feature], header: Sequence[str] | None) -> Lineup:
    """A table that had no header cannot match this one's names, so its rows go by position."""
    if header and are_unnamed(columns) and not any(map(PLAIN_NAME.fullmatch, header)):
        header = None
    return Lineup(columns, header)


def are_unnamed(columns: Sequence[Feature]) -> bool:
    return all(PLAIN_NAME.fullmatch(column.name) for column in columns)


def ends_well(reading: Reading, last_cell: object) -> bool:
    """A row that is read one column off seldom ends in a cell that its last column could hold."""
    column = reading.columns[-1]
    return column is None or misfit(column, last_cell) < STRANGE


def _labelled(reading: Reading) -> Reading:
    headings, columns = ("", *reading.headings), (None, *reading.columns)
    return Reading(headings, columns, reading.tree_columns, labelled=True, unusual=True)
