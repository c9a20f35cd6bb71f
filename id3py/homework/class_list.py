"""Compares the hand-ins with the teacher's list of students, to show who is missing."""

from dataclasses import replace

from ..data.sheet import Row, Sheet
from ..messages import LANGUAGES, DataError, Message, say
from .marking import Marks, Missing
from .reasons import about
from .task import student_key

HEADING_ROWS = 4  # The heading is looked for in this many rows.


def with_class_list(marks: Marks, class_list: Sheet) -> Marks:
    """The same marks, with who is missing and who is not on the list."""
    rows = [[cell.strip() for cell in row] for row in class_list.rows if "".join(row).strip()]
    # A whole class on one line would pass for one student, and nobody would seem to be missing.
    if not rows or (len(rows) == 1 and len(rows[0]) > 1):
        raise DataError("bad_class_list")
    width = max(map(len, rows))
    rows = [row + [""] * (width - len(row)) for row in rows]
    handed_in = {student_key(entry.hand_in.student) for entry, _ in marks.marked}
    # The IDs are in the column that has most of those handed in; of equal columns, the first.
    column = max(range(width), key=lambda place: _matches(rows, place, handed_in))
    whole_lines = [[" ".join(row).strip()] for row in rows]
    if _matches(whole_lines, 0, handed_in) > _matches(rows, column, handed_in):
        rows, column = whole_lines, 0  # The spaces were within the IDs, and not between columns.
    start = _first_student(rows, column, handed_in)
    skipped = [row[column] or " ".join(row).strip() for row in rows[:start]]
    headings = [Message("mark.list_heading", heading=text) for text in skipped]
    rows = rows[start:]

    listed = {student_key(row[column]) for row in rows}
    missing = []
    for row in rows:
        details = [cell for place, cell in enumerate(row) if cell and place != column]
        if student_key(row[column]) not in handed_in:
            missing.append(Missing(row[column], ", ".join(details)))

    marked, strangers = [], []
    for entry, mark in marks.marked:
        if student_key(entry.hand_in.student) not in listed:
            entry = replace(entry, is_unlisted=True)
            problem = Message("mark.not_listed", student=entry.hand_in.student)
            strangers.append(about(entry.source, problem))
        marked.append((entry, mark))
    how_read = Message("mark.list_read", count=len(rows), column=column + 1)
    notes = [*marks.notes, how_read, *headings, *class_list.notices]
    return Marks(marked, [*strangers, *marks.problems], notes, missing)


def _matches(rows: list[Row], column: int, handed_in: set[str]) -> int:
    return len(handed_in & {student_key(row[column]) for row in rows})


def _first_student(rows: list[Row], column: int, handed_in: set[str]) -> int:
    """The place of the first row below the heading, which may have a title above it."""
    cells = [row[column] for row in rows]
    for at in reversed(range(min(HEADING_ROWS, len(rows)))):
        has_titles = all(_is_title(row, rows[at], column, handed_in) for row in rows[:at])
        if cells[at] and has_titles and _is_heading(cells[at], cells[at + 1 :], handed_in):
            return at + 1
    return 0


def _is_title(row: Row, heading: Row, column: int, handed_in: set[str]) -> bool:
    is_shorter = row.count("") > heading.count("")
    return student_key(row[column]) not in handed_in and (is_shorter or not _has_digit(row[column]))


def _is_heading(first: str, others: list[str], handed_in: set[str]) -> bool:
    """In doubt, the first cell is an ID: a heading that is called missing does no harm."""
    if student_key(first) in handed_in or _has_digit(first):
        return False
    our_headings = [say(lang, "mark.columns").split("|")[0] for lang in LANGUAGES]
    if student_key(first) in map(student_key, our_headings):
        return True
    return bool(others) and all(_has_digit(cell) for cell in others if cell)


def _has_digit(cell: str) -> bool:
    return any(letter.isdigit() for letter in cell)
