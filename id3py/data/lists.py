"""A table written as Python or JSON: a list of lists, a list of dicts, or a dict of columns."""

import re
from collections.abc import Iterable
from typing import TypeGuard

from ..limits import check_columns
from ..messages import DataError
from .literal import Found, fault_error, find_literals
from .sheet import Row, Sheet
from .values import cell_text

# A line that starts with a bracket, perhaps after `name =`, `return` or `np.array(`.
OPENING = re.compile(
    r"^[ \t]*+(?:>>> )?(?:(?:\w++ )?[\w.]++[ \t]*+=\s*+|return )?(?:[\w.]++\(\s*+)?"
    r"""(?:[\[(](?:\s|#.*+)*+[\[({]|\{\s*+['"]|\[.*\],?[ \t]*+$)""",
    re.MULTILINE,
)
TABLE_START = re.compile(r"""\[(?:\s|#.*+)*+[\[({]|\{\s*+['"].*?:\s*+[\[{]""")
NAMES_VARIABLE = re.compile(r"label|name|col|feat|attr|head|title", re.IGNORECASE)
SEARCHED = 100_000


def read_lists(text: str) -> Sheet | None:
    """The largest table among the literals in `text`, or None if it is not that kind of text."""
    opening = OPENING.search(text, 0, SEARCHED)
    if not opening:
        return None
    found = list(find_literals(text))
    broken = [one for one in found if one.fault and _starts_table(text, one.start)]
    sheets = [sheet for one in found for sheet in _tables_in(one.value)]
    if broken and (not sheets or broken[0].start < opening.end()):
        raise fault_error(text, broken[0].fault or 0)
    if not sheets and any(is_tree(one.value) for one in found):
        raise DataError("tree_not_table")
    if not sheets:
        return _one_row_a_line(text, found)
    rows, names = max(sheets, key=lambda sheet: len(sheet[0]) * len(sheet[0][0]))
    return Sheet(rows, "list", names or _names(text, found, rows))


def is_tree(value: object) -> bool:
    """Whether this is a nested dict, {column: {...}}, and so no table."""
    return isinstance(value, dict) and list(map(type, value.values())) == [dict]


def _starts_table(text: str, start: int) -> bool:
    return bool(TABLE_START.match(text, start))


def _tables_in(value: object) -> list[tuple[list[Row], list[str] | None]]:
    """The tables that `value` is, or holds under its keys: each as its rows and its names."""
    if isinstance(value, dict):
        columns = list(value.values())
        if len(columns) > 1 and all(isinstance(column, dict) for column in columns):
            rows = columns[0].keys()  # pandas writes {column: {row: cell}}
            columns = [[column.get(row) for row in rows] for column in columns]
        if len(columns) > 1 and all(map(_is_flat, columns)) and all(columns):
            if len(set(map(len, columns))) > 1:
                raise DataError(
                    "uneven_columns", sizes=[f"{k}: {len(v)}" for k, v in value.items()]
                )
            return [([_texts(row) for row in zip(*columns)], _texts(value))]
        return [table for item in columns if isinstance(item, list) for table in _tables_in(item)]
    if not isinstance(value, list) or not value:
        return []
    if all(isinstance(item, dict) and _is_flat(list(item.values())) for item in value):
        keys = list(dict.fromkeys(key for item in value for key in item))
        check_columns(len(keys))
        return [([_texts(map(item.get, keys)) for item in value], _texts(keys))]
    return [([_texts(row) for row in value], None)] if all(map(_is_flat, value)) else []


def _one_row_a_line(text: str, found: list[Found]) -> Sheet | None:
    """Rows copied without their outer brackets, or JSON Lines."""
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    if not all(line[0] in "[{(" and line.rstrip(",，")[-1:] in "]})" for line in lines):
        return None
    if len(found) > 1 and len(lines) == 1 and any(one.fault for one in found):
        return None
    tables = _tables_in([one.value for one in found])
    return Sheet(tables[0][0], "list", tables[0][1]) if tables else None


def _names(text: str, found: list[Found], rows: list[Row]) -> list[str] | None:
    """The tutorial's `labels = [...]`: a name for each column, with or without the class."""
    width = len(rows[0])
    for one in found:
        lead = text[max(0, one.start - 40) : one.start].rsplit("\n", 1)[-1]
        lists = one.value.items() if isinstance(one.value, dict) else [(lead, one.value)]
        for variable, value in lists:
            if not _is_flat(value) or not NAMES_VARIABLE.search(str(variable)):
                continue
            names = _texts(value)
            if len(names) == width - 1:
                names.append("class" if "class" not in names else "")
            if len(names) == width == len(set(names)):
                return None if names == rows[0] else names
    return None


def _is_flat(value: object) -> TypeGuard[list[object]]:
    return isinstance(value, list) and not {list, dict} & set(map(type, value))


def _texts(cells: Iterable[object]) -> Row:
    return [cell if type(cell) is str else cell_text(cell) for cell in cells]
