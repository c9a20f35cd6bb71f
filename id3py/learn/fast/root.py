"""The rows that a tree is grown from, as groups."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from math import frexp
from typing import TypeVar

from ...data.columns import Column
from ..sampling import Sample
from .frame import Frame
from .masks import mask_of, masks_by_code
from .subset import Group, Subset, subset_of

Key = TypeVar("Key")

FRACTION_DIGITS = 40  # binary digits of the heaviest weight: about twelve decimal ones


def root_of(frame: Frame, classes: Column, rows: Sample) -> Subset:
    """The classes stand as the file declares them, or else as these rows first meet them."""
    chosen = mask_of(rows.indexes) if len(rows.indexes) < len(frame.rows) else -1
    masks = {code: mask & chosen for code, mask in _class_masks(classes).items()}
    order = sorted(masks)
    if not classes.declared:
        order.sort(key=lambda code: masks[code] & -masks[code])  # the lowest bit is the first row
    by_times = _by_times(rows)
    groups: list[Group] = [
        (classes.values[code], times, masks[code] & mask, times)
        for code in order
        for times, mask in by_times.items()
    ]
    return subset_of(frame, frame.columns, groups)


def _class_masks(classes: Column) -> dict[int, int]:
    if isinstance(classes.codes, bytes):
        return masks_by_code(classes.codes[::-1], len(classes.values) - 1)
    return _masks_by(classes.codes, count())


def _by_times(rows: Sample) -> dict[float, int]:
    """For 1, 2, 4, 8 ...: the rows whose count has that binary digit. Fractions go on with 1/2."""
    if rows.times is None:
        return {1: -1}
    if not rows.is_whole and len(set(rows.times)) <= FRACTION_DIGITS:  # fewer groups, and exact
        return _masks_by(rows.times, rows.indexes)
    unit = 1 if rows.is_whole else 2 ** (frexp(max(rows.times))[1] - FRACTION_DIGITS)
    counts = [round(times / unit) for times in rows.times]
    powers = [1 << digit for digit in range(max(counts).bit_length())]
    return {
        power * unit: mask_of([row for row, units in zip(rows.indexes, counts) if units & power])
        for power in powers
    }


def _masks_by(keys: Iterable[Key], rows: Iterable[int]) -> dict[Key, int]:
    places = defaultdict(list)
    for key, row in zip(keys, rows):
        places[key].append(row)
    return {key: mask_of(group) for key, group in places.items()}
