"""Every figure at one node, worked out on demand with the textbook's own formulas."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ..data.values import Value
from ..display import Displayed
from ..learn.criteria import (
    ENTROPY,
    ERROR,
    GAIN_RATIO,
    GINI,
    Tally,
    entropy,
    error_rate,
    errors,
    gini,
)
from ..learn.fast.subset import Subset
from ..learn.search import Candidate, winners
from ..learn.training import Training
from ..rounding import rounded
from ..tree.nodes import TOLERANCE, Counts, Node, Path, Split, find
from ..tree.outline import condition

REMEMBERED = 500  # nodes whose branches' rows are kept for the next question


@dataclass
class Figures:
    """The books' figures for one way to divide a node's rows, whichever criterion is in use."""

    tally: Tally

    @property
    def rho(self) -> float:
        return self.tally.rho

    @property
    def known_entropy(self) -> float:
        return entropy(self.tally.known.values())

    @property
    def remainder(self) -> float:
        return ENTROPY.remainder(self.tally)

    @property
    def known_gain(self) -> float:
        return self.gain / self.rho

    @property
    def gain(self) -> float:
        return ENTROPY.gain(self.tally)

    @property
    def split_info(self) -> float:
        return self.tally.split_info

    @property
    def gain_ratio(self) -> float:
        return GAIN_RATIO.score(self.tally)

    @property
    def gini_index(self) -> float:
        return GINI.remainder(self.tally)

    @property
    def gini_drop(self) -> float:
        return GINI.gain(self.tally)

    @property
    def error_after(self) -> float:
        return ERROR.remainder(self.tally)

    @property
    def error_gain(self) -> float:
        return ERROR.gain(self.tally)

    @property
    def errors_after(self) -> float:
        """How many rows are wrong if each branch answers with its majority."""
        return sum(errors(counts.values()) for counts in self.tally.branches.values())

    @property
    def errors_saved(self) -> float:
        return errors(self.tally.known.values()) - self.errors_after


class ColumnWorking(Figures):
    """The figures for one candidate column; a numeric one is taken at one threshold."""

    def __init__(self, candidate: Candidate) -> None:
        super().__init__(candidate.tally)
        self.candidate, self.rows = candidate, candidate.rows
        self.name, self.threshold = candidate.name, candidate.threshold

    def __repr__(self) -> str:
        return f"<Working for {self.name!r}: gain {rounded(self.gain, 3)}>"

    @cached_property
    def branches(self) -> dict[Value, Counts]:
        keys = self.candidate.branch_keys()
        return {keys[code]: counts for code, counts in self.tally.branches.items()}

    @property
    def score(self) -> float:
        """What the criterion compares. The highest wins."""
        return self.candidate.score

    @cached_property
    def cuts(self) -> Sequence[int]:
        """Those of a numeric column that the criterion chooses among."""
        column = self.candidate.column
        if not column.numeric:
            return []
        return self.candidate.search.allowed_cuts(self.rows, column) or self.rows.cuts(column)

    @property
    def span(self) -> tuple[float, float] | None:
        """The lowest and the highest number here."""
        if self.threshold is None:
            return None
        numbers = self.rows.numbers(self.candidate.column)
        return numbers[0], numbers[-1]

    def thresholds(self, most: int | None = None) -> dict[float, Figures]:
        """The figures at every threshold or, if there are over `most`, at this one and a spread."""
        if self.threshold is None:
            return {}
        cuts = self.cuts
        if most and len(cuts) > most:
            spread = [cuts[turn * (len(cuts) - 1) // (most - 1)] for turn in range(most)]
            cuts = [*spread, *self.candidate.cuts[:most]]
        search, column = self.candidate.search, self.candidate.column
        tallies = {self.threshold: self.tally}
        for cut in cuts:
            tallies[search.threshold(self.rows, column, cut)] = self.rows.tally_at(column, cut)
        return {threshold: Figures(tallies[threshold]) for threshold in sorted(tallies)}

    def against_rest(self, value: Value) -> Figures:
        """The two-way split of one value against all the others, which CART uses."""
        rest = Counter(self.tally.known)
        rest.subtract(self.branches[value])
        return Figures(Tally({0: self.branches[value], 1: dict(+rest)}, self.tally.missing))


@dataclass(repr=False)
class Working(Displayed):
    """One node: its rows, how mixed they are, and what each column would gain."""

    training: Training
    path: Path
    node: Node
    conditions: list[str]  # the path as a rule
    rows: Subset | None  # None for a branch that no row took

    def __repr__(self) -> str:
        where = " and ".join(self.conditions) or "the root"
        return f"<Working at {where}: entropy {rounded(self.entropy, 3)}, best {self.best}>"

    @property
    def entropy(self) -> float:
        return entropy(self.node.counts.values())

    @property
    def gini(self) -> float:
        return gini(self.node.counts.values())

    @property
    def error(self) -> float:
        return error_rate(self.node.counts.values())

    @property
    def errors(self) -> float:
        return errors(self.node.counts.values())

    @property
    def unsent(self) -> float:
        """The weight that stops here, in shares of a row too small to send down a branch."""
        if self.node.grown is None:
            return 0
        sent = sum(child.weight for child in self.node.grown.branches.values())
        left = self.node.weight - sent
        return left if left > TOLERANCE * self.node.weight else 0

    @cached_property
    def weights(self) -> dict[int, float]:
        """The weight of each row here, by its number."""
        numbers = self.training.table.row_numbers
        return (
            {numbers[row]: weight for row, weight in self.rows.weights().items()}
            if self.rows
            else {}
        )

    @cached_property
    def candidates(self) -> list[Candidate]:
        if self.rows is None or len(self.rows.counts) == 1:
            return []
        return self.training.search.candidates(self.rows)

    @cached_property
    def columns(self) -> dict[str, ColumnWorking]:
        """The columns that have two or more values here, in the table's order.

        A numeric column stands at its best threshold, unless another was forced.
        """
        found = {candidate.name: candidate for candidate in self.candidates}
        split = self.node.grown
        if self.rows and split and split.forced and split.threshold is not None:
            found[split.feature.name] = self._at_forced_threshold(found[split.feature.name], split)
        return {name: ColumnWorking(candidate) for name, candidate in found.items()}

    @cached_property
    def best(self) -> list[str]:
        """The columns that share the highest score, leftmost first."""
        return [candidate.name for candidate in winners(self.candidates)]

    @property
    def is_astray(self) -> bool:
        """Whether the split here was forced, and is none of the best."""
        split = self.node.grown
        if split is None or not split.forced:
            return False
        for best in winners(self.candidates):
            if best.name == split.feature.name:
                return split.threshold is not None and not best.cuts_like(split.threshold)
        return True

    def _at_forced_threshold(self, best: Candidate, split: Split) -> Candidate:
        return (
            best if best.threshold == split.threshold else made_by(self.training, best.rows, split)
        )

    @property
    def remaining(self) -> list[str]:
        """The columns that the path has not used up. A numeric column never is."""
        used = {name for name, _ in self.path}
        inputs = self.training.tree.inputs
        return [
            column.name for column in inputs if column.role == "number" or column.name not in used
        ]


class Explorer:
    """Finds the working at any node by sending the rows down the path again."""

    def __init__(self, training: Training) -> None:
        self.training = training
        self._branches: dict[Split, dict[Value, Subset]] = {}

    def at(self, path: Sequence[Sequence[object]] = ()) -> Working:
        trail = find(self.training.tree.root, path)
        rows: Subset | None = self.training.root
        conditions = []
        for (_, parent), (below, _) in pairwise(trail):
            assert parent.grown is not None and rows is not None
            conditions.append(condition(parent.grown, below[-1][1]))
            rows = self._divide(parent.grown, rows).get(below[-1][1])
        return Working(self.training, *trail[-1], conditions, rows)

    def _divide(self, split: Split, rows: Subset) -> dict[Value, Subset]:
        if split not in self._branches:
            if len(self._branches) > REMEMBERED:
                self._branches.clear()
            self._branches[split] = made_by(self.training, rows.packed(), split).divide()
        return self._branches[split]


def made_by(training: Training, rows: Subset, split: Split) -> Candidate:
    """The candidate for a split that the tree made of these rows."""
    (column,) = (column for column in training.inputs if column.feature is split.feature)
    candidate = training.search.candidate(rows, column, split.threshold)
    assert candidate is not None
    return candidate
