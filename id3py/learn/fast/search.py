"""The plain search's answers, without scoring the splits that cannot win."""

from collections.abc import Sequence
from math import inf

from ...tree.nodes import TOLERANCE
from ..criteria import ENTROPY, ERROR, GINI, Criterion
from ..inputs import Input
from ..search import Candidate, Search
from .categories import cheapest_categories
from .costs import Costs
from .frame import Columns
from .numbers import Result, cheapest_cuts, cheapest_cuts_of_two
from .subset import Subset

# The bounds hold for these. Any other impurity gets the plain search, and so is right by default.
CONCAVE = (ENTROPY, GINI, ERROR)
# Rows this much lighter than their node can make cuts tie that the tighter bound would skip.
TINY = 1e-5


def search_for(criterion: Criterion, root: Subset, classes: int, min_share: float) -> Search:
    kind = FastSearch if criterion.impurity in CONCAVE else Search
    return kind(criterion, root, classes, min_share)


class FastSearch(Search):
    def __init__(self, criterion: Criterion, root: Subset, classes: int, min_share: float) -> None:
        super().__init__(criterion, root, classes, min_share)
        self.costs = Costs(criterion.impurity)
        self.by_gain = type(criterion) is Criterion  # a subclass scores or bars its own way

    def best(self, rows: Subset) -> list[Candidate]:
        if not self.by_gain:
            return super().best(rows)
        rows = rows.packed()
        masked, by_row, numeric = rows.columns
        weight, costs = rows.weight, self.costs
        slack = TOLERANCE * weight
        is_plain = type(weight) is int and weight == rows.everyone.bit_count()
        counts = tuple(rows.counts.values())
        before = costs[counts] if is_plain else costs.of(counts)

        found, masked, limit = cheapest_categories(rows, costs, before, slack, is_plain)
        if by_row:
            gains = self._gains(rows, by_row)
            found += [(column, before - gain * weight) for column, gain in gains.items()]
            limit = min([limit, *[cost + slack for _, cost in found]])
            by_row = list(gains)
        cuts: dict[Input, list[int]] = {}
        if numeric:
            cheap, varying, limit = self._cheapest_cuts(rows, numeric, limit)
            numeric = [column for column in numeric if column in varying]
            for cost, column, cut in cheap:
                if cost <= limit:
                    cuts.setdefault(column, []).append(cut)

        # A column with one value here has one value everywhere below, and needs no more looks.
        columns = Columns(masked, by_row, numeric)
        rows = Subset(rows.frame, columns, rows.groups, rows.counts, weight, rows.everyone)
        best = [Candidate(self, rows, column) for column, cost in found if cost <= limit]
        if cuts or by_row:
            best += [Candidate(self, rows, column, sorted(own)) for column, own in cuts.items()]
            best.sort(key=lambda candidate: candidate.column.feature.index)
        return best

    def best_cuts(self, rows: Subset, column: Input, cuts: Sequence[int]) -> list[int]:
        criterion = self.criterion
        is_limited = criterion.closest or criterion.lightest_side(rows.weight, self.classes)
        among = set(cuts) if is_limited else None
        cheap, _, limit = self._cheapest_cuts(rows, [column], inf, among)
        return sorted([cut for cost, _, cut in cheap if cost <= limit])

    def _gains(self, rows: Subset, columns: list[Input]) -> dict[Input, float]:
        tried = [self.candidate(rows, column) for column in columns]
        return {candidate.column: candidate.score for candidate in tried if candidate}

    def _cheapest_cuts(
        self, rows: Subset, columns: list[Input], limit: float, among: set[int] | None = None
    ) -> Result:
        slack = TOLERANCE * rows.weight
        if len(rows.counts) == 2 and self.criterion.impurity is ENTROPY and among is None:
            lightest = min([weight for _, weight, _, _ in rows.groups])
            if lightest > TINY * rows.weight or lightest == 1:
                return cheapest_cuts_of_two(rows, columns, self.costs, limit, slack)
        return cheapest_cuts(rows, columns, self.costs, limit, slack, among)
