"""If-then rules: one for each leaf, and one for each fork that lacks a branch for some value."""

from ..messages import say
from ..tree.model import Tree
from ..tree.nodes import Node
from ..tree.outline import condition, one_line


def to_rules(tree: Tree, lang: str = "en") -> str:
    rules: list[str] = []
    joiner = say(lang, "rule.and")

    def add_rule(conditions: list[str], node: Node) -> None:
        key = "rule.if" if conditions else "rule.always"
        slots = {"conditions": joiner.join(conditions), "target": tree.target.name}
        rules.append(one_line(say(lang, key, label=node.label, **slots)))

    def add(conditions: list[str], node: Node) -> None:
        split = node.split
        if split is None:
            return add_rule(conditions, node)
        for key, child in split.branches.items():
            add([*conditions, condition(split, key)], child)
        if node.counts and any(value not in split.branches for value in split.feature.values):
            add_rule([*conditions, say(lang, "rule.other", column=split.feature.name)], node)
        return None

    add([], tree.root)
    return "\n".join(rules)
