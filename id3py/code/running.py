"""Run: the program on the table that is open, with its calls. No function of ours takes part."""

from dataclasses import replace

from ..messages import Message
from .blame import Blame, call_finding, tree_finding
from .calls import shown_by
from .cases import Case
from .checking import Checker
from .jobs import Job, jobs_in
from .program import KEPT_OUTPUT
from .report import Call, Run
from .trials import Trial, Way
from .values import grid_in, shown
from .watching import Watched
from .words import PLAIN, words_of

MOST_CALLS = 200
ROWS_SHOWN = 20
LONGEST_VALUE = 200
LONGEST_TREE = 200_000


def run_on(checker: Checker, table: Case) -> Run:
    program, report = checker.program, checker.report
    run = Run("", False)
    way = _way_for(checker, table)
    if checker.source.unreadable:
        run.verdict, run.crash = "wrong", checker.source.unreadable[0].note
    elif way is None:
        run.reason = report.reason or Message("code.why.own_words")
    else:
        # The other functions are called for every value of every column, and would fill the list.
        listed = {name for name in program.outline.nodes if program.outline.is_recursive(name)}
        listed |= {
            way.entry.name,
            *(report.functions.get(role, "") for role in ("best_feature", "majority")),
        }
        suspects = {error.function for error in report.errors.values()}
        program.printed.is_kept = True
        trial = checker.runner.watched(way, table, listed | suspects)
        program.printed.is_kept = False
        _fill_in(run, checker, trial, listed)
    run.printed = program.printed.text[:KEPT_OUTPUT]
    run.is_cut = len(program.printed.text) > KEPT_OUTPUT
    return run


def _way_for(checker: Checker, table: Case) -> Way | None:
    """The way that the check used, if the program can take this table's words."""
    way = checker.built.way
    if way is None:
        return None
    words = words_of(table, way.words.target)
    if way.words.names != PLAIN.names:
        # A wrong program may have failed before it could show that it takes any words.
        is_free = not checker.runner.state.data_used_by(way.entry.name)
        has_constants = any(one.kind == "constant" and one.value for one in way.arguments)
        if not is_free or has_constants or checker.built.verdict != "wrong":
            return None
    elif way.words.classes != PLAIN.classes and not set(words.classes) <= set(way.words.classes):
        return None
    values = [value for column in words.values for value in column]
    is_ambiguous = way.reading.column_by == "values" and len(set(values)) < len(values)
    if is_ambiguous or words.target in words.names:
        return None
    return replace(way, words=words)


def _fill_in(run: Run, checker: Checker, trial: Trial, listed: set[str]) -> None:
    assert trial.recording is not None
    run.verdict = "right" if trial.is_right else "wrong" if trial.is_wrong else "unchecked"
    run.crash = trial.crash
    run.tree = None if trial.crash else shown(trial.tree, LONGEST_TREE)
    culprit = None
    if trial.is_wrong:
        jobs = jobs_in([trial], checker.program.outline, checker.chosen)
        culprit = Blame(checker.runner, trial, jobs).first_wrong_call()
        if culprit and culprit.name in jobs:
            run.departure = call_finding(replace(jobs[culprit.name], wrong=[culprit]))
            error = checker.report.errors.get(run.departure.role)
            run.departure.slip = error.slip if error else None
        elif trial.fault:
            run.departure = replace(tree_finding(trial, "in_tree"), case=None, call="", given=[])
        culprit = culprit or (
            _call_behind_crash(trial, jobs) if trial.crash else _call_at_fault(trial)
        )
    on_way = []
    while culprit:
        on_way.append(culprit)
        culprit = culprit.parent
    calls = [call for call in trial.recording.started if call.name in listed or call in on_way]
    kept = [call for at, call in enumerate(calls) if at < MOST_CALLS or call in on_way[:20]]
    run.calls = [_listed(call, departs=call in on_way[:1]) for call in kept]
    run.left_out = len(calls) - len(kept) + trial.recording.left_out


def _call_behind_crash(trial: Trial, jobs: dict[str, Job]) -> Watched | None:
    """The call that crashed, or the one that had just given it None in place of a column."""
    assert trial.recording is not None
    crashed = trial.recording.crashed
    for call in trial.recording.finished[-1:]:
        is_chooser = call.name in jobs and jobs[call.name].job == "best_feature"
        if is_chooser and call.parent is crashed and call.answer is None:
            return call
    return crashed


def _call_at_fault(trial: Trial) -> Watched | None:
    """The call that was given the rows of the first wrong node."""
    assert trial.recording is not None and trial.fault is not None
    labels = sorted(trial.fault.node.labels)
    for call in trial.recording.started:
        given = shown_by(call, trial)
        if given and call.depth >= len(trial.fault.path) and sorted(given.case.labels) == labels:
            return call
    return None


def _listed(watched: Watched, departs: bool) -> Call:
    answer = shown(watched.answer, LONGEST_VALUE) if watched.has_returned else None
    call = Call(watched.depth, watched.name, [], [], answer, departs)
    for argument in watched.arguments.values():
        if grid := grid_in(argument):
            call.arguments.append(len(grid.rows))
            call.rows = call.rows or [shown(row) for row in grid.rows[:ROWS_SHOWN]]
        else:
            call.arguments.append(shown(argument, LONGEST_VALUE))
    return call
