"""Checks functions whose parameters we define: those of Six steps, and those of the tutorial.

Only here is a function called with our own arguments, and only here does a right function stand
in for a wrong one, so that its callers can still be tried.
"""

from collections.abc import Callable
from copy import deepcopy
from functools import cache
from typing import Any

from ..data.table import parse_table
from ..examples import BOOKS, example_text
from .answers import Attempt, is_ordinary, is_right, right_answer, tree_of
from .arguments import fresh
from .blame import right_text
from .cases import ROLES, Case, cases_for, frozen, plain_rows, smaller
from .crashes import ENDLESS, Stopped, is_fault, kind_of
from .jobs import TUTORIAL
from .program import Program
from .report import Finding
from .slips import slip_in
from .source import Source
from .traits import is_empty, parameters, simple
from .values import listed, plain, shown

PARAMETERS = {
    "entropy": ("labels",),
    "split": ("rows", "column", "value"),
    "best_feature": ("rows",),
    "majority": ("labels",),
    "create_tree": ("rows", "names"),
    "classify": ("tree", "names", "row"),
}
TUTORIAL_PARAMETERS = PARAMETERS | {"entropy": ("rows",)}
HELPERS = ("entropy", "split", "majority", "best_feature")  # each before those that call it
SHRUNK = 3  # failures that are made as small as they go; the smallest of them is shown


def follows_six_steps(source: Source) -> bool:
    """Whether the program has our names for its functions and for their parameters."""
    ours = [role for role in ROLES if role in source.functions]
    if any(parameters(source.functions[role]) != PARAMETERS[role] for role in ours):
        return False
    return len(ours) >= 3 or 0 < len(ours) == len(source.functions)


def tutorial_functions(source: Source) -> dict[str, str]:
    """The names of the functions that have the tutorial's name and number of parameters."""
    return {
        role: name
        for name, node in source.functions.items()
        for role in (*HELPERS, "classify")
        if simple(name) == TUTORIAL[role] and len(parameters(node)) == len(PARAMETERS[role])
        if not is_empty(node)
    }


def arguments_for(parts: tuple[str, ...], case: Case) -> list[Any]:
    """They are made anew every time, since the function may change them."""
    rows = [[fresh(cell) for cell in row] for row in case.rows]
    values: dict[str, Callable[[], Any]] = {
        "rows": lambda: rows,
        "labels": lambda: [row[-1] for row in rows],
        "column": lambda: case.column,
        "value": lambda: case.value,
        "names": lambda: list(case.names),
        "tree": lambda: deepcopy(tree_of(case)),
        "row": lambda: rows[-1][:-1],
    }
    return [values[part]() for part in parts]


@cache
def ordinary_cases(role: str) -> list[Case]:
    return [case for case in cases_for(role) if is_ordinary(role, case)]


@cache
def example_cases() -> list[Case]:
    """The built-in examples that have only categories, as Run gives them to a program."""
    cases = []
    for name in BOOKS:
        table = parse_table(example_text(name))
        if "number" not in table.roles.values():
            lines = plain_rows(table)
            cases.append(Case(frozen(lines["rows"]), tuple(lines["names"])))
    return sorted(cases, key=lambda case: case.size)


class Function:
    """One function, which is called in one of the two defined shapes."""

    def __init__(self, program: Program, role: str, name: str, parts: tuple[str, ...]) -> None:
        self.program, self.role, self.name, self.parts = program, role, name, parts
        self.spoilt: list[Case] = []  # the cases whose rows it changed

    def attempt(self, case: Case) -> Attempt:
        arguments = arguments_for(self.parts, case)
        function = self.program.find(self.name)
        outcome = self.program.attempt(lambda: plain(listed(function(*arguments))))
        if self.parts[0] == "rows" and sorted(map(repr, arguments[0])) != sorted(
            repr(list(row)) for row in case.rows
        ):
            self.spoilt.append(case)
        return Attempt(case, outcome.answer, outcome.crash)

    def fails(self, attempt: Attempt) -> bool:
        if attempt.crash:
            return is_fault(attempt.crash)
        return not is_right(self.role, attempt.case, attempt.answer)

    def attempts(self, cases: list[Case]) -> list[Attempt]:
        """They end early at a call that has to be stopped, as each such call takes a while."""
        made = []
        for case in cases:
            made.append(self.attempt(case))
            if kind_of(made[-1].crash) in (*ENDLESS, "recursion"):
                break
        return made

    def error_in(self, attempts: list[Attempt]) -> Finding | None:
        failures = [attempt for attempt in attempts if self.fails(attempt)]
        if not failures:
            return self.finding("spoils", self.attempt(self.spoilt[0])) if self.spoilt else None
        definition = self.program.outline.definition(self.name)
        slip = slip_in(self.role, definition, attempts) if definition else None
        is_slow = any(kind_of(failure.crash) in ENDLESS for failure in failures)
        smallest = [failure if is_slow else self._shrunk(failure) for failure in failures[:SHRUNK]]
        found = self.finding("wrong", min(smallest, key=lambda attempt: attempt.case.size))
        found.slip = slip
        return found

    def finding(self, kind: str, attempt: Attempt) -> Finding:
        case = attempt.case
        given = arguments_for(self.parts, case)
        call = f"{self.name}({', '.join(map(shown, given))})"
        found = Finding(self.role, self.name, kind, case, call, given, crash=attempt.crash)
        found.answer, found.right = shown(attempt.answer), right_text(self.role, case)
        definition = self.program.outline.definition(self.name)
        found.start = definition.lineno if definition else 0
        if attempt.crash and not attempt.crash.line:  # It did not even take the arguments.
            found.crash = self.program.source.note(found.start, attempt.crash.message)
        return found

    def _shrunk(self, attempt: Attempt) -> Attempt:
        for case in smaller(attempt.case):
            if is_ordinary(self.role, case) and self.fails(lesser := self.attempt(case)):
                return self._shrunk(lesser)
        return attempt


def stand_in_for(role: str, name: str, parts: tuple[str, ...]) -> Callable[..., Any]:
    """A right function. It is given the program's own function first, which it does not use."""

    def stand_in(_function: Any, *arguments: Any, **keywords: Any) -> Any:
        try:
            given = dict(zip(parts, plain([*arguments, *keywords.values()]), strict=True))
            rows = given["rows"] if "rows" in given else [[label] for label in given["labels"]]
            if any(isinstance(row, str) for row in rows):
                raise TypeError
            case = Case(frozen(rows), (), given.get("column", 0), given.get("value"))
            if role == "entropy" and not rows:
                return 0.0
            answer = right_answer(role, case)
        except Exception:
            raise Stopped("refused", name=name) from None
        return 0 if role == "best_feature" and answer is None else answer

    return stand_in
