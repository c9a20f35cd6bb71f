"""Finds where a wrong tree comes from, by the calls that the program made while growing it."""

import ast
from copy import deepcopy
from dataclasses import replace

from .answers import best_columns, commonest, right_answer, tree_of
from .arguments import Given
from .builder import Task, spread
from .calls import shown_by
from .cases import Case
from .crashes import ENDLESS, kind_of
from .cures import StandIn, is_cured, only_classes, own_list, with_arguments, without_column
from .jobs import Job, gain_figures, job_by_name, jobs_in
from .report import Finding
from .slips import HARMLESS
from .traits import returns_in_loop
from .trials import Runner, Trial
from .values import is_single, plain, shown
from .walker import follow
from .watching import Watched

SLIP_OF_FAULT = {"early_leaf": "early_stop", "no_answer": "result_none"}


def watch_jobs(
    runner: Runner, tasks: list[Task], chosen: dict[str, str], *more: Trial
) -> dict[str, Job]:
    """Runs a few tables under watch. The more calls there are, the surer each function's job is."""
    small = [task for task in tasks if len(task[1].rows) <= 20]
    count = 2 if tasks and tasks[0][0].is_slow else 14
    trials = list(more)
    # A majority is needed only where rows contradict each other, which few of the tables do.
    contradictory = [task for task in small if _has_contradiction(task[1])]
    for task in [*spread(small, count), *spread(contradictory, count // 2)]:
        if any(kind_of(trial.crash) in (*ENDLESS, "recursion") for trial in trials):
            break
        trials.append(runner.watched(*task))
    return jobs_in(trials, runner.program.outline, chosen)


def _has_contradiction(case: Case) -> bool:
    return len({row[:-1] for row in case.rows}) < len(set(case.rows))


class Blame:
    def __init__(self, runner: Runner, failure: Trial, jobs: dict[str, Job]) -> None:
        """`failure` has a recording."""
        assert failure.recording is not None
        self.runner, self.failure, self.jobs = runner, failure, jobs
        self.recording, self.outline = failure.recording, runner.program.outline

    def finding(self) -> Finding:
        if spoiler := self._call_that_spoils_rows():
            found = Finding("split", spoiler.name, "spoils", call=call_text(spoiler))
            given = shown_by(spoiler, self.failure)
            found.case = given.case if given else None
            found.given = list(spoiler.arguments.values())
            return found
        if keeper := self._split_that_should_remove():
            return call_finding(replace(self.jobs[keeper.name], wrong=[keeper], slip="column_kept"))
        if call := self.first_wrong_call():
            job = self.jobs.get(call.name)
            found = call_finding(job) if job and job.wrong else self._gives_nothing(call)
            found.helpers = self.helpers_in_doubt(call.name)
            return found
        found = tree_finding(self.failure, "wrong")
        result = follow(self.failure.left, ("result",))
        if self.failure.fault and self.failure.root is None and is_single(result) and result:
            # Its larger trees were found inside the answer, where a bare class has nothing.
            return replace(found, slip="two_shapes", fault=None, right="")
        found.slip = self._proven_slip()
        is_proven = found.slip is not None
        found.slip = found.slip or self._likely_slip()
        crashed = self.recording.crashed if self.failure.crash else None
        # Endless recursion is stopped in whichever helper happens to be running.
        if crashed and not found.slip and kind_of(self.failure.crash) != "recursion":
            found.role, found.function = self._role_of(crashed), crashed.name
            if found.role in ("entropy", "majority"):
                return self._crash_in_helper(crashed, found.role)
        elif inner := self._builder_calls():
            entry = self.failure.way.entry
            found.function = inner[-1].name
            found.caller = "" if is_proven or found.function == entry.name else entry.label
        if not crashed and not is_proven:
            found.helpers = self.helpers_in_doubt(found.function)
        return found

    def first_wrong_call(self) -> Watched | None:
        """The first call whose answer does not fit what it was given."""
        for call in self.recording.finished:
            job = self.jobs.get(call.name)
            if job and call in job.wrong and self._explains_failure(job, call):
                return call
            if call.answer is None and self._never_answers(call.name):
                return call
        return None

    def helpers_in_doubt(self, name: str) -> list[str]:
        """The functions that it called, and of which we cannot say that they were right."""
        right = [job.name for job in self.jobs.values() if job.is_right and not job.keeps_column]
        in_doubt = {name}
        for call in self.recording.started:
            if call.parent and call.parent.name in in_doubt and call.name not in right:
                in_doubt.add(call.name)
        return sorted(one for one in in_doubt - {name} if self._does_work(one))

    def _does_work(self, name: str) -> bool:
        """A constructor that only stores its arguments is no place to look for a bug."""
        if name in self.outline.classes:
            return self.outline.has(name, ast.Call)
        return self.outline.definition(name) is not None

    def _crash_in_helper(self, call: Watched, role: str) -> Finding:
        """A report shows only the classes for these roles, so it needs the helper's own call."""
        found = Finding(role, call.name, "wrong", call=call_text(call), crash=self.failure.crash)
        found.given = list(call.arguments.values())
        given = shown_by(call, self.failure)
        if given and not given.has_column:
            found.case = given.case
            # The role may be only a guess, and then we do not know the right answer.
            if job_by_name(call.name) == role:
                found.right = right_text(role, given.case)
        return found

    def _explains_failure(self, job: Job, call: Watched) -> bool:
        kind = self.failure.fault.kind if self.failure.fault else "crash"
        if job.slip in HARMLESS:
            return False
        if job.slip in ("pair", "count"):
            return kind == "not_a_class"  # The caller may well have wanted just that.
        if job.slip == "gain_returned":
            return kind_of(self.failure.crash) == "type"
        if job.job == "majority":
            gives_a_class = self.failure.way.words.class_of(call.answer) is not None
            return kind != "not_best" and (job.is_sure or (gives_a_class and kind == "wrong_leaf"))
        return job.is_sure or self._spoils_its_caller(call)

    def _spoils_its_caller(self, call: Watched) -> bool:
        """An odd answer is a mistake if a function that builds on it is surely wrong."""
        caller = call.parent
        while caller:
            job = self.jobs.get(caller.name)
            if job and job.is_sure and caller in job.wrong:
                return self.jobs[call.name].job != "gain"
            caller = caller.parent
        return False

    def _never_answers(self, name: str) -> bool:
        calls = [call for call in self.recording.finished if call.name == name]
        is_builder = self.outline.is_recursive(name) or name == self.failure.way.entry.name
        is_answered = any(call.answer is not None for call in calls)
        is_class = name in self.outline.classes
        if is_builder or is_class or is_answered or self.outline.returns_a_value(name):
            return False
        return self.outline.is_answer_used(name)

    def _gives_nothing(self, call: Watched) -> Finding:
        found = Finding(self._role_of(call), call.name, "no_answer", call=call_text(call))
        found.given, found.slip = list(call.arguments.values()), "no_return"
        return found

    def _role_of(self, call: Watched) -> str:
        """The role of a function whose job did not show, as it crashed or gave nothing."""
        outline, given = self.outline, shown_by(call, self.failure)
        if outline.is_recursive(call.name) or call.name in outline.classes or call.parent is None:
            return "create_tree"
        if call.name in self.jobs:
            return self.jobs[call.name].role
        if job_by_name(call.name) in ("entropy", "split", "best_feature", "majority"):
            return str(job_by_name(call.name))
        if outline.has_logarithm(call.name) and not (given and given.has_column):
            return "entropy"
        if outline.leads_to_logarithm(call.name):
            return "best_feature"
        if given:
            return "split" if given.has_column else "majority"
        return self._role_of(call.parent)

    def _builder_calls(self) -> list[Watched]:
        calls = self.recording.started
        return [call for call in calls if self.outline.grows_trees(call.name)] or calls[:1]

    def _proven_slip(self) -> str | None:
        builders = self._builder_calls()
        if any(call.changed for call in builders) and self._is_cured_by(
            with_arguments(own_list), builders
        ):
            return "shared_names"
        crashed = self.recording.crashed if self.failure.crash else None
        if (
            crashed
            and crashed not in builders
            and self._is_cured_by(with_arguments(only_classes), [crashed])
        ):
            return "rows_for_classes"
        return "name_kept" if self._passes_used_names() else None

    def _likely_slip(self) -> str | None:
        """The stop that is missing, to judge by the rows of the node that went wrong."""
        fault = self.failure.fault
        kind = fault.kind if fault else "crash"
        node = fault.node if fault else self._node_of_crash()
        if node is None or not node.rows:
            return None
        if len(set(node.labels)) == 1 and kind in ("needless_fork", "crash"):
            return "no_stop_one_class" if self._goes_on_with_one_class() else None
        are_alike = len({row[:-1] for row in node.rows}) == 1
        if are_alike and len(set(node.labels)) > 1:
            return "leaf_not_majority" if kind == "wrong_leaf" else "no_stop_no_columns"
        definitions = [self.outline.definition(call.name) for call in self._builder_calls()[-1:]]
        if kind == "missing_branch" and any(map(returns_in_loop, filter(None, definitions))):
            return "return_in_loop"
        return SLIP_OF_FAULT.get(kind)

    def _goes_on_with_one_class(self) -> bool:
        """The rows that should be at a node are not always those that the builder was given."""
        builders = self._builder_calls()
        parents = [call.parent for call in self.recording.started if call in builders]
        going_on = [call for call in builders if call in parents or not call.has_returned]
        given = [shown_by(call, self.failure) for call in going_on]
        return not given or any(one is None or len(set(one.case.labels)) == 1 for one in given)

    def _node_of_crash(self) -> Case | None:
        """The rows of the node, if the builder should have stopped there and crashed instead."""
        builders = self._builder_calls()
        call = crashed = self.recording.crashed
        while call and call not in builders:
            call = call.parent
        given = shown_by(call, self.failure) if call else None
        if given is None or kind_of(self.failure.crash) in ("name", "python2", "view"):
            return None
        made = [other for other in self.recording.started if other.parent is call]
        looked_for_a_split = any(self.outline.leads_to_logarithm(other.name) for other in made)
        if looked_for_a_split or kind_of(self.failure.crash) == "recursion":
            return given.case
        # Otherwise the crash may be in the code that makes the leaf.
        return given.case if crashed is call and len(set(given.case.labels)) > 1 else None

    def _call_that_spoils_rows(self) -> Watched | None:
        """A split that changes its caller's rows, if that is why the tree is wrong."""
        for call in self.recording.finished:
            job = self.jobs.get(call.name)
            if job and job.job == "split" and call.changed:
                return call if self._is_cured_by(with_arguments(deepcopy), [call]) else None
        return None

    def _split_that_should_remove(self) -> Watched | None:
        """A split that keeps the column, if the rest of the program expects it to be gone."""
        for call in self.recording.finished:
            job = self.jobs.get(call.name)
            if job and job.keeps_column and call.answer and call in job.attempts:
                return call if self._is_cured_by(without_column, [call]) else None
        return None

    def _is_cured_by(self, stand_in: StandIn, calls: list[Watched]) -> bool:
        return is_cured(self.runner, self.failure, [call.name for call in calls], stand_in)

    def _passes_used_names(self) -> bool:
        """Whether a recursive call gets fewer columns than the first, but all of its names."""
        fault, names = self.failure.fault, list(self.failure.case.names)
        if fault is None or fault.kind not in ("wrong_name", "not_best"):
            return False
        for call in self._builder_calls():
            lists = [value for value in call.arguments.values() if isinstance(value, list)]
            given = shown_by(call, self.failure)
            if given and names in lists and 0 < len(given.case.names) < len(names):
                return True
        return False


def call_text(call: Watched) -> str:
    return f"{call.name}({', '.join(shown(value) for value in call.arguments.values())})"


def call_finding(job: Job, kind: str = "wrong_call") -> Finding:
    """The smallest of a function's wrong calls."""
    call = min(job.wrong, key=lambda call: job.attempts[call].case.size)
    case = job.attempts[call].case
    found = Finding(job.role, job.name, kind, case, call_text(call), slip=job.slip)
    found.given, found.answer = list(call.arguments.values()), shown(call.answer)
    found.right = shown(gain_figures(case)[0]) if job.job == "gain" else right_text(job.job, case)
    return found


def right_text(role: str, case: Case) -> str:
    if role == "best_feature":
        return " / ".join(f"{at} ({case.names[at]})" for at in best_columns(case.rows))
    if role == "majority":
        return " / ".join(map(shown, commonest(case.labels)))
    return shown(right_answer(role, case))


def tree_finding(trial: Trial, kind: str) -> Finding:
    way, case = trial.way, trial.case
    given = Given(case, way.words, way.layout)
    found = Finding("create_tree", way.entry.name, kind, case, way.call_text(given))
    found.given = [plain(given.make(one)) for one in way.arguments if one.kind != "left_out"]
    found.crash, found.fault = trial.crash, trial.fault
    found.answer, found.right = shown(trial.tree), shown(tree_of(case))
    return found
