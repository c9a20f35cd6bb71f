"""Other ways to write one node as a dict than the tutorial's {column: {value: subtree}}."""

import re
from collections.abc import Mapping

from ...tree.nested import Nested

COLUMN_KEYS = ("attribute", "attr", "feature", "column", "name", "node")
BRANCH_KEYS = ("children", "branches", "nodes", "subtrees", "tree")
LEAF_KEYS = ("label", "class", "leaf", "prediction", "answer", "result", "value")
CONDITION = re.compile(r"(.+?)\s*(?:==?|(?=[<>≤≥]))\s*(.+)")


def as_tutorials(node: Nested) -> Nested:
    """The node as the tutorial writes it, or just as it is if it has no shape that we know."""
    if not isinstance(node, Mapping):
        return node
    if len(node) > 1 and (conditions := _as_conditions(node)):
        return conditions
    words = {key: value for key, value in node.items() if isinstance(value, str | int | float)}
    branches = next((node[key] for key in BRANCH_KEYS if node.get(key)), None)
    column = next((words[key] for key in COLUMN_KEYS if key in words), None)
    if isinstance(branches, Mapping) and column is not None:
        return {column: branches}  # {'attribute': 'Outlook', 'children': {...}}
    if any(isinstance(value, Mapping | list) and value for value in node.values()):
        return node
    labels = [words[key] for key in LEAF_KEYS if key in words and words[key] is not True]
    return labels[0] if labels else node  # {'leaf': True, 'label': 'Yes'}


def _as_conditions(node: Mapping[object, Nested]) -> Nested | None:
    """{'Outlook=Sunny': ..., 'Outlook=Rain': ...}"""
    matches = [match for key in node if (match := CONDITION.fullmatch(str(key)))]
    if len(matches) < len(node) or len({match[1] for match in matches}) > 1:
        return None
    return {matches[0][1]: {match[2]: child for match, child in zip(matches, node.values())}}
