"""What a program's own calls show: the shape of each argument, and the program's own table."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .arguments import LEFT_OUT, Argument, Given, Layout, constant, loosened
from .cases import Case, frozen
from .crashes import kind_of
from .entries import Entry, Slot, is_builder
from .program import Program
from .source import Note
from .state import State
from .values import Grid, grid_in, holder_of, is_single, plain
from .watching import by_parameter, name_of
from .words import Words, words_of

MOST_VALUES = 12  # A column with more is a measurement or an identifier.
MOST_COLUMNS = 25
LISTS = ("names", "inputs", "header", "places", "row_numbers", "classes")
ABOUT_COLUMNS = ("values_by_name", "values_by_place", "values", "places_by_name")


@dataclass
class Seen:
    """An argument as the program gave it."""

    value: Any  # a plain copy
    holder: str


@dataclass
class OwnCrash:
    statement: ast.stmt
    note: Note
    open_calls: list[str]
    follows_a_skip: bool  # An earlier line could not run here, so the data may be incomplete.


@dataclass
class OwnTable:
    """One way to understand the program's own call of a builder."""

    case: Case
    words: Words
    layout: Layout
    choices: list[list[Argument]]  # for each of the builder's parameters
    is_exact: bool  # whether we can make that very call again, and with other rows

    @property
    def has_categories(self) -> bool:
        """Whether other tables can be written in its words."""
        columns = [*self.words.values, self.words.classes]
        cells = [cell for column in columns for cell in column]
        if any(cell is None or (isinstance(cell, float) and cell % 1) for cell in cells):
            return False
        has_few_values = all(2 <= len(column) <= MOST_VALUES for column in columns)
        return has_few_values and 2 <= len(self.words.names) <= MOST_COLUMNS


class OwnCalls:
    """Listens while the program's top-level statements run."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.first: dict[str, dict[str, Seen]] = {}  # each function's first call, by its full name
        self.crashes: list[OwnCrash] = []
        self.state: State | None = None  # the globals just before the first tree was grown
        self.words: Words | None = None  # of the program's own table, once a builder has had it
        self._has_skipped = False

    def load(self) -> State:
        self.program.watcher.listener, self.program.on_crash = self._note_call, self._note_crash
        self.program.load()
        self.program.watcher.listener = None
        at_end = State(self.program)
        return at_end if self.state is None else self.state.completed_by(at_end)

    def seen(self, entry: Entry, slot: Slot) -> Seen | None:
        return self._call_for(entry, slot.function).get(slot.name)

    def has_called(self, entry: Entry) -> bool:
        is_class = entry.owner is None and entry.slots[0].function == "__init__"
        return (f"{entry.name}.__init__" if is_class else entry.label) in self.first

    def tables(self, entry: Entry) -> Iterator[OwnTable]:
        """The ways to understand the call of this builder, the likeliest first."""
        given = [self.seen(entry, slot) for slot in entry.slots] if self.has_called(entry) else []
        grids = [grid_in(seen.value) if seen else None for seen in given]
        at = next((at for at, grid in enumerate(grids) if grid and len(grid.rows) > 1), None)
        if at is not None:
            for table in _Understanding(self.program, entry, given, at).tables():
                self.words = self.words or table.words
                yield table

    def _call_for(self, entry: Entry, function: str) -> dict[str, Seen]:
        owner = entry.owner or (entry.name if function == "__init__" else None)
        return self.first.get(f"{owner}.{function}" if owner else function, {})

    def _note_call(self, function: Any, arguments: Any, keywords: Any) -> None:
        if function.__qualname__ in self.first:
            return
        given = by_parameter(function, arguments, keywords)
        if given is None:
            return
        seen = {name: Seen(plain(value), holder_of(value)) for name, value in given.items()}
        self.first[function.__qualname__] = seen
        if self.state is None and is_builder(self.program.outline, name_of(function)):
            has_table = any(grid_in(argument.value) for argument in seen.values())
            self.state = State(self.program) if has_table else None

    def _note_crash(self, statement: ast.stmt, note: Note) -> None:
        open_calls = self.program.watcher.open_at_error
        self.crashes.append(OwnCrash(statement, note, open_calls, self._has_skipped))
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        self._has_skipped |= not is_import and kind_of(note) != "lacks"


class _Understanding:
    """Works out what each argument of one call is."""

    def __init__(self, program: Program, entry: Entry, given: list[Seen | None], at: int) -> None:
        self.program, self.entry, self.given, self.table_at = program, entry, given, at
        seen = given[at]
        assert seen is not None
        grid = grid_in(seen.value)
        assert grid is not None
        self.grid: Grid = grid
        self.holder = "array" if seen.holder == "array" else grid.holder
        self.values = [seen.value for seen in given if seen]
        self.labels_at = next((at for at, seen in enumerate(given) if self._is_labels(seen)), None)

    def tables(self) -> Iterator[OwnTable]:
        rows, names = self.grid.rows, self.grid.names
        labels = None if self.labels_at is None else self.given[self.labels_at]
        if labels:
            rows = [[*row, label] for row, label in zip(rows, labels.value)]
            yield from self._with_class_at(rows, names and [*names, "class"], -1)
            return
        if names is None and self._has_header():
            self.holder = "headed"
            yield from self._with_class_at(rows[1:], rows[0], -1)
            self.holder = self.grid.holder
        named = [*self.values, *self.program.outline.literals(self.entry.name)] if names else []
        places = [
            names.index(word) for word in named if names and is_single(word) and word in names
        ]
        for place in dict.fromkeys([*places[:2], len(rows[0]) - 1, 0]):
            yield from self._with_class_at(rows, names, place)

    def _is_labels(self, seen: Seen | None) -> bool:
        if seen is None or not isinstance(seen.value, list | tuple):
            return False
        labels = seen.value
        fits = len(labels) == len(self.grid.rows) and all(map(is_single, labels))
        return fits and len(set(labels)) < len(labels)

    def _has_header(self) -> bool:
        first, *rest = self.grid.rows
        is_new = [cell not in column for cell, column in zip(first, zip(*rest))]
        return len(rest) > 3 and all(is_new) and all(isinstance(cell, str) for cell in first)

    def _with_class_at(
        self, rows: list[list[Any]], header: list[Any] | None, place: int
    ) -> Iterator[OwnTable]:
        width = len(rows[0])
        place %= width
        header = header or self._header_for(width, place)
        inputs = [at for at in range(width) if at != place]
        if not inputs or len(set(header)) < width:
            return
        has_id = len(rows) > 4 and len({row[inputs[0]] for row in rows}) == len(rows)
        layout = Layout(place == 0, header[inputs[0]] if has_id else None)
        used = self._columns_in_use(header, inputs[1:] if has_id else inputs)
        lines = [[*(row[at] for at in used), row[place]] for row in rows]
        case = Case(frozen(lines), tuple(header[at] for at in used))
        words = words_of(case, header[place])
        given = Given(case, words, layout)
        choices = [self._choices(at, given) for at in range(len(self.given))]
        is_whole = used == inputs and place in (0, width - 1)
        is_exact = is_whole and all(_needs_no_rows(options[0], words) for options in choices)
        yield OwnTable(case, words, layout, choices, is_exact)

    def _header_for(self, width: int, place: int) -> list[Any]:
        """Rows that are lists have their names in another argument, or in a global variable."""
        outer = sorted(self.program.outline.outer_names(self.entry.name))
        for value in [*self.values, *(plain(self.program.find(name)) for name in outer)]:
            names = list(value) if isinstance(value, list | tuple | dict) else []
            if names and all(isinstance(name, str) for name in names):
                if len(set(names)) == len(names) == width:
                    return names
                if len(set(names)) == len(names) == width - 1:
                    return [*names[:place], "class", *names[place:]]
        return ["class" if at == place else f"column {at}" for at in range(width)]

    def _columns_in_use(self, header: list[Any], inputs: list[int]) -> list[int]:
        """The call may name only some of the table's columns."""
        for value in self.values:
            if isinstance(value, list | tuple) and len(value) > 1 and all(map(is_single, value)):
                named = [at for at in inputs if header[at] in value]
                if len(named) == len(value):
                    return named
        return inputs

    def _choices(self, at: int, given: Given) -> list[Argument]:
        seen, slot = self.given[at], self.entry.slots[at]
        settings = [constant(value) for value in loosened(slot.name)]
        if seen is None:
            return [*settings, LEFT_OUT if slot.has_default else constant(None)]
        table = self.given[self.table_at]
        if table and grid_in(seen.value) and seen.value == table.value:
            return [Argument("rows" if self.labels_at is None else "cells", self.holder)]
        if at == self.labels_at:
            return [Argument("labels", seen.holder)]
        matching = [option for option in _options(seen) if _is_made_by(seen, option, given)]
        return [*settings, *matching, constant(seen.value)]


def _options(seen: Seen) -> list[Argument]:
    if is_single(seen.value):
        return [Argument("target"), Argument("target_place"), Argument("width")]
    options = [Argument(kind, holder) for kind in ABOUT_COLUMNS for holder in ("list", "set")]
    if seen.holder not in ("dict", "frame"):
        options = [*(Argument(kind, seen.holder) for kind in LISTS), *options]
    return options


def _is_made_by(seen: Seen, option: Argument, given: Given) -> bool:
    if isinstance(seen.value, bool):
        return False
    made = plain(given.make(option))
    return bool(_in_any_order(made) == _in_any_order(seen.value))


def _in_any_order(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _in_any_order(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return sorted(map(_in_any_order, value), key=str)
    return value if is_single(value) else None


def _needs_no_rows(argument: Argument, words: Words) -> bool:
    """Whether the argument would be the same, or can be made, for other rows."""

    def is_fixed(value: Any, is_alone: bool) -> bool:
        if isinstance(value, dict):
            return is_fixed([*value, *value.values()], False)
        if isinstance(value, list | tuple):
            return all(is_fixed(item, False) for item in value)
        if isinstance(value, float) or not is_single(value):
            return False
        return is_alone or words.name_of(value) is not None or bool(words.columns_with(value))

    return argument.kind != "constant" or is_fixed(argument.value, True) or argument.value == 1e-9
