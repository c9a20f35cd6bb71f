"""A case, the cases on which single functions are tried, and the ways to make one smaller."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, product
from random import Random
from typing import Any

from ..data.table import Table
from ..data.values import GAP
from ..limits import MAX_RUN
from ..messages import DataError

ROLES = ("entropy", "split", "best_feature", "majority", "create_tree", "classify")
NAMES = ("size", "price", "speed", "noise")
# The columns share their values, which shows up code that looks for a value in the whole row.
VALUES = ("low", "high", "mid")
CLASSES = ("yes", "no", "maybe", "later")
RANDOM_TABLES = {"best_feature": 200}
OTHERWISE = 70
FEW_ROWS = 12

Rows = tuple[tuple[Any, ...], ...]  # each with its class last


@dataclass(frozen=True)
class Case:
    """`split` also takes a column and a value. `classify` takes the table's tree and last row."""

    rows: Rows
    names: tuple[str, ...]
    column: int = 0
    value: Any = None

    @property
    def labels(self) -> list[Any]:
        return [row[-1] for row in self.rows]

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.names)


def frozen(rows: Sequence[Sequence[Any]]) -> Rows:
    return tuple(map(tuple, rows))


def table(*lines: str) -> Case:
    rows = frozen([line.split() for line in lines])
    return Case(rows, NAMES[: len(rows[0]) - 1])


# No column gains anything here, and the book's own code has no answer.
FLAT = [
    table("low low no", "low high yes", "high low yes", "high high no"),
    table("low no", "low yes", "low yes"),
    table("low no", "low no", "low yes"),
    table("low yes", "low no", "low no"),
]
LONE_LEAF = table("low yes")


@cache
def cases_for(role: str) -> list[Case]:
    """Smallest first, and the same every time."""
    random = Random(ROLES.index(role))
    cases = [_random_case(random, role) for _ in range(RANDOM_TABLES.get(role, OTHERWISE))]
    if role in ("entropy", "majority"):
        for count in range(1, 5):
            for labels in product(CLASSES[:3], repeat=count):
                cases.append(Case(tuple(zip(VALUES * 2, labels)), NAMES[:1]))
        cases.append(table(*["low no"] * 9, *["high yes"] * 10))
        cases.append(table(*["low no"] * 30, "high yes"))
    return sorted(dict.fromkeys(cases), key=lambda case: case.size)


def _random_case(random: Random, role: str) -> Case:
    def pick(items: Sequence[Any]) -> Any:
        return items[int(random.random() * len(items))]  # `choice` may change between Pythons

    width = pick([1, 2, 2, 2, 3, 3, 4])
    kinds = [VALUES[: pick([2, 2, 3])] for _ in range(width)] + [CLASSES[: pick([2, 2, 2, 3, 4])]]
    count = pick([1, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 9, 12])
    rows = frozen([[pick(values) for values in kinds] for _ in range(count)])
    if role != "split":
        return Case(rows, NAMES[:width])
    column = pick(range(width))
    return Case(rows, NAMES[:width], column, pick(rows)[column])


def smaller(case: Case, keeps_columns: bool = False) -> Iterator[Case]:
    """The case without one column, or without some rows. The larger steps come first."""
    count = len(case.rows)
    for gone in range(len(case.names)) if len(case.names) > 1 and not keeps_columns else ():
        if case.value is None or gone != case.column:
            rows = tuple(row[:gone] + row[gone + 1 :] for row in case.rows)
            column = case.column - 1 if gone < case.column else case.column
            names = case.names[:gone] + case.names[gone + 1 :]
            yield replace(case, rows=rows, names=names, column=column)
    steps = [count // 2, count // 4, 1] if count > FEW_ROWS else [1]
    groups = [tuple(range(at, at + step)) for step in steps for at in range(0, count, step)]
    if count <= FEW_ROWS:
        groups += combinations(range(count), 2)
    for places in groups:
        if rows := tuple(row for at, row in enumerate(case.rows) if at not in places):
            yield replace(case, rows=rows)


def plain_rows(whole: Table) -> dict[str, Any]:
    """A table as the tutorial has one: names, and rows of text with the class last."""
    inputs = [column for column in whole.columns if column.role in ("category", "number")]
    rows, columns = MAX_RUN
    if whole.total > rows or len(inputs) > columns:
        raise DataError("code_table", rows=f"{rows:,}", columns=columns)
    lines = zip(*(column.cells() for column in (*inputs, whole.classes)))
    plain = []
    for line, times in zip(lines, whole.times or [1] * len(whole)):
        plain += [[GAP if cell is None else str(cell) for cell in line]] * times
    return {"names": [column.name for column in inputs], "rows": plain}
