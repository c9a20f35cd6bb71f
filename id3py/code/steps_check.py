"""The check of a program that follows Six steps: each function by itself, and then all together."""

from dataclasses import replace
from functools import partial

from ..messages import Message
from .answers import is_flat
from .arguments import Argument
from .blame import Blame, call_text, tree_finding
from .builder import BuilderCheck
from .calls import shown_by
from .cases import FLAT, LONE_LEAF, ROLES, Case
from .crashes import is_fault
from .entries import Entry, Slot
from .judge import class_from
from .report import Finding, Report
from .six_steps import HELPERS, PARAMETERS, Function, example_cases, ordinary_cases, stand_in_for
from .traits import is_empty, parameters
from .trials import Runner, Trial, Way
from .values import plain, shown
from .walker import Reading
from .words import PLAIN, words_of

ROWS_CLASSIFIED = 25  # of each example


class StepsCheck:
    def __init__(self, runner: Runner, report: Report) -> None:
        self.runner, self.report, self.program = runner, report, runner.program
        self.source, self.watcher = runner.program.source, runner.program.watcher

    def check(self) -> None:
        report = self.report
        report.follows_steps = True
        written = [role for role in ROLES if self._is_written(role)]
        report.unfinished = [
            role for role in ROLES if role in self.source.functions and role not in written
        ]
        report.functions |= {role: role for role in written}
        # First each function is tried with the student's own helpers. Only that can earn a mark.
        errors = {role: self._error_in(role) for role in written}
        report.credited = [
            role for role in written if errors[role] is None and role not in report.unchecked
        ]
        if "create_tree" in report.credited:
            report.tree_verdict = "right"
        elif errors.get("create_tree"):
            report.tree_verdict = "wrong"
        self._blame_with_stand_ins(errors)
        if "create_tree" in report.credited and not report.errors:
            self._try_hard_tables()

    def _is_written(self, role: str) -> bool:
        return role in self.source.functions and not is_empty(self.source.functions[role])

    def _blame_with_stand_ins(self, errors: dict[str, Finding | None]) -> None:
        """A function that fails only because of a wrong or missing helper gets no cross."""
        names = [vars(module) for module in self.program.modules.values()]
        added = []
        for role in (*HELPERS, "create_tree", "classify"):
            error = errors.get(role)
            leans = self.program.outline.reach(role) & self.watcher.stand_ins.keys()
            if error and leans:
                error = self._error_in(role)
            if error:
                own = self.program.outline.family(role)
                error.helpers = [
                    name for name in own if name in self.source.functions and name not in ROLES
                ]
                self.report.errors.setdefault(role, error)
            if role in HELPERS and (error or role not in errors):
                stand_in = self.watcher.stand_ins[role] = stand_in_for(role, role, PARAMETERS[role])
                added += [(one, role) for one in names if role not in one]
                for one in names:
                    one.setdefault(role, partial(stand_in, None))
        self.watcher.stand_ins = {}
        for one, role in added:
            del one[role]

    def _error_in(self, role: str) -> Finding | None:
        if role == "create_tree":
            return self._error_in_builder()
        self.runner.state.restore()
        function = Function(self.program, role, role, PARAMETERS[role])
        cases = ordinary_cases(role) + ([LONE_LEAF] if role == "classify" else [])
        attempts = function.attempts(cases)
        stops = [one.crash for one in attempts if one.crash and not is_fault(one.crash)]
        error = function.error_in(attempts)
        if error and error.case == LONE_LEAF:
            error.kind, error.slip = "lone_leaf", None
        if stops and not error:
            self.report.unchecked[role] = stops[0].message
        return error

    @property
    def _way(self) -> Way:
        names = parameters(self.source.functions["create_tree"])
        slots = tuple(Slot("create_tree", name, None) for name in (*names, "rows", "names")[:2])
        arguments = (Argument("rows"), Argument("names"))
        reading = Reading(has_bare_leaves=True)
        return Way(Entry("create_tree", None, slots), arguments, PLAIN, reading=reading)

    def _error_in_builder(self) -> Finding | None:
        way = self._way
        check = BuilderCheck(self.runner, way.entry, [])
        result = check.test(way, check.general_tasks(way), takes_other_methods=False)
        if result.reason:
            self.report.unchecked["create_tree"] = result.reason
        if result.failure is None:
            return None
        failure = check.shrunk(result.failure)
        found = Blame(
            self.runner, self.runner.watched(way.in_words(failure.way.words), failure.case), {}
        ).finding()
        return self._of_builder(found)

    def _of_builder(self, found: Finding) -> Finding:
        start = self.source.functions["create_tree"].lineno
        if found.crash and not found.crash.line:
            found.crash = self.source.note(start, found.crash.message)
        return replace(found, role="create_tree", function="create_tree", start=start)

    def _try_hard_tables(self) -> None:
        """Six ticks promise that the program runs on every example, and those have zero gains."""
        for case in [*FLAT, *example_cases()]:
            trial = self.runner.run(self._way.in_words(words_of(case)), case)
            error = self._blame_for(trial) if trial.is_wrong else self._misclassified(trial)
            if trial.crash and not trial.is_wrong:
                self.report.unchecked["create_tree"] = Message(
                    "code.why.stopped", line=trial.crash.place, reason=trial.crash.message
                )
                return
            if error:
                self.report.errors[error.role] = error
                self.report.credited.remove(error.role)
                if error.role != "classify":
                    self.report.tree_verdict = "wrong"
                return

    def _blame_for(self, failure: Trial) -> Finding:
        trial = self.runner.watched(failure.way, failure.case, ("create_tree", "best_feature"))
        for call in trial.recording.finished if trial.recording else ():
            given = shown_by(call, trial) if call.name == "best_feature" else None
            if (
                given
                and is_flat(given.case.rows)
                and call.answer not in range(len(given.case.names))
            ):
                found = Finding("best_feature", call.name, "zero_gain", given.case, call_text(call))
                found.given, found.answer = list(call.arguments.values()), shown(call.answer)
                found.right = " / ".join(map(str, range(len(given.case.names))))
                found.start = self.source.functions["best_feature"].lineno
                return found
        return self._of_builder(
            tree_finding(trial, "zero_gain" if failure.case in FLAT else "wrong")
        )

    def _misclassified(self, trial: Trial) -> Finding | None:
        case: Case = trial.case
        if "classify" not in self.report.credited or trial.crash:
            return None
        classify = self.program.find("classify")
        for row in case.rows[:: len(case.rows) // ROWS_CLASSIFIED + 1]:
            given = [trial.root, list(case.names), list(row[:-1])]
            outcome = self.program.attempt(partial(classify, *given))
            right = class_from(trial.tree, case.names, row)
            if is_fault(outcome.crash) or (not outcome.crash and plain(outcome.answer) != right):
                call = f"classify({', '.join(shown(plain(value)) for value in given)})"
                found = Finding("classify", "classify", "wrong", Case((row,), case.names), call)
                found.crash, found.start = outcome.crash, self.source.functions["classify"].lineno
                found.answer, found.right = shown(plain(outcome.answer)), shown(right)
                return found
        return None
