"""What a watched call was given, in the terms of a case: rows, a column, a value."""

from dataclasses import dataclass, replace
from typing import Any

from .cases import Case, frozen
from .traits import is_named
from .trials import Trial
from .values import Grid, grid_in, is_single
from .watching import Watched


@dataclass
class Shown:
    call: Watched
    trial: Trial
    case: Case  # with `column` and `value`, if the call had them
    has_cells: bool = False  # False if it had only the classes
    has_column: bool = False
    offset: int = 0  # the cells before the first attribute, in the rows that the call had
    offered: list[int] | None = None  # the columns that it may choose from, if it was told


def shown_by(call: Watched, trial: Trial) -> Shown | None:
    """None if the call was not about some of the table's rows or classes."""
    values = list(call.arguments.values())
    grid = next(filter(None, map(grid_in, values)), None)
    labels = next((value for value in values if _are_classes(value, trial)), None)
    if grid is None:
        is_alone = sum(not is_single(value) for value in values) == 1
        if labels is None or not is_alone:
            return None
        return Shown(call, trial, Case(frozen([[label] for label in labels]), ()))
    found = case_of(grid, labels, trial)
    if found is None or _has_row_numbers(call):
        return None
    case, offset = found
    column, value = _column_and_value(call, case, offset, trial)
    offered = _offered([one for one in values if one is not labels], case, offset)
    case = replace(case, column=column or 0, value=value)
    return Shown(call, trial, case, True, column is not None, offset, offered)


def case_of(grid: Grid, labels: Any, trial: Trial) -> tuple[Case, int] | None:
    """The rows with their class last, and how many cells stood before the first attribute."""
    words, layout = trial.way.words, trial.way.layout
    rows, names, offset = grid.rows, grid.names, layout.offset
    if labels and len(labels) == len(rows):
        cells, classes = [row[offset:] for row in rows], list(labels)
        names = names and names[offset:]
    elif names and words.target in names:
        inputs = [at for at, name in enumerate(names) if words.name_of(name) is not None]
        cells = [[row[at] for at in inputs] for row in rows]
        classes = [row[names.index(words.target)] for row in rows]
        names = [names[at] for at in inputs]
    elif not names and rows[0]:
        classes = [row[0 if layout.class_first else -1] for row in rows]
        cells = [row[offset : None if layout.class_first else -1] for row in rows]
    else:
        return None
    if not _are_classes(classes, trial):
        return None
    lines = frozen([[*row, label] for row, label in zip(cells, classes)])
    return Case(lines, tuple(names or _names_for(cells[0], trial))), offset


def _are_classes(value: Any, trial: Trial) -> bool:
    if not isinstance(value, list | tuple) or not value:
        return False
    return all(trial.way.words.class_of(item) is not None for item in value)


def _has_row_numbers(call: Watched) -> bool:
    """Such a call has the whole table, but is about only some of its rows."""
    names = [name for name, value in call.arguments.items() if isinstance(value, list)]
    return any(is_named(name, "ids|ind") and not is_named(name, "feat|attr|col") for name in names)


def _column_and_value(
    call: Watched, case: Case, offset: int, trial: Trial
) -> tuple[int | None, Any]:
    """The column is the first argument that can be one, and the value is one of its cells."""
    singles = {name: value for name, value in call.arguments.items() if is_single(value)}
    # A number can be a column or a value, so the parameter's name has a say.
    in_order = sorted(singles, key=lambda name: is_named(name, "^val"))
    for name in in_order:
        column = _place(singles[name], case, offset)
        if column is not None:
            others = [singles[other] for other in in_order if other != name]
            cells = [value for value in others if trial.way.words.columns_with(value)]
            return column, cells[0] if cells else None
    return None, None


def _offered(values: list[Any], case: Case, offset: int) -> list[int] | None:
    for value in values:
        if isinstance(value, list | tuple) and value and all(map(is_single, value)):
            places = [_place(item, case, offset) for item in value]
            return [place for place in places if place is not None] or None
    return None


def _place(value: Any, case: Case, offset: int) -> int | None:
    """The column that a name or a number stands for."""
    if isinstance(value, str):
        return case.names.index(value) if value in case.names else None
    return value - offset if type(value) is int and 0 <= value - offset < len(case.names) else None


def _names_for(row: list[Any], trial: Trial) -> list[Any]:
    """Rows that are lists have no names, but each of our values belongs to just one column."""
    if len(row) == len(trial.case.names):
        return list(trial.case.names)
    owners = [trial.way.words.columns_with(cell) for cell in row]
    names = [owner[0] for owner in owners if len(owner) == 1]
    return names if len(set(names)) == len(row) else [f"[{at}]" for at in range(len(row))]
