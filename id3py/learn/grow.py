"""ID3 itself (Quinlan 1986; Mitchell, table 3.1; Zhou, figure 4.2).

The formulas are in criteria.py, and search.py tries them on every column.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..data.values import GAP, Value
from ..limits import check_depth
from ..tree.nodes import TOLERANCE, Node, Path, Split, heaviest, path_key
from .fast.subset import Subset
from .options import Options, column_and_threshold
from .search import Candidate, Search

Progress = Callable[[float], None]  # told the share of the work that is done, from 0 to 1

SLIVER = 0.1  # less of a row than this outside the majority is not worth a split


@dataclass(slots=True)
class Decision:
    """What may happen at a node. Growing, marking and the count of ties all go by this."""

    label: Value  # the majority class
    stop: str = ""  # why the node is a leaf before any column is looked at
    best: Sequence[Candidate] = ()  # the columns that share the highest score, leftmost first
    refusal: str = ""  # why even those will not do
    forced: Candidate | None = None  # the split that the user asked for

    @property
    def allowed(self) -> Sequence[Candidate]:
        """Every right split, the first of which is taken; none if the node is a leaf."""
        best = () if self.refusal else self.best
        return [self.forced, *best] if self.forced else best


class Grower:
    """Grows trees under one set of options."""

    def __init__(self, options: Options, search: Search, row_weight: float = 1) -> None:
        self.options, self.search = options, search
        self.sliver = SLIVER * row_weight
        self.forced = {path_key(path): split for path, split in options.force.items()}
        self.on_leaf: Callable[[float], None] | None = None

    def grow(self, rows: Subset, path: Path = ()) -> Node:
        """The tree for these rows."""
        if len(rows.counts) == 1:
            (label,) = rows.counts
            return self.leaf(rows, label, "one_class")
        decision = self.decide(rows, path)
        allowed = decision.allowed
        if not allowed:
            return self.leaf(rows, decision.label, decision.stop or decision.refusal)

        check_depth(len(path) + 1)
        chosen = allowed[0]
        branches = {}
        for value, subset in chosen.divide().items():
            branches[value] = self.grow(subset, (*path, (chosen.name, value)))
        return self.fork(rows, decision, chosen, branches)

    def decide(self, rows: Subset, path: Path) -> Decision:
        label = self.majority(rows)
        if stop := self.reason_to_stop(rows, label, len(path)):
            return Decision(label, stop)
        best = self.search.best(rows)
        forced = self.forced_split(rows, path) if self.forced else None
        return Decision(label, "", best, self.reason_to_refuse(best), forced)

    def majority(self, rows: Subset) -> Value:
        for label, weight in rows.counts.items():
            if 2 * weight > rows.weight + 2 * TOLERANCE:  # over half, as is usual
                return label
        tied = heaviest(rows.counts)
        if len(tied) == 1:
            return tied[0]
        if self.options.majority_tie == "node":
            return rows.first_met(tied)
        return next(label for label in self.search.root.counts if label in tied)

    def reason_to_stop(self, rows: Subset, label: Value, depth: int) -> str:
        if rows.weight - rows.counts[label] < self.sliver - TOLERANCE:
            return "sliver" if len(rows.counts) > 1 else "one_class"
        if self.options.max_depth is not None and depth >= self.options.max_depth:
            return "max_depth"
        return "min_rows" if rows.weight < self.options.min_rows - TOLERANCE else ""

    def reason_to_refuse(self, best: Sequence[Candidate]) -> str:
        """A gain of zero is no reason: that is how XOR is learned."""
        if not best:
            return "barred" if self.search.criterion.has_rules else "no_columns"
        min_gain = self.options.min_gain
        return "min_gain" if min_gain and best[0].score < min_gain - 1e-12 else ""

    def forced_split(self, rows: Subset, path: Path) -> Candidate | None:
        wanted = self.forced.get(path_key(path))
        if wanted is None:
            return None
        name, threshold = column_and_threshold(wanted)
        for column in rows.inputs:
            if column.feature.name == name:
                return self.search.candidate(rows, column, threshold)
        return None

    def leaf(self, rows: Subset, label: Value, reason: str) -> Node:
        if self.on_leaf:
            self.on_leaf(rows.weight)
        return Node(rows.counts, label, reason)

    def fork(
        self, rows: Subset, decision: Decision, chosen: Candidate, branches: dict[Value, Node]
    ) -> Node:
        feature, best = chosen.column.feature, decision.best
        if self.options.empty_branches or feature.cuts:
            branches = {
                key: branches.get(key) or Node({}, decision.label, "no_rows")
                for key in chosen.branch_keys()
            }
        elif chosen.cuts and GAP in branches and len(branches) == 2:
            # All known values are at the threshold, but a threshold always has two sides.
            low, high, _ = chosen.branch_keys()
            empty = Node({}, decision.label, "no_rows")
            branches = {low: branches[low], high: empty, GAP: branches[GAP]}
        split = Split(feature, branches)
        if chosen.cuts:
            split.threshold, split.sides = chosen.threshold, list(branches)[:2]
        if len(best) > 1:
            split.tied = [candidate.name for candidate in best]
        if decision.forced:
            own_choice = (best[0].name, best[0].threshold) if best else None
            split.forced = (chosen.name, split.threshold) != own_choice
        return Node(rows.counts, decision.label, "", split)
