"""A tree as text for other programs. Whatever a cell holds, it stays text."""

from collections.abc import Callable

from ..messages import DataError
from ..tree.model import Tree, as_tree
from ..tree.nested import nested_text
from .diagrams import to_dot, to_mermaid, to_picture
from .function import to_function
from .rules import to_rules
from .saved import to_json

FORMATS: dict[str, Callable[[Tree, str], str]] = {
    "text": lambda tree, _: str(tree),
    "dict": lambda tree, _: nested_text(tree.root),
    "json": lambda tree, _: to_json(tree),
    "rules": to_rules,
    "python": lambda tree, _: to_function(tree),
    "mermaid": to_mermaid,
    "dot": lambda tree, _: to_dot(tree),
    "svg": to_picture,
}


def render(tree: Tree, format: str = "text", lang: str = "en") -> str:
    """The tree as text, dict, json, rules, python, mermaid, dot or svg."""
    if format not in FORMATS:
        raise DataError("bad_option", option="format", value=format, allowed=list(FORMATS))
    return FORMATS[format](as_tree(tree), lang)
