"""A count column, whose cell says how many rows its row stands for."""

import re
from collections.abc import Container, Sequence

from ..limits import MAX_COUNT
from ..messages import DataError
from .cells import TextColumn
from .coding import pick, recode
from .columns import Column
from .values import fold, parse_number

NAMES = re.compile(
    r"counts?|cnt|freq\.?|frequency"
    r"|(?:number|no\.?|#) of (?:rows|instances|examples|records|cases)"
    r"|计数|計數|频数|頻數|频次|頻次|样本数|樣本數"
)
FEW_VALUES = 5


def is_count_name(name: str) -> bool:
    return bool(NAMES.fullmatch(fold(name)))


def count_in(cell: str, decimal: str | None = None) -> int | None:
    """The whole number in a cell, or None. With no mark given, 1,200 can only be 1200."""
    for mark in [decimal] if decimal else [".", ","]:
        number, unit = parse_number(cell, mark) or (-1, "")
        if not unit and number % 1 == 0 and 0 <= number <= MAX_COUNT:
            return int(number)
    return None


def likely_count(texts: Sequence[TextColumn], stated: Container[int]) -> int | None:
    """The place of the one column that is named as a count and holds whole numbers, if any."""
    places = [
        at
        for at, text in enumerate(texts)
        if at not in stated and text.role != "category" and is_count_name(text.name)
        if None not in map(count_in, text.spellings)
    ]
    return places[0] if len(places) == 1 and len(texts) > 2 else None


def is_summary(columns: Sequence[Column]) -> bool:
    """Whether the table looks like rows that were counted up: all categories, and none twice.

    Numbers are let pass if the count stands last, where it would make a class of many values.
    """
    used = [column for column in columns if column.role not in ("count", "ignored")]
    would_be_class = columns[-1].role == "count" and len(columns[-1].values) > FEW_VALUES
    if any(column.role == "number" for column in used) and not would_be_class:
        return False
    rows = list(zip(*(column.codes for column in used)))
    return len(set(rows)) == len(rows)


def times_in(columns: Sequence[Column]) -> Sequence[int] | None:
    """Each row's count, if one of the columns holds those."""
    for column in columns:
        if column.role == "count":
            return pick([int(value) for value in column.values], column.codes)
    return None


def count_column(text: TextColumn, decimal: str | None) -> Column:
    counts = []
    for code, cell in enumerate(text.spellings):
        count = count_in(cell, decimal)
        if count is None:
            raise DataError("not_count", place=text.first_row(code), column=text.name, value=cell)
        counts.append(count)
    if not any(counts):
        raise DataError("no_counts", column=text.name)
    code_of = {count: code for code, count in enumerate(sorted(set(counts)))}
    codes = recode(text.codes, [code_of[count] for count in counts])
    return Column(text.name, "count", list(code_of), codes)
