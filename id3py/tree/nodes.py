"""The nodes of a tree, and how to visit them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..data.feature import Feature
from ..data.values import Value
from ..messages import DataError, Message

Counts = dict[Value, float]  # class -> the weight of its rows
Path = tuple[tuple[str, Value], ...]  # (column, branch) pairs, from the root down

TOLERANCE = 1e-9  # scores and weights this close are equal


@dataclass(slots=True, eq=False)
class Node:
    counts: Counts  # empty where no row came, and in a tree made from a bare nested dict
    label: Value  # the majority: a leaf's answer, and a fork's answer for a value with no branch
    reason: str = ""  # why a leaf was not split
    split: "Split | None" = None
    pruned: "Split | None" = None  # the split that pruning took away

    @property
    def grown(self) -> "Split | None":
        """The split that growing made here, whether or not pruning kept it."""
        return self.split or self.pruned

    @property
    def weight(self) -> float:
        return sum(self.counts.values())


@dataclass(slots=True, eq=False)
class Split:
    feature: Feature
    branches: dict[Value, Node]
    threshold: float | None = None
    sides: Sequence[Value] = ()  # with a threshold: the keys for "at most" and "above"
    tied: Sequence[str] = ()  # the columns that share the best score, if there are several
    forced: bool = False
    shares: "list[BranchShare] | None" = None  # kept by the walk, for rows with a gap here


class BranchShare(NamedTuple):
    share: float  # of the weight of a split's branches
    key: Value
    node: Node
    rest: Counts  # the class counts of this branch and all lighter ones


def flatten(root: Node, with_pruned: bool = False) -> list[tuple[int, Value, Node]]:
    """Every node as (its parent's place or -1, its key, itself), parents before children."""
    flat: list[tuple[int, Value, Node]] = []
    stack: list[tuple[int, Value, Node]] = [(-1, "", root)]
    while stack:
        flat.append(entry := stack.pop())
        if split := entry[2].grown if with_pruned else entry[2].split:
            here = len(flat) - 1
            stack += [(here, key, child) for key, child in reversed(split.branches.items())]
    return flat


def paths_of(flat: list[tuple[int, Value, Node]]) -> list[Path]:
    """The path of each node in a flat list."""
    paths: list[Path] = [()]
    for parent, key, _ in flat[1:]:
        split = flat[parent][2].grown
        assert split is not None
        paths.append((*paths[parent], (split.feature.name, key)))
    return paths


def visit(root: Node) -> Iterator[tuple[Path, Node]]:
    """Every node with its path, in the order of `flatten`."""
    flat = flatten(root)
    return zip(paths_of(flat), (node for _, _, node in flat))


def nodes_along(node: Node, path: Path) -> list[Node]:
    """The nodes from this one down a path that is known to exist."""
    nodes = [node]
    for _, key in path:
        assert node.grown is not None
        nodes.append(node := node.grown.branches[key])
    return nodes


def path_key(path: Sequence[Sequence[object]]) -> tuple[tuple[str, str], ...]:
    """A path in the form that is the same whether a branch was given as 1 or as "1"."""
    return tuple((str(column), str(branch)) for column, branch in path)


def path_text(path: Sequence[Sequence[object]]) -> object:
    """A path as a slot of a sentence."""
    steps = [
        f"{column} {branch}" if str(branch).startswith(("<=", ">")) else f"{column} = {branch}"
        for column, branch in path
    ]
    return steps or Message("place.root")


def find(root: Node, at: Sequence[Sequence[object]]) -> list[tuple[Path, Node]]:
    """The nodes from the root down to the path `at`, whose branches may be given as text."""
    trail: list[tuple[Path, Node]] = [((), root)]
    if any(isinstance(step, str) or len(step) != 2 for step in at):
        raise DataError("bad_path", value=repr(at))
    for column, branch in at:
        path, node = trail[-1]
        split = node.grown
        keys = split.branches if split and split.feature.name == str(column) else {}
        key = next((key for key in keys if str(key) == str(branch)), None)
        if key is None:
            raise DataError("no_node", path=path_text(at))
        trail.append(((*path, (str(column), key)), keys[key]))
    return trail


def is_sent(share: float, min_share: float) -> bool:
    """Whether this share of a row with a gap is enough to go down a branch."""
    return share >= min_share * (1 - TOLERANCE)


def heaviest(counts: Counts) -> list[Value]:
    """The classes that share the greatest weight."""
    most = max(counts.values())
    return [label for label, weight in counts.items() if most - weight <= TOLERANCE]
