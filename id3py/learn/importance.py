"""How much each column does for a tree."""

from ..tree.model import Tree
from ..tree.nodes import TOLERANCE, Node, flatten
from .criteria import Impurity


def importances(tree: Tree, impurity: Impurity) -> list[float]:
    """For each column, its share of all the impurity that the splits take away; or all 0."""

    def weighted(node: Node) -> float:
        return node.weight * impurity.of(node.counts.values()) if node.counts else 0

    drops = [0.0] * len(tree.features)
    for _, _, node in flatten(tree.root):
        if node.split:
            drop = weighted(node) - sum(map(weighted, node.split.branches.values()))
            if drop > TOLERANCE:
                drops[node.split.feature.index] += drop
    total = sum(drops) or 1
    return [drop / total for drop in drops]
