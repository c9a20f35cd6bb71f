"""The ways to split a node: every column is tried, and a numeric one at every threshold.

A cut is a place between two neighbouring values of a numeric column, and a threshold is the
number that is written for it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import inf

from ..data.feature import range_names
from ..data.values import GAP, Value
from ..tree.nodes import TOLERANCE
from .criteria import Criterion, Tally
from .fast.subset import Subset
from .inputs import Input, midpoint

MANY_VALUES = 0.3  # C4.5 distrusts a column with this many values for each row of the table


class Candidate:
    """A column that could split these rows. Its figures are worked out when they are asked for."""

    barred = ""  # why the criterion may not take it

    def __init__(
        self,
        search: "Search",
        rows: Subset,
        column: Input,
        cuts: Sequence[int] = (),
        threshold: float | None = None,
    ) -> None:
        self.search, self.rows, self.column = search, rows, column
        self.name = column.feature.name
        self.cuts = cuts  # of a numeric column: the equally good ones, ascending
        self._threshold = threshold

    @property
    def cut(self) -> int:
        """The one of the equally good cuts that is taken."""
        return self._most_even_cut if self.takes_even_cut else self.cuts[0]

    @property
    def takes_even_cut(self) -> bool:
        criterion = self.search.criterion
        if not criterion.halves_without_gain or len(self.cuts) < 2:
            return False
        return criterion.impurity.gain(self.rows.tally_at(self.column, self.cuts[0])) <= TOLERANCE

    @cached_property
    def _most_even_cut(self) -> int:
        """The cut nearest to half of the known weight. Of two as near, the lower one."""
        half = self.rows.known_weight(self.column) / 2

        def weight_below(cut: int) -> float:
            return self.rows.weight_below(self.column, cut)

        at = bisect_left(self.cuts, half, 1, len(self.cuts) - 1, key=weight_below)
        lower, upper = self.cuts[at - 1], self.cuts[at]
        is_nearer = abs(weight_below(upper) - half) < abs(weight_below(lower) - half) - TOLERANCE
        return upper if is_nearer else lower

    @cached_property
    def tally(self) -> Tally:
        if not self.cuts:
            tally = self.rows.tally(self.column)
            tally.many_values = self.column in self.search.many_valued
            return tally
        tally = self.rows.tally_at(self.column, self.cut)
        if self.search.limits_cuts:
            tally.thresholds = len(self.search.allowed_cuts(self.rows, self.column))
        return tally

    @cached_property
    def score(self) -> float:
        return self.search.criterion.score(self.tally)

    @property
    def threshold(self) -> float | None:
        if self._threshold is None and self.cuts:
            self._threshold = self.search.threshold(self.rows, self.column, self.cut)
        return self._threshold

    def at_cut(self, cut: int) -> "Candidate":
        return Candidate(self.search, self.rows, self.column, [cut])

    def cuts_like(self, threshold: float) -> "Candidate | None":
        """This split at that one of its best cuts which divides the rows as the threshold does."""
        for cut in self.cuts:
            low, high = self.rows.neighbours(self.column, cut)
            if low <= threshold < high:
                return self if cut == self.cut else self.at_cut(cut)
        return None

    def branch_keys(self) -> list[Value]:
        """The key of every branch that the column could have."""
        column, threshold = self.column, self.threshold
        keys = column.values if threshold is None else range_names([threshold])
        return keys if column.gap is None or column.spread else [*keys, GAP]

    def divide(self) -> dict[Value, Subset]:
        """The rows of each branch that has any."""
        min_share = self.search.min_share
        if not self.cuts:
            return self.rows.divide(self.column, min_share)
        return self.rows.divide_at(self.column, self.cut, self.branch_keys(), min_share)


class Search:
    """Compares splits by a criterion. `fast.search` comes to the same answers sooner."""

    def __init__(self, criterion: Criterion, root: Subset, classes: int, min_share: float) -> None:
        self.criterion, self.root = criterion, root
        self.classes, self.min_share = classes, min_share
        self.limits_cuts = bool(criterion.closest or criterion.lightest_side(root.weight, classes))
        self._last_allowed: dict[Input, tuple[Subset, Sequence[int]]] = {}
        self._steps: dict[Input, float] = {}
        self._table_values: dict[Input, list[float]] = {}

    def best(self, rows: Subset) -> list[Candidate]:
        """The candidates that share the highest score, leftmost first."""
        return winners(self.candidates(rows))

    def candidates(self, rows: Subset) -> list[Candidate]:
        """Every column that has two or more values here, in the table's order."""
        rows = rows.packed().narrowed()
        tried = [self.candidate(rows, column) for column in rows.inputs]
        found = [candidate for candidate in tried if candidate]
        reasons = self.criterion.bars([candidate.tally for candidate in found])
        for candidate, reason in zip(found, reasons):
            candidate.barred = reason
        return found

    def candidate(
        self, rows: Subset, column: Input, threshold: float | None = None
    ) -> Candidate | None:
        """The split on a column: at `threshold`, or else its best. None if it divides nothing."""
        if threshold is not None:
            cut = rows.cut_at(column, threshold)
            return None if cut is None else Candidate(self, rows, column, [cut], threshold)
        if not column.numeric:
            candidate = Candidate(self, rows, column)
            return candidate if len(candidate.tally.branches) > 1 else None
        # With no cut allowed, the best is shown all the same, and the criterion bars it.
        cuts = self.allowed_cuts(rows, column) or rows.cuts(column)
        if not cuts:
            return None
        return Candidate(self, rows, column, self.best_cuts(rows, column, cuts))

    def best_cuts(self, rows: Subset, column: Input, cuts: Sequence[int]) -> Sequence[int]:
        """Those with the highest gain, also where columns are then compared by another score."""
        gains = [self.criterion.impurity.gain(rows.tally_at(column, cut)) for cut in cuts]
        highest = max(gains)
        return [cut for cut, gain in zip(cuts, gains) if gain >= highest - TOLERANCE]

    def allowed_cuts(self, rows: Subset, column: Input) -> Sequence[int]:
        """The cuts that the criterion may choose from."""
        if not self.limits_cuts:
            return rows.cuts(column)
        if column not in self._last_allowed or self._last_allowed[column][0] is not rows:
            self._last_allowed[column] = rows, self._limited_cuts(rows, column)
        return self._last_allowed[column][1]

    def _limited_cuts(self, rows: Subset, column: Input) -> Sequence[int]:
        cuts, closest = rows.cuts(column), self.criterion.closest
        if closest and self._smallest_step(column) <= 2 * closest:  # twice, for rounding
            pairs = pairwise(rows.numbers(column))
            cuts = [cut for cut, (low, high) in zip(cuts, pairs) if low + closest < high]
        known = rows.known_weight(column)
        lightest = self.criterion.lightest_side(known, self.classes)

        def weight_below(cut: int) -> float:
            return rows.weight_below(column, cut)

        first = bisect_left(cuts, lightest - TOLERANCE, key=weight_below)
        return cuts[first : bisect_right(cuts, known - lightest + TOLERANCE, key=weight_below)]

    def _smallest_step(self, column: Input) -> float:
        if column not in self._steps:
            steps = [high - low for low, high in pairwise(self._values_in_table(column))]
            self._steps[column] = min(steps, default=0)
        return self._steps[column]

    def _values_in_table(self, column: Input) -> list[float]:
        if column not in self._table_values:
            self._table_values[column] = self.root.numbers(column)
        return self._table_values[column]

    def threshold(self, rows: Subset, column: Input, cut: int) -> float:
        """The number for a cut: the midpoint, or the table's highest value up to that."""
        low, high = rows.neighbours(column, cut)
        # With no value above it, the cut only separates the known rows from the missing ones.
        middle: float = low if high == inf else midpoint(low, high)
        if not self.criterion.thresholds_from_table:
            return middle
        values = self._values_in_table(column)
        return values[bisect_right(values, middle) - 1]

    @cached_property
    def many_valued(self) -> set[Input]:
        """The categories with a value for every few rows, unless every column is such."""
        columns = self.root.frame.inputs
        most = MANY_VALUES * self.root.weight - TOLERANCE
        found = {column for column in columns if not column.numeric and len(column.values) >= most}
        return found if len(found) < len(columns) else set()


def winners(candidates: list[Candidate]) -> list[Candidate]:
    """Those that are not barred, and share the highest score."""
    allowed = [candidate for candidate in candidates if not candidate.barred]
    highest = max([candidate.score for candidate in allowed], default=0)
    return [candidate for candidate in allowed if candidate.score >= highest - TOLERANCE]
