"""Notices about a table that was read, but perhaps not as its author meant."""

from ..messages import Message
from .cells import TextColumn
from .columns import MANY_NUMBERS, Column, are_plain_numbers
from .given import GivenValues
from .ignored import ENOUGH_ROWS, counts_up

SHORTEST_COUNT = 4  # rows that must run 1, 2, 3 ... before that is worth a word
TELLING_COLUMNS = 3  # columns of recurring values that it takes to call a row odd
FEW_CLASSES, MANY_CLASSES = 5, 20  # between these, only whole numbers that recur pass as classes
ROWS_PER_CLASS = 5  # many numbers with fewer rows each are measurements


def counter_in_use(first: Column) -> list[Message]:
    """A notice for a first column that counts up, in a table too short to be sure of it."""
    if first.role != "ignored" and len(first.codes) >= SHORTEST_COUNT and counts_up(first):
        return [Message("notice.counter", column=first.name)]
    return []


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


def class_doubts(column: Column, rows: int) -> list[Message]:
    """A notice if the class column looks like no class: constant, all different, or numbers."""
    size = len(column.values)
    if rows >= ENOUGH_ROWS and size == rows:
        return [Message("notice.class_all_different", column=column.name)]
    if rows >= ENOUGH_ROWS and size == 1:
        return [Message("notice.class_constant", column=column.name)]
    if size <= FEW_CLASSES or any(isinstance(value, str) for value in column.values):
        return []
    fractions = any(isinstance(value, float) for value in column.values)
    if size > MANY_CLASSES or fractions or size > rows / 2:
        return [Message("notice.class_measurements", column=column.name, count=size)]
    return []
