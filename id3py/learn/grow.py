"""ID3 itself (Quinlan 1986; Mitchell, table 3.1; Zhou, figure 4.2)."""

from collections.abc import Callable, Sequence

from ..data.values import Value
from ..limits import check_depth
from ..tree.nodes import TOLERANCE, Node, Path, Split, heaviest, path_key
from .options import Options
from .splits import Candidate, Judge
from .subset import Subset

Progress = Callable[[float], None]  # told the share of the work that is done, from 0 to 1

SLIVER = 0.1  # less weight than this outside the majority is not worth a split


class Grower:
    """Grows trees under one set of options. `classes` are in order of first appearance."""

    def __init__(self, options: Options, classes: Sequence[Value]) -> None:
        self.options = options
        self.classes = classes
        self.judge = Judge(options.criterion)
        self.forced = {path_key(path): column for path, column in options.force.items()}
        self.on_leaf: Callable[[float], None] | None = None

    def grow(self, rows: Subset, path: Path = ()) -> Node:
        """The tree for these rows."""
        if len(rows.counts) == 1:
            return self.leaf(rows, rows.groups[0][0], "one_class")
        label = self.majority(rows)
        if reason := self.reason_to_stop(rows, label, len(path)):
            return self.leaf(rows, label, reason)

        best = self.judge.best(rows)  # several if they tie, and then the leftmost wins
        forced = self.forced_choice(rows, path, best) if self.forced else None
        if not forced and (reason := self.reason_to_refuse(best)):
            return self.leaf(rows, label, reason)
        chosen = forced or best[0]

        check_depth(len(path) + 1)
        name, branches = chosen.name, {}
        for value, subset in chosen.divide(rows).items():
            branches[value] = self.grow(subset, (*path, (name, value)))
        if self.options.empty_branches or chosen.column.feature.cuts:
            branches = {
                it: branches.get(it) or Node({}, label, "no_rows") for it in chosen.branch_keys()
            }
        return Node(rows.counts, label, "", _split(chosen, branches, best))

    def majority(self, rows: Subset) -> Value:
        for label, weight in rows.counts.items():
            if 2 * weight > rows.weight + 2 * TOLERANCE:  # over half, as is usual
                return label
        tied = heaviest(rows.counts)
        if len(tied) == 1:
            return tied[0]
        if self.options.majority_tie == "node":
            return rows.first_met(tied)
        return min(tied, key=self.classes.index)

    def reason_to_stop(self, rows: Subset, label: Value, depth: int) -> str:
        """Why the rows become a leaf before any column is looked at, or "" if they do not."""
        if rows.weight - rows.counts[label] < SLIVER - TOLERANCE:
            return "sliver"
        if self.options.max_depth is not None and depth >= self.options.max_depth:
            return "max_depth"
        return "min_rows" if rows.weight < self.options.min_rows - TOLERANCE else ""

    def reason_to_refuse(self, best: list[Candidate]) -> str:
        """Why even the best column will not do. A gain of zero does: that is how XOR is learned."""
        if not best:
            return "c45" if self.options.criterion == "c45" else "no_columns"
        return "min_gain" if best[0].score < self.options.min_gain - 1e-12 else ""

    def forced_choice(self, rows: Subset, path: Path, best: list[Candidate]) -> Candidate | None:
        name = self.forced.get(path_key(path))
        if name is None:
            return None
        return best[0] if best and best[0].name == name else self.judge.candidate(rows, name)

    def leaf(self, rows: Subset, label: Value, reason: str) -> Node:
        if self.on_leaf:
            self.on_leaf(rows.weight)
        return Node(rows.counts, label, reason)


def _split(chosen: Candidate, branches: dict[Value, Node], best: list[Candidate]) -> Split:
    split = Split(chosen.column.feature, branches)
    if chosen.scale:
        split.threshold, split.sides = chosen.threshold, list(branches)[:2]
    if len(best) > 1:
        split.tied = [candidate.name for candidate in best]
    split.forced = not best or chosen is not best[0]
    return split
