"""The classic tutorial's steps (Machine Learning in Action, chapter 3) over plain lists.

Each row is a list with its class last. Every column is a category, values keep their types, and no
argument is ever changed.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, TypeVar

from .data.coding import pick, recode
from .data.columns import Column
from .data.feature import ranges_in
from .data.frames import DataFrame, has_columns, is_frame, series_in
from .data.given import check_shape, code_rows
from .data.table import Table
from .data.values import GAP, is_null, parse_number
from .learn import criteria
from .learn.options import Options
from .learn.training import Training
from .messages import DataError
from .tree.model import Tree
from .tree.nested import Nested, fork_of

Label = TypeVar("Label", bound=Hashable)
Rows = Sequence[Sequence[Any]] | DataFrame


def entropy(labels: Iterable[Hashable]) -> float:
    """Bits of uncertainty in these labels: 0 when all agree, 1 for an even two-way mix."""
    return criteria.entropy(_counted(labels).values())


def split(rows: Rows, column_index: int, value: object) -> list[list[Any]]:
    """The rows that have `value` in a column, without that column."""
    value = None if has_columns(rows) and is_null(value) else value
    try:
        matching = [list(row) for row in _listed(rows) if row[column_index] == value]
    except IndexError:
        raise DataError("no_index", index=column_index) from None
    for row in matching:
        del row[column_index]
    return matching


def majority(labels: Iterable[Label]) -> Label:
    """The most common label; among equals, the one met first."""
    counts = _counted(labels)
    if not counts:
        raise DataError("no_rows")
    return counts.most_common(1)[0][0]


def best_feature(rows: Rows) -> int | None:
    """The index of the column with the highest gain; None if no column separates the rows."""
    training = Training(plain_table(rows, None), Options())
    best = training.search.best(training.root)
    return best[0].column.feature.index if best else None


def create_tree(rows: Rows, names: Sequence[Any]) -> Nested:
    """The nested dict {name: {value: subtree or label}}, or a label if no split is needed."""
    return Training(plain_table(rows, list(names)), Options()).tree.to_dict()


def classify(nested_dict: Nested, names: Sequence[Any], row: Sequence[Any]) -> Any:
    """The label that a nested dict gives a row, whose cells are named by `names`."""
    cells = dict(zip(names, row))
    if isinstance(nested_dict, Tree):
        return nested_dict.classify(cells)
    while isinstance(nested_dict, Mapping):
        column, branches = fork_of(nested_dict)
        if column not in cells:
            raise DataError("lacks_columns", columns=[column], found=list(cells))
        nested_dict = branches[_branch_for(column, branches, cells[column])]
    return nested_dict


def _branch_for(column: str, branches: Mapping[Any, Nested], cell: Any) -> Any:
    if cell in branches:
        return cell
    if (cell is None or cell == "") and GAP in branches:
        return GAP
    if ranges := ranges_in(branches):
        cuts, keys = ranges
        number = parse_number(str(cell))
        if number is not None:
            return keys[bisect_left(cuts, number[0])]
    raise DataError("no_branch", column=column, value=repr(cell), known=list(map(repr, branches)))


def plain_table(rows: Rows, names: list[Any] | None) -> Table:
    """The rows just as they are: nothing is trimmed, merged, ignored or taken as missing."""
    rows = _listed(rows)
    width = len(rows[0]) if rows else 0
    check_shape(rows, width)
    coded = code_rows(rows, width, range(width))
    names = list(range(width)) if names is None else names
    if len(names) not in (width - 1, width):
        raise DataError("names_length", count=len(names), width=width)
    for at, name in enumerate(names[: width - 1]):
        if names.index(name) != at:
            raise DataError("same_name", name=name, first=names.index(name) + 1, second=at + 1)
    columns = [_column(name, *found) for name, found in zip([*names, "class"], coded)]
    columns[-1].role = "class"
    return Table(columns, width - 1, range(1, len(rows) + 1))


def _counted(labels: Iterable[Label]) -> Counter[Label]:
    """Every NaN is the same gap, though none equals another."""
    if is_frame(labels):
        raise DataError("not_labels")
    try:
        counts = Counter(labels)
    except TypeError:  # the tutorial's calcShannonEnt takes whole rows
        raise DataError("not_labels") from None
    gaps = list(filter(is_null, counts))
    for gap in gaps[1:]:
        counts[gaps[0]] += counts.pop(gap)
    return counts


def _listed(rows: Any) -> list[Sequence[Any]]:
    if has_columns(rows):
        return list(zip(*(pick(*column.coded) for column in series_in(rows))))
    return list(rows)


def _column(name: str, values: list[Any], codes: Sequence[int]) -> Column:
    if all(isinstance(value, Real) and value % 1 == 0 for value in values):  # whole numbers ascend
        place = {value: at for at, value in enumerate(sorted(values))}
        return Column(
            name, "category", list(place), recode(codes, [place[value] for value in values])
        )
    return Column(name, "category", values, codes)
