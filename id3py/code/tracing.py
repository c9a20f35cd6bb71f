"""Runs her `create_tree` on a whole table, and marks the first call that goes wrong."""

from collections.abc import Callable
from typing import Any

from .cases import Case
from .checking import Checker
from .findings import finding, shown
from .forms import meaning
from .judging import children, is_right
from .program import KEPT_OUTPUT, RUN_STEPS, plain
from .report import Call, Finding, Run
from .trying import Attempt, Function

# The others are called for every value of every column, and are listed only if they depart.
LISTED = ("create_tree", "best_feature", "majority")
MOST_CALLS = 200
ROWS_SHOWN = 20
LONGEST_VALUE = 200
LONGEST_TREE = 200_000


def run_on(checker: Checker, table: Case) -> Run:
    program, report = checker.program, checker.report
    run = Run("", False)
    if "create_tree" in checker.matches:
        functions = {role: match.function for role, match in checker.matches.items()}
        builder = functions["create_tree"]
        program.names.update(checker.replaced)
        tracer = Tracer(faulty=set(report.errors))
        traced = {
            function.name: tracer.traced(function, program.names[function.name])
            for role, function in functions.items()
            if role in LISTED or (role in report.errors and role != "classify")
        }
        program.printed.is_kept = True
        with program.replacing(traced):
            outcome = program.call(builder.name, builder.form.arguments(table), RUN_STEPS)
        run.crash = outcome.crash
        if not outcome.crash:
            run.tree = shown(outcome.answer, LONGEST_TREE)
            run.is_right = is_right("create_tree", table, outcome.answer)
        tracer.fill_in(run)
        if run.departure and (error := report.errors.get(run.departure.role)):
            run.departure.slip = error.slip
    run.printed = program.printed.text[:KEPT_OUTPUT]
    run.is_cut = len(program.printed.text) > KEPT_OUTPUT
    return run


class Tracer:
    def __init__(self, faulty: set[str]) -> None:
        self.faulty = faulty  # the roles that failed the check
        self.calls: list[Call] = []
        self.open: list[Call] = []
        self.nodes: list[Case | None] = []  # what each open call of `create_tree` was given
        self.departure: Finding | None = None
        self.way_there: list[Call] = []

    def traced(self, function: Function, hers: Callable[..., Any]) -> Callable[..., Any]:
        role = function.role

        def call_hers(*arguments: Any, **keywords: Any) -> Any:
            given = plain(arguments)
            case, call = _case_of(function, given), self._call(function, given)
            if role in LISTED:
                self.calls.append(call)
            self.open.append(call)
            if role == "create_tree":
                self._judge_arguments(function, case)
                self.nodes.append(case)
            answer = hers(*arguments, **keywords)
            call.answer = shown(plain(answer), LONGEST_VALUE)
            if case and case.rows and not self.departure:
                self._judge_answer(function, case, meaning(role, case, plain(answer)))
                if not self.departure and role != "create_tree" and plain(arguments) != given:
                    self._depart(Finding(role, function.name, "spoils", case, function.form.parts))
            self.open.pop()
            if role == "create_tree":
                self.nodes.pop()
            return answer

        return call_hers

    def fill_in(self, run: Run) -> None:
        if run.crash and self.open and not self.departure:
            self._depart(None)
        if run.is_right and self.departure and self.departure.role not in self.faulty:
            # Her program calls that function in some other way than the check does.
            self.way_there[-1].departs = False
        else:
            run.departure = self.departure
        on_way = {id(call) for call in self.way_there[-MOST_CALLS // 10 :]}
        run.calls = [
            call for at, call in enumerate(self.calls) if at < MOST_CALLS or id(call) in on_way
        ]
        run.left_out = len(self.calls) - len(run.calls)

    def _call(self, function: Function, given: tuple[Any, ...]) -> Call:
        call = Call(len(self.open), function.name, [], [])
        for argument in given:
            if (
                isinstance(argument, list)
                and argument
                and isinstance(argument[0], list | tuple | dict)
            ):
                call.arguments.append(len(argument))
                call.rows = call.rows or [shown(row) for row in argument[:ROWS_SHOWN]]
            else:
                call.arguments.append(shown(argument, LONGEST_VALUE))
        return call

    def _judge_arguments(self, function: Function, case: Case | None) -> None:
        """A branch gets the rows with one value, and neither that column nor its name."""
        above = self.nodes[-1] if self.nodes else None
        if self.departure or function.role not in self.faulty or not (above and case and case.rows):
            return
        if len(case.rows[0]) == len(above.rows[0]) and case.names != above.names:
            return  # she keeps the columns, and tells by the names which are left
        for column in range(min(len(above.names), len(above.rows[0]) - 1)):
            for child in children(above, column).values():
                if child.names == case.names and sorted(child.rows, key=repr) == sorted(
                    case.rows, key=repr
                ):
                    return
        self._depart(Finding(function.role, function.name, "arguments", case, function.form.parts))

    def _judge_answer(self, function: Function, case: Case, answer: Any) -> None:
        is_whole = function.role != "create_tree" or len(case.names) == len(case.rows[0]) - 1
        if is_whole and not is_right(function.role, case, answer):
            self._depart(finding(function, "wrong", Attempt(case, answer, None, False, [], False)))

    def _depart(self, found: Finding | None) -> None:
        call = self.open[-1]
        call.departs = True
        if not any(other is call for other in self.calls):
            self.calls.append(call)
        self.departure, self.way_there = found, list(self.open)


def _case_of(function: Function, given: tuple[Any, ...]) -> Case | None:
    try:
        return function.form.case_of(given)
    except (TypeError, LookupError):
        return None
