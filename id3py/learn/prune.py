"""Cuts a grown tree back: against validation rows, or by C4.5's pessimistic estimate."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist

from ..data.values import Value
from ..tree.model import PruneStep, Tree
from ..tree.nodes import Counts, Node, Path, heaviest, nodes_along, visit
from ..tree.walk import Row, class_shares, descend, find_ends

WHOLE = 1 - 1e-12  # the shares of a row that no gap has divided add up to this at least


class Validator:
    """Keeps count of the validation rows that a tree gets right while its nodes are switched.

    A switch sends only the rows that reach that node down again, and only from there.
    """

    def __init__(self, tree: Tree, rows: Sequence[Row], labels: Sequence[Value]) -> None:
        self.tree, self.rows, self.labels = tree, rows, labels
        self.reaching: dict[Node, dict[int, float]] = defaultdict(dict)  # each row's share there
        for at, row in enumerate(rows):
            for end in find_ends(tree.root, row, tree.spread):
                for node in nodes_along(tree.root, end.path):
                    shares = self.reaching[node]
                    shares[at] = shares.get(at, 0) + end.share
        self.votes: dict[int, Counts] = {}  # the class shares of each row that has several ends
        self.right: set[int] = set()

    def start(self) -> None:
        """Take the tree as it now stands."""
        self.right, self.votes = self._outcome(self.tree.root, {})

    def try_switch(self, node: Node) -> tuple[int, int]:
        """Turn a fork into a leaf or back, and keep that only if strictly more rows are right."""
        reaching, before = self.reaching[node], len(self.right)
        old = {at: self._shares(node, at) for at, part in reaching.items() if part < WHOLE}
        _switch(node)
        right, votes = self._outcome(node, old)
        after = before - sum(at in self.right for at in reaching) + len(right)
        if after > before:
            self.right.difference_update(reaching)
            self.right |= right
            self.votes |= votes
        else:
            _switch(node)
        return before, after

    def _outcome(self, node: Node, old: dict[int, Counts]) -> tuple[set[int], dict[int, Counts]]:
        """The node's rows that are right, and their votes. `old` is what the node gave before."""
        right, votes = set(), {}
        for at, part in self.reaching[node].items():
            last = descend(node, self.rows[at])
            if at in old:
                new = self._shares(node, at)
                votes[at] = {it: self.votes[at][it] + part * (new[it] - old[at][it]) for it in new}
            elif last.split and len(find_ends(last, self.rows[at], self.tree.spread)) > 1:
                votes[at] = self._shares(node, at)
            if (heaviest(votes[at])[0] if at in votes else last.label) == self.labels[at]:
                right.add(at)
        return right, votes

    def _shares(self, node: Node, at: int) -> Counts:
        return class_shares(self.tree.root, find_ends(node, self.rows[at], self.tree.spread))


def pre_prune(tree: Tree, rows: Sequence[Row], labels: Sequence[Value]) -> None:
    """From the root down, allow a split only if it gets more validation rows right.

    Each decision sees only what is above it, so this equals stopping during growth; starting from
    the full tree also lets the page show what would have grown.
    """
    validator = Validator(tree, rows, labels)
    for _, node in _forks(tree):
        _switch(node)
    validator.start()
    queue: list[tuple[Path, Node]] = [((), tree.root)]
    for path, node in queue:
        if split := node.pruned:
            before, after = validator.try_switch(node)
            name, decision = split.feature.name, "split" if after > before else "stop"
            tree.pruning.append(PruneStep(path, name, node, before, after, decision))
            if node.split:
                queue += [((*path, (name, key)), child) for key, child in split.branches.items()]


def reduced_error_prune(tree: Tree, rows: Sequence[Row], labels: Sequence[Value]) -> None:
    """Deepest first, turn a fork into a leaf if that gets more validation rows right."""
    validator = Validator(tree, rows, labels)
    validator.start()
    for path, node in _deepest_first(tree):
        assert node.split is not None
        name = node.split.feature.name
        before, after = validator.try_switch(node)
        decision = "prune" if after > before else "keep"
        tree.pruning.append(PruneStep(path, name, node, before, after, decision))


def pessimistic_prune(tree: Tree, confidence: float) -> None:
    """Deepest first, turn a fork into a leaf unless its branches promise fewer errors."""
    estimates: dict[Node, float] = {}

    def as_leaf(node: Node) -> float:
        errors = node.weight - node.counts.get(node.label, 0)
        return estimated_errors(errors, node.weight, confidence)

    for path, node in _deepest_first(tree):
        assert node.split is not None
        name, children = node.split.feature.name, node.split.branches.values()
        before = sum(estimates[it] if it in estimates else as_leaf(it) for it in children)
        after = as_leaf(node)
        prune = after <= before + 0.1  # C4.5's margin in favour of the smaller tree
        if prune:
            _switch(node)
        estimates[node] = after if prune else before
        decision = "prune" if prune else "keep"
        tree.pruning.append(PruneStep(path, name, node, before, after, decision))


def estimated_errors(errors: float, weight: float, confidence: float) -> float:
    """The upper confidence limit of a leaf's errors (Witten et al., Data Mining, section 6.1)."""
    if weight <= 0:
        return 0.0
    if errors < 1:  # the normal curve fits badly here, so go in a line from the exact limit at 0
        at_zero: float = weight * (1 - confidence ** (1 / weight))
        return at_zero + errors * (estimated_errors(1, weight, confidence) - at_zero)
    if errors + 0.5 >= weight:
        return max(weight, errors)
    z = NormalDist().inv_cdf(1 - confidence)
    rate = (errors + 0.5) / weight
    spread = z * sqrt(rate * (1 - rate) / weight + z * z / (4 * weight * weight))
    return weight * (rate + z * z / (2 * weight) + spread) / (1 + z * z / weight)


def _switch(node: Node) -> None:
    node.split, node.pruned = node.pruned, node.split
    node.reason = "" if node.split else "pruned"


def _forks(tree: Tree) -> list[tuple[Path, Node]]:
    return [(path, node) for path, node in visit(tree.root) if node.split]


def _deepest_first(tree: Tree) -> list[tuple[Path, Node]]:
    return sorted(_forks(tree), key=lambda fork: -len(fork[0]))
