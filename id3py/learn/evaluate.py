"""How often a tree is right: on a second table, on held-out rows, or by cross-validation."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Unpack

from ..data.frames import DataFrame
from ..data.table import Table
from ..data.values import Value
from ..display import Displayed
from ..limits import MAX_ROWS
from ..messages import DataError, Message, warn
from ..rows import Rows
from ..rows.extras import times_of
from ..rows.sheets import rows_for
from ..tree.model import Tree
from ..tree.walk import answers_by_depth
from .grow import Progress
from .keywords import Keywords, Unseeded, table_and_options
from .labelled import Labelled, labelled, own_rows, row_doubts
from .options import BOUNDS, Options, check_range, check_whole
from .sampling import Sample
from .training import Training, check_forces


@dataclass(repr=False)
class Score(Displayed):
    """What the rows were, and what the tree answered for them."""

    kind: str  # "test", "holdout" or "folds"; "training" and "validation" rows are not a test
    classes: list[Value]
    confusion: dict[tuple[Value, Value], list[int]] = field(default_factory=dict)
    counts: Counter[tuple[Value, Value]] = field(default_factory=Counter)  # of those rows
    guessed: int = 0  # rows that always guessing the training majority gets right
    folds: int = 0
    notices: list[Message] = field(default_factory=list)  # about a second table's rows

    def add(self, tree: Tree, rows: Rows) -> list[Message]:
        """File each row's number under (its class, the answer). Returns any doubts about those."""
        known = labelled(tree, rows)
        answers = tree.checked_answers(known.rows)
        having: Counter[Value] = Counter()
        for number, label, answer, times in zip(
            known.rows.numbers, known.labels, answers.labels, map(int, known.times)
        ):
            self.confusion.setdefault((label, answer), []).append(number)
            self.counts[label, answer] += times
            having[label] += times
        self.classes = list(dict.fromkeys([*self.classes, *having]))
        # A bare nested dict remembers no majority, so its baseline guesses these rows' own.
        self.guessed += having[tree.root.label] if tree.root.counts else max(having.values())
        return answers.doubts(known.rows.numbers)

    @property
    def total(self) -> int:
        return self.counts.total()

    @property
    def correct(self) -> int:
        return sum(self.count(label, label) for label in self.classes)

    @property
    def accuracy(self) -> float:
        return self.correct / self.total

    @property
    def error_rate(self) -> float:
        return (self.total - self.correct) / self.total

    @property
    def baseline(self) -> float:
        return self.guessed / self.total

    def count(self, actual: Value, answered: Value) -> int:
        return self.counts[actual, answered]

    def precision(self, label: Value) -> float | None:
        """Of the rows given this class, the share that have it; None if no row was given it."""
        given = sum(self.count(actual, label) for actual in self.classes)
        return self.count(label, label) / given if given else None

    def recall(self, label: Value) -> float | None:
        """Of the rows that have this class, the share that were given it."""
        having = sum(self.count(label, answered) for answered in self.classes)
        return self.count(label, label) / having if having else None

    def __repr__(self) -> str:
        return f"<Score on {self.kind} rows: {self.correct} of {self.total} right>"


@dataclass
class Plan:
    """How to test: on `rows`, by `folds` or on a held-out `share`; else on the training rows."""

    rows: Table | DataFrame | Rows | None = None
    folds: int | None = None
    share: float | None = None
    seed: int | None = None  # deals the rows out; without it, the options' own seed does


def evaluate(
    table: Table | DataFrame | Tree,
    test: Table | DataFrame | Rows | None = None,
    **options: Unpack[Keywords],
) -> Score:
    """The score of a table's tree on a second table or, without one, on its own training rows.

    In place of the table may stand a tree or a nested dict, which is tested as it is.
    """
    if isinstance(table, Mapping):
        table = Tree.from_dict(table)
    if not isinstance(table, Tree):
        score = run(*table_and_options(table, options), Plan(rows=test))
    elif test is None or options.keys() - {"target"}:
        raise DataError("needs_table")
    else:
        rows = rows_for(test, table.features)
        if (target := options.get("target")) is not None:
            rows = replace(rows, class_name=str(target))
        score = score_given(table, rows)
    for notice in score.notices:
        if notice.key == "classify.fallbacks":
            warn(notice)
    return score


def score_given(tree: Tree, rows: Rows) -> Score:
    """The score of a tree that came without its table."""
    score = Score("given", tree.target.values)
    fallbacks = score.add(tree, rows)
    score.notices = row_doubts(tree, rows) + fallbacks
    return score


def hold_out(
    table: Table | DataFrame, share: float = 0.3, seed: int = 1, **options: Unpack[Unseeded]
) -> Score:
    """The score on `share` of each class's rows, of a tree that never saw them."""
    return run(*table_and_options(table, {**options, "seed": seed}), Plan(share=share))


def cross_validate(
    table: Table | DataFrame,
    folds: int = 10,
    seed: int = 1,
    progress: Progress | None = None,
    **options: Unpack[Unseeded],
) -> Score:
    """The score by stratified k-fold. With `folds=table.total` it is leave-one-out."""
    return run(*table_and_options(table, {**options, "seed": seed}), Plan(folds=folds), progress)


def run(table: Table, options: Options, plan: Plan, progress: Progress | None = None) -> Score:
    check_forces(table, options)
    score = Score("", table.classes.values)
    for training, rows, score.kind in _trials(table, options, plan, progress):
        fallbacks = score.add(training.tree, rows)
    if plan.rows is not None:
        score.notices = row_doubts(training.tree, rows) + fallbacks
    score.folds = min(int(plan.folds or 0), table.total)
    for numbers in score.confusion.values():
        numbers[:] = sorted(set(numbers))  # a row's copies may be in several folds
    return score


def accuracy_by_depth(
    table: Table, options: Options, plan: Plan, progress: Progress | None = None
) -> tuple[str, list[tuple[int, float, float]]]:
    """The kind of test, and (depth, training accuracy, test accuracy) for unpruned trees."""
    curves: tuple[list[list[int]], list[list[int]]] = ([], [])
    totals, kind = [0, 0], ""
    unlimited = replace(options, max_depth=None, prune=None)
    for training, rows, kind in _trials(table, unlimited, plan, progress):  # noqa: B007
        for side, part in enumerate((own_rows(table, training.rows), rows)):
            training.tree.checked_answers(part)  # refuses rows that cannot be classified
            known = labelled(training.tree, part)
            curves[side].append(_right_by_depth(training.tree, known))
            totals[side] += known.total

    def accuracy(side: int, depth: int) -> float:
        return sum(curve[min(depth, len(curve) - 1)] for curve in curves[side]) / totals[side]

    depths = range(max(map(len, curves[0])))
    return kind, [(depth, accuracy(0, depth), accuracy(1, depth)) for depth in depths]


def _right_by_depth(tree: Tree, known: Labelled) -> list[int]:
    """The rows right if the tree stopped at each depth, as it does with `max_depth`."""
    changes: Counter[int] = Counter()
    for row, label, times in zip(known.rows.cells, known.labels, map(int, known.times)):
        was_right = False
        for depth, given in enumerate(answers_by_depth(tree.root, row, tree.gap_rule)):
            if (given == label) != was_right:
                was_right = not was_right
                changes[depth] += times if was_right else -times
    return list(accumulate(changes[depth] for depth in range(tree.depth + 1)))


def _trials(
    table: Table, options: Options, plan: Plan, progress: Progress | None
) -> Iterator[tuple[Training, Rows, str]]:
    """Each tree to test, with the rows to test it on and what kind of rows they are."""
    if plan.folds is None and plan.share is None:
        training = Training(table, options, progress=progress)
        if plan.rows is None:
            yield training, own_rows(table, training.rows), "training"
        else:
            rows = rows_for(plan.rows, training.features)
            yield training, rows, _kind(training, rows)
        return
    count, parts = _test_parts(table, options, plan)
    earlier = None
    for done, (rest, part) in enumerate(parts):

        def report(share: float, done: int = done) -> None:
            if progress:
                progress((done + share) / count)

        report(0)
        training = earlier = Training(table, options, rest, progress and report, like=earlier)
        if done == 0 and _prunes_on(training, own_rows(table, Sample.of(table))):
            raise DataError("validation_is_table")
        yield training, own_rows(table, part), "folds" if plan.folds else "holdout"


def _test_parts(
    table: Table, options: Options, plan: Plan
) -> tuple[int, Iterable[tuple[Sample, Sample]]]:
    """How many trees there are to test, and for each the rows to grow it from and to test it on."""
    rows, classes = Sample.of(table), table.classes.codes
    seed = options.seed if plan.seed is None else plan.seed
    check_range("seed", seed, *BOUNDS["seed"])
    if plan.folds is None:
        check_range("share", plan.share, 0.01, 0.9)
        return 1, [rows.hold_back(classes, plan.share or 0, seed)]
    order = rows.stratified(classes, seed)
    check_whole("folds", plan.folds, 2, MAX_ROWS)
    folds = min(int(plan.folds), rows.total)
    return folds, (rows.divide(order[fold::folds]) for fold in range(folds))


def _kind(training: Training, rows: Rows) -> str:
    """Rows that the tree was grown or pruned on make no test, whatever file they came in."""
    if _prunes_on(training, rows):
        return "validation"
    own = own_rows(training.table, Sample.of(training.table))
    return "training" if _same_rows(training, own, rows) else "test"


def _prunes_on(training: Training, rows: Rows) -> bool:
    given = training.options.validates and training.options.validation is not None
    return given and _same_rows(training, training.validation, rows)


def _same_rows(training: Training, these: Rows, those: Rows) -> bool:
    absent = {*these.absent, *those.absent}
    columns = [column for column in training.features if column.is_read]
    shared = [column for column in columns if column.name not in absent]

    def contents(rows: Rows, counts: Sequence[float]) -> Counter[tuple[Value, ...]]:
        found: Counter[tuple[Value, ...]] = Counter()
        for row, times in zip(rows.cells, map(int, counts)):
            found[tuple([column.value_of[row[column.index]] for column in shared])] += times
        return found

    try:
        (ours, _), (theirs, _) = (times_of(rows, training.features) for rows in (these, those))
        return sum(ours) == sum(theirs) and contents(these, ours) == contents(those, theirs)
    except DataError:  # scoring refuses the row, with its number
        return False
