"""The rows that reach a node. All the counting is behind this one type."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..data.coding import pick
from ..data.values import Value
from ..tree.nodes import Counts
from .frame import Frame, Masked, mask_of, places_in
from .inputs import Input

Group = tuple[Value, float, int]  # rows of one class and one weight: (class, weight, mask)
Members = list[tuple[Value, float, Sequence[int]]]  # the same, with the table's rows listed

# Long masks that are mostly zeros waste time, so such rows move to a frame of their own.
WIDE = 4000
SPARSE = 32


@dataclass
class Tally:
    """Class counts for each branch of a split, and for the rows whose cell is missing."""

    branches: dict[int, Counts]  # by the value's code, in order
    missing: Counts


class Subset:
    """Weighted rows. A row weighs 1 until a missing cell shares it among several branches."""

    __slots__ = ("_listed", "counts", "everyone", "frame", "groups", "masked", "unmasked", "weight")

    def __init__(self, source: "Frame | Subset", groups: list[Group], mask: int = -1) -> None:
        """Those rows of `groups` that are in `mask`."""
        self.frame: Frame = source.frame
        # The columns that may still vary. The search drops those that it finds to have one value.
        self.masked: list[Masked] = source.masked
        self.unmasked: list[Input] = source.unmasked
        self._listed: tuple[list[list[int]], Members] | None = None
        kept: list[Group] = []
        counts: Counts = {}
        total: float = 0
        everyone = 0
        for label, weight, rows in groups:
            if rows := rows & mask:
                kept.append((label, weight, rows))
                everyone |= rows
                weight *= rows.bit_count()
                counts[label] = counts[label] + weight if label in counts else weight
                total += weight
        self.groups, self.counts, self.weight, self.everyone = kept, counts, total, everyone

    @property
    def whole(self) -> bool:
        """Whether every row weighs 1, so that there is one group for each class."""
        return type(self.weight) is int

    @property
    def inputs(self) -> list[Input]:
        """The columns that may still vary, in the table's order."""
        columns = [column for column, _, _ in self.masked] + self.unmasked
        return sorted(columns, key=lambda column: column.feature.index)

    @property
    def members(self) -> Members:
        return self._list()[1]

    def weights(self) -> dict[int, float]:
        """The weight of each row, by its index in the table, in order."""
        return dict(sorted((row, weight) for _, weight, rows in self.members for row in rows))

    def first_met(self, labels: list[Value]) -> Value:
        """The one of these classes whose first row comes earliest."""
        return min([(mask & -mask, label) for label, _, mask in self.groups if label in labels])[1]

    def tally(self, column: Input) -> Tally:
        """The class counts for each value of the column that occurs here."""
        found: dict[int, Counts] = defaultdict(dict)
        if masks := self.frame.masks.get(column):
            for code, value_mask in masks.items():
                for label, weight, mask in self.groups if value_mask & self.everyone else ():
                    if both := mask & value_mask:
                        counts = found[code]
                        counts[label] = counts.get(label, 0) + weight * both.bit_count()
        else:
            for label, weight, rows in self.members:
                for code in pick(column.codes, rows):
                    counts = found[code]
                    counts[label] = counts.get(label, 0) + weight
        missing = found.pop(len(column.values), {}) if column.spread else {}
        return Tally(dict(sorted(found.items())), missing)

    def partition(
        self, column: Input, keys: Sequence[Value], cut: int = 0
    ) -> dict[Value, "Subset"]:
        """The rows of each branch that has any. `keys` names the branches by code, with gaps last.

        A numeric column has one branch up to the code `cut` and one above it. Rows with a missing
        cell go down every branch, weighted by that branch's share of the other rows.
        """
        masks = self._sides(column, cut) if column.numeric else self.frame.masks.get(column)
        if masks is None:
            return self._partition_by_rows(column, keys)
        parts = {}
        for code, mask in masks.items():
            if mask & self.everyone:
                parts[keys[code]] = Subset(self, self.groups, mask)
        if column.spread and (lost := parts.pop(keys[-1], None)):
            for key, share in _shares({key: part.weight for key, part in parts.items()}):
                shared = [(label, weight * share, mask) for label, weight, mask in lost.groups]
                parts[key] = Subset(self, parts[key].groups + shared)
        return parts

    def forget(self, constant: list[Input]) -> None:
        """Columns with one value here have one value everywhere below, and need no more looks."""
        gone = set(constant)
        self.masked = [entry for entry in self.masked if entry[0] not in gone]
        self.unmasked = [column for column in self.unmasked if column not in gone]

    def compact(self) -> None:
        """Move to a frame of just these rows, if that makes the masks much shorter."""
        width = len(self.frame.rows)
        if width > WIDE and self.everyone.bit_count() * SPARSE < width:
            frame, groups = self._packed(self.members)
            Subset.__init__(self, frame, groups)

    def _list(self) -> tuple[list[list[int]], Members]:
        """Each group's places in the frame, and its rows in the table."""
        if self._listed is None:
            places, rows = [places_in(mask) for _, _, mask in self.groups], self.frame.rows
            members = [(it[0], it[1], pick(rows, at)) for it, at in zip(self.groups, places)]
            self._listed = places, members
        return self._listed

    def _packed(self, members: Members) -> tuple[Frame, list[Group]]:
        rows = sorted([row for _, _, group in members for row in group])
        # Rows of one class are never split again, so they need no masks for their columns.
        mixed = any(label != members[0][0] for label, _, _ in members)
        frame = Frame(rows, self.inputs if mixed else [], self.frame.whole)
        place = dict(zip(rows, range(len(rows))))
        return frame, [(label, weight, mask_of(pick(place, it))) for label, weight, it in members]

    def _sides(self, column: Input, cut: int) -> dict[int, int]:
        codes, gap = column.codes, column.gap
        pairs = [(places, it[2]) for places, it in zip(*self._list())]
        low = mask_of([at for pair in pairs for at, row in zip(*pair) if codes[row] <= cut])
        gaps = 0
        if gap is not None:
            gaps = mask_of([at for pair in pairs for at, row in zip(*pair) if codes[row] == gap])
        return {0: low, 1: self.everyone ^ low ^ gaps, 2: gaps}

    def _partition_by_rows(self, column: Input, keys: Sequence[Value]) -> dict[Value, "Subset"]:
        """For a column of many values, where a long mask for each would cost too much."""
        by_code: dict[int, Members] = defaultdict(list)
        for label, weight, rows in self.members:
            groups = defaultdict(list)
            for row in rows:
                groups[column.codes[row]].append(row)
            for code, group in groups.items():
                by_code[code].append((label, weight, group))
        parts = {keys[code]: by_code[code] for code in sorted(by_code)}
        if column.spread and (lost := parts.pop(keys[-1], None)):
            sizes = {key: sum(w * len(rows) for _, w, rows in part) for key, part in parts.items()}
            for key, share in _shares(sizes):
                parts[key] += [(label, weight * share, rows) for label, weight, rows in lost]
        return {key: Subset(*self._packed(part)) for key, part in parts.items()}


def _shares(weights: dict[Value, float]) -> Iterator[tuple[Value, float]]:
    total = sum(weights.values())
    return ((key, weight / total) for key, weight in weights.items())
