"""Known mistakes. Each is the set of answers that making it can give for a case."""

import ast
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import log, log2
from typing import Any

from ..learn.criteria import gini
from .answers import (
    TIED,
    Attempt,
    branches,
    commonest,
    entropy_of,
    gains,
    highest,
    is_same,
    remainder,
    right_answer,
    tree_of,
)
from .cases import Case, Rows
from .traits import has_no_set, keeps_a_sum, returns_in_loop

CRASH = object()
# With these, every gain is multiplied by one number, so the tree is still right.
HARMLESS = ("natural_log", "log_10")


@dataclass
class Slip:
    key: str  # names a sentence under "code.slip."
    answers: Callable[[Case], Sequence[Any]]
    # Two slips may give the same answers. Then the code has to show the signs of this one.
    signs: Callable[[ast.FunctionDef], bool] = lambda _function: True

    def gives(self, role: str, attempt: Attempt) -> bool:
        try:
            answers = self.answers(attempt.case)
        except (ArithmeticError, ValueError, LookupError):
            answers = [CRASH]
        if attempt.crash:
            return any(answer is CRASH for answer in answers)
        return any(other is not CRASH and is_same(role, attempt.answer, other) for other in answers)


def slip_in(role: str, function: ast.FunctionDef, attempts: list[Attempt]) -> str | None:
    """The slip that gives the function's answer on every one of these cases."""
    if all(attempt.answer is None for attempt in attempts):
        return None if any(attempt.crash for attempt in attempts) else "no_return"
    if role == "best_feature" and all(type(attempt.answer) is float for attempt in attempts):
        return "gain_returned"
    for slip in SLIPS.get(role, []):
        if all(slip.gives(role, attempt) for attempt in attempts) and slip.signs(function):
            return slip.key
    return None


def _counts(case: Case) -> list[int]:
    return list(Counter(case.labels).values())


def _terms(counts: Sequence[int], total: int) -> list[float]:
    return [-count / total * log2(count / total) for count in counts]


def _own_terms(case: Case) -> list[float]:
    return _terms(_counts(case), len(case.rows))


def _divided_by(total: Callable[[Case], int]) -> Slip:
    return Slip("entropy_divisor", lambda case: [sum(_terms(_counts(case), total(case)))])


def _counted(key: str, counted: Callable[[Any], Any]) -> Slip:
    """Something other than each row's class is counted."""
    return Slip(key, lambda case: [entropy_of(tuple((counted(row),) for row in case.rows))])


ENTROPY = [
    Slip("natural_log", lambda case: [entropy_of(case.rows) * log(2)]),
    Slip("log_10", lambda case: [entropy_of(case.rows) / log2(10)]),
    Slip("no_minus", lambda case: [-entropy_of(case.rows)]),
    Slip("return_in_loop", _own_terms, returns_in_loop),
    Slip("not_summed", _own_terms),
    _divided_by(lambda case: len(_counts(case))),
    _divided_by(lambda case: len(case.rows[0])),
    _divided_by(lambda case: len(case.names)),
    _divided_by(lambda case: len(case.rows) - 1),
    _divided_by(lambda case: len(case.rows) + 1),
    _counted("wrong_column", lambda row: row[0]),
    _counted("wrong_column", lambda row: row[-2]),
    _counted("whole_rows", lambda row: row),
    Slip("never_counted", lambda case: [sum(_terms([1] * len(_counts(case)), len(case.rows)))]),
    Slip(
        "one_too_many", lambda case: [sum(_terms([n + 1 for n in _counts(case)], len(case.rows)))]
    ),
    Slip("bare_logs", lambda case: [sum(log2(len(case.rows) / n) for n in _counts(case))]),
    Slip("rounded", lambda case: [round(entropy_of(case.rows), places) for places in (0, 1, 2)]),
    Slip("gini", lambda case: [gini(_counts(case))]),
]


def _matching(case: Case) -> list[list[Any]]:
    return [list(row) for row in case.rows if row[case.column] == case.value]


def _without(rows: Sequence[Sequence[Any]], at: int) -> list[list[Any]]:
    return [[*row[:at], *row[at + 1 :]] for row in rows]


def _cut(key: str, cut: Callable[[list[Any], int], list[Any] | None]) -> Slip:
    """The right rows are chosen, but the column is taken out of each in another way."""
    return Slip(key, lambda case: [[cut(row, case.column) for row in _matching(case)]])


def _first_row_only(case: Case) -> list[list[Any]]:
    return _without([row for row in case.rows[:1] if row[case.column] == case.value], case.column)


def _other_rows(case: Case) -> list[list[Any]]:
    return _without([row for row in case.rows if row[case.column] != case.value], case.column)


SPLIT = [
    _cut("column_kept", lambda row, _at: row),
    _cut("append", lambda row, at: [*row[:at], row[at + 1 :]]),
    _cut("rows_none", lambda _row, _at: None),
    _cut("only_before", lambda row, at: row[:at]),
    _cut("only_after", lambda row, at: row[at + 1 :]),
    _cut("class_dropped", lambda row, at: row[:at] + row[at + 1 : -1]),
    _cut("by_value", lambda row, at: _without([row], row.index(row[at]))[0]),
    _cut("by_value", lambda row, at: [cell for cell in row if cell != row[at]]),
    Slip("return_in_loop", lambda case: [right_answer("split", case)[:1]], returns_in_loop),
    Slip("return_in_loop", lambda case: [_first_row_only(case)], returns_in_loop),
    Slip("flat", lambda case: [[cell for row in right_answer("split", case) for cell in row]]),
    Slip("other_rows", lambda case: [_other_rows(case)]),
    Slip("every_row", lambda case: [_without(case.rows, case.column)]),
]


def _winners(scores: list[float]) -> list[Any]:
    """Most programs start with a best gain of 0, and have no answer if nothing beats that."""
    undecided = [-1, 0, None, CRASH] if max(scores, default=0) < TIED else []
    return [*highest(scores), *undecided]


def _scored(key: str, scores: Callable[[Rows], list[float]], **signs: Any) -> Slip:
    return Slip(key, lambda case: _winners(scores(case.rows)), **signs)


def _weighted(key: str, weight: Callable[[Rows, Rows, int], float], **signs: Any) -> Slip:
    """Each branch gets `weight(its rows, all the rows, the number of branches)`."""

    def score(rows: Rows, column: int) -> float:
        parts = branches(rows, column).values()
        left = sum(weight(part, rows, len(parts)) * entropy_of(part) for part in parts)
        return entropy_of(rows) - left

    return _scored(key, lambda rows: [score(rows, at) for at in range(len(rows[0]) - 1)], **signs)


def _never_reset(rows: Rows) -> list[float]:
    remainders = (remainder(rows, at) for at in range(len(rows[0]) - 1))
    return [entropy_of(rows) - total for total in accumulate(remainders)]


def _gain_ratios(rows: Rows) -> list[float]:
    spreads = [entropy_of(tuple((row[at],) for row in rows)) for at in range(len(rows[0]) - 1)]
    return [gain / spread if spread else 0 for gain, spread in zip(gains(rows), spreads)]


def _gaining(case: Case) -> list[int]:
    return [at for at, gain in enumerate(gains(case.rows)) if gain > TIED]


def _or_flat(case: Case, answer: int, direction: int) -> list[int]:
    """Rounding can make a gain of zero look just above it, so such a column may get in first."""
    flat = [at for at, gain in enumerate(gains(case.rows)) if gain < TIED]
    return [answer, *(at for at in flat if (at - answer) * direction > 0)]


BEST_FEATURE = [
    _scored("class_offered", lambda rows: [*gains(rows), entropy_of(rows)]),
    # Where `split` takes the column out, the last feature is then mistaken for the class.
    _scored(
        "class_offered",
        lambda rows: [*gains(rows), entropy_of(rows) - remainder(rows, len(rows[0]) - 1)],
    ),
    _scored("return_in_loop", lambda rows: gains(rows)[:1], signs=returns_in_loop),
    Slip("return_in_loop", lambda case: _or_flat(case, _gaining(case)[0], -1), returns_in_loop),
    _scored("never_reset", _never_reset, signs=keeps_a_sum),
    _weighted("unweighted", lambda _part, _rows, _count: 1),
    _weighted("unweighted", lambda _part, _rows, count: 1 / count),
    _weighted(
        "values_repeated", lambda part, rows, _count: len(part) ** 2 / len(rows), signs=has_no_set
    ),
    _weighted("weight_divisor", lambda part, rows, _count: len(part) / len(rows[0])),
    _weighted("weight_divisor", lambda part, rows, _count: len(part) / (len(rows[0]) - 1)),
    _weighted("weight_divisor", lambda part, _rows, count: len(part) / count),
    _weighted("not_divided", lambda part, _rows, _count: len(part)),
    Slip("lowest_gain", lambda case: highest([-gain for gain in gains(case.rows)])),
    _scored("last_skipped", lambda rows: gains(rows)[:-1]),
    _scored("first_skipped", lambda rows: [-1.0, *gains(rows)[1:]]),
    Slip("best_not_kept", lambda case: _or_flat(case, _gaining(case)[-1], 1)),
    _scored("gain_ratio", _gain_ratios),
]


def _rarest(case: Case) -> list[Any]:
    counts = Counter(case.labels)
    return [label for label in counts if counts[label] == min(counts.values())]


MAJORITY = [
    Slip("alphabetical", lambda case: [max(case.labels)]),
    Slip("alphabetical", lambda case: [min(case.labels)]),
    Slip("rarest", _rarest),
    Slip("return_in_loop", lambda case: case.labels[:1], returns_in_loop),
    Slip("first_label", lambda case: case.labels[:1]),
    Slip("last_label", lambda case: case.labels[-1:]),
    Slip("count", lambda case: [max(_counts(case))]),
    Slip("pair", lambda case: [(label, max(_counts(case))) for label in commonest(case.labels)]),
]


def _one_step(case: Case) -> Any:
    tree = tree_of(case)
    if not isinstance(tree, dict):
        return tree
    ((name, below),) = tree.items()
    return below[case.rows[-1][case.names.index(name)]]


def _walk(case: Case, choose: Callable[[dict[Any, Any], int], Any]) -> list[Any]:
    """The class that is reached if `choose(the branches, the depth)` picks each branch."""
    tree, depth = tree_of(case), 0
    while isinstance(tree, dict):
        (below,) = tree.values()
        try:
            tree, depth = below[choose(below, depth)], depth + 1
        except LookupError:
            return [None, CRASH]
    return [tree]


CLASSIFY = [
    Slip("one_step", lambda case: [_one_step(case)]),
    Slip(
        "result_dropped",
        lambda case: [None, CRASH] if isinstance(_one_step(case), dict) else [_one_step(case)],
    ),
    Slip("first_branch", lambda case: _walk(case, lambda below, _: next(iter(below)))),
    Slip("by_position", lambda case: _walk(case, lambda _below, _: case.rows[-1][0])),
    Slip("by_position", lambda case: _walk(case, lambda _below, depth: case.rows[-1][depth])),
]

SLIPS = {
    "entropy": ENTROPY,
    "split": SPLIT,
    "best_feature": BEST_FEATURE,
    "majority": MAJORITY,
    "classify": CLASSIFY,
}
