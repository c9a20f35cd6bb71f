"""The whole check: syntax first, then the program's own call, then its trees and its classifier."""

from dataclasses import dataclass

from ..messages import Message
from .blame import Blame, call_finding, tree_finding, watch_jobs
from .builder import BuilderCheck, Result, Task
from .cases import ROLES
from .choosing import check_builder
from .classifier import check_classifier
from .crashes import ENDLESS, is_fault, kind_of
from .entries import CLASSIFIER_NAMES, is_builder
from .jobs import Job, job_by_name
from .own_calls import OwnCalls, OwnCrash
from .program import Program
from .report import Finding, Report
from .six_steps import (
    PARAMETERS,
    TUTORIAL_PARAMETERS,
    Function,
    follows_six_steps,
    ordinary_cases,
    tutorial_functions,
)
from .slips import HARMLESS
from .steps_check import StepsCheck
from .traits import is_empty, is_named, names_in
from .trials import Runner
from .values import grid_in
from .words import PLAIN

# A classifier stops like this on a value that has no branch, as the book's own does.
UNSEEN_VALUE_CRASHES = ("key", "unset", "none")


@dataclass
class Wishes:
    """What the student asks of the check."""

    functions: dict[str, str]  # the function that the student selected for a role, or "" for none
    steps: bool = False  # whether the program is meant to follow Six steps
    is_history: bool = False  # whether it holds a notebook's old calls, which may well crash


class Checker:
    def __init__(self, program: Program, wishes: Wishes) -> None:
        self.program, self.source, self.wishes = program, program.source, wishes
        self.own = OwnCalls(program)
        self.runner = Runner(program, self.own.load())
        defined = [*program.outline.nodes, *(one.function for one in self.source.unreadable)]
        self.report = Report(defined=[name for name in dict.fromkeys(defined) if name])
        chosen = wishes.functions.items()
        self.chosen = {role: name for role, name in chosen if name in ("", *self.report.defined)}
        self.built = Result("unchecked")
        self.jobs: dict[str, Job] = {}

    def check(self) -> Report:
        report = self.report
        self._note_syntax_errors()
        self.built = check_builder(self.runner, self.own, self.chosen.get("create_tree"))
        if self._is_six_steps():
            StepsCheck(self.runner, report).check()
            self._note_missing_function()
        else:
            self._check_whole_program()
        self._note_own_crash()
        self._conclude()
        for finding in (*report.errors.values(), *report.weaknesses):
            if definition := self.program.outline.definition(finding.function):
                finding.start = finding.start or definition.lineno
        return report

    def _is_six_steps(self) -> bool:
        way = self.built.way
        if self.wishes.steps and any(role in self.report.defined for role in ROLES):
            return True
        if not follows_six_steps(self.source) or any(
            role != name for role, name in self.chosen.items()
        ):
            return False
        if "create_tree" not in self.report.defined:
            return not any(
                is_builder(self.program.outline, name) for name in self.program.outline.nodes
            )
        # A right program with our names may still have nodes of its own, or keep used columns.
        if self.built.verdict == "right" and way and "split" in self.source.functions:
            split = Function(self.program, "split", "split", PARAMETERS["split"])
            error = split.error_in(split.attempts(ordinary_cases("split")))
            if error and error.slip == "column_kept":
                return False
        return way is None or way.reading.has_bare_leaves

    def _check_whole_program(self) -> None:
        report, built = self.report, self.built
        report.tree_verdict, report.reason = built.verdict, built.reason
        if built.way and built.verdict != "unchecked":
            report.functions["create_tree"], report.how = built.way.entry.label, built.way.text
        if built.failure:
            self._blame()
        elif built.verdict == "right":
            self._confirm()
        for job in self.jobs.values():
            if job.is_right and job.job in ROLES and job.role not in report.errors:
                report.functions.setdefault(job.role, job.name)
                report.credited.append(job.role)
        self._check_defined_functions()

    def _blame(self) -> None:
        built = self.built
        assert built.failure is not None
        entry = built.failure.way.entry
        failure = BuilderCheck(self.runner, entry, []).shrunk(built.failure)
        watched = self.runner.watched(failure.way, failure.case)
        if not watched.is_wrong:  # The program settles ties at random, or keeps something.
            found = tree_finding(failure, "wrong")
        else:
            self.jobs = watch_jobs(self.runner, self._tasks_to_watch(), self.chosen, watched)
            found = Blame(self.runner, watched, self.jobs).finding()
        self.report.errors[found.role] = found
        if found.role != "create_tree":
            self.report.functions[found.role] = found.function
            self.report.unchecked["create_tree"] = Message("code.crash.waits", name=found.function)

    def _tasks_to_watch(self) -> list[Task]:
        """The program's own table may be too narrow to tell one mistake from another."""
        built = self.built
        assert built.failure is not None
        way = built.failure.way
        check = BuilderCheck(self.runner, way.entry, [])
        has_constants = any(one.kind == "constant" and one.value for one in way.arguments)
        if way.words.names == PLAIN.names or check.global_data or has_constants:
            return built.tasks
        return check.general_tasks(way.in_words(PLAIN))

    def _confirm(self) -> None:
        report, built = self.report, self.built
        report.credited.append("create_tree")
        report.limits += built.limits
        if built.flat_failure:
            report.weaknesses.append(tree_finding(built.flat_failure, "zero_gain"))
        if changing := self._changed_arguments():
            report.weaknesses.append(changing)
        self.jobs = watch_jobs(self.runner, built.tasks, self.chosen)
        harmless = [job for job in self.jobs.values() if job.slip in HARMLESS]
        report.weaknesses += [call_finding(job, "other_base") for job in harmless[:1]]

        chosen = self.chosen.get("classify")
        result = check_classifier(self.runner, self.own, built, chosen)
        report.weaknesses += result.weaknesses
        if result.verdict == "absent" and not chosen:
            report.limits.append(Message("code.limit.no_classifier"))
            return
        name = report.functions["classify"] = result.name or chosen or ""
        if result.error:
            report.errors["classify"] = result.error
        elif result.verdict == "right":
            report.credited.append("classify")
        else:
            report.reason = Message("code.why.classifier", name=name)
            report.unchecked["classify"] = Message("code.crash.shape")

    def _changed_arguments(self) -> Finding | None:
        way, case = self.built.tasks[min(1, len(self.built.tasks) - 1)]
        trial = self.runner.watched(way, case, (way.entry.name,))
        calls = trial.recording.started if trial.recording else []
        has_names = any(argument.kind in ("names", "header") for argument in way.arguments)
        return tree_finding(trial, "changes") if has_names and calls and calls[0].changed else None

    def _check_defined_functions(self) -> None:
        """The tutorial's functions, and those that the student selected, can be tried alone."""
        report = self.report
        in_tutorial = tutorial_functions(self.source)
        chosen = {role: name for role, name in self.chosen.items() if role != "create_tree"}
        for role, name in (in_tutorial | chosen).items():
            node = self.source.functions.get(name)
            is_settled = role in report.errors or report.functions.get(role) == name
            if is_settled or node is None or is_empty(node) or name in self.jobs:
                continue
            parts = (TUTORIAL_PARAMETERS if in_tutorial.get(role) == name else PARAMETERS)[role]
            function = Function(self.program, role, name, parts)
            self.runner.state.restore()
            attempts = function.attempts(ordinary_cases(role))
            error = function.error_in(attempts)
            if error is None and not any(attempt.crash for attempt in attempts):
                report.functions[role] = name
                report.credited.append(role)
            elif error and self._is_believed(error):
                report.functions[role], report.errors[role] = name, error
            elif role in chosen:
                report.functions[role], report.unchecked[role] = name, Message("code.crash.shape")

    def _is_believed(self, error: Finding) -> bool:
        """Without a known mistake, the function may simply be meant for other arguments."""
        is_chosen = self.chosen.get(error.role) == error.function
        has_no_tree = "create_tree" not in self.report.functions and not self.report.errors
        has_cause = bool(error.slip) or kind_of(error.crash) in ("python2", "view", "logarithm")
        has_builder = any(
            is_builder(self.program.outline, name) for name in self.program.outline.nodes
        )
        return has_cause and (is_chosen or (has_no_tree and not has_builder))

    def _note_syntax_errors(self) -> None:
        for unreadable in self.source.unreadable:
            role = job_by_name(unreadable.function) or "program"
            role = "best_feature" if role == "gain" else role
            found = Finding(role, unreadable.function, "syntax", crash=unreadable.note)
            if role not in self.report.errors:
                self.report.errors[role] = found
                if role != "program":
                    self.report.functions[role] = unreadable.function

    def _note_missing_function(self) -> None:
        """In Six steps ours stands in for a function that is not there. The program still stops."""
        report = self.report
        is_explained = report.errors or report.unfinished
        if report.tree_verdict == "wrong" and not is_explained and self.built.failure:
            report.errors["program"] = tree_finding(self.built.failure, "missing")
            report.errors["program"].role = "program"

    def _note_own_crash(self) -> None:
        """A crash in the program's own call is what the student has seen, so it counts too."""
        report = self.report
        if report.errors or report.unfinished or self.wishes.is_history:
            return
        for crash in self.own.crashes:
            if self._is_in_id3(crash):
                name = crash.open_calls[-1] if crash.open_calls else ""
                roles = [role for role, own in report.functions.items() if own == name]
                role = roles[0] if roles else "program"
                report.errors[role] = Finding(role, name, "own_call", crash=crash.note)
                return

    def _is_in_id3(self, crash: OwnCrash) -> bool:
        """Whether the builder or the classifier crashed, and not the plotting or the loading."""
        kind, outline = kind_of(crash.note), self.program.outline
        if not is_fault(crash.note) or kind in (*ENDLESS, "exit") or crash.follows_a_skip:
            return False
        checked = [self.report.functions.get(role, "").rpartition(".")[2] for role in ROLES[-2:]]
        if kind == "type" and "argument" in str(crash.note.message):
            called = set(crash.open_calls[-1:]) or names_in(crash.statement)
            if called & set(checked):
                return True
        growing = [
            name
            for name in crash.open_calls
            if outline.is_recursive(name) and outline.leads_to_logarithm(name)
        ]
        if growing or checked[0] in crash.open_calls:
            calls = [
                call
                for name, call in self.own.first.items()
                if name.rpartition(".")[2] in (*crash.open_calls, "__init__")
            ]
            return any(grid_in(seen.value) for call in calls for seen in call.values())
        in_classifier = any(
            name == checked[1] or is_named(name, CLASSIFIER_NAMES) for name in crash.open_calls
        )
        return in_classifier and kind not in UNSEEN_VALUE_CRASHES

    def _conclude(self) -> None:
        report = self.report
        if self.source.unreadable:
            # The program ran without the unreadable part, so its failures prove nothing.
            syntax = {role: one for role, one in report.errors.items() if one.kind == "syntax"}
            others = report.errors if report.follows_steps else {}
            report.errors = syntax | {
                role: one for role, one in others.items() if role not in syntax
            }
            report.functions = {
                role: name
                for role, name in report.functions.items()
                if role in (*report.errors, *report.credited) or report.follows_steps
            }
            report.unchecked = {
                role: why for role, why in report.unchecked.items() if role in report.functions
            }
        if any(error.kind in ("syntax", "own_call") for error in report.errors.values()):
            is_in_classifier = list(report.errors) == ["classify"] and not self.source.unreadable
            report.tree_verdict = report.tree_verdict if is_in_classifier else "wrong"
        report.credited = [
            role for role in ROLES if role in report.credited and role not in report.errors
        ]
        report.functions = {
            role: report.functions[role] for role in ROLES if role in report.functions
        }
        if report.errors:
            report.verdict, report.reason = "wrong", None
        elif report.unfinished:
            report.reason = Message(
                "code.why.unfinished", names=report.unfinished, count=len(report.unfinished)
            )
        elif report.tree_verdict == "right" and not report.unchecked:
            report.verdict = "right"
            if report.follows_steps and "classify" not in report.functions:
                report.limits.append(Message("code.limit.no_classifier"))
        else:
            report.reason = (
                report.reason or self.built.reason or next(iter(report.unchecked.values()), None)
            )
        self._gather_notes()

    def _gather_notes(self) -> None:
        """One for each line, and none for a line that an error shows already."""
        old = [self.source.note(line, message) for line, message in self.source.old_lines.items()]
        notes = {note.line: note for note in [*self.program.notes, *old, *self.source.notes]}
        shown = [error.line for error in self.report.errors.values()]
        # After an error, the lines that were passed over mostly just repeat it.
        if self.report.errors or self.wishes.is_history:
            passed_over = self.program.notes
            notes = {line: note for line, note in notes.items() if note not in passed_over}
        self.report.notes = [notes[line] for line in sorted(notes) if line not in shown]
