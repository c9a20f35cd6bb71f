"""A column as a tree remembers it: enough to read a new row's cell without the table."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import pairwise
from typing import Any

from ..messages import DataError
from .cell_reader import CellReader
from .columns import Column
from .values import GAP, Value, cell_text, tidy

NUMBER = r"\s*([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?)\s*"
REMEMBERED = 100_000


@dataclass(frozen=True)
class Seen:
    """What a column's cells were like in training. The defaults rule nothing out."""

    gaps: bool = True  # whether some were missing
    unique: bool = False  # whether they all differed
    whole: bool | None = None  # True if all were whole numbers, False if none was
    span: tuple[float, float] | None = None  # the lowest and the highest number


def seen_in(column: Column) -> Seen:
    values, gaps = column.values, column.gaps > 0
    if column.role in ("category", "class") or not values:
        return Seen(gaps)
    unique = column.role == "ignored" and len(values) == len(column.codes)
    low, high = values[0], values[-1]
    if isinstance(low, str) or isinstance(high, str):
        return Seen(gaps, unique, None if any(map(str.isdigit, map(str, values))) else False)
    whole = None if gaps or float in map(type, values) else True
    return Seen(gaps, unique, whole, (low, high) if column.role == "number" else None)


@dataclass(eq=False)
class Feature:
    name: str
    index: int  # its place in a row
    role: str  # as in the table, or "ranges" for numbers that were cut into fixed ranges
    values: list[Value] = field(default_factory=list)  # of a category, or of the class
    cuts: list[float] = field(default_factory=list)  # for "ranges"
    unit: str = ""
    decimal: str = "."
    seen: Seen = Seen()
    unnamed: bool = False  # true of a nested dict's class, whose name is made up
    missing: Sequence[str] = ()  # words such as NA that meant a missing value in its table

    def __getstate__(self) -> dict[str, object]:
        """A copy leaves out what is remembered here, such as the cells that were classified."""
        return {part.name: getattr(self, part.name) for part in fields(self)}

    @property
    def numeric(self) -> bool:
        return self.role in ("number", "ranges")

    @property
    def is_input(self) -> bool:
        """Whether a tree may ask about it."""
        return self.role in ("category", "number", "ranges")

    @property
    def is_read(self) -> bool:
        """Whether a row's cell is read as one of its values: an input, or the class."""
        return self.is_input or self.role == "class"

    @property
    def reader_settings(self) -> dict[str, Any]:
        """The arguments for this column's `CellReader`."""
        values = [] if self.numeric else self.values
        settings: dict[str, Any] = {"numeric": self.numeric, "values": values}
        settings |= {"unit": self.unit, "decimal": self.decimal, "missing": self.missing}
        numbers = self.seen.span or [value for value in values if isinstance(value, int | float)]
        if self.decimal == "," and numbers:
            settings["largest"] = max(map(abs, numbers))
        return settings

    @cached_property
    def reader(self) -> CellReader:
        return CellReader(**self.reader_settings)

    @cached_property
    def value_of(self) -> "CellValues":
        """`value_of[cell]` is `read(cell)`, remembered."""
        return CellValues(self)

    def read(self, cell: object) -> Value:
        """The value that `cell` stands for: GAP if missing, or its own text if it is new."""
        try:
            value = self.reader.read(cell)
        except ValueError:
            raise DataError("cell_not_number", column=self.name, value=cell_text(cell)) from None
        if self.cuts and not isinstance(value, str):
            return self.values[bisect_left(self.cuts, value)]
        return value

    def knows(self, cell: object) -> bool:
        """Whether the cell is one of this column's values, a number among numbers, or a gap."""
        try:
            value = self.value_of[cell]
        except DataError:
            return False
        return self.numeric or value == GAP or value in self._known

    def has_value(self, cell: object) -> bool:
        """Whether the cell is one of this category's values."""
        return not self.numeric and self.value_of[cell] in self._known

    @cached_property
    def _known(self) -> set[Value]:
        return set(self.values)


class CellValues(dict[Any, Value]):
    """`Feature.read` with a memory, so that the walk costs one lookup for each question."""

    def __init__(self, feature: Feature) -> None:
        super().__init__({} if feature.numeric else {value: value for value in feature.values})
        self.feature = feature
        self.plain_numbers = feature.role == "number"

    def __missing__(self, cell: Any) -> Value:
        if self.plain_numbers and type(cell) in (int, float) and cell == cell:  # NaN is a gap
            return cell  # type: ignore[no-any-return]
        value = self.feature.read(cell)
        if type(cell) is str and len(self) < REMEMBERED:
            self[cell] = value
        return value


def range_names(cuts: list[float]) -> list[Value]:
    """The branch keys for these cut points: "<=60", "(60, 70]" and ">70"."""
    middle = [f"({low}, {high}]" for low, high in pairwise(cuts)] if cuts[1:] else []
    return [f"<={cuts[0]}", *middle, f">{cuts[-1]}"]


def ranges_in(keys: Iterable[object]) -> tuple[list[float], list[Value]] | None:
    """The reverse of `range_names`: the cuts and their keys in order, if the keys are just that."""
    spans: dict[tuple[float, float], Value] = {}
    for key in keys:
        if key == GAP:
            continue
        if not isinstance(key, str):
            return None
        if match := re.fullmatch(f"(?:<=|≤){NUMBER}", key):
            spans[-float("inf"), _number(match[1])] = key
        elif match := re.fullmatch(f">{NUMBER}", key):
            spans[_number(match[1]), float("inf")] = key
        elif match := re.fullmatch(rf"\({NUMBER},{NUMBER}\]", key):
            spans[_number(match[1]), _number(match[2])] = key
        else:
            return None
    order = sorted(spans)
    if len(order) < 2 or order[0][0] != -float("inf") or order[-1][1] != float("inf"):
        return None
    if any(low[1] != high[0] for low, high in pairwise(order)):
        return None
    return [tidy(high) for _, high in order[:-1]], [spans[span] for span in order]


def _number(text: str) -> float:
    """A float cannot hold every whole number above 2**53, so whole numbers stay ints."""
    return int(text) if re.fullmatch(r"[-+]?[0-9]{1,300}", text) else float(text)
