"""Rows that are already in Python. Their numbers stay numbers, and do not pass through text."""

import math
from array import array
from collections.abc import Iterator, Sequence
from itertools import count
from operator import itemgetter
from typing import Any

from ..limits import check_columns, check_rows
from ..messages import DataError, Message
from .cells import TextColumn
from .coding import BATCH, Codes, code_columns, pick
from .values import cell_text

Rows = Sequence[Sequence[Any]]
NUMBER_TYPES = {int, float, type(None)}


class GivenNumbers(Sequence[str]):
    """A column's numbers, ascending, and then any gap. One is spelt out only if it is asked for."""

    def __init__(self, numbers: list[float], has_gaps: bool) -> None:
        self.numbers = numbers
        self.cells: Sequence[float | None] = [*numbers, None] if has_gaps else numbers

    def __len__(self) -> int:
        return len(self.cells)

    def __iter__(self) -> Iterator[str]:
        return map(cell_text, self.cells)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return list(map(cell_text, self.cells[at]))
        return cell_text(self.cells[at])


def columns_of(rows: Rows, names: Sequence[str]) -> list[TextColumn]:
    check_shape(rows, len(names))
    found: dict[int, tuple[Sequence[str], Codes]] = {}
    for at, cell in enumerate(rows[0]):
        if type(cell) in NUMBER_TYPES and (coded := _numbers(list(map(itemgetter(at), rows)))):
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
    if isinstance(rows[0], str):  # a DataFrame, for one, yields its column names
        raise DataError("not_rows")
    if set(map(len, rows)) != {width}:
        number, row = next((at, row) for at, row in enumerate(rows, 1) if len(row) != width)
        place = Message("place.row", row=number)
        raise DataError("row_width", place=place, count=len(row), width=width)


def code_rows(rows: Rows, width: int, places: Sequence[int]) -> list[tuple[list[Any], Codes]]:
    """The distinct cells and the codes of the columns at these places."""
    return code_columns((rows[at : at + BATCH] for at in range(0, len(rows), BATCH)), width, places)


def _numbers(cells: list[Any]) -> tuple[GivenNumbers, Codes] | None:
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
    codes = pick(code_of, cells)
    return GivenNumbers(numbers, bool(gaps)), array("I", codes) if len(numbers) > 255 else bytes(
        codes
    )
