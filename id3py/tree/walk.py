"""The one walk down a tree. Every answer, explanation and test score comes from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from ..data.values import GAP, Value
from ..messages import DataError
from .nodes import TOLERANCE, BranchShare, Counts, Node, Path, Split, heaviest, is_sent, nodes_along

Row = Sequence[object]  # one cell for each of the tree's columns


@dataclass(frozen=True)
class GapRule:
    """What becomes of a row whose cell is missing at a fork."""

    spread: bool = True  # whether it goes down every branch, by the branches' weights
    min_share: float = 0  # less of the row than this is not sent, and votes where it stands


@dataclass(slots=True)
class End:
    """Where a row, or a share of a row with missing cells, came to rest."""

    path: Path
    node: Node
    share: float
    counts: Counts  # of the node, or of its parent if no training row reached it
    stuck: Value | None = None  # the value that had no branch
    unsent: bool = False  # whether it is too small to send on; `counts` are then those branches'


def descend(node: Node, row: Row, trail: list[tuple[Node, Value]] | None = None) -> Node:
    """Follow the row to a leaf, or to the fork where its cell has no branch."""
    while split := node.split:
        key: Any = row[split.feature.index]
        if trail is None and key in split.branches:  # spelt just as in training, as most are
            node = split.branches[key]
            continue
        if split.threshold is None:
            key = split.feature.value_of[key]
        else:
            if type(key) is not float or key != key:  # anything but a plain number, such as NaN
                key = split.feature.value_of[key]
            if type(key) is not str:  # the only text here is a gap
                key = split.sides[1] if key > split.threshold else split.sides[0]
                if trail is None:
                    node = split.branches[key]
                    continue
        child = split.branches.get(key)
        if child is None:
            break
        if trail is not None:
            trail.append((node, key))
        node = child
    return node


def find_ends(
    root: Node, row: Row, rule: GapRule, share: float = 1, with_paths: bool = True
) -> list[End]:
    """Where the row ends, if this share of it starts at `root`. Paths take time to write down."""
    return list(_ends(root, row, rule, share, with_paths))


def _ends(root: Node, row: Row, rule: GapRule, share: float, with_paths: bool) -> Iterator[End]:
    pending = [End((), root, share, root.counts)]
    while pending:
        end = pending.pop()
        if end.node.split:
            _move_down(end, row, with_paths)
        split = end.node.split
        if split is not None:
            end.stuck = split.feature.value_of[row[split.feature.index]]
            if not end.counts:  # a bare nested dict has no majority to fall back on
                slots = {"column": split.feature.name, "known": list(split.branches)}
                raise DataError("no_branch", value=end.stuck, **slots)
        if split is None or end.stuck != GAP or not rule.spread:
            yield end
            continue
        sent, sent_share = [], 0.0
        for branch in _branch_shares(split, rule.min_share):
            share = end.share * branch.share
            if not is_sent(share, rule.min_share):
                yield End(end.path, end.node, end.share - sent_share, branch.rest, GAP, True)
                break
            path = (*end.path, (split.feature.name, branch.key)) if with_paths else ()
            sent.append(End(path, branch.node, share, branch.node.counts))
            sent_share += share
        pending += reversed(sent)


def _move_down(end: End, row: Row, with_paths: bool) -> None:
    """Take the end as far down as the row's cells lead."""
    node = None if with_paths else descend(end.node, row)
    if node is None or not node.counts:
        trail: list[tuple[Node, Value]] = []
        node = descend(end.node, row, trail)
        for fork, key in trail:
            assert fork.split is not None
            end.path += ((fork.split.feature.name, key),)
            end.counts = fork.counts or end.counts
    end.node, end.counts = node, node.counts or end.counts


def _branch_shares(split: Split, min_share: float) -> list[BranchShare]:
    """The branches that have rows, heaviest first, as far as one that no row is sent down."""
    if split.shares is None:
        branches = [(child.weight, key, child) for key, child in split.branches.items()]
        branches.sort(key=itemgetter(0), reverse=True)
        whole = sum(weight for weight, _, _ in branches)
        shares: list[BranchShare] = []
        rest: Counts = {}
        for weight, key, child in reversed(branches):
            rest = rest.copy()
            for label, count in child.counts.items():
                rest[label] = rest.get(label, 0) + count
            if not is_sent(weight / whole, min_share):
                shares.clear()  # the heaviest of these will do for all of them
            if weight:
                shares.append(BranchShare(weight / whole, key, child, rest))
        split.shares = shares[::-1]
    return split.shares


def class_shares(root: Node, ends: list[End]) -> Counts:
    """How likely each class is: the mix at each end, by the share of the row that got there."""
    shares: Counts = dict.fromkeys(root.counts, 0.0)
    for end in ends:
        scale = end.share / (sum(end.counts.values()) or 1)
        for label, weight in end.counts.items():
            shares[label] += weight * scale
    return shares


def row_shares(root: Node, row: Row, rule: GapRule) -> list[float]:
    """How likely each class is for this row, in the order of the root's counts."""
    return list(class_shares(root, find_ends(root, row, rule, with_paths=False)).values())


def verdict(root: Node, ends: list[End]) -> Value:
    """The class for a row that came to these ends; an even vote goes to the table's first class."""
    return ends[0].node.label if len(ends) == 1 else heaviest(class_shares(root, ends))[0]


def answer(root: Node, row: Row, rule: GapRule, reached: Node | None = None) -> Value:
    """The row's class. `reached` is where `descend` has taken it, if that is known."""
    node = reached or descend(root, row)
    if node.split is None:
        return node.label
    ends: list[End] = []
    votes: Counts = {}
    for end in _ends(node, row, rule, 1, with_paths=False):
        ends.append(end)
        label, counts = end.node.label, end.counts
        if label in counts:
            votes[label] = votes.get(label, 0) + end.share * counts[label] / sum(counts.values())
            if votes[label] > 0.5 + TOLERANCE:  # the other ends cannot change that
                return label
    return verdict(root, ends)


def answers_by_depth(root: Node, row: Row, rule: GapRule) -> list[Value]:
    """The row's class if the tree stopped at depth 0, 1, 2 ... until its last end is reached."""
    trail: list[tuple[Node, Value]] = []
    last = descend(root, row, trail)
    if last.split is None:
        return [*(node.label for node, _ in trail), last.label]
    ends = find_ends(root, row, rule)
    trails = [nodes_along(root, end.path) for end in ends]
    labels = []
    for depth in range(max(map(len, trails)) + 1):
        finished: list[End] = []
        stopped: dict[Node, End] = {}
        for end, nodes in zip(ends, trails):
            if depth >= len(nodes):
                finished.append(end)
            else:
                node = nodes[depth]
                counts = node.counts or end.counts
                stopped.setdefault(node, End((), node, 0, counts)).share += end.share
        labels.append(verdict(root, [*finished, *stopped.values()]))
    return labels
