"""Prunes a tree that was given, and not grown here, as exam questions ask."""

from contextlib import nullcontext
from dataclasses import replace

from ..data.frames import DataFrame
from ..data.table import Table
from ..data.values import Value
from ..messages import DataError
from ..rows import Rows
from ..rows.sheets import rows_for
from ..tree.model import Tree
from ..tree.nodes import Node, flatten, heaviest
from ..tree.walk import descend
from .labelled import about_validation_rows, labelled
from .options import Options


def prune(
    tree: Tree,
    validation: Table | DataFrame | Rows | None = None,
    *,
    method: str = "reduced_error",
    training: Table | DataFrame | Rows | None = None,
    confidence: float = Options.confidence,
) -> Tree:
    """A pruned copy of the tree, with each decision in its `pruning`.

    A nested dict has no counts, and so no majorities. It takes them from the `training` rows or,
    without those, from the `validation` rows.
    """
    from .prune import prune_by  # loads `statistics`, which would slow every start

    if not isinstance(tree, Tree):
        tree = Tree.from_dict(tree)
    options = Options(prune=method, confidence=confidence)
    counted = None if tree.root.counts else validation if training is None else training
    if options.validates and validation is None:
        raise DataError("prune_needs_validation")
    if not tree.root.counts and counted is None:
        raise DataError("prune_needs_counts")
    unused = [training] if options.validates else [training, validation]
    if any(rows is not None and rows is not counted for rows in unused):
        raise DataError("prune_rows_unused")
    copy = _copy(tree)
    if counted is not None:
        with about_validation_rows() if training is None else nullcontext():
            copy = _with_counts(copy, rows_for(counted, tree.features))
    prune_by(copy, options, lambda: rows_for(validation, tree.features))
    return copy


def _copy(tree: Tree) -> Tree:
    copies: list[Node] = []
    for parent, key, node in flatten(tree.root):
        split = node.split and replace(node.split, branches={}, shares=None)
        copies.append(Node(dict(node.counts), node.label, node.reason, split))
        if parent >= 0 and (above := copies[parent].split):
            above.branches[key] = copies[-1]
    return Tree(copies[0], tree.features, tree.gap_rule)


def _with_counts(tree: Tree, rows: Rows) -> Tree:
    """Count the rows at each node. Forks get their majority, and leaves keep their class."""
    known = labelled(tree, rows)
    tree.checked_answers(known.rows)  # refuses a row that reaches no leaf
    for row, label, times in zip(known.rows.cells, known.labels, known.times):
        trail: list[tuple[Node, Value]] = []
        leaf = descend(tree.root, row, trail)
        for node in [*(fork for fork, _ in trail), leaf]:
            node.counts[label] = node.counts.get(label, 0) + times
    flat = [node for _, _, node in flatten(tree.root)]
    for parent, _, node in flatten(tree.root):
        if node.split:
            node.label = heaviest(node.counts)[0] if node.counts else flat[parent].label
    classes = list(dict.fromkeys([*tree.target.values, *tree.root.counts]))
    target = replace(tree.target, values=classes)
    features = [target if column is tree.target else column for column in tree.features]
    return Tree(tree.root, features, tree.gap_rule)
