"""Which columns are no use to learn from: identifiers, empty ones, and notes beside the table."""

import re
from collections.abc import Container, Sequence
from itertools import pairwise

from ..messages import Message
from .cells import Cells, TextColumn
from .columns import Column
from .counts import times_in
from .given import GivenNumbers
from .values import fold

NAMES = re.compile(
    r"#|№|n[or]\.?|n[°º]|idx|index|row|day|case|example|instance|sample|serial"
    r"|record|obs|number|patient|person|(?:training )?example|s\.? ?n\.?|stt|.* ?#"
    r"|s\.? ?no\.?|unnamed: \d+|.*[ _.-]no\.?"
    r"|.*(?:编号|序号|学号|工号|編號|序號|學號)|样本号?|样例|番号|번호"
)
WORD_ENDING_IN_ID = re.compile(
    r"(?:acid|aid|bid|humid|lipid|luid|quid|solid|valid|grid|oid|covid)$"
)
ID_SET_OFF = re.compile(r"[a-z]I[dD]$")  # JobID ends in no word, though "jobid" ends in "bid"
PADDED_CODE = re.compile(r"0[0-9]{2,}")

NEARLY_ALL = 0.9  # the share of the cells that differ in an identifier
ENOUGH_ROWS = 5  # fewer cells than this can all differ by chance
MANY_VALUES, ROWS_PER_VALUE = 20, 2  # so many values with so few rows each are free text
LONG_COUNT = 10  # a shorter run of 1, 2, 3 ... may be a measurement


def ignore_useless(cells: Cells, columns: list[Column], stated: Container[int]) -> list[Message]:
    """Give the role "ignored" to such columns, unless they have a `stated` one, and say why."""
    notices = []
    identifiers = []
    times = times_in(columns)
    first = None if cells.sheet.form == "frame" else 0  # a DataFrame numbers its rows in its index
    for at, (text, column) in enumerate(zip(cells.columns, columns)):
        if at in stated:
            continue
        if text.beside or column.gaps == len(column.codes):
            column.role = "ignored"
            key = "notice.beside" if text.beside else "notice.empty_column"
            notices.append(Message(key, column=column.name))
        elif notice := _identifier_notice(text, column, at == first, cells.header, times):
            identifiers.append((column, notice))
    # Identifiers are better than nothing to split on.
    if sum(column.role in ("category", "number") for column in columns) > len(identifiers):
        for column, notice in identifiers:
            column.role = "ignored"
            notices.append(notice)
    return notices


def _identifier_notice(
    text: TextColumn, column: Column, leading: bool, header: bool, times: Sequence[int] | None
) -> Message | None:
    """A notice if the column does little but tell the rows apart, like D1, D2 or a name."""
    rows, size = len(column.codes), len(column.values)
    headless = header and text.unnamed  # as pandas and R write their row numbers
    if _names_rows(text, column, headless, times):
        key = "notice.identifier" if size == rows else "notice.near_identifier"
        return Message(key, column=column.name, count=size, rows=rows - column.gaps)
    if leading and (headless or rows >= LONG_COUNT) and counts_up(column):
        return Message("notice.row_counter", column=column.name)
    return None


def counts_up(column: Column) -> bool:
    """Whether the column runs 0, 1, 2 ... or 1, 2, 3 ... down the table, but for a rare slip."""
    rows = len(column.codes)
    if len(column.values) < NEARLY_ALL * rows or column.gaps or column.values[0] not in (0, 1):
        return False
    steps = sum(after == float(before or 0) + 1 for before, after in pairwise(column.cells()))
    return rows > 1 and steps >= NEARLY_ALL * (rows - 1)


def _names_rows(
    text: TextColumn, column: Column, headless: bool, times: Sequence[int] | None
) -> bool:
    if isinstance(text.spellings, GivenNumbers) and text.role == "number":  # a DataFrame's floats
        return False
    filled, size = len(column.codes) - column.gaps, len(column.values)
    if times and not headless and not is_identifier_name(text.name):  # each copy has the value
        filled = sum(count for count, code in zip(times, column.codes) if code < size)
    is_text = isinstance(column.values[0], str)
    if is_text and size >= MANY_VALUES and filled < ROWS_PER_VALUE * size:
        return True
    if size < max(NEARLY_ALL * filled, 2):
        return False
    if not is_text and not all(isinstance(value, int) for value in column.values):
        return False
    if is_identifier_name(text.name):
        return True
    if filled < ENOUGH_ROWS:
        return False
    return is_text or headless or any(map(PADDED_CODE.fullmatch, text.spellings))


def is_identifier_name(name: str) -> bool:
    plain = fold(name)
    if plain.endswith("id"):
        return bool(ID_SET_OFF.search(name)) or not WORD_ENDING_IN_ID.search(plain)
    return bool(NAMES.fullmatch(plain))
