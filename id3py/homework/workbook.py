"""A class's marks as an Excel workbook, in which an ID such as 007 stays as it is."""

import io
from unicodedata import east_asian_width

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from ..messages import say
from ..tree.outline import one_line
from .marking import Marks
from .sheet import Cell, full_table

WIDEST_COLUMN = 60  # characters


def to_workbook(marks: Marks, lang: str) -> bytes:
    """The marks, and on a second sheet whatever could not be marked."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = say(lang, "mark.sheet.marks")
    _fill(sheet, full_table(marks, lang))
    if marks.problems:
        title = say(lang, "mark.sheet.problems")
        sentences = [title, *(one_line(problem.text(lang)) for problem in marks.problems)]
        _fill(book.create_sheet(title), [[sentence] for sentence in sentences])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fill(sheet: Worksheet, rows: list[list[Cell]]) -> None:
    for row_number, row in enumerate(rows, 1):
        for column_number, value in enumerate(row, 1):
            if value == "":
                continue
            cell = sheet.cell(row_number, column_number, value)
            if isinstance(value, str):
                cell.data_type = "s"  # Or else a name that starts with = would be a formula.
                cell.number_format = "@"  # The cell stays text even after it is edited.
    for heading in sheet[1]:
        heading.font = Font(bold=True)
    sheet.freeze_panes = "A2"
    for column_number, column in enumerate(zip(*rows), 1):
        width = min(max(_width(str(value)) for value in column) + 2, WIDEST_COLUMN)
        sheet.column_dimensions[get_column_letter(column_number)].width = width


def _width(text: str) -> int:
    """A Chinese character is as wide as two letters."""
    return sum(2 if east_asian_width(letter) in ("W", "F") else 1 for letter in text)
