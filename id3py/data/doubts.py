"""Notices about a table that was read, but perhaps not as its author meant."""

from ..messages import Message
from .cells import TextColumn
from .columns import MANY_NUMBERS, Column, are_plain_numbers
from .given import GivenValues
from .ignored import ENOUGH_ROWS
from .values import parse_number

TELLING_COLUMNS = 3  # columns of recurring values that it takes to call a row odd
FEW_CLASSES = 5  # a class of more different numbers than this gets a notice
MANY_CLASSES, ROWS_PER_CLASS = 20, 5  # more numbers, with fewer rows each, are measurements


def numbers_as_text(texts: list[TextColumn]) -> list[Message]:
    """A notice for each column of a DataFrame that is a category only because of its type."""
    notices = []
    for text in texts:
        given = text.spellings.cells if type(text.spellings) is GivenValues else ()
        strings = [cell for cell in given if isinstance(cell, str)]
        if len(strings) >= MANY_NUMBERS and are_plain_numbers(strings):
            notices.append(Message("notice.numbers_as_text", column=text.name))
    return notices


def odd_end_rows(columns: list[Column]) -> list[Message]:
    """A notice for a first or last row that shares no value with any other: a title or a total."""
    rows = len(columns[0].codes)
    categories = [column for column in columns if column.role in ("category", "class")]
    recurring = [column for column in categories if 2 * len(column.values) <= rows]

    def stands_alone(column: Column, row: int) -> bool:
        code = column.codes[row]
        return code == len(column.values) or column.codes.count(code) == 1

    ends = (0, rows - 1) if len(recurring) >= TELLING_COLUMNS else ()
    odd = [row for row in ends if all(stands_alone(column, row) for column in recurring)]
    return [Message("notice.odd_row", row=row + 1) for row in odd]


def is_continuous(column: Column, rows: int) -> bool:
    """Whether a column of numbers holds fractions, or too many different ones to be classes."""
    has_fractions = any(isinstance(value, float) and value % 1 for value in column.values)
    return has_fractions or len(column.values) > max(MANY_CLASSES, rows / ROWS_PER_CLASS)


def class_doubts(target: Column, columns: list[Column], rows: int) -> list[Message]:
    """A notice if the class column looks like no class: many numbers, constant or all different."""
    size = len(target.values)
    all_differ = rows >= ENOUGH_ROWS and size == rows
    are_digits = set(target.values) <= set(range(10))  # those that recur are usually classes
    is_many = all_differ or (size > FEW_CLASSES and not (are_digits and 2 * size <= rows))
    if is_many and all(parse_number(str(value)) for value in target.values):
        categories = [column for column in columns if column.role == "category"]
        others = [column.name for column in categories if 1 < len(column.values) <= MANY_CLASSES]
        key = "notice.class_measurements" if others else "notice.class_measurements_only"
        return [Message(key, column=target.name, count=size, others=others)]
    if all_differ:
        return [Message("notice.class_all_different", column=target.name)]
    if rows >= ENOUGH_ROWS and size == 1:
        return [Message("notice.class_constant", column=target.name)]
    return []
