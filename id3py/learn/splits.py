"""Scores the ways to split a node, and picks the best by the chosen criterion."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, log2

from ..data.values import Value
from ..tree.feature import GAP, range_names
from ..tree.nodes import TOLERANCE
from .inputs import Input
from .measures import entropy_of, mass_for
from .screen import Masses, screen
from .subset import Subset, Tally
from .thresholds import ByClass, Scale, by_class

C45_LEAST = 2  # C4.5 wants two branches that weigh at least this


@dataclass(slots=True)
class Candidate:
    """A column that could split the node."""

    column: Input
    gain: float  # the drop in entropy or in Gini, times the share of rows whose cell is known
    score: float  # what the criterion compares: the gain, or the gain ratio
    scale: Scale | None = None  # for a numeric column
    cuts: Sequence[int] = ()  # its equally good cuts, lowest first
    barred: str = ""  # why C4.5 may not take it

    @property
    def name(self) -> str:
        return self.column.feature.name

    @property
    def threshold(self) -> float | None:
        return self.scale.threshold(self.cuts[0]) if self.scale else None

    def tally(self, subset: Subset) -> Tally:
        if self.scale:
            return self.scale.tally(self.cuts[0], list(subset.counts))
        return subset.tally(self.column)

    def keys(self) -> dict[int, Value]:
        """The key of every branch that the column could have, by code."""
        column, threshold = self.column, self.threshold
        keys = dict(enumerate(column.values if threshold is None else range_names([threshold])))
        if column.gap is not None and not column.spread:
            keys[column.gap if threshold is None else -1] = GAP
        return keys

    def divide(self, subset: Subset) -> dict[Value, Subset]:
        """The rows of each branch that has any."""
        if self.scale is None:
            values, parts = self.column.values, subset.partition(self.column)
            return {GAP if code == self.column.gap else values[code]: parts[code] for code in parts}
        keys, parts = self.keys(), subset.partition(self.column, self.scale.codes[self.cuts[0]])
        return {keys[code]: part for code, part in parts.items()}


class Judge:
    """Compares splits by one criterion."""

    def __init__(self, criterion: str) -> None:
        self.criterion = criterion
        self.mass = mass_for(criterion)
        self.masses = Masses(self.mass)
        self.by_ratio = criterion in ("gain_ratio", "c45")

    def best(self, subset: Subset) -> list[Candidate]:
        """The candidates that share the highest score, leftmost first."""
        if self.by_ratio:
            return winners(self.candidates(subset))
        subset.compact()
        before, weight = self.mass(subset.counts.values()), subset.weight
        found = []
        for column, cost in screen(subset, self.masses, before):
            gain = (before - cost) / weight
            found.append(Candidate(column, gain, gain))
        if subset.frame.unmasked:
            found += self._score_all(subset, subset.frame.unmasked, found[0].gain if found else 0)
        return found if len(found) < 2 else winners(found)

    def candidates(self, subset: Subset) -> list[Candidate]:
        """Every column that has two or more values here, scored, in the table's order."""
        subset.compact()
        found = self._score_all(subset, subset.inputs, None)
        if self.criterion == "c45" and (average := average_gain(found)) is not None:
            for candidate in found:
                if not candidate.barred and candidate.gain < average - TOLERANCE:
                    candidate.barred = "below_average"
        return found

    def candidate(self, subset: Subset, name: str) -> Candidate | None:
        """The named column, scored; None unless it has two or more values here."""
        subset.compact()
        columns = [column for column in subset.inputs if column.feature.name == name]
        return next(iter(self._score_all(subset, columns, None)), None)

    def _score_all(
        self, subset: Subset, columns: list[Input], floor: float | None
    ) -> list[Candidate]:
        """With a `floor`, numeric columns that cannot reach the best gain are left out."""
        rows = by_class(subset) if any(column.numeric for column in columns) else []
        found = []
        for column in columns:
            if column.numeric:
                candidate = self._score_number(subset, column, rows, floor)
            else:
                candidate = self._score_category(subset, column)
            if candidate:
                found.append(candidate)
                floor = None if floor is None else max(floor, candidate.gain)
        return found

    def _score_category(self, subset: Subset, column: Input) -> Candidate | None:
        tally = subset.tally(column)
        if len(tally.branches) < 2:
            return None
        known = [weight - tally.missing.get(label, 0) for label, weight in subset.counts.items()]
        after = sum([self.mass(it.values()) for it in tally.branches.values() if len(it) > 1])
        gain = (self.mass(known) - after) / subset.weight
        return self._with_score(Candidate(column, gain, gain), tally)

    def _score_number(
        self, subset: Subset, column: Input, rows: ByClass, floor: float | None
    ) -> Candidate | None:
        scale = Scale(column, rows)
        if len(scale.codes) < 2:
            return None
        if column.spread or column.gap is None:
            before = self.mass(scale.known)
        else:  # the gaps form a third branch, which is the same for every cut
            before = self.mass(subset.counts.values()) - self.mass(scale.missing)
        slack = TOLERANCE * subset.weight
        limit = inf if floor is None else before - floor * subset.weight + 2 * slack
        least = C45_LEAST if self.criterion == "c45" else 0
        after, cuts = scale.best_cuts(self.mass, limit, slack, least)
        if not cuts and least:  # scored all the same, so that the working can say why it is barred
            after, cuts = scale.best_cuts(self.mass, limit, slack, 0)
        if not cuts:
            return None
        gain = (before - after) / subset.weight
        candidate = Candidate(column, gain, gain, scale, cuts)
        if self.criterion == "c45":
            candidate.gain -= threshold_penalty(scale, subset)
        return self._with_score(candidate, candidate.tally(subset)) if self.by_ratio else candidate

    def _with_score(self, candidate: Candidate, tally: Tally) -> Candidate:
        if not self.by_ratio:
            return candidate
        sizes = [sum(counts.values()) for code, counts in tally.branches.items() if code >= 0]
        candidate.score = candidate.gain / (entropy_of(split_sizes(tally)) or inf)
        if self.criterion == "c45":
            if sum(size >= C45_LEAST - TOLERANCE for size in sizes) < 2:
                candidate.barred = "small_branches"
            elif candidate.scale and candidate.gain <= TOLERANCE:
                candidate.barred = "no_gain"
        return candidate


def winners(candidates: list[Candidate]) -> list[Candidate]:
    allowed = [candidate for candidate in candidates if not candidate.barred]
    top = max([candidate.score for candidate in allowed], default=0) - TOLERANCE
    tied = [candidate for candidate in allowed if candidate.score >= top]
    return sorted(tied, key=lambda candidate: candidate.column.feature.index)


def split_sizes(tally: Tally) -> list[float]:
    """The weights behind the split information; as in C4.5, the gaps count as one more part."""
    return [sum(counts.values()) for counts in (*tally.branches.values(), tally.missing) if counts]


def threshold_penalty(scale: Scale, subset: Subset) -> float:
    """What C4.5 charges a numeric column for having so many thresholds to choose from."""
    return log2(len(scale.codes) - 1) / subset.weight


def average_gain(candidates: list[Candidate]) -> float | None:
    gains = [it.gain for it in candidates if it.barred in ("", "below_average")]
    return sum(gains) / len(gains) if gains else None
