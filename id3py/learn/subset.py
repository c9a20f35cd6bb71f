"""The rows that reach a node. All the counting is behind this one type."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..data.cells import pick
from ..data.values import Value
from ..tree.nodes import Counts
from .frame import Frame, Masked, mask_of, places_in
from .inputs import Input

Group = tuple[Value, float, int]  # rows of one class and one weight: (class, weight, mask)
Members = list[tuple[Value, float, Sequence[int]]]  # the same, with the table's rows listed

# Long masks that are mostly zeros waste time, so such rows move to a frame of their own.
WIDE = 1500
SPARSE = 16


@dataclass
class Tally:
    """Class counts for each branch of a split, and for the rows whose cell is missing."""

    branches: dict[int, Counts]  # by the value's code, in order
    missing: Counts


class Subset:
    """Weighted rows. A row weighs 1 until a missing cell shares it among several branches."""

    __slots__ = ("_members", "counts", "frame", "groups", "masked", "weight")

    def __init__(self, frame: Frame, groups: list[Group], masked: list[Masked]) -> None:
        self.frame = frame
        self.groups = groups
        self.masked = masked  # the frame's columns, less some that are known not to vary here
        self._members: Members | None = None
        counts: Counts = {}
        total: float = 0
        for label, weight, mask in groups:
            weight *= mask.bit_count()
            counts[label] = counts[label] + weight if label in counts else weight
            total += weight
        self.counts = counts
        self.weight = total

    @property
    def inputs(self) -> list[Input]:
        """The columns that may still vary, in the table's order."""
        columns = [column for column, _, _ in self.masked] + self.frame.unmasked
        return sorted(columns, key=lambda column: column.feature.index)

    @property
    def members(self) -> Members:
        if self._members is None:
            rows = self.frame.rows
            self._members = [(a, b, pick(rows, places_in(mask))) for a, b, mask in self.groups]
        return self._members

    def weights(self) -> dict[int, float]:
        """The weight of each row, by its index in the table, in order."""
        return dict(sorted((row, weight) for _, weight, rows in self.members for row in rows))

    def first_met(self, labels: list[Value]) -> Value:
        """The one of these classes whose first row comes earliest."""
        firsts = [(mask & -mask, label) for label, _, mask in self.groups if label in labels]
        return min(firsts)[1]

    def tally(self, column: Input) -> Tally:
        """The class counts for each value of the column that occurs here."""
        found: dict[int, Counts] = defaultdict(dict)
        if masks := self.frame.masks.get(column):
            for code, value_mask in masks.items():
                for label, weight, mask in self.groups:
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

    def partition(self, column: Input, cut: int | None = None) -> dict[int, "Subset"]:
        """The rows of each branch, by code. At a `cut`, 0 is at most that code and 1 is above it.

        Rows with a missing cell go down every branch, weighted by the branch's share of the rest.
        """
        frame, groups, masked = self.frame, self.groups, self.masked
        masks = frame.masks.get(column)
        if masks is None and cut is None:
            return self._partition_by_rows(column)
        parts = {}
        for code, side in (masks or self._sides(column, cut or 0)).items():
            if inside := [(a, b, both) for a, b, mask in groups if (both := mask & side)]:
                parts[code] = Subset(frame, inside, masked)
        if column.spread and (lost := parts.pop(-1 if masks is None else len(column.values), None)):
            for code, share in _shares({code: part.weight for code, part in parts.items()}):
                shared = [(label, weight * share, mask) for label, weight, mask in lost.groups]
                parts[code] = Subset(frame, parts[code].groups + shared, masked)
        return parts

    def compact(self) -> None:
        """Move to a frame of just these rows, if that makes the masks much shorter."""
        width = len(self.frame.rows)
        if width > WIDE and sum([mask.bit_count() for _, _, mask in self.groups]) * SPARSE < width:
            packed = self._packed(self.members)
            self.frame, self.groups, self.masked = packed.frame, packed.groups, packed.masked

    def _packed(self, members: Members) -> "Subset":
        rows = sorted([row for _, _, group in members for row in group])
        # Rows of one class are never split again, so they need no masks for their columns.
        mixed = any(label != members[0][0] for label, _, _ in members)
        frame = Frame(rows, self.inputs if mixed else [], self.frame.whole)
        place = dict(zip(rows, range(len(rows))))
        groups = [(label, weight, mask_of(pick(place, group))) for label, weight, group in members]
        return Subset(frame, groups, frame.masked)

    def _sides(self, column: Input, cut: int) -> dict[int, int]:
        everyone = sum([mask for _, _, mask in self.groups])
        places = places_in(everyone)
        codes = pick(column.codes, pick(self.frame.rows, places))
        low = mask_of([place for place, code in zip(places, codes) if code <= cut])
        gaps = 0
        if column.gap is not None:
            gaps = mask_of([place for place, code in zip(places, codes) if code == column.gap])
        return {0: low, 1: everyone ^ low ^ gaps, -1: gaps}

    def _partition_by_rows(self, column: Input) -> dict[int, "Subset"]:
        """For a column of many values, where a long mask for each would cost too much."""
        parts: dict[int, Members] = defaultdict(list)
        for label, weight, rows in self.members:
            by_code = defaultdict(list)
            for row in rows:
                by_code[column.codes[row]].append(row)
            for code, group in by_code.items():
                parts[code].append((label, weight, group))
        if column.spread and (lost := parts.pop(len(column.values), None)):
            sizes = {
                code: sum(w * len(rows) for _, w, rows in part) for code, part in parts.items()
            }
            for code, share in _shares(sizes):
                parts[code] += [(label, weight * share, rows) for label, weight, rows in lost]
        return {code: self._packed(parts[code]) for code in sorted(parts)}


def _shares(weights: dict[int, float]) -> Iterator[tuple[int, float]]:
    total = sum(weights.values())
    return ((code, weight / total) for code, weight in weights.items())
