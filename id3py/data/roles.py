"""Guesses what each column is for: the class, a category, a number, or an identifier to ignore."""

import re
from collections.abc import Sequence

from ..messages import DataError, Message
from .cells import TextColumn
from .columns import Column, Numbers, category_column, holds_numbers, number_column
from .values import GAPS, fold

ROLES = ("class", "category", "number", "ignored")
CLASS_NAMES = {"class", "classes", "label", "类别", "類別"}
IDENTIFIER = re.compile(
    r"#|№|n[or]\.?|n[°º]|id|idx|index|rid|tid|row|day|case|example|instance|sample|serial"
    r"|record|obs|number|patient|person|(?:training )?example|s\.? ?n\.?|stt|.* ?#|recordid"
    r"|s\.? ?no\.?|unnamed: \d+|.*[ _.-](?:id|no\.?)|(?:row|passenger|customer|user|student)id"
    r"|.*(?:编号|序号|学号|工号|編號|序號|學號)|样本号?|样例|番号|번호"
)
SMALL_SPAN = 5


def find_column(names: Sequence[str], wanted: str | int) -> int:
    """The position of a column that is given by name (in any case) or by position from 0."""
    if isinstance(wanted, str):
        for spell in (str, fold):
            matches = [at for at, name in enumerate(names) if spell(name) == spell(wanted)]
            if len(matches) == 1:
                return matches[0]
    if re.fullmatch(r"-?[0-9]{1,9}", str(wanted)) and -len(names) <= int(wanted) < len(names):
        return int(wanted) % len(names)
    raise DataError("no_column", column=wanted, columns=list(names))


def guess_target(columns: list[TextColumn]) -> int:
    """The last column, unless the first is named as a class and has fewer values."""
    filled = [at for at, column in enumerate(columns) if set(column.spellings[:9]) - GAPS]
    last = filled[-1] if filled else len(columns) - 1
    if fold(columns[0].name) not in CLASS_NAMES:
        return last
    sizes = [len({fold(cell) for cell in columns[at].spellings} - GAPS) for at in (0, last)]
    return 0 if sizes[0] < sizes[1] else last


def typed_column(
    text: TextColumn, numbers: Numbers | None, role: str | None, notices: list[Message]
) -> Column:
    """The column in the given role, or else as a category or a number, whichever it looks like."""
    all_numbers = numbers is not None and not numbers.strays and not numbers.unit
    if role in (None, "ignored"):
        numeric = text.declared_numeric or (not text.declared and _is_numeric(text, numbers))
        kind = "number" if numeric and numbers else "category"
    else:
        kind = role
    if role != "ignored":
        notices.extend(_doubts(text, numbers, kind))
    if kind == "number" or (all_numbers and not text.declared):
        return number_column(text, numbers, role or kind)
    return category_column(text, role or kind, [] if role == "ignored" else notices)


def is_identifier(text: TextColumn, column: Column, leading: bool, header: bool) -> bool:
    """Whether the column only tells the rows apart, like D1, D2 or a row counter."""
    rows = len(column.codes)
    if rows < 5 or len(column.values) != rows - column.gaps or column.gaps > rows / 10:
        return False
    if isinstance(column.values[0], str):
        return True
    if not all(isinstance(value, int) for value in column.values):
        return False
    if leading and rows >= 10 and counts_up(column):
        return True
    # Without a header every column is unnamed, which then says nothing about any of them.
    return header and (text.unnamed or bool(IDENTIFIER.fullmatch(fold(text.name))))


def counts_up(column: Column) -> bool:
    """Whether the column runs 0, 1, 2 ... or 1, 2, 3 ... down the whole table."""
    rows = len(column.codes)
    runs = ([*range(start, start + rows)] for start in (0, 1))
    return len(column.values) == rows and list(column.cells()) in runs


def odd_end_rows(columns: list[Column]) -> list[Message]:
    """A notice for a first or last row that shares no value with any other: a title or a total."""
    rows = len(columns[0].codes)
    few = [it for it in columns if it.role in ("category", "class") and 2 * len(it.values) <= rows]

    def is_odd(row: int) -> bool:
        return all(
            it.codes[row] == len(it.values) or it.codes.count(it.codes[row]) == 1 for it in few
        )

    ends = (0, rows - 1) if len(few) > 2 else ()
    return [Message("notice.odd_row", row=row + 1) for row in ends if is_odd(row)]


def class_doubts(column: Column) -> list[Message]:
    """A notice if the class column looks like no class: constant, all different, or numbers."""
    rows, size = len(column.codes), len(column.values)
    if rows >= 5 and size == rows:
        return [Message("notice.class_all_different", column=column.name)]
    if rows >= 5 and size == 1:
        return [Message("notice.class_constant", column=column.name)]
    numbers = not any(isinstance(value, str) for value in column.values)
    fractions = any(isinstance(value, float) for value in column.values)
    if numbers and (size > 20 or (size > 5 and (fractions or size > rows / 2))):
        return [Message("notice.class_measurements", column=column.name, count=size)]
    return []


def _is_numeric(text: TextColumn, numbers: Numbers | None) -> bool:
    if numbers is None or not holds_numbers(text, numbers):
        return False
    span = numbers.distinct[-1] - numbers.distinct[0]
    return bool(numbers.unit) or not (span < SMALL_SPAN and numbers.whole)


def _doubts(text: TextColumn, numbers: Numbers | None, kind: str) -> list[Message]:
    """Notices about cells that could have been read another way."""
    doubts: list[Message] = []
    if numbers and numbers.ambiguous and kind == "number":
        doubts.append(Message("notice.thousands", column=text.name, value=numbers.ambiguous))
    many = numbers and len(numbers.distinct) > max(4, 2 * len(numbers.strays))
    if numbers and numbers.strays and (kind == "number" or many):
        at = numbers.strays[0]
        doubts.append(
            Message(
                "notice.stray_missing" if kind == "number" else "notice.stray_category",
                row=text.codes.index(at) + 1,
                column=text.name,
                values=[text.spellings[stray] for stray in numbers.strays],
            )
        )
    return doubts
