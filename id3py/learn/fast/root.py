"""The rows that a tree is grown from, as groups."""

from collections import defaultdict

from ...data.columns import Column
from ..sampling import Sample
from .frame import Frame
from .masks import mask_of, masks_by_code
from .subset import Group, Subset, subset_of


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
    places = defaultdict(list)
    for row, code in enumerate(classes.codes):
        places[code].append(row)
    return {code: mask_of(rows) for code, rows in places.items()}


def _by_times(rows: Sample) -> dict[int, int]:
    """For 1, 2, 4, 8 ...: the rows whose count has that binary digit."""
    if rows.times is None:
        return {1: -1}
    powers = [1 << digit for digit in range(max(rows.times).bit_length())]
    return {
        power: mask_of([row for row, times in zip(rows.indexes, rows.times) if times & power])
        for power in powers
    }
