"""Has a program's tree marked by the judge that Check uses, and says where it first goes wrong."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ..data.columns import Column
from ..data.table import Table
from ..learn.options import Options
from ..learn.training import Training
from ..teach.check.answer import Answer, Fork
from ..teach.check.checker import Checker
from ..teach.check.naming import Matching
from .cases import Case
from .values import Strange
from .words import Words

# The judge's faults, by the names of our sentences under "code.fault.".
KINDS = {
    "fault.wrong_column": "not_best",
    "fault.not_fork": "needless_fork",
    "fault.not_leaf": "early_leaf",
    "fault.wrong_class": "wrong_leaf",
    "fault.no_branch": "missing_branch",
    "fault.empty_branch": "spare_branch",
}
Path = tuple[tuple[Any, Any], ...]


@dataclass
class TreeFault:
    kind: str  # names a sentence under "code.fault."
    path: list[str]
    node: Case  # the rows and the names that are left there


def tree_fault(tree: Any, case: Case, words: Words) -> TreeFault | None:
    """The first wrong node of what the walker read. A leaf is right where every gain is zero."""
    words = words.of(case)
    training = _training(case, words)
    translation = _Translation(case, words, training)
    answer = translation.answer(tree, ())
    checker = Checker(training, translation.matching, may_stop_at_zero=True)
    faults = translation.faults
    for verdict in checker.faults(answer, training.root):
        assert verdict.fault is not None and verdict.at is not None
        faults.append((KINDS[verdict.fault.key], translation.path(verdict.at)))
        break
    if not faults:
        return None
    kind, path = min(faults, key=lambda fault: len(fault[1]))
    return TreeFault(kind, [f"{name} = {value}" for name, value in path], node_at(case, path))


def node_at(case: Case, path: Path) -> Case:
    """The rows that follow a path, without the columns on it."""
    rows = case.rows
    for name, value in path:
        rows = tuple(row for row in rows if row[case.names.index(name)] == value)
    left = [at for at, name in enumerate(case.names) if name not in dict(path)]
    lines = tuple((*(row[at] for at in left), row[-1]) for row in rows)
    return Case(lines, tuple(case.names[at] for at in left))


def class_from(tree: Any, names: tuple[Any, ...], row: tuple[Any, ...]) -> Any:
    """The class that a tree from the walker gives a row, or None."""
    while isinstance(tree, dict):
        ((name, branches),) = tree.items()
        tree = branches.get(row[names.index(name)])
    return tree


def _code(number: int) -> str:
    """The judge forgives a student's spelling, so it is given codes that have just one."""
    return f"w{number}"


@lru_cache(maxsize=500)
def _training(case: Case, words: Words) -> Training:
    columns = []
    for at, values in enumerate([*words.values, words.classes]):
        place = {value: code for code, value in enumerate(values)}
        role = "class" if at == len(case.names) else "category"
        codes = [place[row[at]] for row in case.rows]
        columns.append(Column(_code(at), role, list(map(_code, place.values())), codes))
    return Training(Table(columns, len(case.names), range(1, len(case.rows) + 1)), Options())


class _Translation:
    """Turns a tree into the judge's codes, and notes what cannot be turned."""

    def __init__(self, case: Case, words: Words, training: Training) -> None:
        self.case, self.words, self.training = case, words, training
        self.matching: Matching = {}
        self.faults: list[tuple[str, Path]] = []

    def answer(self, tree: Any, path: Path) -> Answer:
        if isinstance(tree, Strange):
            return self._refuse("no_answer" if tree.is_none else "not_a_class", path)
        if not isinstance(tree, dict):
            return _code(self.words.classes.index(tree))
        ((name, branches),) = tree.items()
        place = self.words.names.index(name)
        values = self.words.values[place]
        if any(value not in values for value in branches):
            return self._refuse("wrong_name", path)
        fork = Fork(_code(place), {})
        self.matching[fork] = self.training.features[place]
        for value, child in branches.items():
            below = (*path, (name, value))
            # Where no row goes, a program may say None or "unknown".
            if not isinstance(child, Strange) or node_at(self.case, below).rows:
                fork.branches[_code(values.index(value))] = self.answer(child, below)
        return fork if fork.branches else self._refuse("missing_branch", path)

    def path(self, coded: Path) -> Path:
        places = [(int(name[1:]), int(value[1:])) for name, value in coded]
        return tuple((self.words.names[at], self.words.values[at][code]) for at, code in places)

    def _refuse(self, kind: str, path: Path) -> Answer:
        self.faults.append((kind, path))
        return _code(0)
