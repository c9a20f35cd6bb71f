"""A program's global variables, kept so that every tree is grown from the same start."""

from copy import deepcopy
from typing import Any

from .absent import Absent
from .arguments import loosened
from .program import Program
from .values import library_of

LARGEST_KEPT = 300  # items; a larger list is the program's data, and is left as it is


class State:
    """A program that is run once may use up a global list, or the default value of a parameter."""

    def __init__(self, program: Program) -> None:
        self.program = program
        outline = program.outline
        used = {name for function in outline.nodes for name in outline.outer_names(function)}
        self.variables: list[tuple[dict[str, Any], str, Any]] = []
        for names in map(vars, program.modules.values()):
            for name in used & names.keys():
                if _is_kept(names[name]):
                    self.variables.append((names, name, _loosened(name, deepcopy(names[name]))))
        self.defaults = [
            (function, deepcopy(function.__defaults__))
            for function in program.watcher.functions
            if function.__defaults__ and all(map(_is_kept, function.__defaults__))
        ]

    def completed_by(self, later: "State") -> "State":
        """This state, with the variables that the program set only afterwards."""
        known = {(id(names), name) for names, name, _ in self.variables}
        self.variables += [one for one in later.variables if (id(one[0]), one[1]) not in known]
        return self

    def settings(self) -> list[str]:
        """The global constants, such as MAX_DEPTH, that are switched off for the check."""
        numbers = [name for _, name, value in self.variables if type(value) in (int, float)]
        return sorted(filter(loosened, numbers))

    def restore(self) -> None:
        for names, name, value in self.variables:
            names[name] = deepcopy(value)
        for function, defaults in self.defaults:
            function.__defaults__ = deepcopy(defaults)
        self.program.seed()

    def data_used_by(self, function: str) -> list[Any]:
        """The global values that tie a function to one table, such as its rows or their width."""
        self.restore()
        found = []
        for name in sorted(self.program.outline.outer_names(function)):
            value = self.program.find(name)
            if isinstance(value, Absent) or loosened(name):
                continue
            is_collection = isinstance(value, list | tuple | dict | set) and len(value) > 0
            is_array = library_of(value) in ("numpy", "pandas") and hasattr(type(value), "shape")
            if is_collection or is_array or (type(value) is int and value > 1):
                found.append(value)
        return found


def _is_kept(value: Any) -> bool:
    if isinstance(value, dict):
        return _is_kept(list(value.values()))
    if isinstance(value, list | set | tuple):
        return len(value) <= LARGEST_KEPT and all(map(_is_kept, value))
    return value is None or isinstance(value, str | int | float)


def _loosened(name: str, value: Any) -> Any:
    """A constant such as MAX_DEPTH is a setting, and a small tree under it is no mistake."""
    settings = loosened(name)
    return settings[0] if settings and type(value) in (int, float) else value
