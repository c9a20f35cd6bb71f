"""What can be given to a function that classifies: a tree, names, and one row or many."""

from typing import Any

from .arguments import Argument, Given, held, table_held
from .cases import Case
from .own_calls import Seen
from .trials import Trial, Way
from .values import grid_in, is_single
from .words import Words

ROW_KINDS = ("row", "full_row", "many_rows", "many_full_rows")
ROW_HOLDERS = ("list", "tuple", "records", "frame", "array")
Arguments = tuple[Argument, ...]


def has_one_row(arguments: Arguments) -> bool:
    return sum(argument.kind in ROW_KINDS for argument in arguments) == 1


def make_argument(argument: Argument, trial: Trial, rows: Any, is_fresh: bool) -> Any:
    kind, holder, way = argument.kind, argument.holder, trial.way
    if kind == "root":
        return trial.root
    if kind in ("result", "model"):
        return trial.left[kind]
    if kind not in ROW_KINDS:
        return Given(trial.case, way.words, way.layout).make(argument)
    # The row gets another class than its own, so that copying the class is not right.
    classes = way.words.classes
    lines = [(*row[:-1], classes[classes.index(row[-1]) - 1]) for row in rows]
    given = Given(Case(tuple(lines), trial.case.names), way.words, way.layout, is_fresh)
    cells, names = (given.rows(), given.header) if "full" in kind else (given.cells(), given.inputs)
    if kind.startswith("many"):
        return table_held(cells, names, holder)
    if holder == "frame":
        return table_held(cells, names, holder).iloc[0]
    return dict(zip(names, cells[0])) if holder == "records" else held(cells[0], holder)


def seen_argument(seen: Seen, own: Words | None, way: Way) -> Argument | None:
    """What an argument of the program's own call is, by its shape."""
    value = seen.value
    if is_single(value):
        return Argument("target") if own and value == own.target else None
    if own is None:
        return None
    width = len(own.names) + (way.layout.id_name is not None)
    if grid := grid_in(value):
        holder = "array" if seen.holder == "array" else grid.holder
        kinds = {width: "many_rows", width + 1: "many_full_rows"}
        fits = len(grid.rows[0]) in kinds and holder in ROW_HOLDERS
        return Argument(kinds[len(grid.rows[0])], holder) if fits else None
    cells = list(value.values()) if isinstance(value, dict) else value
    if not isinstance(cells, list | tuple) or not all(map(is_single, cells)):
        return Argument("root")
    if list(cells) in (list(own.names), [*own.names, own.target]):
        return Argument("names" if len(cells) == len(own.names) else "header", seen.holder)
    holder = {"dict": "records", "series": "frame"}.get(seen.holder, seen.holder)
    kind = {width: "row", width + 1: "full_row"}.get(len(cells))
    return Argument(kind, holder) if kind and holder in ROW_HOLDERS else None
