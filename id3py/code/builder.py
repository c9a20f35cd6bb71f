"""The verdict on a program's tree. It comes from whole trees alone, and never from single parts."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from ..messages import Message
from .answers import is_ordinary
from .arguments import Argument, Layout, loosened
from .cases import Case, smaller
from .crashes import ENDLESS, kind_of
from .entries import BUILDER_NAMES, OTHER_METHODS, Entry
from .own_calls import OwnTable
from .plans import easy_plans, flat_plans, random_plans, staircase, telling_plans
from .traits import is_named, simple
from .trials import Runner, Trial, Way
from .values import grid_in, is_single, plain
from .walker import Reading, follow
from .ways import OF_ARRAYS, OF_FRAMES, USUAL_WIDTH, Search, sizes_for
from .words import PLAIN, SHARED_VALUES, Plan

NARROW, WIDE = 2, len(PLAIN.names)
ROWS_AND_NAMES = (Argument("rows"), Argument("names"))
MOST_WAYS = 8
MOST_OWN_ROWS = 200
# A program that calls such a function means to grow another tree than ID3's whole one.
ON_PURPOSE = OTHER_METHODS + r"|prun|bootstrap|forest|traintest|chisq|剪枝"
# With these faults, what we read was surely the tree that the program meant.
PLAIN_FAULTS = {"not_best", "needless_fork", "early_leaf", "wrong_leaf", "missing_branch"}
Task = tuple[Way, Case]


@dataclass
class Result:
    verdict: str  # "right", "wrong" or "unchecked"
    way: Way | None = None
    own_way: Way | None = None  # the same in the words of the program's own table
    failure: Trial | None = None
    reason: Message | None = None  # why it is unchecked
    tasks: list[Task] = field(default_factory=list)  # what was tried
    limits: list[Message] = field(default_factory=list)  # what a right verdict does not cover
    flat_failure: Trial | None = None  # a weakness


class BuilderCheck:
    def __init__(self, runner: Runner, entry: Entry, own_tables: list[OwnTable]) -> None:
        self.runner, self.entry, self.own_tables = runner, entry, own_tables
        self.outline = runner.program.outline
        self.search = Search(runner, entry, own_tables)
        self.global_data = runner.state.data_used_by(entry.name)

    @property
    def takes_a_table(self) -> bool:
        names = [slot.name for slot in self.entry.slots if slot.function != "__init__"]
        has_file = any(is_named(name, "path|file|csv") for name in names)
        return bool(self.own_tables) or (bool(names) and not has_file)

    def with_accepted_ways(self) -> Result:
        in_own_words = self.search.way_in_own_words()
        # A builder that reads global data may fail on our words through no fault of its own.
        result = None if in_own_words and self.global_data else self._in_our_words()
        if result and result.verdict == "wrong" and self.global_data:
            result = Result("unchecked", reason=Message("code.why.globals", name=self.entry.label))
        if in_own_words and (result is None or result.verdict == "right"):
            own_way, table = in_own_words
            own_result = self.test(own_way, self._own_tasks(own_way, table, is_extra=bool(result)))
            if result is None:
                own_result.limits.append(Message("code.limit.own_words"))
            if result is None or (own_result.verdict == "wrong" and table.is_exact):
                result = own_result
            result.own_way = own_way
        return result or Result("unchecked", reason=self._obstacle())

    def with_known_shape(self) -> Result | None:
        """A builder that fails even the easy trees is wrong only if we know how it is called."""
        is_central = self.outline.is_recursive(self.entry.name)
        if not is_central and not is_named(self.entry.name, BUILDER_NAMES):
            return None
        if any(grid_in(plain(value)) for value in self.global_data):
            return None
        for way, tasks in (self._as_seen(), self._as_defined()):
            if way is None:
                continue
            way = replace(way, reading=self._best_reading(way, tasks[0][1]))
            tasks = [(way.in_words(one.words), case) for one, case in tasks]
            result = self.test(way, tasks)
            if result.failure and self._is_understood(result.failure):
                return result
        return None

    def test(self, way: Way, tasks: list[Task], takes_other_methods: bool = True) -> Result:
        result = Result(
            "right", way, tasks=tasks, limits=_limits_of(way, self.runner.state.settings())
        )
        for task in tasks:
            trial = self.runner.run(*task)
            if trial.is_right:
                continue
            if not trial.is_wrong:
                assert trial.crash is not None
                return Result("unchecked", way, reason=_stopped(trial))
            if len(set(trial.case.labels)) > 2 and not way.words.is_text:
                # A program for numbered classes often takes only 0 and 1.
                result.limits.append(Message("code.limit.two_classes"))
                result.tasks = [task for task in tasks if len(set(task[1].labels)) < 3]
                break
            if takes_other_methods and (purpose := self._other_purpose(trial)):
                return Result("unchecked", reason=Message("code.why.other_method", name=purpose))
            return Result("wrong", way, failure=trial, tasks=tasks)
        return self._with_flat_tables(result)

    def general_tasks(self, way: Way) -> list[Task]:
        """The tables with two classes come first, and the small ones before the large."""
        words = way.words
        usual, count = sizes_for(words, USUAL_WIDTH), 3 if way.is_slow else 20
        plans: list[Plan] = [*easy_plans(usual)]
        is_flexible = self._takes_width(way, NARROW)
        for width in (NARROW, 3) if is_flexible else ():
            plans += random_plans(sizes_for(words, width), 2, count)
        plans += [*random_plans(usual, 2, count), *telling_plans(usual)]
        if self._takes_width(way, WIDE):
            plans.append(staircase(WIDE, "110", others=0))
        tasks = [(way, words.spell(plan)) for plan in plans]
        if way.reading.column_by != "values" and isinstance(words.values[0][0], str):
            shared = way.in_words(replace(words, values=SHARED_VALUES))
            tasks += [(shared, shared.words.spell(plan)) for plan in random_plans(usual, 2, count)]
        if len(words.classes) > 2:
            for width in (NARROW, USUAL_WIDTH) if is_flexible else (USUAL_WIDTH,):
                plans = random_plans(sizes_for(words, width), 3, count)
                tasks += [(way, words.spell(plan)) for plan in plans]
        return tasks

    def shrunk(self, failure: Trial) -> Trial:
        """The failure on a table from which no more can be taken, as far as time allows."""
        way = failure.way
        is_own = way.words.names != PLAIN.names
        keeps_columns = is_own or not self._takes_width(way, NARROW, must_be_right=False)
        tries = 3 if kind_of(failure.crash) in ENDLESS else 25 if way.is_slow else 250
        is_smaller = True
        while is_smaller:
            is_smaller = False
            for case in smaller(failure.case, keeps_columns):
                if tries <= 0 or self.runner.program.is_late:
                    return failure
                if not is_ordinary("create_tree", case):
                    continue
                tries -= 1
                trial = self.runner.run(way, case)
                if trial.is_wrong and _symptom(trial) == _symptom(failure):
                    failure, is_smaller = trial, True
                    break
        return failure

    def _in_our_words(self) -> Result | None:
        """Easy trees also let some wrong calls through, so every accepted way has to fail."""
        first = None
        for way in islice(self.search.general_ways(), MOST_WAYS):
            if first and first.failure and not _could_do_better(way, first.failure):
                continue
            result = self.test(way, self.general_tasks(way))
            if result.verdict == "right":
                return result
            first = first or result
        return first

    def _own_tasks(self, way: Way, table: OwnTable, is_extra: bool) -> list[Task]:
        words = way.words
        sizes = sizes_for(words, len(words.names))
        count = 3 if is_extra or way.is_slow else 20
        plans = [*easy_plans(sizes), *random_plans(sizes, 2, count)]
        if not is_extra:
            plans += telling_plans(sizes)
            plans += random_plans(sizes, 3, count) if len(words.classes) > 2 else []
        cases = [words.spell(plan) for plan in plans]
        if len(table.case.rows) <= MOST_OWN_ROWS:
            cases.insert(0, table.case)
        return [(way, case) for case in cases if is_ordinary("create_tree", case)]

    def _with_flat_tables(self, result: Result) -> Result:
        """Having no answer at a gain of zero is only a weakness. A wrong class is a bug."""
        assert result.way is not None
        way = result.way
        width = USUAL_WIDTH if way.words.names == PLAIN.names else len(way.words.names)
        for plan in flat_plans(sizes_for(way.words, width)):
            trial = self.runner.run(way, way.words.spell(plan))
            if trial.fault and trial.fault.kind == "wrong_leaf":
                return replace(result, verdict="wrong", failure=trial)
            if trial.is_wrong and result.flat_failure is None:
                result.flat_failure = trial
            if trial.crash:  # Endless recursion is slow to stop, and the rest would do the same.
                break
        return result

    def _takes_width(self, way: Way, width: int, must_be_right: bool = True) -> bool:
        """Some programs have the number of columns written into them."""
        plans = easy_plans(sizes_for(way.words, width))
        trial = self.runner.run(way, way.words.spell(plans[0]), is_fresh=False)
        return trial.is_right or (not must_be_right and trial.crash is None)

    def _as_seen(self) -> tuple[Way | None, list[Task]]:
        """The program's own call, with nothing changed but the rows."""
        for table in self.own_tables[:1]:
            if table.is_exact and table.has_categories:
                arguments = tuple(choices[0] for choices in table.choices)
                way = Way(self.entry, arguments, table.words, table.layout)
                # If the call crashes only when we make it, we have not understood it.
                if self.runner.grow(way, table.case, is_fresh=False).crash is None:
                    return way, self._own_tasks(way, table, is_extra=False)
                if self.entry.name in self.runner.program.crashed_in:
                    return way, [(way, table.case)]
        return None, []

    def _as_defined(self) -> tuple[Way | None, list[Task]]:
        """Six steps and the tutorial define `create_tree(rows, names)`."""
        entry = self.entry
        required = [slot for slot in entry.slots if not slot.has_default]
        is_defined = simple(entry.name) == "createtree" and len(required) == len(entry.slots) == 2
        takes_lists = not self.outline.reach(entry.name) & (OF_FRAMES | OF_ARRAYS)
        has_names = is_defined and is_named(required[1].name, "^(names|labels?)$")
        if not has_names or not takes_lists or self.global_data or self._is_called_otherwise():
            return None, []
        way = Way(entry, ROWS_AND_NAMES, PLAIN)
        return way, self.general_tasks(way)

    def _is_called_otherwise(self) -> bool:
        """Whether the program's own call gives anything but plain rows and their names."""
        return any(
            table.layout != Layout() or [one[0] for one in table.choices] != list(ROWS_AND_NAMES)
            for table in self.own_tables[:1]
        )

    def _best_reading(self, way: Way, case: Case) -> Reading:
        trial = self.runner.grow(way, case, is_fresh=False)
        readings = [] if trial.crash else list(self.search.readings(trial))
        right = [one for one in readings if self.runner.judged(trial, one).is_right]
        named = [one for one in readings if one.column_by == "name"]
        reading = next(iter([*right, *named]), Reading())
        root = follow(trial.left, reading.route)
        # Only the tutorial's form tells us that each leaf has to be just a class.
        is_tutorials = simple(self.entry.name) == "createtree" and (
            is_single(root) or _is_nested_dict(root)
        )
        return replace(reading, has_bare_leaves=is_tutorials)

    def _is_understood(self, failure: Trial) -> bool:
        if failure.fault is None:
            return True
        if failure.fault.kind == "no_answer":
            return self.outline.is_answer_used(self.entry.name) and self.outline.is_recursive(
                self.entry.name
            )
        # Only a plain nested dict leaves no doubt about what its odd parts mean.
        is_plain = failure.way.reading.route == ("result",) and _is_nested_dict(failure.root)
        if (
            is_plain
            and failure.way.reading.has_bare_leaves
            and _ends_in_classes(failure.root, failure.way)
        ):
            return True
        return failure.fault.kind in PLAIN_FAULTS or (
            failure.fault.kind == "wrong_name" and is_plain
        )

    def _other_purpose(self, trial: Trial) -> str | None:
        if trial.fault is None:
            return None
        words = sorted(word for name in trial.called for word in self.outline.words_in(name))
        return next(
            (word for word in [self.entry.label, *words] if is_named(word, ON_PURPOSE)), None
        )

    def _obstacle(self) -> Message | None:
        if self.search.needs_pandas:
            return Message("code.why.pandas")
        if crash := self.search.obstacle:
            return Message("code.why.stopped", line=crash.place, reason=crash.message)
        return None


def _ends_in_classes(tree: Any, way: Way) -> bool:
    if isinstance(tree, dict):
        return bool(tree) and all(_ends_in_classes(below, way) for below in tree.values())
    return is_single(tree) and way.words.class_of(tree) is not None


def _limits_of(way: Way, constants: list[str]) -> list[Message]:
    limits = [Message("code.limit.two_classes")] if len(way.words.classes) < 3 else []
    parameters = [slot.name for slot in way.entry.slots if loosened(slot.name)]
    if settings := parameters + constants:
        limits.append(Message("code.limit.settings", names=settings))
    if way.layout.id_name is not None:
        limits.append(Message("code.limit.row_number"))
    return limits


def _could_do_better(way: Way, failure: Trial) -> bool:
    """Whether this way could show that the failure was our fault, and not just hide it."""
    if len(set(failure.case.labels)) > len(way.words.classes):
        return False
    if isinstance(way.words.values[0][0], str) == isinstance(failure.way.words.values[0][0], str):
        is_same_kind = way.words.is_text == failure.way.words.is_text
        # A leaf that is 0 or 1, where the classes are words, comes from a program for numbers.
        return is_same_kind or (failure.fault is not None and failure.fault.kind == "not_a_class")
    return False


def _symptom(trial: Trial) -> str:
    return trial.fault.kind if trial.fault else kind_of(trial.crash)


def _stopped(trial: Trial) -> Message:
    assert trial.crash is not None
    return Message("code.why.stopped", line=trial.crash.place, reason=trial.crash.message)


def _is_nested_dict(root: object) -> bool:
    return isinstance(root, dict) and len(root) == 1


def spread(tasks: list[Task], count: int) -> Iterator[Task]:
    """A few of the tasks, of all kinds."""
    return iter(tasks[:: max(1, len(tasks) // count)])
