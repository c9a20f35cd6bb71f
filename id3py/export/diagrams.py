"""Graphviz DOT and Mermaid."""

import re
from collections.abc import Iterator

from ..tree.model import Tree
from ..tree.nodes import flatten
from ..tree.outline import branch_text, counts_text, one_line


def to_dot(tree: Tree) -> str:
    def quoted(*lines: str) -> str:
        # Graphviz reads both backslash escapes and HTML entities in a label.
        escaped = (re.sub(r'["\\]', r"\\\g<0>", line).replace("&", "&amp;") for line in lines)
        return '"' + "\\n".join(escaped) + '"'

    lines = [
        "digraph tree {",
        '  node [shape=box, fontname="sans-serif"];',
        '  edge [fontname="sans-serif"];',
    ]
    for at, text, is_leaf, parent, branch in _boxes(tree):
        lines.append(f"  n{at} [label={quoted(*text)}{', style=rounded' * is_leaf}];")
        if at:
            lines.append(f"  n{parent} -> n{at} [label={quoted(branch)}];")
    return "\n".join([*lines, "}"])


def to_mermaid(tree: Tree) -> str:
    def quoted(*lines: str) -> str:
        # Any ASCII punctuation may be Mermaid, HTML or Markdown syntax, so it goes in by its code.
        escaped = (
            re.sub(r"[!-+\-./:-@\[-`{-~]", lambda it: f"#{ord(it[0])};", line) for line in lines
        )
        return '"' + ("<br>".join(escaped) or " ") + '"'

    lines = ["graph TD"]
    for at, text, is_leaf, parent, branch in _boxes(tree):
        box = f"n{at}([{quoted(*text)}])" if is_leaf else f"n{at}[{quoted(*text)}]"
        lines.append(f"  n{parent} -->|{quoted(branch)}| {box}" if at else f"  {box}")
    return "\n".join(lines)


def _boxes(tree: Tree) -> Iterator[tuple[int, list[str], bool, int, str]]:
    """Each node as (its number, its lines, whether it is a leaf, its parent, its branch)."""
    flat = flatten(tree.root)
    for at, (parent, key, node) in enumerate(flat):
        title = node.split.feature.name if node.split else str(node.label)
        lines = [title, counts_text(node.counts)] if node.counts else [title]
        above = flat[parent][2].split if at else None
        branch = branch_text(above, key) if above else ""
        yield at, list(map(one_line, lines)), not node.split, parent, one_line(branch)
