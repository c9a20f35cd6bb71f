"""What can be given to a program's parameters, and how each such thing is made from a case."""

import csv
import sys
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from .cases import Case
from .traits import is_named
from .words import Words

TABLE_FILE = "table.csv"
# Limits that a caller may set, with the values that switch them off.
SETTINGS: list[tuple[str, list[Any]]] = [
    (r"max.*(depth|level|height|leaf|leaves|nodes)|(depth|level)(limit|max)|^limit$", [1000]),
    (r"^min.*(sample|size|row|num|count|leaf|instance|split|example)", [1]),
    (r"^(epsilon|eps|threshold|thresh|tol|tolerance|eta)$", [1e-9]),
    (r"^min.*(gain|decrease|impurity|entropy)|(gain|entropy)(thresh|min)", [1e-9]),
    (r"prun", [False]),
]


def loosened(name: str) -> list[Any]:
    return next((values for pattern, values in SETTINGS if is_named(name, pattern)), [])


@dataclass(frozen=True)
class Layout:
    """Where a row has its class, and whether it starts with a row number."""

    class_first: bool = False
    id_name: Any = None

    @property
    def offset(self) -> int:
        """How many cells stand before the first attribute."""
        return self.class_first + (self.id_name is not None)


@dataclass(frozen=True)
class Argument:
    kind: str  # see `Given.make`
    holder: str = "list"  # see `held`
    value: Any = None  # of a "constant"


LEFT_OUT = Argument("left_out")  # The parameter keeps its default.


def constant(value: Any) -> Argument:
    return Argument("constant", value=value)


class Given:
    """One case, in all the forms in which a program may want it."""

    def __init__(self, case: Case, words: Words, layout: Layout, is_fresh: bool = True) -> None:
        """With `is_fresh`, equal cells are different objects, as they are when a file is read."""
        self.case, self.words, self.layout = case, words.of(case), layout
        self.is_fresh = is_fresh
        self.inputs = list(case.names) if layout.id_name is None else [layout.id_name, *case.names]
        self.header = self._with_class(self.inputs, words.target)

    def make(self, argument: Argument) -> Any:
        """It is made anew every time, since the program may change it."""
        kind, holder = argument.kind, argument.holder
        if kind == "constant":
            return deepcopy(argument.value)
        if kind == "rows":
            return table_held(self.rows(), self.header, holder)
        if kind == "cells":
            return table_held(self.cells(), self.inputs, holder)
        if kind == "file":
            return self._write_file()
        if kind == "labels":
            return held(
                [self._cell(label) for label in self.case.labels], holder, self.words.target
            )
        singles = {
            "target": self.words.target,
            "target_place": self.header.index(self.words.target),
            "width": len(self.inputs),
            "a_class": self.words.classes[0],
        }
        if kind in singles:
            return singles[kind]
        if kind in ("values_by_name", "values_by_place", "values", "places_by_name"):
            return self._about_columns(kind, holder)
        lists = {
            "names": list(self.case.names),
            "inputs": self.inputs,
            "header": self.header,
            "places": self.places,
            "row_numbers": range(len(self.case.rows)),
            "classes": dict.fromkeys(self.case.labels),
        }
        return held(list(lists[kind]), holder)

    @property
    def places(self) -> list[int]:
        return [self.header.index(name) for name in self.case.names]

    def cells(self) -> list[list[Any]]:
        rows = [[self._cell(cell) for cell in row[:-1]] for row in self.case.rows]
        if self.layout.id_name is None:
            return rows
        return [[number, *row] for number, row in enumerate(rows, 1)]

    def rows(self) -> list[list[Any]]:
        pairs = zip(self.cells(), self.case.labels)
        return [self._with_class(cells, self._cell(label)) for cells, label in pairs]

    def _with_class(self, cells: list[Any], label: Any) -> list[Any]:
        return [label, *cells] if self.layout.class_first else [*cells, label]

    def _cell(self, cell: Any) -> Any:
        return fresh(cell) if self.is_fresh else cell

    def _about_columns(self, kind: str, holder: str) -> Any:
        if kind == "places_by_name":
            return dict(zip(self.case.names, self.places))
        values = [held(list(column), holder) for column in self.words.values]
        if kind == "values":
            return values
        return dict(zip(self.case.names if kind == "values_by_name" else self.places, values))

    def _write_file(self) -> str:
        with open(TABLE_FILE, "w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([self.header, *self.rows()])
        return TABLE_FILE


def fresh(cell: Any) -> Any:
    """An equal text that is another object. A program that compares with `is` fails on it."""
    return "".join(list(cell)) if isinstance(cell, str) else cell


def held(items: list[Any], holder: str, name: Any = None) -> Any:
    if holder == "array":
        return sys.modules["numpy"].array(items)
    if holder == "series":
        return sys.modules["pandas"].Series(items, name=name, dtype=_pandas_type(items))
    if holder == "index":
        return sys.modules["pandas"].Index(items)
    return {"list": list, "tuple": tuple, "set": set}[holder](items)


def table_held(rows: list[list[Any]], names: list[Any], holder: str) -> Any:
    if holder == "frame":
        cells = [cell for row in rows for cell in row]
        return sys.modules["pandas"].DataFrame(rows, columns=names, dtype=_pandas_type(cells))
    if holder == "records":
        return [dict(zip(names, row)) for row in rows]
    if holder == "columns":
        return dict(zip(names, map(list, zip(*rows))))
    if holder == "pairs":
        return [(row[:-1], row[-1]) for row in rows]
    if holder == "record_pairs":
        return [(dict(zip(names, row[:-1])), row[-1]) for row in rows]
    if holder == "headed":
        return [list(names), *rows]
    if holder == "array":
        return sys.modules["numpy"].array(rows)
    return [held(row, holder) for row in rows]


def _pandas_type(cells: list[Any]) -> Any:
    """Text was of type `object` until pandas 3, and most programs were written before that."""
    return object if any(isinstance(cell, str) for cell in cells) else None
