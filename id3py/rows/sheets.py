"""Rows out of a file or a paste: which sheet, which line is a header, and what is skipped."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice

from ..collector import collector_paused
from ..data.coding import pick
from ..data.feature import Feature
from ..data.frames import DataFrame, has_columns
from ..data.layout import COMMENT
from ..data.sheet import Row, Sheet
from ..data.table import Table
from ..data.values import cell_text, fold, parse_number
from ..limits import check_rows
from ..messages import DataError, Message
from . import JUDGED_ROWS, Rows, line_up, line_up_named
from .frames import frame_rows
from .lineup import Lineup, are_unnamed, lineup_under
from .typed import named_rows, typed_rows

HEADER_WITHIN = 10  # a header stands among this many rows at the top
JUDGED_CELLS = 50


def rows_in(
    open_sheet: Callable[[str | None], Sheet], tab: str | None, columns: Sequence[Feature]
) -> Rows:
    """The rows of the named sheet. With no name, of the only one that fits these columns."""
    sheet = open_sheet(tab)
    if tab is not None or not sheet.rivals:
        return match_rows(sheet, columns)
    fitting: dict[str | None, Rows] = {}
    for other in [sheet, *map(open_sheet, sheet.rivals)]:
        with suppress(DataError):  # a sheet about something else
            if _fits(rows := match_rows(other, columns)):
                fitting[other.tab] = rows
    if len(fitting) > 1:
        raise DataError("which_sheet", sheets=list(fitting))
    return fitting.popitem()[1] if fitting else match_rows(open_sheet(sheet.tab), columns)


def rows_for(table: Table | DataFrame | Rows | None, columns: Sequence[Feature]) -> Rows:
    """A second table's rows as they were spelt, since the first table decides what they mean."""
    if isinstance(table, Rows):
        return table
    if has_columns(table):
        return frame_rows(table, columns)
    if not isinstance(table, Table):
        raise DataError("not_table", kind=type(table).__name__)
    assert table.cells is not None
    given = list(zip(*(pick(list(text.spellings), text.codes) for text in table.cells.columns)))
    header = table.names if table.cells.header else None
    rows = line_up(lineup_under(columns, header), given, range(1, len(given) + 1))
    rows.class_name = table.target
    if table.times is not None:
        times = dict(zip(table.row_numbers, table.times))
        rows.times = [times.get(number, 0) for number in rows.numbers]
    return rows


def match_rows(sheet: Sheet, columns: Sequence[Feature]) -> Rows:
    """The rows of `sheet`, matched by column name, or by position if there is no header."""
    if sheet.form == "text" and (named := named_rows(sheet.text, columns)):
        rows = _match_named(named, columns)
    elif sheet.keyed and sheet.names and lineup_under(columns, sheet.names).header:
        rows = _match_named([dict(zip(sheet.names, row)) for row in sheet.rows], columns)
    else:
        with collector_paused():
            rows = _match_cells(sheet, columns)
    rows.notices[:0] = sheet.notices
    rows.tab = sheet.tab
    return rows


def _match_named(named: list[dict[str, str]], columns: Sequence[Feature]) -> Rows:
    check_rows(len(named) - 1)
    places = [at for at, row in enumerate(named) if row]
    numbers = [at - places[0] + 1 for at in places]
    rows = line_up_named(Lineup(columns), pick(named, places), numbers)
    for at, place in enumerate(places):
        if list(named[place]) == [""]:
            rows.refuse(at, DataError("unnamed_cells", place=Message("place.row", row=numbers[at])))
    rows.notices += _empty_rows(numbers, [])
    return rows


def _match_cells(sheet: Sheet, columns: Sequence[Feature]) -> Rows:
    given = typed_rows(sheet, columns) if sheet.form == "text" else list(sheet.rows)
    if sheet.form not in ("text", "xlsx"):  # their empty lines are layout, and not rows
        given = [row for row in given if not _is_empty_line(row)]
    skipped: list[Row] = []
    if sheet.form == "text" and sheet.commented:
        given = _without(given, lambda row: _is_comment(row, columns), skipped)
    header = sheet.names
    if header is None:
        header, given = _take_header(given, columns, skipped)
    given, trailing = _trimmed(given)
    check_rows(len(given))
    if header is None and _starts_with_other_names(given, columns):
        if not are_unnamed(columns):  # the columns may be in another order too
            names = [column.name for column in columns if column.is_read]
            raise DataError("other_names", found=given[0], columns=names)
        skipped.append(given[0])
        given = _trimmed(given[1:])[0]

    lineup = lineup_under(columns, header)
    if sheet.form == "xlsx":  # a workbook stores no empty cells at the end of a row
        width = max(map(len, [header or [], *given]))
        given = [row + [""] * (width - len(row)) for row in given]
    fitted = [_fitted(row, lineup) for row in given]
    numbers = [number for number, row in enumerate(fitted, 1) if row]
    given = list(filter(None, fitted))
    rows = line_up(lineup, given, numbers)
    if lineup.header is None:
        rows.notices += _readings_taken(rows, lineup)
    if skipped:
        lines = [" ".join(row).strip() for row in skipped[:3]]
        rows.notices.append(Message("notice.skipped", count=len(skipped), lines=lines))
    rows.notices += _empty_rows(numbers, given)
    if trailing:
        rows.notices.append(Message("notice.empty_end", count=trailing))
    return rows


def _take_header(
    given: list[Row], columns: Sequence[Feature], skipped: list[Row]
) -> tuple[Row | None, list[Row]]:
    """The header if there is one, and the other rows without titles and repeats of the header."""

    def is_data(row: Row) -> bool:
        return _count_values(row, columns) > 0

    top = islice((at for at, row in enumerate(given) if not _is_blank(row)), HEADER_WITHIN)
    at = next((at for at in top if _is_header(given[at], columns)), None)
    if at is None:
        return None, given
    header = given[at]
    above = [row for row in given[:at] if not _is_blank(row)]
    above = _without(above, lambda row: not is_data(row), skipped)
    below = given[at + 1 :]
    if header in below and not is_data(header):
        below = _without(below, header.__eq__, skipped)
    return list(map(cell_text, header)), above + below


def _is_header(row: Row, columns: Sequence[Feature]) -> bool:
    """Whether more of the cells are names of columns than are values of them."""
    names = {fold(column.name) for column in columns}
    cells = list(map(cell_text, row))
    named = [cell for cell in cells if fold(cell) in names]
    is_title = len(cells) == 1 and len(columns) > 3  # such as the name of the class alone
    if not named or is_title:
        return False
    return len(set(named)) == len(cells) > 1 or len(named) > _count_values(row, columns)


def _starts_with_other_names(given: list[Row], columns: Sequence[Feature]) -> bool:
    """A row of new values still has a known class or none, and numbers where they belong."""
    if len(given) < 2 or 2 * _count_values(given[0], columns) >= len(given[0]):
        return False
    first = list(map(cell_text, given[0]))
    inputs = [column for column in columns if column.is_input]
    if not inputs or any(map(parse_number, first)):
        return False
    if any(column.reader.holds_numbers for column in inputs):
        return len(first) >= len(inputs)
    (target,) = (column for column in columns if column.role == "class")
    return len(first) > len(inputs) and not any(map(target.knows, filter(None, first)))


def _count_values(row: Row, columns: Sequence[Feature]) -> int:
    cells = [cell for cell in row[:JUDGED_CELLS] if cell.strip()]
    return sum(any(column.knows(cell) for column in columns) for cell in cells)


def _is_comment(row: Row, columns: Sequence[Feature]) -> bool:
    """A line that starts like a comment, unless that is how a value of the table starts."""
    if not row or not COMMENT.match(row[0]) or any(column.has_value(row[0]) for column in columns):
        return False
    return len(row) == 1 or row[0].lstrip()[1:2] == " "


def _readings_taken(rows: Rows, lineup: Lineup) -> list[Message]:
    """A notice for each reading that the rows got, where they could have got another."""
    return [
        Message("notice.by_position", count=len(reading.columns), columns=reading.names)
        for reading in dict.fromkeys(rows.readings)
        if reading and len(lineup.readings(len(reading.columns))) > 1
    ]


def _empty_rows(numbers: list[int], given: list[Row]) -> list[Message]:
    """A notice for the empty lines among the rows, and the rows with nothing in their cells."""
    empty = [number for number, row in zip(numbers, given) if not any(row)]
    if numbers and numbers[-1] > len(numbers):
        empty = sorted({*empty, *set(range(1, numbers[-1])).difference(numbers)})
    return [Message("notice.empty_rows", count=len(empty), rows=empty)] if empty else []


def _fits(rows: Rows) -> bool:
    """Whether the first rows have a cell that the tree knows what to do with."""
    return any(
        column.has_value(row[at]) or (column.numeric and column.knows(row[at]))
        for row, reading in zip(rows.given[:JUDGED_ROWS], rows.readings)
        if reading
        for at, column in reading.asked_places
    )


def _fitted(row: Row, lineup: Lineup) -> Row:
    """The row without the cells that trailing separators make; none if that is all it has."""
    if len(row) > 1 and row[-1]:
        return row
    if _is_empty_line(row):
        return []
    for width in range(len(row), 0, -1):
        if lineup.is_usual_width(width):
            return row[:width]
        if row[width - 1].strip():
            return row
    return []


def _without(rows: list[Row], is_skipped: Callable[[Row], bool], skipped: list[Row]) -> list[Row]:
    kept: list[Row] = []
    for row in rows:
        (skipped if is_skipped(row) else kept).append(row)
    return kept


def _trimmed(rows: list[Row]) -> tuple[list[Row], int]:
    """Without the empty lines at either end; and how many rows of empty cells went with them."""
    start, end = 0, len(rows)
    while start < end and _is_empty_line(rows[start]):
        start += 1
    while start < end and _is_blank(rows[end - 1]):  # a spreadsheet often leaves some
        end -= 1
    return rows[start:end], sum(len(row) > 1 for row in rows[end:])


def _is_blank(row: Row) -> bool:
    return not any(map(str.strip, row))


def _is_empty_line(row: Row) -> bool:
    return len(row) < 2 and _is_blank(row)
