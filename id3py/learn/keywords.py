"""The keyword arguments of `fit` and its kin, spelt out so that an editor can complete them."""

from collections.abc import Mapping
from typing import Any, TypedDict

from ..data.frames import DataFrame
from ..data.roles import ByColumn
from ..data.table import Table, as_table
from ..rows import Rows
from .options import (
    Book,
    CriterionName,
    Forced,
    MajorityTie,
    Missing,
    Options,
    Pruning,
    Ranges,
    make_options,
)


class Reading(TypedDict, total=False):
    """How a DataFrame or an array becomes a table."""

    target: str | int | None
    roles: ByColumn
    spellings: ByColumn


class Unseeded(Reading, total=False):
    """For the functions that take the seed as an argument of their own."""

    book: Book | None
    criterion: CriterionName
    majority_tie: MajorityTie
    empty_branches: bool
    missing: Missing
    min_share: float
    ranges: Ranges
    force: Forced
    max_depth: int | None
    min_rows: float
    min_gain: float
    prune: Pruning | None
    validation: Table | DataFrame | Rows | None
    validation_share: float
    confidence: float


class Keywords(Unseeded, total=False):
    seed: int


def table_and_options(
    given: Table | DataFrame, keywords: Mapping[str, Any]
) -> tuple[Table, Options]:
    rest = dict(keywords)
    reading = {name: rest.pop(name) for name in Reading.__annotations__ if name in rest}
    options = make_options(**rest)
    return as_table(given, **reading), options
