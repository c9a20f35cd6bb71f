"""A program's values as plain data, whether they are lists, NumPy arrays or DataFrames."""

import re
from collections.abc import Iterator, KeysView, Mapping, ValuesView
from dataclasses import dataclass
from typing import Any

from ..messages import clip_text
from ..rounding import rounded

DEEPEST = 100
LONGEST_SHOWN = 600


@dataclass
class Frame:
    """A copy of a DataFrame."""

    names: list[Any]
    rows: list[list[Any]]

    def __repr__(self) -> str:
        return f"DataFrame({self.rows!r}, columns={self.names!r})"


@dataclass(frozen=True)
class Strange:
    """Something in a tree that is neither a fork nor a class."""

    text: str
    is_none: bool = False

    def __repr__(self) -> str:
        return self.text


def library_of(value: object) -> str:
    """The package that a value's type comes from, such as "pandas"."""
    return type(value).__module__.partition(".")[0]


def is_single(value: object) -> bool:
    """Whether this is one word or number, or None."""
    return value is None or isinstance(value, str | int | float)


def plain(value: Any, depth: int = 0) -> Any:
    """A copy made of lists, dicts, text and numbers. The program's own objects stay as they are."""
    if type(value) in (str, int, float, bool) or value is None:
        return value
    if depth > DEEPEST:  # The value may hold itself.
        return "…"
    if library_of(value) == "pandas" and hasattr(type(value), "columns"):
        return Frame(list(value.columns), plain(value.to_numpy(dtype=object), depth + 1))
    if library_of(value) in ("pandas", "numpy") and hasattr(type(value), "tolist"):
        return plain(value.tolist(), depth + 1)
    if isinstance(value, Mapping):
        return {_plain_key(key): plain(inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, set | frozenset):
        return sorted((plain(inner, depth + 1) for inner in value), key=str)
    if isinstance(value, list | range | KeysView | ValuesView):
        return [plain(inner, depth + 1) for inner in value]
    if isinstance(value, tuple):
        return tuple(plain(inner, depth + 1) for inner in value)
    return value


def _plain_key(key: Any) -> Any:
    return key.item() if library_of(key) == "numpy" else key


def holder_of(value: Any) -> str:
    """What kind of thing holds the cells: "list", "set", "array", "frame" and so on."""
    if library_of(value) == "pandas":
        return {"DataFrame": "frame", "Series": "series"}.get(type(value).__name__, "index")
    if library_of(value) == "numpy":
        return "array"
    for kind in (tuple, set, dict):
        if isinstance(value, kind):
            return kind.__name__
    return "list"


@dataclass
class Grid:
    """Rows of cells that were found in a plain value."""

    holder: str  # "frame", "records", "columns", "pairs", "record_pairs", "tuple" or "list"
    names: list[Any] | None
    rows: list[list[Any]]


def grid_in(value: Any) -> Grid | None:
    """The table that a plain value holds, if it holds one that has rows."""
    grid = _any_grid(value)
    if grid is None or not grid.rows or len(set(map(len, grid.rows))) != 1:
        return None
    return grid if all(is_single(cell) for row in grid.rows for cell in row) else None


def _any_grid(value: Any) -> Grid | None:
    if isinstance(value, Frame):
        return Grid("frame", value.names, value.rows)
    if isinstance(value, dict) and value and _are_all(value.values(), list):
        columns = list(value.values())
        # A dict of each column's different values is no table.
        has_repeats = any(column.count(column[0]) > 1 for column in columns if column)
        is_table = has_repeats and len(set(map(len, columns))) == 1
        return Grid("columns", list(value), list(map(list, zip(*columns)))) if is_table else None
    if not isinstance(value, list | tuple) or not value:
        return None
    if _are_all(value, dict):
        names = list(value[0])
        return Grid("records", names, [[row.get(name) for name in names] for row in value])
    if not _are_all(value, list | tuple):
        return None
    if all(len(row) == 2 for row in value) and (cells := _any_grid([row[0] for row in value])):
        rows = [[*row, pair[1]] for row, pair in zip(cells.rows, value)]
        if cells.names is None:
            return Grid("pairs", None, rows)
        return Grid("record_pairs", [*cells.names, "class"], rows)
    return Grid("tuple" if isinstance(value[0], tuple) else "list", None, list(map(list, value)))


def _are_all(items: Any, kind: Any) -> bool:
    return all(isinstance(item, kind) for item in items)


def listed(value: Any) -> Any:
    """A generator's items as a list, and any other value as it is."""
    return list(value) if isinstance(value, Iterator) else value


def text_of(cell: Any) -> str:
    """One text for 1, 1.0 and "1", since an array may turn one into another."""
    if library_of(cell) == "numpy":
        cell = cell.tolist()
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return str(cell)


def shown(value: Any, most: int = LONGEST_SHOWN) -> str:
    """As Python prints it, but the same on every machine."""
    if isinstance(value, float) and abs(value) < 1e9:
        return rounded(value, 4)
    return clip_text(re.sub(" at 0x[0-9a-f]+", "", repr(_printable(value))), most)


class _Object:
    """Stands for one of the program's objects, whose own `repr` could do anything."""

    def __init__(self, value: object) -> None:
        self.name = type(value).__name__

    def __repr__(self) -> str:
        return f"<{self.name}>"


def _printable(value: Any) -> Any:
    """Branches that were made from a set come in another order on another machine."""
    if isinstance(value, dict):
        keys = sorted(value, key=lambda key: repr(_printable(key)))
        return {_printable(key): _printable(value[key]) for key in keys}
    if isinstance(value, list):
        return [_printable(item) for item in value]
    if isinstance(value, tuple):
        return tuple(_printable(item) for item in value)
    return value if is_single(value) or isinstance(value, Frame | Strange) else _Object(value)
