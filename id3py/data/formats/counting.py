"""Refuses a table that is far too long before its rows are parsed, which would take much longer.

A count here may fall short, since the rows are counted again as they are read.
"""

import re

from ...limits import check_rows, surely_too_many_rows


def check_run(row: str, text: str, start: int, stop: int | None = None) -> None:
    """Refuse if the pattern `row` matches too many times on end, from `start`."""
    count = surely_too_many_rows()
    run = re.compile(f"(?:{row}){{{count}}}+")
    if run.match(text, start, len(text) if stop is None else stop):
        check_rows(count)


def check_lines(
    line: str, text: str, start: int = 0, stop: int | None = None, per_row: int = 1
) -> None:
    """As `check_run`, where it takes `per_row` lines that match `line` to count as a row."""
    if text.count("\n", start, stop) >= per_row * surely_too_many_rows():
        check_run(f"(?:{line}){{{per_row}}}", text, start, stop)
