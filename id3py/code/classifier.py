"""Tries the function that classifies a row, on trees that the program's own builder grew."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from inspect import ismodule
from itertools import islice
from typing import Any

from .absent import Absent
from .answers import Attempt, tree_of
from .arguments import LEFT_OUT, Argument, constant
from .builder import Result, spread
from .cases import Case
from .crashes import ENDLESS, is_fault, kind_of
from .entries import CLASSIFIER_NAMES, ROW_NAMES, TREE_NAMES, Entry, Slot, classifiers
from .judge import class_from
from .own_calls import OwnCalls
from .parameters import likeliest_first
from .plans import easy_plans
from .program import Program
from .report import Finding
from .row_arguments import (
    ROW_HOLDERS,
    ROW_KINDS,
    Arguments,
    has_one_row,
    make_argument,
    seen_argument,
)
from .slips import slip_in
from .source import Note
from .traits import is_named, simple
from .trials import Runner, Trial, Way
from .values import Frame, is_single, listed, plain, shown
from .walker import Reading, Walker
from .ways import USUAL_WIDTH, sizes_for
from .words import PLAIN

MOST_TRIED = 60
MOST_ROWS = 10
UNSEEN = "unseen"


@dataclass
class Classified:
    """What the classifier said about one row."""

    trial: Trial
    row: tuple[Any, ...]
    arguments: list[Any]
    answer: Any
    label: Any  # the class in that answer, or None
    crash: Note | None

    @property
    def right_label(self) -> Any:
        return class_from(self.trial.tree, self.trial.case.names, self.row)

    @property
    def is_right(self) -> bool:
        return self.crash is None and self.label == self.right_label


@dataclass
class ClassifierResult:
    verdict: str  # "right", "wrong", "unchecked" or "absent"
    name: str = ""
    error: Finding | None = None
    weaknesses: list[Finding] = field(default_factory=list)


def check_classifier(
    runner: Runner, own: OwnCalls, built: Result, chosen: str | None
) -> ClassifierResult:
    assert built.way is not None
    outline = runner.program.outline
    covered: set[str] = set()
    results = []
    entries = classifiers(runner.program, built.way.entry, chosen)
    for entry in entries:
        if entry.name not in covered:
            result = ClassifierCheck(runner, own, built, entry).check()
            if result.verdict == "unchecked" and _is_demo(runner.program, entry, entries):
                continue
            results.append(result)
            covered |= outline.reach(entry.name) if result.verdict == "right" else set()
    for verdict in ("wrong", "unchecked", "right"):
        if found := [result for result in results if result.verdict == verdict]:
            return found[0]
    return ClassifierResult("absent")


def _is_demo(program: Program, entry: Entry, entries: list[Entry]) -> bool:
    """Whether it cannot be given a tree, and just calls another classifier on the script's own."""
    outline = program.outline
    if entry.owner or any(is_named(slot.name, TREE_NAMES) for slot in entry.slots):
        return False
    mentioned = outline.mentions[entry.name]
    if not any(other != entry and other.name in mentioned for other in entries):
        return False
    outer = mentioned & outline.outer_names(entry.name)
    return any(_may_be_a_tree(program.find(name)) for name in outer)


def _may_be_a_tree(value: Any) -> bool:
    """A global tree is absent if the script needed a file to grow it."""
    if isinstance(value, Absent):
        return True
    return not (value is None or is_single(value) or callable(value) or ismodule(value))


class ClassifierCheck:
    def __init__(self, runner: Runner, own: OwnCalls, built: Result, entry: Entry) -> None:
        self.runner, self.own, self.built, self.entry = runner, own, built, entry
        self.program, self.outline = runner.program, runner.program.outline
        self.is_tied = bool(runner.state.data_used_by(entry.name))
        way = built.own_way if self.is_tied and built.own_way else built.way
        assert way is not None
        self.way: Way = way
        self.tree_fields = self.outline.fields_set_from(way.entry.name) if way.entry.owner else []

    def check(self) -> ClassifierResult:
        name = self.entry.label
        easy = self.runner.run(self.way, self._easy_case(), is_fresh=False)
        accepted = (one for one in self._proposals() if not self._first_failure(one, [easy], False))
        trials, first = None, None
        for arguments in islice(accepted, 4):
            trials = trials or self._trials()
            failure = self._first_failure(arguments, trials)
            if failure is None:
                return ClassifierResult("right", name, weaknesses=self._weaknesses(arguments, easy))
            first = first or (arguments, failure)
        if first is None and (known := self._known_shape()):
            failure = self._first_failure(known, [easy], False)
            first = (known, failure) if failure and self._is_understood(failure) else None
        is_reliable = not self.is_tied or self.way is self.built.own_way
        if first and is_reliable and (first[1].crash is None or is_fault(first[1].crash)):
            return ClassifierResult("wrong", name, self._error(*first, trials or self._trials()))
        return ClassifierResult("unchecked" if first or self._is_evident() else "absent", name)

    def _is_evident(self) -> bool:
        """Whether this surely is the program's classifier, so that it has to be checked."""
        entry = self.entry
        seen = [self.own.seen(entry, slot) for slot in entry.slots]
        has_row = any(is_named(slot.name, ROW_NAMES) for slot in entry.slots)
        has_tree = entry.owner or any(is_named(slot.name, TREE_NAMES) for slot in entry.slots)
        if is_named(entry.name, CLASSIFIER_NAMES):
            return has_row or any(seen)
        return bool(has_row and has_tree and self.outline.returns_a_value(entry.name))

    def _easy_case(self) -> Case:
        words = self.way.words
        width = USUAL_WIDTH if words.names == PLAIN.names else len(words.names)
        return words.spell(easy_plans(sizes_for(words, width))[0])

    def _trials(self) -> list[Trial]:
        """Right trees of all kinds, the smallest first."""
        tasks = self.built.tasks
        if self.way is not self.built.way:
            sizes = sizes_for(self.way.words, len(self.way.words.names))
            tasks = [(self.way, self.way.words.spell(plan)) for plan in easy_plans(sizes)]
        some = [*tasks[:2], *spread(tasks[2:], 4 if self.way.is_slow else 25)]
        trials = [self.runner.run(*task) for task in some]
        trials = [trial for trial in trials if trial.is_right and isinstance(trial.tree, dict)]
        return sorted(trials, key=lambda trial: len(repr(trial.tree)))

    def _first_failure(
        self, arguments: Arguments, trials: list[Trial], is_fresh: bool = True
    ) -> Classified | None:
        for trial in trials:
            for row in _some_rows(trial.case):
                made = self._classify(arguments, trial, row, is_fresh)
                if not made.is_right:
                    return made
        return None

    def _classify(
        self, arguments: Arguments, trial: Trial, row: tuple[Any, ...], is_fresh: bool = True
    ) -> Classified:
        words = trial.way.words
        given: dict[str, Any] = {}
        # With many rows, another row goes first, as each must get an answer of its own.
        is_many = any(argument.kind.startswith("many") for argument in arguments)
        rows = (trial.case.rows[0], row) if is_many else (row,)

        def call() -> Any:
            for slot, argument in zip(self.entry.slots, arguments):
                if argument.kind != "left_out":
                    given[slot.name] = make_argument(argument, trial, rows, is_fresh)
            copies[:] = plain(list(given.values()))
            return listed(self._function(trial)(**given))

        copies: list[Any] = []
        outcome = self.program.attempt(call)
        answer = outcome.answer
        if answer is None and not self.outline.returns_a_value(self.entry.name):
            answer = self.program.printed.latest.strip().rpartition("\n")[2] or None
        elif is_many:
            answer = _last_of(plain(answer), len(rows))
        walker = Walker(words, Reading(has_bare_leaves=trial.way.reading.has_bare_leaves))
        label = self.program.attempt(
            lambda: None if walker.branches(answer) else walker.label(answer)
        ).answer
        return Classified(trial, row, copies, plain(answer), label, outcome.crash)

    def _function(self, trial: Trial) -> Any:
        # The script stores the tree in its model before it classifies, so we do the same.
        for name in self.tree_fields:
            setattr(trial.left["model"], name, trial.left["result"])
        if self.entry.owner is None:
            return self.program.find(self.entry.name)
        owner = self.program.find(self.entry.owner)
        holders = (trial.left["model"], trial.left["result"], trial.root)
        return getattr(next(one for one in holders if isinstance(one, owner)), self.entry.name)

    def _proposals(self) -> Iterator[Arguments]:
        choices = [self._choices(slot) for slot in self.entry.slots]
        options = (one for one in likeliest_first(choices) if has_one_row(one))
        return islice(options, MOST_TRIED)

    def _choices(self, slot: Slot) -> list[Argument]:
        holder = next(
            (one.holder for one in self.way.arguments if one.kind in ("rows", "cells")), "frame"
        )
        holders = dict.fromkeys(
            [holder, "records", "list"] if holder != "list" else ["list", "records"]
        )
        rows = [Argument(kind, one) for one in holders for kind in ROW_KINDS if one in ROW_HOLDERS]
        rows = sorted(rows, key=lambda argument: "full" in argument.kind)
        trees = [Argument("root"), Argument("result"), Argument("model")]
        names = [Argument("names"), Argument("header"), Argument("target")]
        if is_named(slot.name, TREE_NAMES):
            choices = trees
        elif is_named(slot.name, "default|fallback|unknown"):
            choices = [constant(None)]
        elif is_named(slot.name, "label|name|head|attr|col|target"):
            choices = [*names, *rows[:2]]
        elif is_named(slot.name, ROW_NAMES):
            choices = rows
        else:
            choices = [*rows[:2], *trees[:1], *names[:2], *rows[2:]]
        seen = self.own.seen(self.entry, slot)
        first = seen_argument(seen, self.own.words, self.way) if seen else None
        return list(
            dict.fromkeys(filter(None, [first, LEFT_OUT if slot.has_default else None, *choices]))
        )

    def _known_shape(self) -> Arguments | None:
        """The arguments that the program's own call, Six steps or the tutorial gives it."""
        slots = self.entry.slots
        if self.own.has_called(self.entry):
            seen = [self.own.seen(self.entry, slot) for slot in slots]
            known = [
                seen_argument(one, self.own.words, self.way) if one else LEFT_OUT for one in seen
            ]
            arguments = tuple(filter(None, known))
            has_tree = self.entry.owner or any(one.kind == "root" for one in arguments)
            is_whole = len(arguments) == len(slots) and has_one_row(arguments) and has_tree
            return arguments if is_whole else None
        names = [simple(slot.name) for slot in slots]
        is_defined = names in (["tree", "names", "row"], ["inputtree", "featlabels", "testvec"])
        if (
            is_defined
            and self.entry.name == "classify"
            and self.way.arguments[0] == Argument("rows")
        ):
            return Argument("root"), Argument("names"), Argument("row")
        return None

    def _is_understood(self, failure: Classified) -> bool:
        """An answer of another kind, such as a share of right rows, may be just what was meant."""
        if failure.crash or failure.label is not None:
            return self._is_evident() or is_named(self.entry.name, CLASSIFIER_NAMES)
        is_unfinished = failure.answer is None or isinstance(failure.answer, dict)
        return is_unfinished and self.outline.is_answer_used(self.entry.name)

    def _error(self, arguments: Arguments, failure: Classified, trials: list[Trial]) -> Finding:
        found = self._finding("wrong", failure)
        # The known mistakes are worked out on our own tree, so they need the same tree.
        attempts = []
        for trial in trials:
            for row in _some_rows(trial.case):
                rows = (
                    *trial.case.rows[: trial.case.rows.index(row)],
                    *trial.case.rows[trial.case.rows.index(row) + 1 :],
                    row,
                )
                case = Case(rows, trial.case.names)
                if tree_of(case) == trial.tree:
                    made = self._classify(arguments, trial, row)
                    attempts.append(Attempt(case, made.label or made.answer, made.crash))
            if kind_of(failure.crash) in (*ENDLESS, "recursion") and attempts:
                break
        definition = self.outline.definition(self.entry.name)
        if definition and any(attempt.answer != attempt.case.labels[-1] for attempt in attempts):
            found.slip = slip_in("classify", definition, attempts)
        return found

    def _finding(self, kind: str, made: Classified) -> Finding:
        call = f"{self.entry.label}({', '.join(shown(value, 300) for value in made.arguments)})"
        case = Case((made.row,), made.trial.case.names)
        found = Finding("classify", self.entry.label, kind, case, call, crash=made.crash)
        found.given, found.tree = made.arguments, shown(made.trial.tree)
        found.answer, found.right = shown(made.answer), shown(made.right_label)
        return found

    def _weaknesses(self, arguments: Arguments, easy: Trial) -> list[Finding]:
        found = []
        if self.way.words.is_text and isinstance(easy.case.rows[0][0], str):
            row = (*[UNSEEN] * len(easy.case.names), easy.case.labels[0])
            made = self._classify(arguments, easy, row)
            found += [self._finding("unseen", made)] if is_fault(made.crash) else []
        leaf = self.runner.run(self.way, replace(easy.case, rows=easy.case.rows[:1] * 2))
        if (
            leaf.is_right
            and not (made := self._classify(arguments, leaf, leaf.case.rows[0])).is_right
        ):
            found.append(self._finding("lone_leaf", made))
        return found


def _some_rows(case: Case) -> list[tuple[Any, ...]]:
    rows = list(dict.fromkeys(case.rows))
    return rows[:: len(rows) // MOST_ROWS + 1]


def _last_of(answers: Any, count: int) -> Any:
    if isinstance(answers, Frame):
        answers = [row[-1] for row in answers.rows]
    return answers[-1] if isinstance(answers, list | tuple) and len(answers) == count else None
