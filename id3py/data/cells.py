"""A sheet as named columns of text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from ..limits import check_columns, check_rows
from ..messages import DataError, Message
from .coding import BATCH, Codes, code_columns
from .formats.delimited import MARKS
from .layout import COMMENT, Layout, find_layout
from .sheet import Declared, Row, Sheet
from .values import GAPS, cell_text, identity

TOP_ROWS = 200
SAME_LENGTH = 0.1  # columns of one table differ in their filled cells by less than this share
CAPTION = re.compile(
    r"(?:source|notes?|来源|注)\s*[:：]|(?:table|表) ?[0-9]+[.-][0-9]", re.IGNORECASE
)
TEST_TITLE = re.compile(  # a line that sets rows apart which are not to be learnt from
    r"\W*(?:(?:test(?:ing)?|validation)(?: (?:set|data|rows|examples|samples))?"
    r"|(?:测试|验证).{0,3})\W*",
    re.IGNORECASE,
)
REMARKS = re.compile(r"remarks?|comments?|notes|备注|備註", re.IGNORECASE)


@dataclass
class TextColumn:
    name: str
    spellings: Sequence[str]  # in order of first appearance, unless they are `GivenNumbers`
    codes: Codes
    unnamed: bool = False
    beside: bool = False  # whether it is working or remarks beside the table
    role: str | None = None  # the one that the file declares
    declared: list[str] = field(default_factory=list)  # the values that the file lists

    @property
    def filled(self) -> int:
        """How many cells are not empty."""
        empty = [code for code, cell in enumerate(self.spellings) if not cell]
        return len(self.codes) - sum(map(self.codes.count, empty))

    def first_row(self, code: int) -> Message:
        """Where a spelling is first met, for a message."""
        return Message("place.row", row=self.codes.index(code) + 1)


@dataclass
class Cells:
    columns: list[TextColumn]
    sheet: Sheet
    header: bool
    notices: list[Message]


def read_cells(
    sheet: Sheet, header: bool | None = None, given: Sequence[str] | None = None
) -> Cells:
    """The columns of the table in `sheet`, without titles, empty rows and empty columns.

    `given` names the columns; it may leave out the last.
    """
    rows = iter(sheet.rows)
    top = _top_rows(rows)
    layout = find_layout(sheet, top, header)
    check_columns(layout.width)
    skipped = list(layout.titles)
    batches = _checked_batches(chain(top[layout.start :], rows), sheet, layout, skipped)
    coded = code_columns(batches, layout.width, range(layout.width))
    if not coded or not coded[0][1]:
        raise DataError("no_rows")
    names = list(map(cell_text, layout.header or [""] * layout.width))
    columns = [
        TextColumn(name, [cell_text(cell) for cell in seen], codes)
        for name, (seen, codes) in zip(names, coded)
    ]
    for at, declared in sheet.declared.items():
        _declare(columns[at], declared)
    _mark_side_notes(columns, layout.header is not None)
    notices = [*sheet.notices, *layout.notices, *_stray_quotes(sheet, columns)]
    if sheet.rivals:
        notices.append(Message("notice.other_sheets", sheet=sheet.tab, others=sheet.rivals))
    if skipped:
        notices.append(Message("notice.skipped", count=len(skipped), lines=skipped[:3]))
    if layout.header is None and not given:
        notices.append(Message("notice.no_header"))
    columns = [column for column in columns if column.name or any(column.spellings)]
    if len(columns) < 2:
        raise DataError("no_table")
    if given and len(given) not in (len(columns) - 1, len(columns)):
        raise DataError("names_length", count=len(given), width=len(columns))
    for column, name in zip(columns, given or []):
        column.name = name
    name_columns(columns, may_be_data=sheet.names is None and not given)
    return Cells(columns, sheet, layout.header is not None or bool(given), notices)


def name_columns(columns: list[TextColumn], may_be_data: bool = False) -> list[TextColumn]:
    """Give each unnamed column a plain name, and refuse two columns with one name."""
    for at, column in enumerate(columns):
        column.unnamed = not column.name
        column.name = re.sub(r"\s*\n\s*", " ", column.name) or plain_name(at)
    name, times = Counter(column.name for column in columns).most_common(1)[0]
    if times > 1:
        places = [at for at, column in enumerate(columns, 1) if column.name == name]
        problem = "same_heading" if may_be_data else "same_name"
        raise DataError(problem, name=name, first=places[0], second=places[1])
    return columns


def plain_name(at: int) -> str:
    """The name of a column that has none: Column A, Column B ..."""
    return f"Column {_letters(at)}"


def _letters(at: int) -> str:
    """A, B, ... Z, AA, as a spreadsheet names its columns."""
    return (_letters(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)


def _declare(column: TextColumn, declared: Declared) -> None:
    """Note what the file says of the column, and refuse a value that it does not list."""
    column.role, column.declared = declared.role, list(map(cell_text, declared.values))
    if not column.declared or GAPS.union(column.declared).issuperset(column.spellings):
        return
    listed = set(map(identity, column.declared))
    for code, cell in enumerate(column.spellings):
        if cell not in GAPS and identity(cell) not in listed:
            slots = {"column": column.name, "value": cell, "known": column.declared}
            raise DataError("undeclared", place=column.first_row(code), **slots)


def _mark_side_notes(columns: list[TextColumn], header: bool) -> None:
    """Working stands past an empty column. Remarks are called so, or are few and unnamed."""
    if len(columns) > 2 and REMARKS.fullmatch(columns[-1].name):
        columns[-1].beside = True
    if all(column.name for column in columns) or not any(
        "" in other.spellings for other in columns
    ):
        return
    filled = [column.filled for column in columns]
    used = [at for at, column in enumerate(columns) if filled[at] or column.name]
    if len(used) <= 2:
        return
    edge = next((at for at in range(used[1], len(columns)) if at not in used), len(columns))
    length = max(filled[:edge])
    last_full = max(at for at in range(edge) if 2 * filled[at] >= length)
    for at, column in enumerate(columns):
        if at > edge:
            column.beside = abs(filled[at] - length) > SAME_LENGTH * length
        elif not column.name and (header or at > last_full):
            column.beside = 2 * filled[at] < length


def _stray_quotes(sheet: Sheet, columns: list[TextColumn]) -> Iterator[Message]:
    """A notice for each quoted cell that holds whole rows, as two stray quotes would make it."""
    mark = MARKS.get(sheet.separator or "")
    for column in columns if mark and '"' in sheet.text else ():
        for code, cell in enumerate(column.spellings):
            if mark and "\n" in cell and _holds_rows(cell, mark, len(columns)):
                first = column.codes.index(code) + 1
                last = first + cell.count("\n")
                yield Message("notice.stray_quotes", column=column.name, first=first, last=last)


def _holds_rows(cell: str, mark: str, width: int) -> bool:
    """Whether the cell is the end of one row, any whole rows, and the start of another."""
    start, *middle, end = cell.split("\n")
    return all(line.count(mark) == width - 1 for line in [start + end, *middle])


def _top_rows(rows: Iterator[Row]) -> list[Row]:
    top: list[Row] = []
    filled = 0
    while filled < TOP_ROWS and (row := next(rows, None)) is not None:
        top.append(row)
        if any(row):
            check_columns(len(row) if row[-1] else sum(map(bool, row)))
            filled += 1
    return top


def _checked_batches(
    rows: Iterator[Row], sheet: Sheet, layout: Layout, skipped: list[str]
) -> Iterator[list[Row]]:
    """The data rows, all of the right width. Notes among them are added to `skipped`."""
    index, kept = layout.start, 0
    repeated = layout.header if sheet.form in ("text", "xlsx") and layout.width > 2 else None
    after_gap = False
    while batch := list(islice(rows, BATCH)):
        size = len(batch)
        regular = set(map(len, batch)) == {layout.width} and all(map(any, batch))
        if after_gap or layout.comments or not regular or repeated in batch:
            raw, batch = batch, []
            for at, row in enumerate(raw, index):
                if not any(map(cell_text, row)):
                    after_gap = kept + len(batch) > 0
                elif after_gap and not any(row[1:]) and TEST_TITLE.fullmatch(row[0].strip()):
                    layout.notices.append(Message("notice.test_rows", title=row[0].strip()))
                    rows = iter(())
                    break
                elif row == repeated or _is_note(row, layout, after_gap):
                    skipped.append(" ".join(row).strip())
                else:
                    batch.append(_fitted(row, sheet, layout.width, at, kept + len(batch) + 1))
                    after_gap = False
        index, kept = index + size, kept + len(batch)
        check_rows(kept)
        yield batch


def _is_note(row: Row, layout: Layout, after_gap: bool) -> bool:
    """A comment, a caption, a closing bracket, or a lone line of text set apart from the table."""
    alone, first = not any(row[1:]), row[0].strip()
    if CAPTION.match(" ".join(row[:3])) and (after_gap or len(row) != layout.width):
        return True
    if len(row) == layout.width:
        return (layout.comments and first[:1] == "#") or (alone and after_gap and len(row) > 2)
    return bool(COMMENT.match(first)) or (alone and (after_gap or not first.strip("]});")))


def _fitted(row: Row, sheet: Sheet, width: int, index: int, number: int) -> Row:
    if len(row) < width and sheet.form == "xlsx":
        return row + [""] * (width - len(row))
    if len(row) >= width and not any(map(cell_text, row[width:])):
        return row[:width]
    place = Message("place.row", row=number)
    if sheet.form != "list":
        place = Message("place.line", row=number, line=sheet.line_of(index))
    if sheet.form == "text" and (breaks := sum(cell.count("\n") for cell in row)):
        raise DataError("quoted_rows", place=place, last=number + breaks)
    problem = "short_row" if len(row) < width else "long_row"
    raise DataError(problem, place=place, count=len(row), width=width, cells=row)
