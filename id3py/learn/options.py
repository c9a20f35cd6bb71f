"""Every choice that changes the tree, and the choices that each book makes."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import Any, Literal, get_args

from ..data.frames import DataFrame
from ..data.roles import check_mapping
from ..data.table import Table
from ..data.values import tidy
from ..messages import DataError
from ..rows import Rows
from .criteria import CRITERIA

ForcedSplit = str | tuple[str, float]  # a column, or a numeric column and a threshold
Forced = Mapping[tuple[tuple[str, Any], ...], ForcedSplit]  # by the node's path
Ranges = Mapping[str, str | Sequence[float]]  # column -> "width:3", "count:3" or cut points

Book = Literal["harrington", "li_hang", "mitchell", "zhou", "aima", "weka", "c45"]
CriterionName = Literal["gain", "gain_ratio", "c45", "gini", "error"]
MajorityTie = Literal["node", "table"]
Missing = Literal["weights", "value"]
Pruning = Literal["pre", "reduced_error", "pessimistic"]

CHOICES: dict[str, Collection[object]] = {
    "criterion": CRITERIA,
    "majority_tie": get_args(MajorityTie),
    "empty_branches": (False, True),
    "missing": get_args(Missing),
    "prune": (None, *get_args(Pruning)),
}
VALIDATED_PRUNING = ("pre", "reduced_error")
MARGIN = 0.1  # pessimistic pruning favours the smaller tree by this many estimated errors
BOUNDS = {
    "max_depth": (0, 10**6),
    "min_rows": (0, 10**9),
    "min_gain": (0, 100),
    "min_share": (0, 0.5),
    "validation_share": (0.01, 0.9),
    "confidence": (0.001, 0.5),
    "seed": (0, 2**53),
}
EVERY_BRANCH = {"majority_tie": "table", "empty_branches": True}
BOOKS: dict[str, dict[str, Any]] = {
    "harrington": {},
    "li_hang": {},
    "mitchell": EVERY_BRANCH,
    "zhou": EVERY_BRANCH,
    "aima": EVERY_BRANCH,
    "weka": {"majority_tie": "table", "min_gain": 1e-6},
    "c45": {**EVERY_BRANCH, "criterion": "c45", "prune": "pessimistic", "min_share": 0},
}


@dataclass(frozen=True)
class Options:
    criterion: str = "gain"
    majority_tie: str = "node"  # equal classes: the first among the node's rows, or in the table
    empty_branches: bool = False  # whether a value that no row has here still gets a leaf
    missing: str = "weights"
    min_share: float = 0.01  # less of a row than this is not sent down a branch
    ranges: Ranges = field(default_factory=dict)
    force: Forced = field(default_factory=dict)
    max_depth: int | None = None
    min_rows: float = 0
    min_gain: float = 0
    prune: str | None = None
    validation: Table | DataFrame | Rows | None = None  # without it, pruning holds back some rows
    validation_share: float = 1 / 3
    confidence: float = 0.25
    seed: int = 1

    def __post_init__(self) -> None:
        for name, allowed in CHOICES.items():
            if (value := getattr(self, name)) not in list(allowed):
                raise DataError("bad_option", option=name, value=value, allowed=list(allowed))
        for name in ("ranges", "force"):
            check_mapping(name, getattr(self, name))
        for name, (low, high) in BOUNDS.items():
            if name != "max_depth":
                check_range(name, getattr(self, name), low, high)
            elif self.max_depth is not None:
                check_whole(name, self.max_depth, 0, int(high))

    @property
    def validates(self) -> bool:
        return self.prune in VALIDATED_PRUNING


def make_options(book: str | None = None, **chosen: Any) -> Options:
    """A book's conventions, with anything that was chosen outright on top."""
    if book is not None and book not in BOOKS:
        raise DataError("bad_option", option="book", value=book, allowed=list(BOOKS))
    known = [option.name for option in fields(Options)]
    if unknown := [name for name in chosen if name not in known]:
        raise DataError("unknown_option", option=unknown[0], allowed=known)
    return Options(**(BOOKS[book] if book else {}) | chosen)


def column_and_threshold(split: ForcedSplit) -> tuple[str, float | None]:
    if not isinstance(split, tuple | list):
        return str(split), None
    if len(split) != 2 or not isinstance(split[1], Real) or not math.isfinite(split[1]):
        raise DataError("bad_force", value=repr(split))
    return str(split[0]), tidy(float(split[1]))


def forced_text(split: ForcedSplit) -> str:
    """ "Wind", or "Humidity ≤ 80"."""
    column, threshold = column_and_threshold(split)
    return column if threshold is None else f"{column} ≤ {threshold}"


def check_range(name: str, value: object, low: float, high: float) -> None:
    if not isinstance(value, Real) or not low <= float(value) <= high:
        raise DataError("out_of_range", option=name, value=value, low=low, high=f"{high:,}")


def check_whole(name: str, value: object, low: int, high: int) -> None:
    check_range(name, value, low, high)
    if isinstance(value, float) and value % 1:
        raise DataError("not_whole", option=name, value=value)
