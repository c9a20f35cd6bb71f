"""The ways in which a row's cells can go to a tree's columns, and how well each one fits."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import itemgetter

from ..data.feature import Feature
from ..data.values import GAP, GAPS, cell_text, parse_number
from ..messages import DataError, Message

Cells = Sequence[object]

# What counts against a reading. No cell of the training table itself costs anything.
WRONG_KIND = 2.0  # a word among numbers, a number among words, or 5.1 as an identifier
STRANGE = 1.0  # a value that the column never had
UNLIKELY = 0.5  # a first gap, a first fraction, or a number far from all the others
OUTSIDE = 0.25  # a number a little outside those of training
UNUSUAL = 1.0  # each row that is not laid out as the table or the header is
CLEAR_LEAD = 0.5  # readings whose costs are closer than this are equally good

SHORTEST_COUNT = 3  # this many labels that count up, as D15, D16, D17 do, are plainly labels
JUDGED_VALUES = 10  # of a category, to tell whether it holds words or numbers
NUMBERED = re.compile(r"\D{0,9}([0-9]{1,15})\D?")


@dataclass(frozen=True, eq=False)
class Reading:
    """One way to line a row up: for each of its cells, a heading and the column that it goes to."""

    headings: tuple[str, ...]
    columns: tuple[Feature | None, ...]  # None for a cell that is not read
    tree_columns: Sequence[Feature]
    labelled: bool = False  # whether the first cell only names the row, as D15 does
    unusual: bool = False

    @cached_property
    def absent(self) -> list[Feature]:
        """The tree's columns that get no cell."""
        given = set(self.columns)
        return [column for column in self.tree_columns if column not in given]

    @property
    def names(self) -> list[str | Message]:
        """The headings as they are shown. A label has none of its own."""
        names: list[str | Message] = list(self.headings)
        return [Message("place.label"), *names[1:]] if self.labelled else names

    def names_in(self, lang: str) -> list[str]:
        return [name if isinstance(name, str) else name.text(lang) for name in self.names]

    @cached_property
    def may_be_misspelt(self) -> bool:
        """Whether one name is no column's, while a column gets no cell."""
        return None in self.columns and any(column.is_input for column in self.absent)

    @cached_property
    def asked_places(self) -> tuple[tuple[int, Feature], ...]:
        """Where the columns stand that a tree can ask about. Only these bear on the class."""
        return tuple(
            (at, column) for at, column in enumerate(self.columns) if column and column.is_input
        )

    @cached_property
    def unread_places(self) -> list[int]:
        """Where the cells stand that have a heading, but no column."""
        return [at for at, name in enumerate(self.headings) if name and not self.columns[at]]

    @cached_property
    def in_place(self) -> bool:
        """Whether the cells already stand as the tree's do, but for a class that is left off."""
        width = len(self.columns)
        rest = self.tree_columns[width:]
        return self.columns == tuple(self.tree_columns[:width]) and all(
            column.role == "class" for column in rest
        )

    def arrange(self, row: Cells) -> Cells:
        """The row with one cell for each of the tree's columns."""
        return self._pick([*row, ""])[:-1]

    @cached_property
    def _pick(self) -> Callable[[Cells], Cells]:
        place = {column: at for at, column in enumerate(self.columns)}
        # The extra item makes itemgetter give a tuple even for a tree of one column.
        return itemgetter(*(place.get(column, -1) for column in self.tree_columns), -1)

    def cost(self, rows: Sequence[Cells]) -> float:
        """How much speaks against reading these rows so; 0 if nothing does."""
        total = self.handicap(rows)
        if self.labelled:
            total += WRONG_KIND * sum(not _may_be_label(cell_text(row[0])) for row in rows)
        for at, column in enumerate(self.columns):
            if column is None:
                continue
            cells = [row[at] for row in rows]
            costs = {cell: misfit(column, cell) for cell in set(cells)}
            total += sum(map(costs.__getitem__, cells))
            if column.seen.unique:  # different rows never shared an identifier
                named = {tuple(row) for row in rows if cell_text(row[at]) not in GAPS}
                total += STRANGE * (len(named) - len({row[at] for row in named}))
        return total

    def handicap(self, rows: Sequence[Cells]) -> float:
        """A cell that is not read cannot be strange, so an unusual reading has to win by more."""
        if not self.unusual or (self.labelled and _count_up([row[0] for row in rows])):
            return 0
        return UNUSUAL * len(rows)


def misfit(column: Feature, cell: object) -> float:
    """How unlike the column's training cells this one is."""
    if not column.is_read:
        return _misfit_as_ignored(column, cell_text(cell))
    try:
        value = column.value_of[cell]
    except DataError:
        return WRONG_KIND
    if value == GAP:  # the class of a row to classify is expected to be missing
        return 0 if column.seen.gaps or column.role == "class" else UNLIKELY
    if not column.numeric:
        return 0 if column.knows(cell) else _misfit_as_new_value(column, cell_text(cell))
    if isinstance(value, str) or column.seen.span is None:
        return 0
    low, high = column.seen.span
    beyond = max(low - value, value - high)
    if beyond > (high - low) / 2 or (column.seen.whole and value % 1):
        return UNLIKELY
    return OUTSIDE if beyond > 0 else 0


def _misfit_as_new_value(column: Feature, text: str) -> float:
    is_number = parse_number(text) is not None
    for value in column.values[:JUDGED_VALUES]:
        if (parse_number(str(value)) is not None) == is_number:
            return STRANGE
    return WRONG_KIND


def _may_be_label(text: str) -> bool:
    """Rows are labelled 7 or D7, or not at all, but never 7.5."""
    return not re.fullmatch(r"-?[0-9]*[.,][0-9]+", text)


def _misfit_as_ignored(column: Feature, text: str) -> float:
    if column.seen.whole is None or text in GAPS:
        return 0
    if not column.seen.whole:
        return UNLIKELY if text.isdigit() else 0
    number = parse_number(text, column.decimal)
    if number is None:
        return UNLIKELY
    return WRONG_KIND if number[0] % 1 else 0


def _count_up(labels: list[object]) -> bool:
    matches = [NUMBERED.fullmatch(cell_text(label)) for label in labels]
    numbers = [int(match[1]) for match in matches if match]
    if len(numbers) < max(len(labels), SHORTEST_COUNT):
        return False
    return all(after == before + 1 for before, after in pairwise(numbers))
