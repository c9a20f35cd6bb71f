"""Which columns are no use to learn from: identifiers, empty ones, and notes beside the table."""

import re
from collections.abc import Container, Sequence
from itertools import pairwise

from ..messages import Message
from .cells import Cells, TextColumn
from .columns import Column
from .counts import times_in
from .values import fold

IDENTIFIER_NAME = re.compile(
    r"(?:.*[^a-z])?(?:id|u?uid|n[or]|n°)\.?"  # the last word, as in "Staff No."
    r"|.*(?:number|code|#|编号|序号|学号|工号|編號|序號|學號|番号|번호)"
    r"|(?:user|cust|customer|emp|employee|staff|student|patient|passenger)id"
    # These count only as the whole name, because "body mass index" is a measurement.
    r"|idx|index|row|case|(?:training )?example|instance|sample|serial|record|obs|patient|person"
    r"|s\.? ?no?\.?|stt|unnamed: \d+|样本号?|样例"
)
WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")  # as in EmployeeNumber

NEARLY_ALL = 0.9  # the share of the cells that differ in an identifier
ENOUGH_ROWS = 5  # fewer cells than this can all differ, or count up, by chance
MANY_VALUES, ROWS_PER_VALUE = 20, 5  # so many values with fewer rows each are names or codes


def ignore_useless(cells: Cells, columns: list[Column], stated: Container[int]) -> list[Message]:
    """Give the role "ignored" to such columns, unless they have a `stated` one, and say why."""
    notices = []
    identifiers = []
    times = times_in(columns)
    for at, (text, column) in enumerate(zip(cells.columns, columns)):
        if at in stated:
            continue
        if text.beside or column.gaps == len(column.codes):
            column.role = "ignored"
            key = "notice.beside" if text.beside else "notice.empty_column"
            notices.append(Message(key, column=column.name))
        elif _is_identifier(cells, text, column, times):
            identifiers.append(column)
    # Identifiers are better than nothing to split on.
    if sum(column.role in ("category", "number") for column in columns) > len(identifiers):
        for column in identifiers:
            column.role = "ignored"
            size, rows = len(column.values), len(column.codes)
            key = "notice.identifier" if size == rows else "notice.near_identifier"
            notices.append(Message(key, column=column.name, count=size, rows=rows - column.gaps))
    return notices


def _is_identifier(
    cells: Cells, text: TextColumn, column: Column, times: Sequence[int] | None
) -> bool:
    """Whether the column does little but tell the rows apart, like D1, D2 or a surname."""
    # pandas and R write their row numbers under a blank header.
    is_named_so = is_identifier_name(text.name) or (cells.header and text.unnamed)
    rows, size = len(column.codes) - column.gaps, len(column.values)
    is_text = isinstance(column.values[0], str)
    if is_text and times and not is_named_so:  # each row that a line stands for has its value
        rows = sum(count for count, code in zip(times, column.codes) if code < size)
    if is_text and size >= MANY_VALUES and rows < ROWS_PER_VALUE * size:
        return True
    if size < max(NEARLY_ALL * rows, 2):
        return False
    if is_text:
        return is_named_so or rows >= ENOUGH_ROWS
    if float in map(type, column.values):
        return False
    return is_named_so or (cells.sheet.form != "frame" and _counts_up(column))


def _counts_up(column: Column) -> bool:
    """Whether each number is one more than the number above it, but for a rare mistake."""
    numbers = [int(cell) for cell in column.cells() if cell is not None]
    steps = sum(after == before + 1 for before, after in pairwise(numbers))
    return len(numbers) >= ENOUGH_ROWS and steps >= NEARLY_ALL * (len(numbers) - 1)


def is_identifier_name(name: str) -> bool:
    return bool(IDENTIFIER_NAME.fullmatch(fold(WORD_BREAK.sub(" ", name))))
