"""Where to cut a numeric column."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from operator import itemgetter

from ..data.coding import Codes
from ..data.values import Value
from ..tree.nodes import TOLERANCE, Counts
from .inputs import Input, midpoint
from .subset import Subset, Tally

# For one class and one column: its rows' codes in order, and the weight of the first n of them.
Sorted = tuple[Sequence[int], Sequence[float]]
Sorter = Callable[[Codes], Sorted]


def sorters(subset: Subset) -> list[Sorter]:
    """One sorter for each class, made once for all of the subset's numeric columns."""
    groups: dict[Value, list[tuple[float, Sequence[int]]]] = {}
    for label, weight, rows in subset.members:
        groups.setdefault(label, []).append((weight, rows))
    return [
        _even_sorter(*it[0]) if len(it) == 1 else _weighted_sorter(it) for it in groups.values()
    ]


def _even_sorter(weight: float, rows: Sequence[int]) -> Sorter:
    running = range(len(rows) + 1) if weight == 1 else [weight * n for n in range(len(rows) + 1)]
    cells = itemgetter(*rows)
    if len(rows) == 1:
        return lambda codes: ((cells(codes),), running)
    return lambda codes: (sorted(cells(codes)), running)


def _weighted_sorter(groups: list[tuple[float, Sequence[int]]]) -> Sorter:
    """Most rows share one weight, so the others are put right after a plain sort."""
    usual = max(groups, key=lambda group: len(group[1]))[0]
    cells = itemgetter(*[row for _, rows in groups for row in rows])
    odd = [(row, weight - usual) for weight, rows in groups if weight != usual for row in rows]

    def sort(codes: Codes) -> Sorted:
        ordered = sorted(cells(codes))
        weights = [0, *[usual] * len(ordered)]
        for row, difference in odd:  # any row with the same code will do: cuts never part them
            weights[bisect_right(ordered, codes[row])] += difference
        return ordered, list(accumulate(weights))

    return sort


class Scale:
    """One column's rows in order, class by class. Cut i lies between `codes` i and i + 1."""

    __slots__ = ("classes", "codes", "column", "known")

    def __init__(self, column: Input, by_class: list[Sorter]) -> None:
        self.column = column
        self.classes: list[Sorted] = []
        self.known: list[float] = []  # the weight of each class, without its gaps
        seen: set[int] = set()
        gap = column.gap
        for sort in by_class:
            codes, running = found = sort(column.codes)
            self.classes.append(found)
            self.known.append(running[-1 if gap is None else bisect_right(codes, gap - 1)])
            seen.update(codes)
        seen.discard(gap)
        self.codes = sorted(seen)

    @property
    def missing(self) -> list[float]:
        return [running[-1] - known for (_, running), known in zip(self.classes, self.known)]

    def sides(self, cut: int) -> tuple[list[float], list[float]]:
        """The weight of each class at or below the cut, and above it."""
        low = [running[bisect_right(codes, self.codes[cut])] for codes, running in self.classes]
        return low, [known - weight for known, weight in zip(self.known, low)]

    def threshold(self, cut: int) -> float:
        values = self.column.values
        return midpoint(values[self.codes[cut]], values[self.codes[cut + 1]])

    def tally(self, cut: int, labels: Sequence[Value]) -> Tally:
        """As `Subset.tally`, with branches 0 and 1, and 2 when gaps count as a value."""

        def counts(weights: list[float]) -> Counts:
            return {label: weight for label, weight in zip(labels, weights) if weight > 0}

        low, high = map(counts, self.sides(cut))
        missing = counts(self.missing)
        if missing and not self.column.spread:
            return Tally({0: low, 1: high, 2: missing}, {})
        return Tally({0: low, 1: high}, missing)

    def best_cuts(
        self, mass: Callable[[tuple[float, ...]], float], limit: float, slack: float, least: float
    ) -> tuple[float, list[int]]:
        """The lowest mass that a cut leaves, if under `limit`, and every cut within `slack` of it.

        More rows never have less mass. So no cut between two others can leave less than the mass
        below the first plus the mass above the second, and most stretches need no visit.
        Each side must weigh at least `least`.
        """
        codes, pair = self.codes, len(self.classes) == 2
        (codes_a, running_a), (codes_b, running_b) = self.classes[0], self.classes[-1]
        all_a, all_b = self.known[0], self.known[-1]
        found: list[tuple[float, int]] = []
        stretches = [(-1, 0.0, len(codes) - 1, 0.0)]
        for start, below, end, above in stretches:
            if below + above > limit:
                continue
            cut = (start + end) >> 1
            if pair:  # `sides` written out for two classes, which is three times as quick
                a = running_a[bisect_right(codes_a, codes[cut])]
                b = running_b[bisect_right(codes_b, codes[cut])]
                low, high = mass((a, b)), mass((all_a - a, all_b - b))
            else:
                low, high = map(mass, map(tuple, self.sides(cut)))
            if low + high <= limit and (not least or self._lighter_side(cut) >= least - TOLERANCE):
                found.append((low + high, cut))
                limit = min(limit, low + high + slack)
            if cut - start > 1 and below + high <= limit:
                stretches.append((start, below, cut, high))
            if end - cut > 1 and low + above <= limit:
                stretches.append((cut, low, end, above))
        if not found:
            return limit, []
        best = min(found)[0]
        return best, sorted([cut for cost, cut in found if cost <= best + slack])

    def _lighter_side(self, cut: int) -> float:
        return min(map(sum, self.sides(cut)))
