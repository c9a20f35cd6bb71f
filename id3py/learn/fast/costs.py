"""The cost of some rows: their impurity times their weight."""

from collections.abc import Collection
from math import log2
from typing import Any

from ..criteria import Impurity, entropy
from .subset import Subset

ByClass = list[list[tuple[float, int]]]  # for each class, its groups as (weight, mask)
REMEMBERED = 200_000


class Costs(dict[tuple[float, ...], float]):
    """`costs[counts]` remembers its answers, since the same small counts keep coming up."""

    def __init__(self, impurity: Impurity) -> None:
        self._impurity = impurity.of
        self._n_log_n = [0.0]

    def of(self, counts: Collection[float]) -> float:
        """The same, for counts that are unlikely to come again."""
        return sum(counts) * self._impurity(counts)

    def of_gaps(self, whole: Collection[float], known: Collection[float]) -> float:
        """Only the rows with a known cell can gain, so the rest of the node's cost stays."""
        return self.of(whole) - self.of(known)

    def n_log_n(self, rows: Subset) -> Any:
        """A list of n log2 n, if these rows' costs can be looked up in that; else None.

        For entropy, the cost is that of the rows' number, less that of each class's count.
        """
        if self._impurity is not entropy or not rows.is_plain:
            return None
        known = self._n_log_n
        if len(known) <= rows.weight:
            known += [n * log2(n) for n in range(len(known), int(rows.weight) + 1)]
        return known

    def __missing__(self, counts: tuple[float, ...]) -> float:
        if len(self) > REMEMBERED:
            self.clear()
        self[counts] = cost = sum(counts) * self._impurity(counts)
        return cost


def by_class(rows: Subset) -> ByClass:
    found: dict[object, list[tuple[float, int]]] = {}
    for label, weight, mask, _ in rows.groups:
        found.setdefault(label, []).append((weight, mask))
    return list(found.values())
