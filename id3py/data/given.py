"""Rows that are already in Python. Their numbers stay numbers, and do not pass through text."""

import math
from collections.abc import Iterator, Sequence, Sized
from itertools import count
from numbers import Integral, Number
from operator import itemgetter
from typing import Any

from ..limits import check_columns, check_rows
from ..messages import DataError, Message
from .cells import TextColumn
from .coding import BATCH, Codes, code_columns, packed, pick
from .values import GAPS, MIDNIGHT, Value, cell_text, is_null

Rows = Sequence[Sequence[Any]]
NUMBER_TYPES = {int, float, type(None)}


class GivenValues(Sequence[str]):
    """A column's values, with None for a gap. One is spelt out only if it is asked for."""

    def __init__(self, cells: Sequence[Any]) -> None:
        self.cells = cells

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[str]:
        return map(_spelling, self.cells)

    def __getitem__(self, at: Any) -> Any:
        return _spelling(self.cells[at])


class GivenNumbers(GivenValues):
    """A column's numbers, ascending, and then any gap."""

    def __init__(self, numbers: list[float], has_gaps: bool) -> None:
        super().__init__([*numbers, None] if has_gaps else numbers)
        self.numbers = numbers


def _spelling(value: Value | None) -> str:
    return "" if value is None else str(value)


def plain_value(cell: Any) -> Value | None:
    """The cell in one of Python's own types; None for a gap. A date or a range is its text."""
    if isinstance(cell, str):
        return None if cell_text(cell) in GAPS else str.__str__(cell)
    if is_null(cell):
        return None
    if type(cell).__name__ in ("bool", "bool_"):  # Python's, or NumPy's
        return bool(cell)
    if isinstance(cell, Integral):
        return int(cell)
    if isinstance(cell, Number) and not isinstance(cell, complex):
        return float(cell)  # type: ignore[arg-type]
    return str(cell).removesuffix(MIDNIGHT) if hasattr(cell, "year") else str(cell)


def columns_of(rows: Rows, names: Sequence[str]) -> list[TextColumn]:
    check_shape(rows, len(names))
    found: dict[int, tuple[Sequence[str], Codes]] = {}
    for at, cell in enumerate(rows[0]):
        if type(cell) in NUMBER_TYPES and (coded := code_numbers(list(map(itemgetter(at), rows)))):
            found[at] = coded
    others = [at for at in range(len(names)) if at not in found]
    for at, (seen, codes) in zip(others, code_rows(rows, len(names), others)):
        found[at] = list(map(cell_text, seen)), codes
    return [TextColumn(name, *found[at]) for at, name in enumerate(names)]


def check_shape(rows: Rows, width: int) -> None:
    """Refuse anything but rows that all have `width` cells."""
    check_rows(len(rows))
    check_columns(width)
    if not rows or not width:
        raise DataError("no_rows")
    if isinstance(rows[0], str) or not isinstance(rows[0], Sized):
        raise DataError("not_rows")
    if set(map(len, rows)) != {width}:
        number, row = next((at, row) for at, row in enumerate(rows, 1) if len(row) != width)
        place = Message("place.row", row=number)
        raise DataError("row_width", place=place, count=len(row), width=width)


def code_rows(rows: Rows, width: int, places: Sequence[int]) -> list[tuple[list[Any], Codes]]:
    """The distinct cells and the codes of the columns at these places."""
    return code_columns((rows[at : at + BATCH] for at in range(0, len(rows), BATCH)), width, places)


def code_numbers(cells: Sequence[Any]) -> tuple[GivenNumbers, Codes] | None:
    """None unless the cells are finite numbers, or gaps."""
    distinct = set(cells)
    if not NUMBER_TYPES.issuperset(map(type, distinct)):
        return None
    gaps = []
    try:
        if None in distinct or math.isnan(sum(distinct)):
            gaps = [cell for cell in distinct if cell is None or math.isnan(cell)]
        numbers = sorted(distinct.difference(gaps) if gaps else distinct)
        if not numbers or not math.isfinite(numbers[0]) or not math.isfinite(numbers[-1]):
            return None
    except OverflowError:  # a whole number too long to be a measurement
        return None
    code_of = dict(zip(numbers, count()))
    code_of.update(dict.fromkeys(gaps, len(numbers)))
    return GivenNumbers(numbers, bool(gaps)), packed(pick(code_of, cells), len(numbers))
