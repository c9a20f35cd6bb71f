"""The columns that the learner may split on, with numbers cut into ranges where asked."""

import math
import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from ..data.coding import Codes, pick, recode
from ..data.columns import Column
from ..data.feature import Feature, range_names, seen_in
from ..data.table import Table
from ..data.values import GAP, Value, tidy
from ..messages import DataError
from .options import Options
from .sampling import Sample

MOST_RANGES = 100


@dataclass(slots=True, eq=False)
class Input:
    feature: Feature
    values: list[Value]  # by code
    codes: Codes
    gap: int | None  # the code of a missing cell, if there are any
    spread: bool  # whether rows with a gap are shared among the branches, or get their own
    numeric: bool  # whether it splits at a threshold
    keys: list[Value]  # each code's branch key: the values, and then GAP


def prepare(table: Table, options: Options, rows: Sample) -> tuple[list[Feature], list[Input]]:
    """Every column as the tree will know it, and the usable ones. Ranges come from `rows` alone."""
    ranges = {table.find(name): rule for name, rule in options.ranges.items()}
    features, inputs = [], []
    for index, column in enumerate(table.columns):
        feature = Feature(column.name, index, column.role, unit=column.unit, decimal=column.decimal)
        feature.seen, feature.missing = seen_in(column), column.missing
        values, codes = column.values, column.codes
        if index in ranges:
            feature.cuts = _cuts(column, ranges[index], rows)
        if feature.cuts:
            feature.role, values = "ranges", range_names(feature.cuts)
            numbers: list[Any] = column.values
            places = [bisect_left(feature.cuts, number) for number in numbers]
            codes = recode(codes, [*places, len(values)])
        if feature.role in ("category", "class", "ranges"):
            feature.values = values
        features.append(feature)
        if feature.is_input:
            gap = len(values) if column.gaps else None
            spread = gap is not None and options.missing == "weights"
            numeric = feature.role == "number"
            keys = [] if numeric else [*values, GAP]
            inputs.append(Input(feature, values, codes, gap, spread, numeric, keys))
    return features, inputs


def midpoint(low: Value, high: Value) -> float:
    """Halfway, as a person would write it: 0.3815 and not 0.38149999999999995."""
    assert not isinstance(low, str) and not isinstance(high, str)
    if type(low) is int and type(high) is int and (low + high) % 2 == 0:
        return (low + high) // 2
    middle = round(low / 2 + high / 2, max(decimal_places(low), decimal_places(high)) + 1)
    # Between neighbouring floats there is no room, and `low` divides the rows just as well.
    return tidy(middle) if low <= middle < high else low


def decimal_places(number: float) -> int:
    """How many decimal places the number is written with."""
    if isinstance(number, int):
        return 0
    digits, _, power = repr(number).partition("e")
    return len(digits.partition(".")[2]) - int(power or 0)


def _cuts(column: Column, rule: str | Sequence[float], rows: Sample) -> list[float]:
    if column.role != "number":
        raise DataError("ranges_not_numeric", column=column.name)
    counted = (
        re.fullmatch(r"(width|count):\s*([0-9]{1,3})", rule) if isinstance(rule, str) else None
    )
    if not counted or not 2 <= int(counted[2]) <= MOST_RANGES:
        return _own_cuts(column.name, rule)
    parts = int(counted[2])
    weights = rows.count_by(column.codes)
    codes = sorted(code for code in weights if code < len(column.values))
    numbers = [float(value) for value in pick(column.values, codes)]
    if len(numbers) < 2:
        return []
    if counted[1] == "width":
        step = numbers[-1] / parts - numbers[0] / parts
        places = max(max(map(decimal_places, numbers)) + 1, 2 - math.floor(math.log10(step or 1)))
        return sorted({tidy(round(numbers[0] + step * at, places)) for at in range(1, parts)})
    # Equal values stay together, so each cut moves to the nearest change of value.
    *rows_below, total = accumulate(pick(weights, codes))
    wanted = [total * part / parts for part in range(1, parts)]
    changes = range(len(rows_below))
    nearest = {min(changes, key=lambda at: abs(rows_below[at] - ideal)) for ideal in wanted}
    return [midpoint(numbers[at], numbers[at + 1]) for at in sorted(nearest)]


def _own_cuts(name: str, rule: str | Sequence[float]) -> list[float]:
    try:
        given = re.split(r"[\s,;，；、]+", rule.strip(" ,")) if isinstance(rule, str) else rule
        cuts = sorted({tidy(float(cut)) for cut in given})
    except (ValueError, TypeError):
        cuts = []
    if not 0 < len(cuts) < MOST_RANGES or not all(map(math.isfinite, cuts)):
        raise DataError("bad_ranges", column=name, value=str(rule), most=MOST_RANGES)
    return cuts
