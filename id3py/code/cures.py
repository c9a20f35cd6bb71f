"""Proves a cause: the failing table is tried again, with one function's calls changed."""

from collections.abc import Callable, Iterable
from typing import Any

from .trials import Runner, Trial

# It is given the program's function, and then the arguments of the call.
StandIn = Callable[..., Any]


def is_cured(runner: Runner, failure: Trial, names: Iterable[str], stand_in: StandIn) -> bool:
    watcher = runner.program.watcher
    before = watcher.stand_ins
    watcher.stand_ins = before | dict.fromkeys(names, stand_in)
    try:
        return runner.run(failure.way, failure.case).is_right
    finally:
        watcher.stand_ins = before


def with_arguments(change: Callable[[Any], Any]) -> StandIn:
    def call(function: Any, *arguments: Any, **keywords: Any) -> Any:
        changed = {name: change(value) for name, value in keywords.items()}
        return function(*map(change, arguments), **changed)

    return call


def own_list(value: Any) -> Any:
    return value.copy() if type(value) in (list, set) else value


def only_classes(value: Any) -> Any:
    is_rows = isinstance(value, list) and all(isinstance(row, list) and row for row in value)
    return [row[-1] for row in value] if is_rows else value


def without_column(split: Any, rows: Any, column: Any, value: Any) -> Any:
    return [row[:column] + row[column + 1 :] for row in split(rows, column, value)]
