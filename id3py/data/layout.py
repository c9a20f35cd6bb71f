"""Finds the table within a sheet: what is title, what is header, and where the rows start."""

import re
from collections import Counter
from dataclasses import dataclass

from ..messages import DataError
from .sheet import Row, Sheet
from .values import GAPS_AMONG_NUMBERS, cell_text, identity, parse_number

COMMENT = re.compile(r"\s*(?:#|//|%)")
SENTENCE = re.compile(r"(?:\w+\W+){5,}?\w+[.!?]|\w{6}[。！？]")


@dataclass
class Layout:
    start: int  # the index of the first data row
    width: int
    header: Row | None
    titles: list[str]  # the lines above the table
    comments: bool = False  # whether some rows are commented out with #


def find_layout(sheet: Sheet, top: list[Row], header: bool | None) -> Layout:
    """The layout of `sheet`, judged from its `top` rows. `header` overrules the guess."""
    rows = [(at, list(map(cell_text, row))) for at, row in enumerate(top) if any(row)]
    rows = [(at, row) for at, row in rows if any(row)]
    if sheet.names is not None:
        return Layout(0, len(sheet.names), sheet.names, [])
    if not rows:
        raise DataError("empty")
    header = sheet.header if header is None else header
    width = _common_width([row for _, row in rows], padded=sheet.form == "xlsx")
    if width < 2 or (sheet.form == "text" and _is_prose(sheet, [row for _, row in rows], width)):
        raise DataError("no_table")
    titles = []
    while len(rows) > 1 and not sheet.header and _is_title([row for _, row in rows[:50]], width):
        titles.append(" ".join(filter(None, rows.pop(0)[1])))
    if sheet.separator == "spaces" and _has_title_of_same_width([row for _, row in rows]):
        titles.append(" ".join(rows.pop(0)[1]))
    (at, first), body = rows[0], [row for _, row in rows[1:]]
    if _omits_row_names(first, body, width) and header is not False:
        first = ["", *first]
    comments = _has_comments(body)
    if not (has_header(first, body) if header is None else header):
        return Layout(at, width, None, titles, comments)
    if len(body) > 2 and _used(first) > width == max(map(len, body)):
        raise DataError("long_header", count=_used(first), width=width, names=first)
    if sheet.form == "xlsx":
        first += [""] * (width - len(first))
    # Separators that trail the rows, or the header alone, make no column.
    return Layout(
        at + 1, _used(first) if len(first) > width else len(first), first, titles, comments
    )


def has_header(first: Row, body: list[Row]) -> bool:
    """Whether `first` names the columns. Names differ from the cells below; data recurs."""
    if 5 * body.count(first) < len(body) and first not in body[:1]:
        body = [row for row in body if row != first]  # a header repeated on each page
    if first[:3] == ["0", "1", "2"] and first == [str(at) for at in range(len(first))]:
        return first not in body  # as pandas writes unnamed columns
    votes = [_vote(cell, [row[at] for row in body if at < len(row)]) for at, cell in _spread(first)]
    return sum(votes) >= 0


def _spread(row: Row) -> list[tuple[int, str]]:
    """Up to 60 of the cells, from both ends: enough to judge a wide table by."""
    cells = list(enumerate(row))
    return cells if len(cells) <= 60 else cells[:30] + cells[-30:]


def _vote(cell: str, below: list[str]) -> float:
    """Above zero if `cell` looks like this column's name, below zero if like one of its values."""
    values = [text for text in below if text.lower() not in GAPS_AMONG_NUMBERS]
    distinct = set(values)
    if not values or not cell:
        return 0
    if cell in below or cell == "?":
        return -1
    sample = values[:20]
    if sum(parse_number(text) is not None for text in sample) > 0.8 * len(sample):
        return -2 if parse_number(cell) or cell.lower() in GAPS_AMONG_NUMBERS else 2
    if identity(cell) in set(map(identity, distinct)):
        return -0.5
    # The fewer values a column has, the odder it is for a data row to bring a new one.
    return 0 if len(distinct) == len(values) > 2 else 1 - (len(distinct) - 1) / len(values)


def _used(row: Row) -> int:
    """The number of cells up to the last one that is not empty."""
    return max((at for at, cell in enumerate(row, 1) if cell), default=0)


def _common_width(rows: list[Row], padded: bool) -> int:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 1
    return max(widths) if padded else max(widths, key=lambda width: (widths[width], width))


def _is_prose(sheet: Sheet, rows: list[Row], width: int) -> bool:
    lines = [" ".join(row)[-300:] for row in rows[:30]]
    cells = [cell for row in rows for cell in row]
    sentences = sum(bool(SENTENCE.search(line)) and line[-1] in ".!?。！？" for line in lines)
    fitting = sum(len(row) == width for row in rows)
    if sheet.separator in ("spaces", "wide_spaces") and fitting <= len(rows) / 2:
        return True
    mostly_new = len(set(cells)) > 0.6 * len(cells)
    return mostly_new and (
        sentences > 0.8 * len(lines) or (sentences > 0 and fitting < 3 < len(rows))
    )


def _is_title(rows: list[Row], width: int) -> bool:
    """Whether the first of `rows` stands above the table, and is not a part of it."""
    first, filled = rows[0], sum(map(bool, rows[0]))
    usual = max(sum(map(bool, row)) for row in rows if len(row) <= width or row is first)
    if COMMENT.match(first[0]) and len(first) != width:
        return True
    if len(first) == 1 or (filled == 1 and _used(first) < width and _has_names_below(rows, width)):
        return True
    if filled == 1 and usual > 2 and not first[-1]:
        return True
    # A longer title looks like a ragged or gappy row, so a real header must follow it.
    odd = len(first) != width or filled <= usual / 2 or bool(COMMENT.match(first[0]))
    return odd and _has_names_below(rows, width)


def _has_names_below(rows: list[Row], width: int) -> bool:
    full = [row for row in rows[1:] if len(row) >= width - 1]
    usual = max((sum(map(bool, row)) for row in full), default=0)
    start = next((at for at, row in enumerate(full) if sum(map(bool, row)) >= usual - 1), None)
    if start is None or len(full) < start + 3:
        return False
    names, body = full[start], full[start + 1 :]
    votes = [_vote(cell, [row[at] for row in body if at < len(row)]) for at, cell in _spread(names)]
    return sum(votes) >= 0.4 * sum(map(bool, names[:60]))


def _has_title_of_same_width(rows: list[Row]) -> bool:
    """A title may by chance have one word for each column; then the second row is all names too."""
    body = [row for row in rows[2:] if len(row) == len(rows[1])]
    return (
        len(body) > 4
        and all(
            _vote(cell, [row[at] for row in body]) > 0.5
            or len({row[at] for row in body}) == len(body)
            for at, cell in _spread(rows[1])
        )
        and _has_names_below(rows, len(rows[1]))
    )


def _has_comments(body: list[Row]) -> bool:
    """Whether a # marks rows that were commented out, and is not just how some values start."""
    firsts = {row[0] for row in body}
    return any(it[:1] == "#" and (it[1:2] == " " or it[1:] in firsts) for it in firsts)


def _omits_row_names(first: Row, body: list[Row], width: int) -> bool:
    """R and pandas print a name for each row, with nothing above it in the header."""
    whole = [row for row in body if len(row) == width and row[-1]]
    if len(first) != width - 1 or len(whole) < max(3, len(body) / 2):
        return False
    return all(row[0].isdigit() for row in whole) and len({row[0] for row in whole}) == len(whole)
