"""Reads a new row's cell as its column was read in training.

The exported Python file carries a copy of this module, so it imports nothing but `values`.
"""

from collections.abc import Sequence

from .values import GAP, GAPS, Value, cell_text, identity, is_gap_among_numbers, parse_number

HEADROOM = 2  # a new number may well be this many times the largest that training had


class CellReader:
    """Reads either numbers, or a category with these `values`."""

    def __init__(
        self,
        numeric: bool,
        values: Sequence[Value] = (),
        unit: str = "",
        decimal: str = ".",
        largest: float | None = None,
        missing: Sequence[str] = (),
    ) -> None:
        self.numeric, self.missing = numeric, GAPS.union(missing)
        self.unit, self.decimal, self.largest = unit, decimal, largest
        self.holds_numbers = numeric or not any(isinstance(value, str | bool) for value in values)
        self.by_spelling = {str(value): value for value in values}
        self.by_identity = {identity(text): value for text, value in self.by_spelling.items()}
        if len(self.by_identity) < len(values):  # AA and Aa were kept apart, so spelling matters
            self.by_identity = {}

    def read(self, cell: object) -> Value:
        """The value that `cell` stands for: GAP if it is missing, or its own text if it is new."""
        text = cell_text(cell)
        if not self.holds_numbers:
            if text in self.by_spelling:
                return self.by_spelling[text]
            return GAP if text in self.missing else self.by_identity.get(identity(text), text)
        if is_gap_among_numbers(text):
            return GAP
        number = cell if isinstance(cell, int | float) else self.number_in(text)
        if not self.numeric:
            return text if number is None else self.by_identity.get(number, text)
        if number is None:
            raise ValueError(f"{text!r} is not a number")
        return number

    def number_in(self, text: str) -> float | None:
        found = parse_number(text, self.decimal)
        # Where the table had decimal commas, 1.253 is 1253, unless that is far too big for the
        # column. Then the point is a decimal one, as in every number that id3py prints.
        if found and self.largest is not None and abs(found[0]) > HEADROOM * self.largest:
            found = parse_number(text, "." if "." in text else self.decimal)
        return found[0] if found and found[1] in ("", self.unit) else None
