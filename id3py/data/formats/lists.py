"""A table written as Python or JSON: a list of lists, a list of dicts, or a dict of columns."""

import re
from collections.abc import Iterable
from typing import Any, TypeGuard

from ...collector import collector_paused
from ...limits import check_columns
from ...messages import DataError, Message
from ..sheet import Row, Sheet
from ..values import cell_text
from .literal import Found, fault_error, find_literals

# A line that starts with a bracket, perhaps after `name =`, `return` or `np.array(`.
OPENING = re.compile(
    r"^[ \t]*+(?:>>> )?(?:(?:\w++ )?[\w.]++[ \t]*+=\s*+|return )?(?:[\w.]++\(\s*+)?"
    r"""(?:[\[(](?:\s|#.*+)*+[\[({]|\{\s*+['"]|\[.*\],?[ \t]*+$)""",
    re.MULTILINE,
)
TABLE_START = re.compile(r"""\[(?:\s|#.*+)*+[\[({]|\{\s*+['"].*?:\s*+[\[{]""")
NAMES_VARIABLE = re.compile(r"label|name|col|feat|attr|head|title", re.IGNORECASE)
CLASS_VARIABLE = re.compile(r"y(?:_?train)?|labels?|targets?|class(?:es|_?list)?", re.IGNORECASE)
SEARCHED = 100_000

Variables = list[tuple[str, list[object]]]


def has_lists(outside: str) -> bool:
    """Whether the text looks like Python or JSON. NumPy and MATLAB print no commas."""
    return bool(OPENING.search(outside, 0, SEARCHED) and re.search(r"[,，:]|\[\[\[", outside))


def read_lists(text: str) -> Sheet | None:
    """The table among the literals in `text`, or None if there is none."""
    opening = OPENING.search(text)
    with collector_paused():
        found = list(find_literals(text))
    variables = [pair for one in found for pair in _variables(text, one)]
    broken = [one for one in found if one.fault and _starts_table(text, one.start)]
    tables = [(_lead(text, one), *table) for one in found for table in _tables_in(one.value)]
    if broken and (not tables or (opening and broken[0].start < opening.end())):
        raise fault_error(text, broken[0].fault or 0)
    if not tables and any(is_tree(one.value) for one in found):
        raise DataError("tree_not_table")
    if not tables:
        return _one_row_a_line(text, found) or _one_column_a_variable(variables)
    lead, rows, names = max(
        tables, key=lambda table: ("test" not in table[0].lower(), len(table[1]) * len(table[1][0]))
    )
    if names is None:
        rows = _with_classes(rows, variables)
    sheet = Sheet(rows, "list", names or _names(rows, variables), keyed=names is not None)
    if len(tables) > 1:
        sheet.notices.append(Message("notice.several_tables", name=lead, count=len(rows)))
    return sheet


def _lead(text: str, one: Found) -> str:
    """The name of the variable that a literal is given to, if any."""
    line = text[max(0, one.start - 60) : one.start].rsplit("\n", 1)[-1]
    names = re.findall(r"(\w+)\s*=", line)
    return names[-1] if names else ""


def _variables(text: str, one: Found) -> Variables:
    """The flat lists that a literal is or holds, each with its name."""
    named = one.value.items() if isinstance(one.value, dict) else [(_lead(text, one), one.value)]
    return [(str(name), value) for name, value in named if name and _is_flat(value)]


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
            if all(str(key).isdigit() for key in value):  # pandas writes {row: {column: cell}} ...
                return _tables_in(columns)
            rows = columns[0].keys()  # ... or {column: {row: cell}}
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
    """Rows copied without their outer brackets, JSON Lines, or one row such as `test = [...]`."""
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    bare = all(line[0] in "[{(" and line.rstrip(",，")[-1:] in "]})" for line in lines)
    tables = (
        _tables_in([one.value for one in found]) if bare or len(found) == len(lines) == 1 else []
    )
    return _first_of(tables)


def _one_column_a_variable(variables: Variables) -> Sheet | None:
    """outlook = [...], wind = [...], play = [...]"""
    return _first_of(_tables_in(dict(variables)))


def _first_of(tables: list[tuple[list[Row], list[str] | None]]) -> Sheet | None:
    if not tables:
        return None
    rows, names = tables[0]
    return Sheet(rows, "list", names, keyed=names is not None)


def _with_classes(rows: list[Row], variables: Variables) -> list[Row]:
    """scikit-learn's way: the rows in `X`, and one class for each of them in `y`."""
    for name, value in variables:
        # Names never repeat, which tells `labels` for the rows from `labels` for the columns.
        repeats = len(set(value)) < len(value)
        if len(value) == len(rows) and CLASS_VARIABLE.fullmatch(name) and (repeats or name in "yY"):
            return [[*row, label] for row, label in zip(rows, _texts(value))]
    return rows


def _names(rows: list[Row], variables: Variables) -> list[str] | None:
    """The tutorial's `labels = [...]`: a name for each column, with or without the class."""
    width, cells = len(rows[0]), {cell for row in rows[1:50] for cell in row}
    for variable, value in sorted(
        variables, key=lambda assignment: "label" in assignment[0].lower()
    ):
        names = [name for name in value if isinstance(name, str)]
        if NAMES_VARIABLE.search(variable) and len(names) == len(value) and not set(names) <= cells:
            if len(names) == width - 1:
                names.append("class" if "class" not in names else "")
            if len(names) == width == len(set(names)):
                return None if names == rows[0] else names
    return None


def _is_flat(value: object) -> TypeGuard[list[object]]:
    return isinstance(value, list) and not {list, dict} & set(map(type, value))


def _texts(cells: Iterable[Any]) -> Row:
    if type(cells) is list and set(map(type, cells)) == {str}:
        return cells
    return [cell if type(cell) is str else cell_text(cell) for cell in cells]
