"""Where to cut a numeric column."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from ..data.cells import pick
from ..data.values import Value
from ..tree.nodes import TOLERANCE, Counts
from .inputs import Input, midpoint
from .measures import Mass
from .subset import Subset, Tally

# For each class: its rows, and their weights by row unless every row is whole.
ByClass = list[tuple[Sequence[int], dict[int, float] | None]]


def by_class(subset: Subset) -> ByClass:
    """The subset's rows, arranged once for all of its numeric columns."""
    if type(subset.weight) is int:
        return [(rows, None) for _, _, rows in subset.members]
    weights: dict[Value, dict[int, float]] = {label: {} for label in subset.counts}
    for label, weight, rows in subset.members:
        weights[label].update(dict.fromkeys(rows, weight))
    return [(list(of_class), of_class) for of_class in weights.values()]


class Scale:
    """One column's rows in order, class by class. Cut i lies between `codes` i and i + 1."""

    __slots__ = ("classes", "codes", "column", "known", "missing")

    def __init__(self, column: Input, rows_by_class: ByClass) -> None:
        self.column = column
        # For each class: its sorted codes, the weight of the first n, and that of all known.
        self.classes: list[tuple[Sequence[int], Sequence[float], float]] = []
        self.known: list[float] = []
        self.missing: list[float] = []
        seen: set[int] = set()
        for rows, weights in rows_by_class:
            if weights is None:
                codes: Sequence[int] = sorted(pick(column.codes, rows))
                running: Sequence[float] = range(len(rows) + 1)
            else:
                rows = sorted(rows, key=column.codes.__getitem__)
                codes = pick(column.codes, rows)
                running = list(accumulate(pick(weights, rows), initial=0))
            known = running[-1 if column.gap is None else bisect_right(codes, column.gap - 1)]
            self.classes.append((codes, running, known))
            self.known.append(known)
            self.missing.append(running[-1] - known)
            seen.update(codes)
        self.codes = sorted(seen - {column.gap} if column.gap in seen else seen)

    def sides(self, cut: int) -> tuple[list[float], list[float]]:
        """The weight of each class at or below the cut, and above it."""
        code = self.codes[cut]
        low, high = [], []
        for codes, running, known in self.classes:
            weight = running[bisect_right(codes, code)]
            low.append(weight)
            high.append(known - weight)
        return low, high

    def threshold(self, cut: int) -> float:
        values = self.column.values
        return midpoint(values[self.codes[cut]], values[self.codes[cut + 1]])

    def tally(self, cut: int, labels: Sequence[Value]) -> Tally:
        """As `Subset.tally`, with branches 0 and 1, and -1 when gaps count as a value."""

        def counts(weights: list[float]) -> Counts:
            return {label: weight for label, weight in zip(labels, weights) if weight > 0}

        low, high = map(counts, self.sides(cut))
        missing = counts(self.missing)
        if missing and not self.column.spread:
            return Tally({0: low, 1: high, -1: missing}, {})
        return Tally({0: low, 1: high}, missing)

    def best_cuts(
        self, mass: Mass, limit: float, slack: float, least: float
    ) -> tuple[float, list[int]]:
        """The lowest mass that a cut leaves, if under `limit`, and every cut within `slack` of it.

        More rows never have less mass. So no cut between two others can leave less than the mass
        below the first plus the mass above the second, and most stretches need no visit.
        Each side must weigh at least `least`.
        """
        found: list[tuple[float, int]] = []
        stretches = [(-1, 0.0, len(self.codes) - 1, 0.0)]
        for start, below, end, above in stretches:
            if below + above > limit:
                continue
            cut = (start + end) >> 1
            low, high = self.sides(cut)
            low_mass, high_mass = mass(low), mass(high)
            cost = low_mass + high_mass
            if cost <= limit and (not least or min(sum(low), sum(high)) >= least - TOLERANCE):
                found.append((cost, cut))
                limit = min(limit, cost + slack)
            if cut - start > 1:
                stretches.append((start, below, cut, high_mass))
            if end - cut > 1:
                stretches.append((cut, low_mass, end, above))
        if not found:
            return limit, []
        best = min(found)[0]
        return best, sorted(cut for cost, cut in found if cost <= best + slack)
