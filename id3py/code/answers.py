"""Whether one function's answer is right. Any way of settling a tie is."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ..basics import best_feature, classify, create_tree, entropy, majority, split
from ..tree.nested import Nested
from .cases import Case, Rows
from .source import Note

TIED = 1e-9
NEAR = 0.0005  # an entropy may be rounded, or have a tiny number added inside its logarithm
CLEAR = 0.002  # A program may round its gains to three places, so closer ones are not asked about.
REMEMBERED = 5000


def right_answer(role: str, case: Case) -> Any:
    match role:
        case "entropy":
            return entropy(case.labels)
        case "split":
            return split(case.rows, case.column, case.value)
        case "best_feature":
            return best_feature(case.rows)
        case "majority":
            return majority(case.labels)
        case "create_tree":
            return tree_of(case)
    return classify(tree_of(case), case.names, case.rows[-1])


def is_right(role: str, case: Case, answer: Any) -> bool:
    match role:
        case "best_feature":
            return is_flat(case.rows) or (type(answer) is int and answer in best_columns(case.rows))
        case "majority":
            return not isinstance(answer, bool) and answer in commonest(case.labels)
    return is_same(role, answer, right_answer(role, case))


def is_same(role: str, answer: Any, other: Any) -> bool:
    if role == "entropy":
        is_number = type(answer) in (int, float)
        return is_number and abs(answer - other) <= NEAR
    if role == "split" and isinstance(answer, list | tuple):  # in any order, as lists or tuples
        rows = [list(row) if isinstance(row, tuple) else row for row in answer]
        return sorted(map(repr, rows)) == sorted(map(repr, other))
    return not isinstance(answer, bool) and bool(answer == other)  # True is not the label 1


@dataclass
class Attempt:
    """What one function gave for one case."""

    case: Case
    answer: Any
    crash: Note | None = None


def is_ordinary(role: str, case: Case) -> bool:
    """Whether the book's own code gets this case right."""
    match role:
        case "split":
            return any(row[case.column] == case.value for row in case.rows)
        case "best_feature":
            return not is_flat(case.rows)
        case "create_tree":
            return _has_clear_tree(case.rows)
        case "classify":
            return isinstance(tree_of(case), dict)
    return True


@lru_cache(REMEMBERED)
def tree_of(case: Case) -> Nested:
    return create_tree(case.rows, case.names)


@lru_cache(REMEMBERED)
def branches(rows: Rows, column: int) -> dict[Any, Rows]:
    values = dict.fromkeys(row[column] for row in rows)
    return {
        value: tuple(row[:column] + row[column + 1 :] for row in rows if row[column] == value)
        for value in values
    }


@lru_cache(REMEMBERED)
def entropy_of(rows: Rows) -> float:
    return entropy(row[-1] for row in rows)


def remainder(rows: Rows, column: int) -> float:
    parts = branches(rows, column).values()
    return sum(len(part) / len(rows) * entropy_of(part) for part in parts)


@lru_cache(REMEMBERED)
def gains(rows: Rows) -> list[float]:
    return [entropy_of(rows) - remainder(rows, column) for column in range(len(rows[0]) - 1)]


def highest(scores: list[float]) -> list[int]:
    return [at for at, score in enumerate(scores) if score >= max(scores) - TIED]


def best_columns(rows: Rows) -> list[int]:
    return highest(gains(rows))


def is_flat(rows: Rows) -> bool:
    """Whether no column gains anything."""
    return all(gain < TIED for gain in gains(rows))


def commonest(labels: list[Any]) -> list[Any]:
    counts = Counter(labels)
    return [label for label, count in counts.items() if count == max(counts.values())]


def _has_clear_tree(rows: Rows) -> bool:
    """Whether every node has a clear answer, however ties between columns are settled."""
    if entropy_of(rows) == 0:
        return True
    if len(rows[0]) == 1:
        return len(commonest([row[-1] for row in rows])) == 1
    best = max(gains(rows))
    if best < CLEAR or any(TIED < best - gain < CLEAR for gain in gains(rows)):
        return False
    parts = [part for column in best_columns(rows) for part in branches(rows, column).values()]
    return all(map(_has_clear_tree, parts))
