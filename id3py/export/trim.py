"""The top of a tree that is too big for a page or a diagram."""

from dataclasses import replace

from ..messages import say
from ..picture.top import top_nodes
from ..tree.nodes import Node, flatten


def trimmed(root: Node, most: int, lang: str) -> tuple[Node, str]:
    """A copy with the levels that fit in `most` nodes, and a sentence on what that leaves out.

    A tree that fits comes back as it is, with no sentence.
    """
    count = len(flatten(root))
    if count <= most:
        return root, ""
    shown = top_nodes(root, most)
    copies = {node: replace(node) for node in shown}
    for node, copy in copies.items():
        if node.split is None:
            continue
        kept = {key: copies[child] for key, child in node.split.branches.items() if child in shown}
        if kept:
            copy.split = replace(node.split, branches=kept)
        else:
            below = len(flatten(node)) - 1
            copy.label = say(lang, "export.below", column=node.split.feature.name, count=below)
            copy.split = None
    sentence = say(lang, "export.top", shown=f"{len(shown):,}", count=f"{count:,}")
    return copies[root], say(lang, "export.partial") + sentence
