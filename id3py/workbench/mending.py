"""Changes a cell or adds a row, by writing the table out again as text."""

from ..data.cells import read_cells
from ..data.coding import pick
from ..data.formats import sheet_of_text
from ..data.formats.delimited import MARKS
from ..data.table import table_of_cells
from ..data.values import NUMBER, parse_number
from ..learn.options import check_whole
from .lesson import Lesson
from .replies import Mended, Recorded
from .sharing import as_text


def mended(lesson: Lesson, row: int | None, cells: list[tuple[str, str | float]]) -> Mended:
    """The table with these (column, cell) pairs in the row of that number, or else in a new one."""
    read = lesson.cells
    separator = read.sheet.separator if read.sheet.separator in MARKS else "tab"
    assert separator is not None
    names = [column.name for column in read.columns]
    header = [["" if column.unnamed else column.name for column in read.columns]]
    head = header if read.header else []
    rows = list(map(list, zip(*(pick(text.spellings, text.codes) for text in read.columns))))
    before = as_text([*head, *rows], MARKS[separator])
    if row is None:
        rows.append([""] * len(names))
    else:
        check_whole("row", row, 1, len(rows))
    for name, cell in cells:
        at = names.index(name)
        rows[-1 if row is None else row - 1][at] = _spelt(lesson, at, cell)

    source, _ = lesson.decoded("data")
    is_plain = source is not None and source.replace("\r\n", "\n").strip() == before.strip()
    reply: Mended = {
        "data": as_text([*head, *rows], MARKS[separator]),
        "isPlain": is_plain and isinstance(lesson.fields["data"], str),
        "reading": dict(lesson.fields["reading"]),
        "recorded": lesson.fields["recorded"],
    }
    if not reply["isPlain"]:
        # These choices were about the old form of the table, which is gone.
        reply["reading"] |= {"separator": None, "sheet": None, "encoding": None}
        reply["recorded"] = _record(lesson, before, separator)
    return reply


def _spelt(lesson: Lesson, at: int, cell: str | float) -> str:
    """A point's number is written as the column writes its own, with its decimal mark and unit."""
    if isinstance(cell, str):
        return cell
    column = lesson.table.columns[at]
    digits = str(abs(cell)).replace(".", column.decimal)
    sign = "-" if cell < 0 else ""
    for spelling in lesson.cells.columns[at].spellings if column.unit else ():
        number, parts = parse_number(spelling), NUMBER.fullmatch(spelling)
        if number and parts and number[1] == column.unit and not parts["power"]:
            return sign + parts["currency"] + digits + spelling[parts.end("digits") :]
    return sign + digits + column.unit


def _record(lesson: Lesson, text: str, separator: str) -> Recorded:
    """How to read the new text. What a file declared is lost with its form, so it is recorded."""
    table, header = lesson.shown_table, lesson.cells.header
    plain = read_cells(sheet_of_text(text, separator), header)
    guessed = table_of_cells(plain, table.target).roles
    return {
        "reading": {"separator": separator, "header": header, "target": table.target},
        "roles": [(name, role) for name, role in table.roles.items() if role != guessed.get(name)],
        "spellings": lesson.fields["recorded"].get("spellings", []),
    }
