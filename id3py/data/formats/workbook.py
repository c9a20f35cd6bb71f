"""An Excel workbook (.xlsx), read as its sheet is shown."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from ...collector import collector_paused
from ...limits import check_bytes, check_columns
from ...messages import DataError
from ...quiet import warnings_ignored
from ..sheet import SAMPLE_ROWS, Row, Sheet, has_classes
from .worksheet import as_shown

SEARCHED_ROWS = 200  # a sheet with no table among these is taken to have none
COVER_ROWS = 10  # a shorter sheet whose last cells all differ is a cover, and is tried last
LITERAL = re.compile(r'"[^"]*"|[\\_*].')  # the parts of a number format that are only text


def read_workbook(data: bytes, tab: str | None = None) -> Sheet:
    """The named sheet, or else the first that holds a table to learn from."""
    with _refusing_damage(), collector_paused():
        archive = zipfile.ZipFile(io.BytesIO(data))
        check_bytes(sum(part.file_size for part in archive.infolist()))
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        pages: dict[str, Any] = {page.title: page for page in book.worksheets}
        for page in pages.values():
            page.reset_dimensions()  # some programs write a wrong size, which would lose rows
        if tab and tab not in pages:
            raise DataError("no_sheet", sheet=tab, sheets=list(pages))
        tab, *rivals = [tab] if tab else _likely_tabs(pages)
        # openpyxl's quick mode tells only of cells, so the rest comes from the sheet's own XML.
        sheet = as_shown(list(_rows(pages[tab])), archive.read(pages[tab]._worksheet_path))
    sheet.tabs, sheet.tab, sheet.rivals = list(pages), tab, rivals
    return sheet


@contextmanager
def _refusing_damage() -> Iterator[None]:
    """A damaged workbook can make openpyxl raise almost anything."""
    try:
        with warnings_ignored("openpyxl"):
            yield
    except (DataError, MemoryError):
        raise
    except Exception as error:
        raise DataError("bad_workbook") from error


def _likely_tabs(pages: dict[str, Any]) -> list[str]:
    """The visible sheets that hold a table; failing those, the best that there is."""
    if len(pages) == 1:
        return list(pages)
    tops = {tab: _wide_rows(page) for tab, page in pages.items()}
    tables = [tab for tab in pages if len(tops[tab]) > 1]
    tables.sort(key=lambda tab: len(tops[tab]) < COVER_ROWS and not has_classes(tops[tab]))
    visible = [tab for tab, page in pages.items() if page.sheet_state == "visible"]
    return [tab for tab in tables if tab in visible] or [*tables, *visible, *pages][:1]


def _wide_rows(page: Any) -> list[Row]:
    """The first rows that reach a second column."""
    rows = (row for row in islice(_rows(page), SEARCHED_ROWS) if len(row) > 1)
    return list(islice(rows, SAMPLE_ROWS))


def _rows(page: Any) -> Iterator[Row]:
    for cells in page.iter_rows():
        row = list(map(_text, cells))
        while row and not row[-1]:
            row.pop()
        check_columns(len(row))
        yield row


def _text(cell: Any) -> str:
    """A cell much as Excel shows it, but never rounded."""
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":  # an error, such as #DIV/0!
        return "?"
    if isinstance(value, str):
        return unescape(value).replace("\r\n", "\n") if "_x" in value else value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, int | float) and cell.has_style and _is_percent(cell.number_format):
        return f"{100 * value:.15g}%"
    return f"{value:.15g}" if isinstance(value, float) else str(value)


@cache
def _is_percent(number_format: str) -> bool:
    return "%" in LITERAL.sub("", number_format)
