"""Works a figure out as a student does on paper, rounding on the way.

A student who writes 0.99 for the entropy and 0.51 for the remainder gets a gain of 0.48, even if
the exact gain is 0.467. That is correct work, so marking has to know what such work can give.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import log2

from ..learn.criteria import ENTROPY, GINI, Criterion, Tally
from ..rounding import rounded

# The kinds of number that a student may write down rounded, or else leave in the calculator.
RESULTS = ("term", "weighted term", "figure")
INPUTS = ("share", "logarithm", "weight")


@dataclass
class RoundedWork:
    """One way to do the arithmetic. A `key` is the id of a figure that the page asks for."""

    criterion: Criterion
    places: int
    rounded_stages: Collection[str]
    own_figures: Mapping[str, float]  # the student's accepted figures, by their keys

    @property
    def rounds_inputs(self) -> bool:
        """Whether a term is not exact even before it is rounded, as in 0.64 × log2 0.64."""
        return any(stage in INPUTS for stage in self.rounded_stages)

    def impurity(self, counts: Collection[float]) -> float:
        total = sum(counts)
        shares = [self._written("share", count / total) for count in counts if count > 0]
        if self.criterion.impurity is GINI:
            return 1 - sum(self._written("term", share * share) for share in shares)
        if self.criterion.impurity is ENTROPY:
            return self._entropy(shares)
        return self.criterion.impurity.of(counts)

    def remainder(self, tally: Tally, branch_keys: list[str]) -> float:
        """Each branch's impurity, weighted by its share of the rows."""
        total, remainder = sum(tally.sizes), 0.0
        for key, counts in zip(branch_keys, tally.branches.values()):
            weight = self._written("weight", sum(counts.values()) / total)
            impurity = self._figure(key, self.impurity(counts.values()))
            remainder += self._written("weighted term", weight * impurity)
        return remainder

    def gain(self, tally: Tally, branch_keys: list[str], remainder_key: str) -> float:
        before = self.impurity(tally.known.values())
        after = self._figure(remainder_key, self.remainder(tally, branch_keys))
        if tally.missing:
            # The gain starts from the rows whose value is known, and not from the node's figure.
            return self._written("weight", tally.rho) * (self._written("figure", before) - after)
        return self._figure("", before) - after

    def gain_ratio(self, tally: Tally, branch_keys: list[str], remainder_key: str) -> float:
        sizes = [*tally.sizes, tally.lost]
        shares = [self._written("share", size / sum(sizes)) for size in sizes]
        split_info = self._written("figure", self._entropy(shares))
        if split_info == 0:
            return self.criterion.score(tally)
        gain = self._written("figure", self.gain(tally, branch_keys, remainder_key))
        return (gain - self._written("figure", self.criterion.charge(tally))) / split_info

    def _entropy(self, shares: list[float]) -> float:
        bits = 0.0
        for share in shares:
            if share > 0:
                bits -= self._written("term", share * self._written("logarithm", log2(share)))
        return bits

    def _figure(self, key: str, value: float) -> float:
        return self._written("figure", self.own_figures.get(key, value))

    def _written(self, stage: str, value: float) -> float:
        return _round(value, self.places) if stage in self.rounded_stages else value


def ways_to_work(
    criterion: Criterion, places: int, own_figures: Mapping[str, float]
) -> Iterator[RoundedWork]:
    """Every choice of what to round, going on from the figures that the student has typed."""
    for stages in _subsets(RESULTS + INPUTS):
        yield RoundedWork(criterion, places, stages, own_figures)
    # The student may also start afresh from exact terms.
    for stages in _subsets(RESULTS):
        yield RoundedWork(criterion, places, stages, {})


def _subsets(stages: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for count in range(len(stages) + 1):
        yield from combinations(stages, count)


@lru_cache(maxsize=4096)  # The ways to work share most of their numbers.
def _round(value: float, places: int) -> float:
    return float(rounded(value, places))
