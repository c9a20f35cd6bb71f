"""The cost of some rows: their impurity times their weight."""

from collections.abc import Collection

from ..criteria import Impurity

REMEMBERED = 200_000


class Costs(dict[tuple[float, ...], float]):
    """`costs[counts]` remembers its answers, since the same small counts keep coming up."""

    def __init__(self, impurity: Impurity) -> None:
        self._impurity = impurity.of

    def of(self, counts: Collection[float]) -> float:
        """The same, for counts that are unlikely to come again."""
        return sum(counts) * self._impurity(counts)

    def __missing__(self, counts: tuple[float, ...]) -> float:
        if len(self) > REMEMBERED:
            self.clear()
        self[counts] = cost = sum(counts) * self._impurity(counts)
        return cost
