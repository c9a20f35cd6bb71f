"""One function of hers, in one form, tried on cases."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from .cases import Case, cases_for, in_numbers
from .crashes import kind_of
from .forms import Form, meaning
from .judging import is_ordinary, is_right
from .program import Program, plain
from .source import Note

SLOW = ("loop", "recursion", "printing", "memory")
BLOCKED = ("lacks", "skipped", "waits")  # these say nothing about her function


@dataclass
class Attempt:
    case: Case
    answer: Any
    crash: Note | None
    is_right: bool
    changed: list[str]  # the arguments that the call changed
    lost_rows: bool  # whether that was more than sorting them


@dataclass
class Function:
    program: Program
    role: str
    name: str
    form: Form

    def cases(self, cases: Iterable[Case]) -> list[Case]:
        return [in_numbers(case) if self.form.numbers else case for case in cases]

    def attempt(self, case: Case) -> Attempt:
        arguments = self.form.arguments(case)
        outcome = self.program.call(self.name, arguments)
        answer = meaning(self.role, case, outcome.answer)
        right = outcome.crash is None and is_right(self.role, case, answer)
        changed, lost_rows = [], False
        for part, now, before in zip(self.form.parts, arguments, self.form.arguments(case)):
            if self.form.arrays:
                now, before = plain(now), plain(before)
            if now != before and part != "empty":
                changed.append(part)
                lost_rows |= part == "rows" and sorted(map(repr, now)) != sorted(map(repr, before))
        return Attempt(case, answer, outcome.crash, right, changed, lost_rows)

    def attempts(self, cases: Iterable[Case]) -> list[Attempt]:
        """They end early at a call that has to be stopped, as each such call takes a while."""
        made = []
        for case in self.cases(cases):
            made.append(self.attempt(case))
            if kind_of(made[-1].crash) in SLOW:
                break
        return made


@cache
def ordinary_cases(role: str) -> list[Case]:
    return [case for case in cases_for(role) if is_ordinary(role, case)]
