"""Changes a cell or adds a row, by writing the table out again as text."""

from ..data.cells import Cells, read_cells
from ..data.coding import pick
from ..data.formats import sheet_of_text
from ..data.formats.delimited import MARKS
from ..data.table import table_of_cells
from ..learn.options import check_whole
from .lesson import Lesson
from .replies import Mended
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
        "roles": lesson.fields["roles"],
    }
    if not reply["isPlain"]:
        reply["reading"] |= {"separator": separator, "header": read.header}
        reply["reading"] |= {"sheet": None, "encoding": None}
        _keep_roles(lesson, read_cells(sheet_of_text(before, separator), read.header), reply)
    return reply


def _spelt(lesson: Lesson, at: int, cell: str | float) -> str:
    """A point's number is written with the column's own decimal mark."""
    if isinstance(cell, str):
        return cell
    return str(cell).replace(".", lesson.table.columns[at].decimal)


def _keep_roles(lesson: Lesson, plain: Cells, reply: Mended) -> None:
    """What a file declared is lost with its form, so any role that rested on that is set."""
    table = lesson.shown_table
    reply["reading"]["target"] = table.target
    guessed = table_of_cells(plain, table.target).roles
    differing = {name: role for name, role in table.roles.items() if role != guessed.get(name)}
    reply["roles"] = list((differing | dict(lesson.fields["roles"])).items())
