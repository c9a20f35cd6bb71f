"""A column of text becomes a column of values: numbers, or categories with spellings merged."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from ..messages import DataError, Message
from .cells import TextColumn
from .coding import Codes, pick, recode
from .given import GivenNumbers, GivenValues
from .spellings import Lookalikes, group_spellings, unsure_dates
from .values import (
    GAPS,
    PADDED,
    Value,
    decimal_marks,
    is_gap_among_numbers,
    parse_number,
    tidy,
)

PLAIN_NUMBERS = re.compile(
    r"(?:-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]++)?+(?:[eE][-+]?[0-9]{1,2})?+\n)*+"
)
# Where the comma is the decimal mark, the points in these are marks of thousands.
THOUSANDS = re.compile(r"(?:-?[0-9]{1,3}(?:\.[0-9]{3})?+\n)*+")

NOT_AVAILABLE = {"NA", "na", "N/A", "n/a", "NaN", "nan", "NULL", "null"}
SMALL_SPAN = 5  # whole numbers that span less than this are grades or codes, and so a category
MANY_NUMBERS = 6  # among this many, a stray word is a slip and leading zeros are only padding
STRAY_SHARE = 0.05  # the share of the cells that may be such slips
TRIED_SPELLINGS = 50  # with no number among its first spellings, a column holds words


@dataclass
class Column:
    name: str
    role: str  # one of roles.ROLES
    values: list[Value]  # in branch order; numbers ascend
    codes: Codes  # each row's index in `values`, or len(values) where the cell is missing
    unit: str = ""
    decimal: str = "."
    lookalikes: Lookalikes | None = None
    declared: bool = False  # whether the file lists the values, and so gives their order
    missing: Sequence[str] = ()  # words such as NA that mean a missing value here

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

    values: Sequence[float | None]  # None for a gap or a stray word
    unit: str = ""
    decimal: str = "."
    strays: list[int] = field(default_factory=list)  # the spellings that are words
    ambiguous: str = ""  # a cell such as 1,234 that could be read two ways
    padded: str = ""  # a cell such as 007, which could be a code

    @cached_property
    def distinct(self) -> list[float]:
        return sorted(set(self.values) - {None})  # type: ignore[arg-type]

    @cached_property
    def whole(self) -> bool:
        return all(value % 1 == 0 for value in self.distinct)


def typed_column(
    text: TextColumn, role: str | None, spellings: str | None, decimal: str | None, hint: str | None
) -> tuple[Column, list[Message]]:
    """The column in the given role, or else in the one that it looks like; and any notices."""
    if type(text.spellings) is GivenValues and role != "number":
        return _given_category(text, text.spellings, role or "category", spellings)
    numbers = read_numbers(text, decimal, hint)
    kind = role
    if kind is None or kind == "ignored":
        kind = "number" if _is_numeric(text, numbers) else "category"
    notices = _doubts(text, numbers, kind) if numbers else []
    only_numbers = numbers and not (numbers.strays or numbers.unit or numbers.padded)
    if kind == "number" or (only_numbers and not text.declared):
        return _number_column(text, numbers, role or kind), notices
    column, remarks = _category_column(text, role or kind, spellings)
    return column, notices + remarks


def read_numbers(text: TextColumn, decimal: str | None, hint: str | None) -> Numbers | None:
    """The column as numbers, or None if it plainly holds words.

    The decimal mark is `decimal`, else the one that the column proves, else the table's `hint`.
    """
    if isinstance(text.spellings, GivenNumbers):
        numbers = Numbers(text.spellings.cells)
        numbers.distinct = text.spellings.numbers
        return numbers
    filled = [cell for cell in text.spellings if cell not in GAPS]
    lines = "\n".join(filled) + "\n"
    is_plain = lines.count("\n") == len(filled) and PLAIN_NUMBERS.fullmatch(lines)
    if is_plain and decimal != "," and not (hint == "," and THOUSANDS.fullmatch(lines)):
        if len(filled) == len(text.spellings):
            return Numbers(list(map(float, filled)))
        return Numbers([None if cell in GAPS else float(cell) for cell in text.spellings])
    if not any(map(parse_number, filled[:TRIED_SPELLINGS])):
        return None
    proven = decimal_marks(cell for cell in filled if "," in cell or "." in cell)
    mark = decimal or (proven.pop() if len(proven) == 1 else hint)
    parsed = [parse_number(cell, mark or ".") for cell in text.spellings]
    unit = Counter(number[1] for number in parsed if number).most_common(1)[0][0]
    values = [number[0] if number and number[1] == unit else None for number in parsed]
    numbers = Numbers(values, unit, mark or ".")
    for at, cell in enumerate(text.spellings):
        if values[at] is None:
            if not is_gap_among_numbers(cell):
                numbers.strays.append(at)
        elif not mark and "," in cell and parse_number(cell, ",") != parsed[at]:
            numbers.ambiguous = numbers.ambiguous or cell
        elif PADDED.match(cell):
            numbers.padded = numbers.padded or cell
    return numbers


def missing_words(texts: list[TextColumn], columns: list[Column]) -> dict[int, list[str]]:
    """By position, the categories that hold a word such as NA which is missing among numbers."""
    missing: set[str] = set()
    held = {}
    for at, (text, column) in enumerate(zip(texts, columns)):
        if isinstance(text.spellings, GivenValues) or column.declared:
            continue  # a DataFrame's types and a file's declared values are believed
        if column.values and isinstance(column.values[0], str):
            held[at] = NOT_AVAILABLE.intersection(text.spellings)
        elif column.gaps:
            missing |= NOT_AVAILABLE.intersection(text.spellings)
    return {at: sorted(words & missing) for at, words in held.items() if words & missing}


def are_plain_numbers(cells: Sequence[str]) -> bool:
    """Whether all are numbers as a program writes them."""
    return bool(cells) and all(PLAIN_NUMBERS.fullmatch(cell + "\n") for cell in cells)


def _is_numeric(text: TextColumn, numbers: Numbers | None) -> bool:
    """Whether the column is measurements, but for gaps and a rare stray word."""
    if numbers is None or not numbers.distinct:
        return False
    if text.role in ("number", "category"):
        return text.role == "number"
    if (numbers.strays or numbers.padded) and len(numbers.distinct) < MANY_NUMBERS:
        return False
    if _stray_rows(text, numbers) > max(1, STRAY_SHARE * len(text.codes)):
        return False
    return not numbers.whole or numbers.distinct[-1] - numbers.distinct[0] >= SMALL_SPAN


def _stray_rows(text: TextColumn, numbers: Numbers) -> int:
    times = Counter(text.codes if numbers.strays else ())
    return sum(times[code] for code in numbers.strays)


def _doubts(text: TextColumn, numbers: Numbers, kind: str) -> list[Message]:
    """Notices about cells that could have been read another way."""
    doubts: list[Message] = []
    if kind == "number" and numbers.ambiguous:
        doubts.append(Message("notice.thousands", column=text.name, value=numbers.ambiguous))
    if kind == "number" and numbers.padded:
        doubts.append(Message("notice.padded", column=text.name, value=numbers.padded))
    mostly_numbers = len(numbers.distinct) > max(SMALL_SPAN - 1, 2 * len(numbers.strays))
    if numbers.strays and (kind == "number" or mostly_numbers):
        doubts.append(
            Message(
                "notice.stray_missing" if kind == "number" else "notice.stray_category",
                row=text.codes.index(numbers.strays[0]) + 1,
                column=text.name,
                values=[text.spellings[code] for code in numbers.strays],
            )
        )
    return doubts


def _number_column(text: TextColumn, numbers: Numbers | None, role: str) -> Column:
    """Stray words become gaps. If they are most of the column, it is refused."""
    if numbers is None:
        words = [code for code, cell in enumerate(text.spellings) if not is_gap_among_numbers(cell)]
        numbers = Numbers([None] * len(text.spellings), strays=words)
    if numbers.strays and (not numbers.distinct or 2 * _stray_rows(text, numbers) > text.filled):
        word = numbers.strays[0]
        raise DataError(
            "not_number", place=text.first_row(word), column=text.name, value=text.spellings[word]
        )
    codes = text.codes
    if not isinstance(text.spellings, GivenNumbers):  # those are in order already
        code_of = dict(zip([*numbers.distinct, None], count()))
        codes = recode(codes, pick(code_of, numbers.values))
    values: list[Value] = [number if number % 1 else tidy(number) for number in numbers.distinct]
    return Column(text.name, role, values, codes, numbers.unit, numbers.decimal)


def _given_category(
    text: TextColumn, given: GivenValues, role: str, spellings: str | None
) -> tuple[Column, list[Message]]:
    """A DataFrame's values stay as they are, unless their spellings are to be merged."""
    groups, lookalikes = group_spellings(text, spellings or "apart")
    value_of = dict(zip(given, given.cells))
    order = list(groups.values())
    if not any(isinstance(value, str) for value in given.cells):
        order.sort(key=lambda group: value_of[group[0]])  # numbers ascend
    values = [value_of[group[0]] for group in order]
    column = Column(text.name, role, values, _codes_by_group(text, order), lookalikes=lookalikes)
    return column, [lookalikes.notice] if lookalikes else []


def _codes_by_group(text: TextColumn, groups: Collection[list[str]]) -> Codes:
    code = {cell: at for at, group in enumerate(groups) for cell in group}
    return recode(text.codes, [code.get(cell, len(groups)) for cell in text.spellings])


def _category_column(
    text: TextColumn, role: str, spellings: str | None
) -> tuple[Column, list[Message]]:
    """The column with each value shown as first spelt."""
    groups, lookalikes = group_spellings(text, spellings)
    codes = _codes_by_group(text, groups.values())
    values = list(groups)
    if any(isinstance(value, str) for value in values):
        values = [group[0] for group in groups.values()]
    column = Column(
        text.name, role, values, codes, lookalikes=lookalikes, declared=bool(text.declared)
    )
    notices = [lookalikes.notice] if lookalikes else []
    return column, notices + unsure_dates(text.name, groups)
