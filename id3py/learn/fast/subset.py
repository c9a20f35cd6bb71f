"""The rows that reach a node. All the counting is behind this one type."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from math import inf
from operator import or_
from typing import Any, TypeVar

from ...data.coding import pick
from ...data.values import GAP, Value
from ...tree.nodes import Counts, is_sent
from ..criteria import Tally
from ..inputs import Input
from .cuts import Cuts
from .frame import Columns, Frame
from .masks import mask_of, places_in

# A class, a weight, the rows, and how many rows of the table each stands for. A row that counts
# 5 times is in a group of 4 and a group of 1, so that any counts make only a few groups.
Group = tuple[Value, float, int, float]
ListedGroup = tuple[Value, float, Sequence[int], float]  # with rows in place of a mask
Held = TypeVar("Held", int, Sequence[int])

# Long masks that are mostly zeros waste time, so such rows move to a frame of their own.
LONG = 8000  # in bits, over all groups
SPARSE = 32


@dataclass(slots=True, eq=False)
class Subset:
    """Weighted rows. A row weighs its count, until a missing cell shares it among branches."""

    frame: Frame
    columns: Columns
    groups: list[Group]
    counts: Counts
    weight: float
    everyone: int

    @property
    def size(self) -> int:
        """How many of the table's lines these rows are, whatever they weigh."""
        return self.everyone.bit_count()

    @property
    def is_plain(self) -> bool:
        """Whether every row weighs just 1, so that there is one group for each class."""
        return type(self.weight) is int and self.weight == self.everyone.bit_count()

    @property
    def inputs(self) -> list[Input]:
        """The columns that may still vary, in the table's order."""
        masked, by_row, numeric = self.columns
        columns = [column for column, _, _ in masked] + by_row + numeric
        return sorted(columns, key=lambda column: column.feature.index)

    def weights(self) -> dict[int, float]:
        """The weight of each row, by its index in the table, in order."""
        weights: dict[int, float] = defaultdict(int)
        for _, weight, rows, _ in self._listed():
            for row in rows:
                weights[row] += weight
        return dict(sorted(weights.items()))

    def first_met(self, labels: list[Value]) -> Value:
        """The one of these classes whose first row comes earliest."""
        firsts = [(mask & -mask, label) for label, _, mask, _ in self.groups if label in labels]
        return min(firsts)[1]

    def counts_in(self, mask: int) -> Counts:
        counts: Counts = {}
        for label, weight, rows, _ in self.groups:
            if rows := rows & mask:
                counts[label] = counts.get(label, 0) + weight * rows.bit_count()
        return counts

    def packed(self) -> "Subset":
        """The same rows in a frame of their own, if that makes the masks much shorter."""
        length = len(self.frame.rows)
        if length * len(self.groups) > LONG and self.everyone.bit_count() * SPARSE < length:
            return self._in_own_frame(self._listed())
        return self

    def narrowed(self) -> "Subset":
        """The same rows, without the masked columns that have just one value here."""
        (masked, by_row, numeric), everyone = self.columns, self.everyone
        varying = []
        for entry in masked:
            _, branches, gaps = entry
            known = everyone & ~gaps
            if all(branch & known != known for branch in branches):
                varying.append(entry)
        return replace(self, columns=(varying, by_row, numeric))

    # Categories

    def tally(self, column: Input) -> Tally:
        """The class counts for each value of the column that occurs here."""
        found: dict[int, Counts] = {}
        if masks := self.frame.masks.get(column):
            for code, mask in masks.items():
                if mask & self.everyone:
                    found[code] = self.counts_in(mask)
        else:
            for label, weight, rows, _ in self._listed():
                for code in pick(column.codes, rows):
                    counts = found.setdefault(code, {})
                    counts[label] = counts.get(label, 0) + weight
            found = dict(sorted(found.items()))
        missing = found.pop(len(column.values), {}) if column.spread else {}
        return Tally(found, missing)

    def divide(self, column: Input, min_share: float) -> dict[Value, "Subset"]:
        """The rows of each value that occurs here."""
        masks = self.frame.masks.get(column)
        if masks is None:
            return self._divide_by_rows(column, min_share)
        return self._divide(masks, column.keys, column.spread, min_share)

    # Numbers

    def numbers(self, column: Input) -> list[Any]:
        """The values that occur here, ascending."""
        return list(pick(column.values, self.frame.codes_in(column, self.everyone)))

    def cuts(self, column: Input) -> Sequence[int]:
        return Cuts(self.frame, column, self.everyone) or self.cuts_off_missing(column)

    def cuts_off_missing(self, column: Input) -> Sequence[int]:
        """The cut above a column's only value here, if its missing values get their own branch."""
        if column.gap is None or column.spread:
            return []
        ladder = self.frame.ladder(column)
        known = self.everyone & ~ladder.gaps
        if known in (0, self.everyone) or Cuts(self.frame, column, self.everyone):
            return []
        return [self.lowest_like(column, ladder.top)]

    def cut_at(self, column: Input, threshold: float) -> int | None:
        """The cut that a threshold makes; None if it does not divide the rows."""
        if not column.numeric:
            return None
        ladder = self.frame.ladder(column)
        numbers: list[Any] = column.values
        cut = bisect_right(ladder.codes, threshold, key=numbers.__getitem__)
        low = ladder.rungs[cut] & self.everyone
        if low == self.everyone & ~ladder.gaps:
            return next(iter(self.cuts_off_missing(column)), None)
        return cut if low else None

    def lowest_like(self, column: Input, cut: int) -> int:
        """The lowest cut that divides these rows in the same way, as `cuts` would give it."""
        rungs, here = self.frame.ladder(column).rungs, self.everyone.__and__
        # A mask with more rows is a greater number, so the rungs are in order.
        return bisect_left(rungs, here(rungs[cut]), 0, cut, key=here)

    def neighbours(self, column: Input, cut: int) -> tuple[Any, Any]:
        """The highest value below the cut, and the lowest above it, or else infinity."""
        ladder, here = self.frame.ladder(column), self.everyone.__and__
        first = self.lowest_like(column, cut)
        if here(ladder.rungs[cut]) | here(ladder.gaps) == self.everyone:
            return column.values[ladder.codes[first - 1]], inf
        after = bisect_right(ladder.rungs, here(ladder.rungs[cut]), cut, ladder.top, key=here)
        return column.values[ladder.codes[first - 1]], column.values[ladder.codes[after - 1]]

    def known_weight(self, column: Input) -> float:
        return self.weight_below(column, self.frame.ladder(column).top)

    def weight_below(self, column: Input, cut: int) -> float:
        return sum(self.counts_in(self.frame.ladder(column).rungs[cut]).values())

    def tally_at(self, column: Input, cut: int) -> Tally:
        """Branches 0 and 1 are the two sides. Branch 2 has the gaps, if they count as a value."""
        branches = {side: self.counts_in(mask) for side, mask in self._sides(column, cut).items()}
        missing = branches.pop(2) if column.spread or not branches[2] else {}
        if not branches[1]:
            del branches[1]
        return Tally(branches, missing)

    def divide_at(
        self, column: Input, cut: int, keys: Sequence[Value], min_share: float
    ) -> dict[Value, "Subset"]:
        """The rows of each side. `keys` names the two."""
        return self._divide(self._sides(column, cut), [*keys, GAP], column.spread, min_share)

    def _sides(self, column: Input, cut: int) -> dict[int, int]:
        ladder = self.frame.ladder(column)
        low, gaps = ladder.rungs[cut] & self.everyone, ladder.gaps & self.everyone
        return {0: low, 1: self.everyone ^ low ^ gaps, 2: gaps}

    def _divide(
        self, masks: dict[int, int], keys: Sequence[Value], spread: bool, min_share: float
    ) -> dict[Value, "Subset"]:
        """With `spread`, rows with a gap go down every branch, by its share of the other rows."""
        frame, columns, groups, everyone = self.frame, self.columns, self.groups, self.everyone
        parts = {}
        for code, mask in masks.items():
            if part := mask & everyone:
                parts[keys[code]] = _part(frame, columns, groups, part)
        if spread and (lost := parts.pop(GAP, None)):
            known = sum([branch.weight for branch in parts.values()])
            for key, branch in parts.items():
                if shared := _shared(lost.groups, branch.weight / known, min_share):
                    parts[key] = subset_of(frame, columns, branch.groups + shared)
        return parts

    def _divide_by_rows(self, column: Input, min_share: float) -> dict[Value, "Subset"]:
        """For a column of many values, where a long mask for each would cost too much."""
        by_code: dict[int, list[ListedGroup]] = defaultdict(list)
        for label, weight, rows, times in self._listed():
            by_value = defaultdict(list)
            for row in rows:
                by_value[column.codes[row]].append(row)
            for code, own_rows in by_value.items():
                by_code[code].append((label, weight, own_rows, times))
        parts = {column.keys[code]: by_code[code] for code in sorted(by_code)}
        if column.spread and (lost := parts.pop(GAP, None)):
            sizes = [
                sum(weight * len(rows) for _, weight, rows, _ in part) for part in parts.values()
            ]
            known = sum(sizes)
            for part, size in zip(parts.values(), sizes):
                part += _shared(lost, size / known, min_share)
        return {key: self._in_own_frame(part) for key, part in parts.items()}

    def _listed(self) -> list[ListedGroup]:
        rows = self.frame.rows
        return [
            (label, weight, pick(rows, places_in(mask)), times)
            for label, weight, mask, times in self.groups
        ]

    def _in_own_frame(self, listed: list[ListedGroup]) -> "Subset":
        rows = sorted({row for _, _, group, _ in listed for row in group})
        # Rows of one class are never split again, so they need no masks for their columns.
        is_mixed = len({label for label, _, _, _ in listed}) > 1
        frame = self.frame.of(rows, self.inputs if is_mixed else [])
        place = dict(zip(rows, range(len(rows))))
        groups = [
            (label, weight, mask_of(pick(place, group)), times)
            for label, weight, group, times in listed
        ]
        return subset_of(frame, frame.columns, groups)


def subset_of(frame: Frame, columns: Columns, groups: list[Group]) -> Subset:
    everyone = reduce(or_, [mask for _, _, mask, _ in groups])
    return _part(frame, columns, groups, everyone)


def _part(frame: Frame, columns: Columns, groups: list[Group], everyone: int) -> Subset:
    """These rows, which are some of the groups'."""
    kept: list[Group] = []
    counts: Counts = {}
    total: float = 0
    for label, weight, rows, times in groups:
        if rows := rows & everyone:
            kept.append((label, weight, rows, times))
            weight *= rows.bit_count()
            counts[label] = counts[label] + weight if label in counts else weight
            total += weight
    return Subset(frame, columns, kept, counts, total, everyone)


def _shared(
    groups: Sequence[tuple[Value, float, Held, float]], share: float, min_share: float
) -> list[tuple[Value, float, Held, float]]:
    """This share of each group, unless too little of each row would be left to send."""
    return [
        (label, weight * share, rows, times)
        for label, weight, rows, times in groups
        if is_sent(weight * share / times, min_share)
    ]
