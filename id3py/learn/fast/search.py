"""The plain search's answers, without scoring the splits that cannot win."""

from collections.abc import Sequence
from math import inf
from operator import itemgetter
from typing import Any

from ...tree.nodes import TOLERANCE
from ..criteria import ENTROPY, ERROR, GINI, Criterion
from ..inputs import Input
from ..search import Candidate, Search
from .categories import cheapest_categories
from .costs import Costs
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
        self.has_missing_branches = any(
            column.numeric and column.gap is not None and not column.spread
            for column in root.frame.inputs
        )

    def best(self, rows: Subset) -> list[Candidate]:
        if not self.by_gain:
            return super().best(rows)
        rows = rows.packed()
        masked, by_row, numeric = rows.columns
        if self.has_missing_branches and any(map(rows.cuts_off_missing, numeric)):
            return super().best(rows)  # the loops below only look between two known values
        slack = TOLERANCE * rows.weight
        found, masked, limit = cheapest_categories(rows, masked, self.costs, slack)
        if by_row:
            costs = self._costs_by_row(rows, by_row)
            limit = min([limit, *[cost + slack for cost in costs.values()]])
            found, by_row = [*found, *costs.items()], list(costs)
        cuts: dict[Input, Any] = {}
        if numeric:
            cheap, varying, lowest = self._cheapest_cuts(rows, numeric, limit)
            if len(varying) < len(numeric):
                numeric = [column for column in numeric if column in varying]
            if cheap:
                limit = lowest
                for cost, column, cut in sorted(cheap, key=itemgetter(2)):
                    if cost <= limit:
                        cuts.setdefault(column, []).append(cut)
            elif lowest < limit:  # nothing gains, so every cut ties
                cuts = {column: every for column in numeric if (every := rows.cuts(column))}

        # A column with one value here has one value everywhere below, and needs no more looks.
        columns = masked, by_row, numeric
        rows = Subset(rows.frame, columns, rows.groups, rows.counts, rows.weight, rows.everyone)
        best = []
        for column, cost in found:
            if cost <= limit:
                best.append(Candidate(self, rows, column))
        for column in cuts:
            best.append(Candidate(self, rows, column, cuts[column]))
        if len(best) > 1:
            best.sort(key=lambda candidate: candidate.column.feature.index)
        return best

    def best_cuts(self, rows: Subset, column: Input, cuts: Sequence[int]) -> Sequence[int]:
        among = set(cuts) if self.limits_cuts else None
        cheap, _, limit = self._cheapest_cuts(rows, [column], inf, among)
        return sorted([cut for cost, _, cut in cheap if cost <= limit]) or cuts

    def _costs_by_row(self, rows: Subset, columns: list[Input]) -> dict[Input, float]:
        """The costs of those that vary."""
        before = self.costs.of(rows.counts.values())
        tried = filter(None, [self.candidate(rows, column) for column in columns])
        return {candidate.column: before - candidate.score * rows.weight for candidate in tried}

    def _cheapest_cuts(
        self, rows: Subset, columns: list[Input], limit: float, among: set[int] | None = None
    ) -> Result:
        """Only cuts that gain something are found."""
        slack = TOLERANCE * rows.weight
        limit = min(limit, self.costs.of(rows.counts.values()) - slack)
        if len(rows.counts) == 2 and self.criterion.impurity is ENTROPY and among is None:
            lightest = min([weight for _, weight, _, _ in rows.groups])
            if lightest > TINY * rows.weight or lightest == 1:
                return cheapest_cuts_of_two(rows, columns, self.costs, limit, slack)
        return cheapest_cuts(rows, columns, self.costs, limit, slack, among)
