"""Cuts a grown tree back: against validation rows, or by C4.5's pessimistic estimate."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from math import sqrt
from statistics import NormalDist

from ..rows import Rows
from ..tree.model import PruneStep, Tree
from ..tree.nodes import TOLERANCE, Counts, Node, Path, heaviest, nodes_along, visit
from ..tree.walk import End, class_shares, descend, find_ends
from .labelled import Labelled, about_validation_rows, labelled
from .options import MARGIN, Options

WHOLE = 1 - 1e-12  # the shares of a row that no gap has divided add up to this at least
SAME_ERRORS = 1e-3  # numbers of training errors this close are equal


class Validator:
    """Keeps count of the validation rows that a tree gets right while its nodes are switched.

    A switch sends only the rows that reach that node down again, and only from there.
    """

    def __init__(self, tree: Tree, validation: Labelled) -> None:
        self.tree, self.rows = tree, validation.rows.cells
        self.labels, self.times = validation.labels, validation.times
        self.reaching: dict[Node, dict[int, float]] = defaultdict(dict)  # each row's share there
        for at, row in enumerate(self.rows):
            for end in find_ends(tree.root, row, tree.gap_rule):
                for node in nodes_along(tree.root, end.path):
                    shares = self.reaching[node]
                    shares[at] = shares.get(at, 0) + end.share
        self.votes: dict[int, Counts] = {}  # the class shares of each row that has several ends
        self.right: set[int] = set()
        self.score: float = 0  # how many rows those stand for

    def start(self) -> None:
        """Take the tree as it now stands."""
        self.right, self.votes = self._outcome(self.tree.root, {})
        self.score = sum(self.times[at] for at in self.right)

    def try_switch(self, node: Node) -> tuple[float, float]:
        """Turn a fork into a leaf or back, and keep that only if strictly more rows are right."""
        reaching, before = self.reaching[node], self.score
        old = {at: self._votes(node, at) for at, share in reaching.items() if share < WHOLE}
        _switch(node)
        right, votes = self._outcome(node, old)
        lost = sum(self.times[at] for at in reaching if at in self.right)
        after = before - lost + sum(self.times[at] for at in right)
        if after > before + TOLERANCE:
            self.right.difference_update(reaching)
            self.right |= right
            self.votes |= votes
            self.score = after
        else:
            _switch(node)
        return before, after

    def _outcome(self, node: Node, old: dict[int, Counts]) -> tuple[set[int], dict[int, Counts]]:
        """The node's rows that are right, and their votes. `old` is what the node gave before."""
        right, votes = set(), {}
        for at in self.reaching[node]:
            last = descend(node, self.rows[at])
            if at in old:
                new, total = self._votes(node, at), self.votes[at]
                votes[at] = {label: total[label] + new[label] - old[at][label] for label in new}
            elif last.split and len(ends := self._ends(node, at)) > 1:
                votes[at] = class_shares(self.tree.root, ends)
            if (heaviest(votes[at])[0] if at in votes else last.label) == self.labels[at]:
                right.add(at)
        return right, votes

    def _ends(self, node: Node, at: int) -> list[End]:
        share = self.reaching[node][at]
        return find_ends(node, self.rows[at], self.tree.gap_rule, share, with_paths=False)

    def _votes(self, node: Node, at: int) -> Counts:
        return class_shares(self.tree.root, self._ends(node, at))


def prune_by(tree: Tree, options: Options, validation: Callable[[], Rows]) -> None:
    """Prune as the options say. `validation` gives the rows, if the method needs any."""
    if options.prune == "pessimistic":
        pessimistic_prune(tree, options.confidence)
    elif options.prune:
        with about_validation_rows():
            known = labelled(tree, validation())
            replace(tree).checked_answers(known.rows)  # the full tree must classify every row
        tree.validated_on = known.total
        method = pre_prune if options.prune == "pre" else reduced_error_prune
        method(tree, Validator(tree, known))


def pre_prune(tree: Tree, validator: Validator) -> None:
    """From the root down, allow a split only if it gets more validation rows right.

    Each decision sees only what is above it, so this equals stopping during growth; starting from
    the full tree also lets the page show what would have grown.
    """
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


def reduced_error_prune(tree: Tree, validator: Validator) -> None:
    """Deepest first, turn a fork into a leaf if that gets more validation rows right."""
    validator.start()
    for path, node in _deepest_first(tree):
        assert node.split is not None
        name = node.split.feature.name
        before, after = validator.try_switch(node)
        decision = "prune" if after > before else "keep"
        tree.pruning.append(PruneStep(path, name, node, before, after, decision))


def pessimistic_prune(tree: Tree, confidence: float) -> None:
    """Deepest first, turn a fork into a leaf unless its branches promise fewer errors.

    As in C4.5, a fork also goes if all that was grown below it gets no more training rows right.
    """
    estimates: dict[Node, float] = {}
    grown_errors: dict[Node, float] = {}

    def errors(node: Node) -> float:
        return node.weight - node.counts.get(node.label, 0)

    for _, node in visit(tree.root):
        grown_errors[node] = errors(node)
        estimates[node] = estimated_errors(errors(node), node.weight, confidence)
    for path, node in _deepest_first(tree):
        assert node.split is not None
        name, children = node.split.feature.name, node.split.branches.values()
        before, after = sum(estimates[child] for child in children), estimates[node]
        grown_errors[node] = sum(grown_errors[child] for child in children)
        no_better = grown_errors[node] >= errors(node) - SAME_ERRORS
        if after <= before + MARGIN or no_better:
            _switch(node)
        else:
            estimates[node] = before
        decision = "keep" if node.split else "prune"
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
