"""Whether an answer is right. Any way of settling a tie is, and so is stopping at a gain of 0."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ..basics import best_feature, classify, create_tree, entropy, majority, split
from ..tree.nested import Nested
from .cases import Case, Rows, frozen

TIED = 1e-9
NEAR = 0.0005  # an entropy may be rounded, or have a tiny number added inside its logarithm
REMEMBERED = 5000


@dataclass
class TreeFault:
    kind: str  # names a sentence under "code.fault."
    path: list[str]
    node: Case  # the rows and the names that are left there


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
        case "create_tree":
            return tree_fault(answer, case, []) is None
    return is_same(role, answer, right_answer(role, case))


def is_same(role: str, answer: Any, other: Any) -> bool:
    if role == "entropy":
        is_number = type(answer) in (int, float)
        return is_number and (abs(answer - other) <= NEAR or answer == round(other, 2))
    if role == "split" and isinstance(answer, list | tuple):  # in any order, as lists or tuples
        rows = [list(row) if isinstance(row, tuple) else row for row in answer]
        return sorted(map(repr, rows)) == sorted(map(repr, other))
    return not isinstance(answer, bool) and bool(answer == other)  # True is not the label 1


def is_ordinary(role: str, case: Case) -> bool:
    """Whether the book's own code gets this case right."""
    match role:
        case "split":
            return any(row[case.column] == case.value for row in case.rows)
        case "best_feature":
            return not is_flat(case.rows)
        case "create_tree":
            return not _meets_flat_node(case.rows)
        case "classify":
            return isinstance(tree_of(case), dict)
    return True


@lru_cache(REMEMBERED)
def tree_of(case: Case) -> Nested:
    return create_tree(case.rows, case.names)


@lru_cache(REMEMBERED)
def branches(rows: Rows, column: int) -> dict[Any, Rows]:
    values = dict.fromkeys(row[column] for row in rows)
    return {value: frozen(split(rows, column, value)) for value in values}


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


def tree_fault(tree: Any, case: Case, path: list[str]) -> TreeFault | None:
    """The first place at which a nested dict is not one that ID3 could grow."""
    if kind := _fork_fault(tree, case) if isinstance(tree, dict) else _leaf_fault(tree, case):
        return TreeFault(kind, path, case)
    if isinstance(tree, dict):
        ((name, below),) = tree.items()
        for value, child in children(case, case.names.index(name)).items():
            if fault := tree_fault(below[value], child, [*path, f"{name} = {value}"]):
                return fault
    return None


def children(case: Case, column: int) -> dict[Any, Case]:
    """What is left for each branch, once the rows are split on a column."""
    names = case.names[:column] + case.names[column + 1 :]
    return {value: Case(rows, names) for value, rows in branches(case.rows, column).items()}


def _leaf_fault(leaf: Any, case: Case) -> str | None:
    if not isinstance(leaf, str | int):
        return "not_a_class"
    if not is_flat(case.rows):
        return "early_leaf"
    return None if leaf in commonest(case.labels) else "wrong_leaf"


def _fork_fault(fork: dict[Any, Any], case: Case) -> str | None:
    name, below = next(iter(fork.items()), (None, None))
    if len(fork) != 1 or not isinstance(below, dict):
        return "shape"
    if len(set(case.labels)) == 1:
        return "needless_fork"
    if name not in case.names:
        return "unknown_name"
    if case.names.index(name) not in best_columns(case.rows):
        return "not_best"
    values = branches(case.rows, case.names.index(name))
    if any(value not in below for value in values):
        return "missing_branch"
    # Some books give a value with no rows a branch too, which answers with the majority here.
    spare = [leaf for value, leaf in below.items() if value not in values]
    return None if all(leaf in commonest(case.labels) for leaf in spare) else "spare_branch"


def _meets_flat_node(rows: Rows) -> bool:
    """Whether some way of settling ties comes to mixed rows that no column helps with."""
    if entropy_of(rows) == 0 or len(rows[0]) == 1:
        return False
    parts = [part for column in best_columns(rows) for part in branches(rows, column).values()]
    return is_flat(rows) or any(map(_meets_flat_node, parts))
