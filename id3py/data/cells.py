"""A sheet as named columns of text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from ..limits import check_columns, check_rows
from ..messages import DataError, Message
from .coding import BATCH, Codes, code_columns
from .layout import COMMENT, Layout, find_layout
from .sheet import Row, Sheet
from .values import cell_text

TOP_ROWS = 200
CAPTION = re.compile(
    r"(?:source|notes?|来源|注)\s*[:：]|(?:table|表) ?[0-9]+[.-][0-9]", re.IGNORECASE
)


@dataclass
class TextColumn:
    name: str
    spellings: list[str]  # in order of first appearance
    codes: Codes
    unnamed: bool = False
    declared: list[str] | None = None  # the values that an ARFF file lists
    declared_numeric: bool = False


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
    coded = code_columns(batches, layout.width)
    if not coded or not coded[0][1]:
        raise DataError("no_rows")
    names = list(map(cell_text, layout.header or [""] * layout.width))
    columns = [
        TextColumn(name, [cell_text(cell) for cell in seen], codes)
        for name, (seen, codes) in zip(names, coded)
    ]
    for at, declared in sheet.declared.items():
        columns[at].declared = declared and list(map(cell_text, declared))
        columns[at].declared_numeric = declared is None
    notices = list(sheet.notices)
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
    return Cells(name_columns(columns), sheet, layout.header is not None or bool(given), notices)


def name_columns(columns: list[TextColumn]) -> list[TextColumn]:
    """Give each unnamed column a plain name, and refuse two columns with one name."""
    for at, column in enumerate(columns):
        column.unnamed = not column.name
        column.name = re.sub(r"\s*\n\s*", " ", column.name) or f"Column {_letters(at)}"
    name, times = Counter(column.name for column in columns).most_common(1)[0]
    if times > 1:
        places = [at for at, column in enumerate(columns, 1) if column.name == name]
        raise DataError("same_name", name=name, first=places[0], second=places[1])
    return columns


def _letters(at: int) -> str:
    """A, B, ... Z, AA, as a spreadsheet names its columns."""
    return (_letters(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)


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
    repeated = layout.header if sheet.form == "text" and layout.width > 2 else None
    after_gap = False
    while batch := list(islice(rows, BATCH)):
        size = len(batch)
        regular = set(map(len, batch)) == {layout.width} and all(map(any, batch))
        if after_gap or layout.comments or not regular or repeated in batch:
            raw, batch = batch, []
            for at, row in enumerate(raw, index):
                if not any(map(cell_text, row)):
                    after_gap = kept + len(batch) > 0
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
    problem = "short_row" if len(row) < width else "long_row"
    raise DataError(problem, place=place, count=len(row), width=width, cells=row)
