"""Sends all the rows of a DataFrame down a tree at once, one level at a time.

It only speeds up the plain steps, and is tested equal to walk.py, which takes over wherever a row
has no branch to follow. It is used only if the caller has loaded NumPy.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..data.feature import Feature
from ..data.series import Series
from ..data.values import GAP, Value
from ..rows.frames import Columns
from .answers import falls_back
from .nodes import Node, flatten
from .walk import End, GapRule, Row, answer, class_shares, descend, row_shares

Array = np.ndarray[Any, Any]
MOST_STEPS = 10_000_000  # the table of steps takes 8 bytes for each
EXACT = 2**53  # a float holds any whole number under this
AT_MOST, ABOVE = 1, 2  # the slots of a threshold's sides

Slots = dict[Feature, dict[Value, int]]  # a category's branches, from 1; 0 is any other value


@dataclass
class Steps:
    """A tree as arrays, by the nodes' places in `flatten`."""

    nodes: list[Node]
    slots: Slots  # of each column that is asked about; a numeric one has none
    class_at: dict[Value, int]
    labels: Array  # each node's class
    asks: Array  # its column's place in `slots`, or -1 for a leaf
    thresholds: Array  # NaN where there is none
    starts: Array  # where its stretch of `after` starts
    after: Array  # for each fork and slot, the next node
    is_open: Array  # whether a row that ends there needs the walk: at a fork, or an empty leaf

    def send(self, columns: Columns, rule: GapRule) -> "Arrival | None":
        """None if a column is lacking, or if numbers have to be read or refused one by one."""
        numbers = {}
        for feature, series in columns.given.items():
            if feature and feature.numeric:
                if (floats := _floats(series)) is None:
                    return None
                numbers[feature] = floats
        if not all(feature in columns.given for feature in self.slots):
            return None
        return Arrival(self, columns, rule, self._descend(self._cells(columns, numbers)))

    def _cells(self, columns: Columns, numbers: dict[Feature, Array]) -> Array:
        """For each column that is asked about, its numbers or the slots of its values."""
        widest = max(map(len, self.slots.values()), default=0)
        kind = np.min_scalar_type(widest) if all(self.slots.values()) else np.dtype(float)
        cells = np.empty((len(self.slots), len(columns)), dtype=kind)
        for at, (feature, slots) in enumerate(self.slots.items()):
            if not slots:
                cells[at] = numbers[feature]
                continue
            values, codes = columns.given[feature].coded
            slot_of = [slots.get(feature.value_of[value], 0) for value in values]
            listed = np.frombuffer(codes, np.uint8) if isinstance(codes, bytes) else np.array(codes)
            cells[at] = np.array(slot_of, dtype=kind).take(listed)
        return cells

    def _descend(self, cells: Array) -> Array:
        """The node where each row ends: a leaf, or the fork where its cell has no branch."""
        count = cells.shape[1]
        ends = np.zeros(count, dtype=int)
        rows = np.arange(count if self.slots else 0)
        while len(rows):
            here = ends[rows]
            slot = cells.take(self.asks[here] * count + rows)
            if cells.dtype == float:
                threshold = self.thresholds[here]
                side = AT_MOST * (slot <= threshold) + ABOVE * (slot > threshold)  # 0 for a gap
                slot = np.where(np.isnan(threshold), slot, side).astype(int)
            after = self.after[self.starts[here] + slot]
            ends[rows] = after
            rows = rows[(after != here) & (self.asks[after] >= 0)]
        return ends


@dataclass
class Arrival:
    """Where the rows of one DataFrame have got to."""

    steps: Steps
    columns: Columns
    rule: GapRule
    ends: Array

    def class_places(self) -> tuple[list[int], dict[int, Row]]:
        """Each row's class, as its place among the classes; and the rows that got a majority."""
        steps, ends = self.steps, self.ends
        labels = steps.labels[ends]
        categories = [feature for feature in steps.slots if not feature.numeric]
        fallbacks: dict[int, Row] = {}
        for at, row in self._rows(steps.is_open[ends]):
            node = descend(steps.nodes[ends[at]], row)
            labels[at] = steps.class_at[answer(steps.nodes[0], row, self.rule, node)]
            if falls_back(node, row, self.rule, categories):
                fallbacks[at] = list(row)
        return labels.tolist(), fallbacks

    def shares(self) -> Array:
        """For each row, how likely each class is, in the order of the root's counts."""
        root = self.steps.nodes[0]
        reached, which = np.unique(self.ends, return_inverse=True)
        nodes = [self.steps.nodes[end] for end in reached.tolist()]
        mixes = [class_shares(root, [End((), node, 1, node.counts)]) for node in nodes]
        shares = np.array([list(mix.values()) for mix in mixes]).reshape(-1, len(root.counts))
        shares = shares[which]
        for at, row in self._rows(self.steps.is_open[self.ends]):
            shares[at] = row_shares(root, row, self.rule)
        return shares

    def _rows(self, wanted: Array) -> Iterator[tuple[int, Row]]:
        """The rows that are left to the walk, each with its place."""
        places = np.flatnonzero(wanted).tolist()
        asked = self.steps.slots if places else {}
        cells = {feature.index: self.columns.given[feature].cells_at(places) for feature in asked}
        row: list[object] = [GAP] * len(self.columns.features)
        for turn, at in enumerate(places):
            for index, column in cells.items():
                row[index] = column[turn]
            yield at, row


def steps_for(root: Node, classes: Sequence[Value]) -> Steps | None:
    """None if the forks have so many values that the arrays would be huge."""
    flat = flatten(root)
    nodes = [node for _, _, node in flat]
    slots: Slots = {}
    ways: list[dict[Value, int]] = []  # each node's slots
    for node in nodes:
        split = node.split
        known = slots.setdefault(split.feature, {}) if split else {}
        if split and split.threshold is not None:
            known = dict(zip(split.sides, (AT_MOST, ABOVE)))
        elif split:
            for key in split.branches:
                known.setdefault(key, len(known) + 1)
        ways.append(known)
    sizes = np.array([len(known) + 1 if known else 0 for known in ways])
    if sizes.sum() > MOST_STEPS:
        return None
    starts = sizes.cumsum() - sizes
    after = np.repeat(np.arange(len(nodes)), sizes)  # with no branch, a row stays where it is
    for child, (parent, key, _) in enumerate(flat[1:], 1):
        if key in ways[parent]:  # a threshold's branch for gaps is left to the walk
            after[starts[parent] + ways[parent][key]] = child
    place = {feature: at for at, feature in enumerate(slots)}
    asks = np.array([place[node.split.feature] if node.split else -1 for node in nodes])
    thresholds = np.array([node.split and node.split.threshold for node in nodes], dtype=float)
    class_at = {label: at for at, label in enumerate(classes)}
    labels = np.array([class_at[node.label] for node in nodes])
    is_open = np.array([bool(node.split) or not node.counts for node in nodes])
    return Steps(nodes, slots, class_at, labels, asks, thresholds, starts, after, is_open)


def _floats(series: Series) -> Array | None:
    """The column with NaN for a gap; None unless floats hold all of its cells exactly."""
    cells = np.asanyarray(series.for_numpy()) if series.kind == "numbers" else None
    if cells is None or cells.dtype.kind not in "fiu":
        return None
    floats: Array = np.ma.filled(cells.astype(float, copy=False), np.nan)
    return None if (np.abs(floats) >= EXACT).any() else floats
