"""The formulas that choose a split. Each criterion is one object, listed in CRITERIA.

impurity   how mixed the classes are, from their counts: 0 when all rows agree
tally      the class counts in each branch of a split
remainder  the impurity that is left after the split
gain       the impurity that the split takes away
score      what a criterion compares; the highest wins
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from math import log2

from ..tree.nodes import TOLERANCE, Counts


def entropy(counts: Collection[float]) -> float:
    """Bits of uncertainty: 0 when all rows agree, 1 for an even mix of two classes."""
    total = sum(counts)
    bits = 0.0
    for count in counts:
        if count > 0:
            share = count / total
            bits -= share * log2(share)
    return bits


def gini(counts: Collection[float]) -> float:
    """The chance that two rows drawn at random differ in class."""
    total = sum(counts)
    chance = 0.0
    for count in counts:
        if count > 0:
            share = count / total
            chance += share * (1 - share)
    return chance


def errors(counts: Collection[float]) -> float:
    """How many rows are not of the majority class."""
    return sum(counts) - max(counts, default=0)


def error_rate(counts: Collection[float]) -> float:
    """The share of the rows that are not of the majority class."""
    total = sum(counts)
    return errors(counts) / total if total else 0.0


@dataclass(slots=True)
class Tally:
    """One way to divide a node's rows, as class counts."""

    branches: dict[int, Counts]  # in branch order
    missing: Counts  # the rows whose cell is missing, which are in no branch yet
    thresholds: int | None = None  # how many a numeric column has, if the criterion limits them
    many_values: bool = False  # whether the column has a value for every few rows of the table

    @property
    def known(self) -> Counts:
        """The class counts of the rows whose cell is known."""
        known: Counts = {}
        for counts in self.branches.values():
            for label, weight in counts.items():
                known[label] = known.get(label, 0) + weight
        return known

    @property
    def sizes(self) -> list[float]:
        """The weight of each branch."""
        return [sum(counts.values()) for counts in self.branches.values()]

    @property
    def lost(self) -> float:
        """The weight of the rows whose cell is missing."""
        return sum(self.missing.values())

    @property
    def rho(self) -> float:
        """The share of the rows whose cell is known."""
        known = sum(self.sizes)
        return known / (known + self.lost)

    @property
    def split_info(self) -> float:
        """The entropy of the branches' sizes. As in C4.5, the gaps count as one more part."""
        return entropy([*self.sizes, self.lost])


@dataclass(frozen=True)
class Impurity:
    """A way to measure how mixed rows are, and how the working speaks of it."""

    of: Callable[[Collection[float]], float]
    # The next three name sentences: see `Criterion.sentence_keys`.
    name: str
    remainder_name: str
    gain_name: str
    # The formula as a student writes it, with spaces between its parts: `start`, in which p is
    # the largest class share, and then `term` for each class share p.
    start: str = ""
    term: str = ""

    def remainder(self, tally: Tally) -> float:
        """Each branch's impurity, weighted by its share of the rows."""
        weighted = total = 0.0
        for counts in tally.branches.values():
            size = sum(counts.values())
            weighted += size * self.of(counts.values())
            total += size
        return weighted / total

    def gain(self, tally: Tally) -> float:
        """The impurity before the split, less the remainder. Only known cells can gain."""
        gain = self.of(tally.known.values()) - self.remainder(tally)
        return gain * tally.rho if tally.missing else gain


ENTROPY = Impurity(entropy, "entropy", "remainder", "gain", term="− p log2 p")
GINI = Impurity(gini, "gini", "gini_index", "gini_drop", start="1", term="− p²")
ERROR = Impurity(error_rate, "error", "error_after", "error_gain", start="1 − p")


@dataclass(frozen=True)
class Criterion:
    """Takes the split with the highest gain. A subclass may score or bar splits its own way."""

    name: str
    impurity: Impurity
    # How the books set the working out.
    shows_remainder: bool = False  # they rank by the lowest remainder, which comes to the same
    shows_against_rest: bool = False  # they also try each value against all the others
    shows_errors: bool = False  # they also count the rows that are wrong
    # The error often drops by nothing. Taking the lowest threshold then would split off one row at
    # each level, so this takes the threshold that divides the rows most evenly.
    halves_without_gain: bool = False

    score_name = ""  # names the sentences about a score that is not the gain
    has_rules = False  # whether it has sentences of its own about what it bars
    divides_by_split_info = False
    thresholds_from_table = False  # whether a threshold is a value of the table, or a midpoint
    closest = 0.0  # no cut is made between two numbers this close

    def score(self, tally: Tally) -> float:
        return self.impurity.gain(tally)

    def charge(self, tally: Tally) -> float:
        """What is taken off the gain for having thresholds to choose from."""
        return 0

    def lightest_side(self, known: float, classes: int) -> float:
        """The least weight on each side of a threshold, where rows weighing `known` are cut."""
        return 0

    def bars(self, tallies: Sequence[Tally]) -> list[str]:
        """For each of a node's columns, why it may not be taken; or "" if it may."""
        return [""] * len(tallies)

    def least_gain(self, tallies: Sequence[Tally]) -> float | None:
        """The average gain, if a column has to reach that."""
        return None

    def sentence_keys(self) -> list[str]:
        """What the catalogue in locales/ has to hold for this criterion."""
        impurity = self.impurity
        keys = [f"{kind}.{impurity.name}" for kind in ("measure", "symbol", "term")]
        keys += [f"criterion.{self.name}"]
        keys += [f"formula.{impurity.remainder_name}", f"formula.{impurity.gain_name}"]
        ranked = [self.score_name or impurity.gain_name]
        if self.shows_remainder:
            ranked.append(impurity.remainder_name)
        for name in ranked:
            keys += [f"{kind}.{name}" for kind in ("measure", "formula", "best", "term")]
            keys += [f"practice.hint_{name}"]
        if self.has_rules:
            keys += [f"{kind}{self.name}" for kind in ("best.", "practice.hint_", "question.")]
        return [*keys, f"measure.{impurity.gain_name}"]


class GainRatio(Criterion):
    """Divides the gain by the split information, which counts against many small branches."""

    score_name = "gain_ratio"
    divides_by_split_info = True

    def score(self, tally: Tally) -> float:
        split_info = tally.split_info
        if split_info == 0:
            return 0
        return (self.impurity.gain(tally) - self.charge(tally)) / split_info


class C45(GainRatio):
    """Gain ratio with the safeguards of C4.5 release 8, as Weka's J48 has them."""

    has_rules = True
    thresholds_from_table = True
    closest = 1e-5

    LIGHTEST = 2  # two branches must weigh this much
    SIDE_SHARE, HEAVIEST_SIDE = 0.1, 25  # a side of a threshold must weigh more in a big node
    NEAR_AVERAGE = 1e-3  # a gain this far under the average still counts as reaching it

    def charge(self, tally: Tally) -> float:
        if not tally.thresholds:
            return 0
        return log2(tally.thresholds) / (sum(tally.sizes) + tally.lost)

    def lightest_side(self, known: float, classes: int) -> float:
        return min(max(self.SIDE_SHARE * known / classes, self.LIGHTEST), self.HEAVIEST_SIDE)

    def bars(self, tallies: Sequence[Tally]) -> list[str]:
        gains = list(map(self._net_gain, tallies))
        least = self._average(tallies, gains)
        reasons = []
        for gain in gains:
            if gain is None:
                reasons.append("small_branches")
            elif gain <= TOLERANCE:
                reasons.append("no_gain")
            elif least is None:
                reasons.append("many_values")
            else:
                reasons.append("below_average" if gain < least - self.NEAR_AVERAGE else "")
        return reasons

    def least_gain(self, tallies: Sequence[Tally]) -> float | None:
        return self._average(tallies, list(map(self._net_gain, tallies)))

    def _average(self, tallies: Sequence[Tally], gains: list[float | None]) -> float | None:
        counted = []
        for tally, gain in zip(tallies, gains):
            if gain is None or tally.many_values:
                continue
            if gain > TOLERANCE or tally.thresholds is None:
                counted.append(gain)
        return sum(counted) / len(counted) if counted else None

    def _net_gain(self, tally: Tally) -> float | None:
        """The gain less the charge; None if the branches are too small."""
        if not self._is_big_enough(tally):
            return None
        return self.impurity.gain(tally) - self.charge(tally)

    def _is_big_enough(self, tally: Tally) -> bool:
        if tally.thresholds == 0:
            return False
        return sum(size >= self.LIGHTEST - TOLERANCE for size in tally.sizes) >= 2


GAIN_RATIO = GainRatio("gain_ratio", ENTROPY)
CRITERIA = {
    "gain": Criterion("gain", ENTROPY),
    "gain_ratio": GAIN_RATIO,
    "gini": Criterion("gini", GINI, shows_remainder=True, shows_against_rest=True),
    "error": Criterion("error", ERROR, shows_errors=True, halves_without_gain=True),
    "c45": C45("c45", ENTROPY),
}
