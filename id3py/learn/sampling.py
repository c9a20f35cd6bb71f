"""Parts of a table, by seeded shuffles that come out the same on every platform."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum, isclose
from random import Random
from typing import TypeVar

from ..data.coding import Codes, pick
from ..data.table import Table
from ..limits import MAX_ROWS
from ..messages import DataError

Item = TypeVar("Item")


@dataclass(frozen=True)
class Sample:
    """Some of a table's rows. With a count column, a part may hold only some of a row's copies."""

    indexes: Sequence[int]  # ascending
    times: Sequence[float] | None = None  # how many rows each stands for; None if each is just one

    @classmethod
    def of(cls, table: Table) -> "Sample":
        return cls(range(len(table)), table.times)

    @classmethod
    def weighted(cls, weights: Sequence[float]) -> "Sample":
        """All rows, with weights above 0. Shares, as boosting gives, are scaled to a mean of 1."""
        scale = max(1, len(weights) / fsum(weights))
        times = [weight * scale for weight in weights]
        if all(isclose(weight, round(weight), rel_tol=1e-12) for weight in times):
            times = list(map(round, times))
        return cls(range(len(times)), times)

    @property
    def is_whole(self) -> bool:
        """Whether each row stands for a whole number of rows."""
        return not self.times or isinstance(self.times[0], int)

    @property
    def lightest(self) -> float:
        """The weight of one row: 1, unless some were given less."""
        return 1 if self.is_whole else min(1, *self.times or ())

    @property
    def total(self) -> int:
        """How many rows there are to deal out. One with a fractional weight stays in one piece."""
        return int(sum(self.times)) if self.times and self.is_whole else len(self.indexes)

    def count_by(self, codes: Codes) -> dict[int, float]:
        """How many rows have each value of a column."""
        if self.times is None:
            return dict(Counter(pick(codes, self.indexes)))
        counts: dict[int, float] = defaultdict(int)
        for code, times in zip(pick(codes, self.indexes), self.times):
            counts[code] += times
        return counts

    def stratified(self, classes: Codes, seed: int) -> list[int]:
        """Places, shuffled and then grouped by class: dealt in turn, each hand gets its share."""
        labels = pick(classes, self._one_by_one)
        return sorted(shuffled(range(self.total), Random(_plain(seed))), key=labels.__getitem__)

    def divide(self, places: Iterable[int]) -> tuple["Sample", "Sample"]:
        """The other rows, and those at these places of `stratified`."""
        chosen, rows = set(places), self._one_by_one
        others = [row for place, row in enumerate(rows) if place not in chosen]
        return self._gathered(others), self._gathered(pick(rows, sorted(chosen)))

    def hold_back(self, classes: Codes, share: float, seed: int) -> tuple["Sample", "Sample"]:
        """Two parts, with `share` of each class in the second. Neither is empty."""
        order, total = self.stratified(classes, seed), self.total
        count = min(max(round(total * share), 1), total - 1)
        return self.divide(order[int((turn + 0.5) * total / count)] for turn in range(count))

    @cached_property
    def _one_by_one(self) -> Sequence[int]:
        """Each row as often as it counts, since every copy is dealt out by itself."""
        if self.total < 2:
            raise DataError("too_few_rows", count=self.total, needed=2)
        if self.times is None or not self.is_whole:
            return self.indexes
        if self.total > MAX_ROWS:
            raise DataError("too_many_to_deal", count=f"{self.total:,}", limit=f"{MAX_ROWS:,}")
        return [row for row, times in zip(self.indexes, self.times) for _ in range(int(times))]

    def _gathered(self, rows: Sequence[int]) -> "Sample":
        if self.times is None:
            return Sample(rows)
        if not self.is_whole:
            return Sample(rows, pick(dict(zip(self.indexes, self.times)), rows))
        times = Counter(rows)
        return Sample(list(times), list(times.values()))


def _plain(seed: float) -> float:
    """`Random` refuses NumPy's integers."""
    return seed if isinstance(seed, float) else int(seed)


def shuffled(items: Iterable[Item], random: Random) -> list[Item]:
    # Python promises the same numbers for a seed from `random()` alone, not from `shuffle`.
    return sorted(items, key=lambda _: random.random())
