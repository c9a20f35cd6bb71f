"""A column as a tree remembers it: enough to read a new row's cell without the table."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

from ..data.values import GAPS, GAPS_AMONG_NUMBERS, Value, cell_text, identity, parse_number, tidy
from ..messages import DataError

GAP = "?"  # a missing cell, and the key of its branch when gaps count as a value
NUMBER = r"\s*([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?)\s*"
REMEMBERED = 100_000


@dataclass(eq=False)
class Feature:
    name: str
    index: int  # its place in a row
    role: str  # as in the table, or "ranges" for numbers that were cut into fixed ranges
    values: list[Value] = field(default_factory=list)  # empty for "number" and "ignored"
    cuts: list[float] = field(default_factory=list)  # for "ranges"
    unit: str = ""
    decimal: str = "."

    @cached_property
    def meanings(self) -> "Meanings":
        """Maps any cell to the value it stands for; see `read`."""
        return Meanings(self)

    @property
    def numeric(self) -> bool:
        return self.role in ("number", "ranges")

    def read(self, cell: object) -> Value:
        """The value that `cell` stands for: GAP if missing, or its own text if it is new."""
        text = cell_text(cell)
        if text in GAPS or (self._holds_numbers and text.lower() in GAPS_AMONG_NUMBERS):
            return GAP
        if not self.numeric:
            return self._spellings.get(text, self._identities.get(identity(text), text))
        number = (float(text), "") if type(cell) is float else parse_number(text, self.decimal)
        if number is None or number[1] not in ("", self.unit):
            raise DataError("cell_not_number", column=self.name, value=text)
        return self.values[bisect_left(self.cuts, number[0])] if self.cuts else number[0]

    def knows(self, cell: str) -> bool:
        """Whether the cell is one that this column could have held."""
        try:
            value = self.meanings[cell]
        except DataError:
            return False
        return self.numeric or value == GAP or str(value) in self._spellings

    @cached_property
    def _holds_numbers(self) -> bool:
        return self.numeric or not any(isinstance(value, str) for value in self.values)

    @cached_property
    def _spellings(self) -> dict[str, Value]:
        return {str(value): value for value in self.values}

    @cached_property
    def _identities(self) -> dict[Value, Value]:
        found = {identity(text): value for text, value in self._spellings.items()}
        return found if len(found) == len(self.values) else {}  # AA and Aa: case matters here


class Meanings(dict[Any, Value]):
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
            spans[-float("inf"), float(match[1])] = key
        elif match := re.fullmatch(f">{NUMBER}", key):
            spans[float(match[1]), float("inf")] = key
        elif match := re.fullmatch(rf"\({NUMBER},{NUMBER}\]", key):
            spans[float(match[1]), float(match[2])] = key
        else:
            return None
    order = sorted(spans)
    if len(order) < 2 or order[0][0] != -float("inf") or order[-1][1] != float("inf"):
        return None
    if any(low[1] != high[0] for low, high in pairwise(order)):
        return None
    return [tidy(high) for _, high in order[:-1]], [spans[span] for span in order]
