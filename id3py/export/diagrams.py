"""SVG, Graphviz DOT and Mermaid."""

import re
from collections.abc import Iterator

from ..messages import clip_text, say
from ..tree.model import Tree
from ..tree.nodes import Node, flatten
from ..tree.outline import branch_text, counts_text, one_line
from .trim import trimmed

UPRIGHT = 40  # a tree with more leaves runs from left to right, or it would be one thin strip
# Mermaid refuses to draw more than this.
MERMAID_EDGES = 500
MERMAID_LENGTH = 50_000
MERMAID_TOP = 150  # nodes to show of a tree that is past those limits
LONGEST_LINE = 200  # of a box in such a tree


def to_picture(tree: Tree, lang: str = "en") -> str:
    """The tree's picture as SVG."""
    from ..picture.draw import draw  # large, and would slow every start
    from ..picture.svg import to_svg

    return to_svg(draw(tree, lang))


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
    if _is_broad(tree.root):
        lines.append("  rankdir=LR;")
    for at, text, is_leaf, parent, branch in _boxes(tree.root):
        style = ", style=rounded" if is_leaf else ""
        lines.append(f"  n{at} [label={quoted(*text)}{style}];")
        if at:
            lines.append(f"  n{parent} -> n{at} [label={quoted(branch)}];")
    return "\n".join([*lines, "}"])


def to_mermaid(tree: Tree, lang: str = "en") -> str:
    """The whole tree if Mermaid can draw it; else its top, with a box that says so."""
    if len(flatten(tree.root)) - 1 <= MERMAID_EDGES and _fits(text := _mermaid(tree.root, "")):
        return text
    most = MERMAID_TOP
    while True:
        top, note = trimmed(tree.root, most, lang)
        # With no node left out, it is the texts that were too long.
        text = _mermaid(top, note or say(lang, "export.partial") + say(lang, "export.clipped"))
        if _fits(text):
            return text
        most //= 2


def _fits(mermaid: str) -> bool:
    return len(mermaid.encode("utf-16-le")) // 2 < MERMAID_LENGTH  # as JavaScript counts


def _mermaid(root: Node, note: str) -> str:
    def quoted(*lines: str) -> str:
        if note:
            lines = tuple(clip_text(line, LONGEST_LINE) for line in lines)
        # Any ASCII punctuation may be Mermaid, HTML or Markdown syntax, so it goes in by its code.
        escaped = (
            re.sub(r"[!-+\-./:-@\[-`{-~]", lambda match: f"#{ord(match[0])};", line)
            for line in lines
        )
        return '"' + ("<br>".join(escaped) or " ") + '"'

    lines = ["graph LR" if _is_broad(root) else "graph TD"]
    if note:
        lines += [f"  %% {note}", f"  note[{quoted(note)}]"]
    for at, text, is_leaf, parent, branch in _boxes(root):
        box = f"n{at}([{quoted(*text)}])" if is_leaf else f"n{at}[{quoted(*text)}]"
        lines.append(f"  n{parent} -->|{quoted(branch)}| {box}" if at else f"  {box}")
    return "\n".join(lines)


def _is_broad(root: Node) -> bool:
    return sum(not node.split for _, _, node in flatten(root)) > UPRIGHT


def _boxes(root: Node) -> Iterator[tuple[int, list[str], bool, int, str]]:
    """Each node as (its number, its lines, whether it is a leaf, its parent, its branch)."""
    flat = flatten(root)
    for at, (parent, key, node) in enumerate(flat):
        title = node.split.feature.name if node.split else str(node.label)
        lines = [title, counts_text(node.counts)] if node.counts else [title]
        above = flat[parent][2].split if at else None
        branch = branch_text(above, key) if above else ""
        yield at, list(map(one_line, lines)), not node.split, parent, one_line(branch)
