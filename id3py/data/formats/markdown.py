"""The Markdown tables in a document."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise

from ...messages import DataError, Message
from ..sheet import SAMPLE_ROWS, Row, Sheet, has_classes
from .counting import check_lines
from .lines import lines_of

UNDERLINE = re.compile(r"^(?=.*\|)(?=.*-)[ \t|:-]+$", re.MULTILINE)
# The line break above a possible underline. Searching for it is far quicker than trying each line.
ABOVE_UNDERLINE = re.compile(r"\n(?=[ \t|:-]++$)", re.MULTILINE)
TABLE_LINES = re.compile(r"(?:[^|\n]*+\|.*+\n?|[^\S\n]*+(?:\n|\Z))*+")
# A row with two filled cells. A count ends at any other, which may be the title of test rows.
ROW_LINE = r"\s*+(?![ \t|]*+(?:[#%]|//))[^\w\n]*+\w[^|\n]*+\|[^\w\n]*+\w.*+"
BAR = re.compile(r"(?<!\\)\|")
MARKUP = re.compile(r"[*`\\]")
EMPHASIS = re.compile(r"(\*\*|`)(.+)\1")
LONGEST_NAME = 40


def has_table(outside: str) -> bool:
    return "|" in outside and bool(UNDERLINE.search(outside))


def read_markdown(text: str, tab: str | None = None) -> Sheet | None:
    """The table whose number `tab` starts with, or else the likeliest; None if there is none."""
    spans = {str(number): span for number, span in enumerate(_find_tables(text), 1)}
    if not spans:
        return None
    names = {number: _name(number, _line_at(text, span.start)) for number, span in spans.items()}
    if len(spans) == 1:
        chosen = "1"
    elif tab:
        chosen = tab.partition(":")[0]
    else:
        chosen = max(spans, key=lambda number: _promise(text, spans[number]))
    if chosen not in spans:
        raise DataError("no_sheet", sheet=tab, sheets=list(names.values()))
    span = spans[chosen]
    check_lines(ROW_LINE, text, _body_start(text, span), span.stop)
    header = _cells(_line_at(text, span.start))
    rows = map(_cells, lines_of(text, _body_start(text, span), span.stop))
    above = text.count("\n", 0, span.start)
    sheet = Sheet(chain([header], rows), "markdown", line_of=lambda at: above + at + 2)
    sheet.header = True if "".join(header).strip() else None
    if len(spans) > 1:
        sheet.tabs, sheet.tab = list(names.values()), names[chosen]
        sheet.rivals = [] if tab else [name for name in sheet.tabs if name != sheet.tab]
    elif text[: span.start].strip() or text[span.stop :].strip():
        sheet.notices.append(Message("notice.text_around"))
    return sheet


def _find_tables(text: str) -> Iterator[range]:
    """Where each table is in the text, from its header. Empty lines may stand among its rows."""
    candidates = [_line_start(text, match.start()) for match in ABOVE_UNDERLINE.finditer(text)]
    starts = [start for start in candidates if _is_header(text, start)]
    for start, next_start in pairwise([*starts, len(text)]):
        if table := TABLE_LINES.match(text, start, next_start):
            yield range(start, table.end())


def _is_header(text: str, start: int) -> bool:
    line = _line_at(text, start)
    if "|" not in line or not UNDERLINE.match(text, start + len(line) + 1):
        return False
    # A row of "-" cells further down is data: a real underline is its table's second line.
    above = _line_at(text, _line_start(text, start - 1)) if start else ""
    return "|" not in above or len(_cells(above)) != len(_cells(line))


def _line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def _line_at(text: str, start: int) -> str:
    end = text.find("\n", start)
    return text[start:] if end < 0 else text[start:end]


def _body_start(text: str, span: range) -> int:
    """Where the rows start, below the header and its underline."""
    start = span.start
    for _ in range(2):
        start += len(_line_at(text, start)) + 1
    return start


def _name(number: str, header: str) -> str:
    return f"{number}: " + ", ".join(map(str.strip, _cells(header)))[:LONGEST_NAME]


def _promise(text: str, span: range) -> tuple[bool, int]:
    """Of the tables that could be learnt from, the largest wins."""
    header, *lines = islice(lines_of(text, span.start, span.stop), SAMPLE_ROWS)
    rows = [_cells(line) for line in lines[1:] if line.strip()]
    length = text[span.start : span.stop].rstrip().count("\n") + 1
    return has_classes(rows), length * len(_cells(header))


def _cells(line: str) -> Row:
    line = re.sub(r"(?<!\\)\|$", "", line.strip().removeprefix("|"))
    if not MARKUP.search(line):
        return line.split("|")
    return [_plain(cell.strip()) for cell in BAR.split(line)]


def _plain(cell: str) -> str:
    if "*" in cell or "`" in cell:
        emphasis = EMPHASIS.fullmatch(cell)
        cell = emphasis[2] if emphasis else cell
    return re.sub(r"\\([|*_`])", r"\1", cell) if "\\" in cell else cell
