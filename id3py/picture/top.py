"""Which nodes to show of a tree that is too big to show whole."""

from ..tree.nodes import Node


def top_nodes(root: Node, most: int) -> set[Node]:
    """Up to `most` nodes, level by level. A fork keeps all of its branches or none.

    Only the root may keep some, since it would otherwise stand alone.
    """
    shown = [root]
    for node in shown:
        if node.split is None:
            continue
        children, room = list(node.split.branches.values()), most - len(shown)
        if len(children) <= room or node is root:
            shown += children[:room]
    return set(shown)
