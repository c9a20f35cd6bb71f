"""A column of text becomes a column of values: numbers, or categories with spellings merged."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..messages import DataError, Message
from .cells import TextColumn
from .coding import Codes, pick, recode
from .values import (
    GAPS,
    GAPS_AMONG_NUMBERS,
    Value,
    decimal_marks,
    identity,
    parse_number,
    tidy,
)

PLAIN_NUMBERS = re.compile(
    r"(?:-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]++)?+(?:[eE][-+]?[0-9]{1,2})?+\n)*+"
)
THOUSANDS = re.compile(
    r"(?:-?[0-9]{1,3}(?:\.[0-9]{3})?+\n)*+"
)  # where the comma is the decimal mark
MANY_NUMBERS = 6


@dataclass
class Column:
    name: str
    role: str  # "class", "category", "number" or "ignored"
    values: list[Value]  # in branch order; numbers ascend
    codes: Codes  # each row's index in `values`, or len(values) where the cell is missing
    unit: str = ""
    decimal: str = "."

    @cached_property
    def gaps(self) -> int:
        """How many cells are missing."""
        gap = len(self.values)
        return 0 if isinstance(self.codes, bytes) and gap > 255 else self.codes.count(gap)

    def cells(self) -> Sequence[Value | None]:
        """Each row's value, or None."""
        return pick([*self.values, None], self.codes)


@dataclass
class Numbers:
    """The spellings of a column, read as numbers."""

    values: list[float | None]  # None for a gap or a stray word
    unit: str = ""
    decimal: str = "."
    strays: list[int] = field(default_factory=list)  # the spellings that are words
    ambiguous: str = ""  # a cell such as 1,234 that could be read two ways

    @cached_property
    def distinct(self) -> list[float]:
        return sorted({value for value in self.values if value is not None})

    @cached_property
    def whole(self) -> bool:
        return all(value % 1 == 0 for value in self.distinct)


def read_numbers(text: TextColumn, decimal: str | None, hint: str | None) -> Numbers | None:
    """The column as numbers, or None if it plainly holds words.

    The decimal mark is `decimal`, else the one that the column proves, else the table's `hint`.
    """
    filled = [cell for cell in text.spellings if cell not in GAPS]
    lines = "\n".join(filled) + "\n"
    is_plain = lines.count("\n") == len(filled) and PLAIN_NUMBERS.fullmatch(lines)
    if is_plain and decimal != "," and not (hint == "," and THOUSANDS.fullmatch(lines)):
        return Numbers([None if cell in GAPS else float(cell) for cell in text.spellings])
    if not any(map(parse_number, filled[:50])):
        return None
    proven = decimal_marks(cell for cell in filled if "," in cell or "." in cell)
    mark = decimal or (proven.pop() if len(proven) == 1 else hint)
    parsed = [parse_number(cell, mark or ".") for cell in text.spellings]
    unit = Counter(number[1] for number in parsed if number).most_common(1)[0][0]
    values = [number[0] if number and number[1] == unit else None for number in parsed]
    numbers = Numbers(values, unit, mark or ".")
    for at, cell in enumerate(text.spellings):
        if values[at] is None and cell.lower() not in GAPS_AMONG_NUMBERS:
            numbers.strays.append(at)
        elif not mark and "," in cell and parse_number(cell, ",") != parsed[at]:
            numbers.ambiguous = numbers.ambiguous or cell
    return numbers


def holds_numbers(text: TextColumn, numbers: Numbers) -> bool:
    """Whether the column is numbers throughout, but for gaps and a rare stray word."""
    if not numbers.strays:
        return True
    if len(numbers.distinct) < MANY_NUMBERS:
        return False
    times = Counter(text.codes)
    return sum(times[at] for at in numbers.strays) <= max(1, len(text.codes) / 20)


def number_column(text: TextColumn, numbers: Numbers | None, role: str) -> Column:
    if numbers is None:
        word = next((at for at, cell in enumerate(text.spellings) if cell not in GAPS), None)
        if word is not None:
            place = Message("place.row", row=text.codes.index(word) + 1)
            raise DataError("not_number", place=place, column=text.name, value=text.spellings[word])
        numbers = Numbers([None] * len(text.spellings))
    code: dict[float | None, int] = {value: at for at, value in enumerate(numbers.distinct)}
    code[None] = len(code)
    codes = recode(text.codes, pick(code, numbers.values))
    values: list[Value] = list(map(tidy, numbers.distinct))
    return Column(text.name, role, values, codes, numbers.unit, numbers.decimal)


def category_column(text: TextColumn, role: str, notices: list[Message]) -> Column:
    """The column with each value shown as first spelt."""
    spellings = dict.fromkeys([*(text.declared or []), *text.spellings])
    keys = {cell: identity(cell) for cell in spellings if cell not in GAPS}
    if len(set(keys.values())) == 1:  # genotypes AA, Aa and aa differ in nothing but case
        keys = {cell: key if not isinstance(key, str) else cell for cell, key in keys.items()}
    first: dict[Value, str] = {}
    for cell, key in keys.items():
        first.setdefault(key, cell)
    if merged := [f"{cell} → {first[key]}" for cell, key in keys.items() if first[key] != cell]:
        notices.append(Message("notice.merged", column=text.name, pairs=merged))
    code = {key: at for at, key in enumerate(first)}
    new_codes = [code[keys[cell]] if cell in keys else len(code) for cell in text.spellings]
    all_numbers = not any(isinstance(key, str) for key in first)
    values: list[Value] = list(first) if all_numbers else list(first.values())
    return Column(text.name, role, values, recode(text.codes, new_codes))
