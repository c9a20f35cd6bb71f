"""Sends all the rows of a DataFrame down a tree of categories at once, one level at a time.

It only speeds up the plain steps, and is tested equal to walk.py, which takes over wherever a row
has no branch to follow. It is used only if the caller has loaded NumPy.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..data.feature import Feature
from ..data.values import GAP, Value
from ..rows.frames import Columns
from .nodes import Node, flatten
from .walk import GapRule, answer

Array = np.ndarray[Any, Any]
MOST_STEPS = 10_000_000  # the table of steps takes 8 bytes for each

Slots = dict[Feature, dict[Value, int]]  # a column's branches, from 1; 0 is any other value


@dataclass
class Steps:
    """A tree as arrays, by the nodes' places in `flatten`."""

    nodes: list[Node]
    slots: Slots
    class_at: dict[Value, int]
    labels: Array  # each node's class
    asks: Array  # its column's place in `slots`, or -1 for a leaf
    starts: Array  # where its stretch of `after` starts
    after: Array  # for each fork and slot, the next node

    def classify(self, columns: Columns, rule: GapRule) -> list[int]:
        """Each row's class, as its place among the classes."""
        ends = self._descend(columns)
        labels = self.labels[ends]
        coded = {feature.index: columns.given[feature].coded for feature in self.slots}
        row: list[object] = [GAP] * len(columns.features)
        for at in np.flatnonzero(self.asks[ends] >= 0).tolist():
            for index, (values, codes) in coded.items():
                row[index] = values[codes[at]]
            labels[at] = self.class_at[answer(self.nodes[0], row, rule, self.nodes[ends[at]])]
        places: list[int] = labels.tolist()
        return places

    def _descend(self, columns: Columns) -> Array:
        """The node where each row ends: a leaf, or the fork where its cell has no branch."""
        count = len(columns)
        widest = max(map(len, self.slots.values()), default=0)
        cells = np.empty((len(self.slots), count), dtype=np.min_scalar_type(widest))
        for at, (feature, slots) in enumerate(self.slots.items()):
            values, codes = columns.given[feature].coded
            slot_of = [slots.get(feature.value_of[value], 0) for value in values]
            listed = np.frombuffer(codes, np.uint8) if isinstance(codes, bytes) else np.array(codes)
            cells[at] = np.array(slot_of, dtype=cells.dtype).take(listed)
        ends = np.zeros(count, dtype=int)
        rows = np.arange(count if self.slots else 0)
        while len(rows):
            here = ends[rows]
            after = self.after[self.starts[here] + cells.take(self.asks[here] * count + rows)]
            ends[rows] = after
            rows = rows[(after != here) & (self.asks[after] >= 0)]
        return ends


def steps_for(root: Node, classes: Sequence[Value]) -> Steps | None:
    """None if the forks have so many values that the arrays would be huge."""
    flat = flatten(root)
    nodes = [node for _, _, node in flat]
    slots: Slots = {}
    for node in nodes:
        if node.split:
            known = slots.setdefault(node.split.feature, {})
            for key in node.split.branches:
                known.setdefault(key, len(known) + 1)
    place = {feature: at for at, feature in enumerate(slots)}
    asks = [place[node.split.feature] if node.split else -1 for node in nodes]
    by_place = list(slots.values())
    sizes = np.array([len(by_place[at]) + 1 if at >= 0 else 0 for at in asks])
    if sizes.sum() > MOST_STEPS:
        return None
    starts = sizes.cumsum() - sizes
    after = np.repeat(np.arange(len(nodes)), sizes)  # with no branch, a row stays where it is
    for child, (parent, key, _) in enumerate(flat[1:], 1):
        after[starts[parent] + by_place[asks[parent]][key]] = child
    class_at = {label: at for at, label in enumerate(classes)}
    labels = np.array([class_at[node.label] for node in nodes])
    return Steps(nodes, slots, class_at, labels, np.array(asks), starts, after)
