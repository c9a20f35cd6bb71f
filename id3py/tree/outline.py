"""A tree in words: its branches as conditions, and the whole as indented text or HTML lists."""

from html import escape
from math import floor, log10

from ..data.values import GAP, Value
from ..messages import say
from ..rounding import rounded
from .nodes import Counts, Node, Split

LISTED = 2_000  # a notebook cell shows no more nodes than this


def weight_text(weight: float) -> str:
    """A count of rows: 9, or 4.467 when rows were shared between branches."""
    if isinstance(weight, int):
        return str(weight)
    places = 3 if not 0 < weight < 0.001 else 1 - floor(log10(weight))  # a sliver is not 0
    return rounded(weight, places).rstrip("0").rstrip(".")


def counts_text(counts: Counts) -> str:
    return ", ".join([f"{label}: {weight_text(weight)}" for label, weight in counts.items()])


def branch_text(split: Split, key: Value) -> str:
    """What stands on a branch: "Sunny", "≤ 77.5" or "(60, 70]"."""
    if not split.feature.numeric:
        return str(key)
    return str(key).replace("<=", "≤ ").replace(">", "> ").replace("  ", " ")


def condition(split: Split, key: Value) -> str:
    """What a row must meet to take a branch: "Outlook = Sunny" or "Humidity ≤ 77.5"."""
    text = branch_text(split, key)
    if not split.feature.numeric or key == GAP:
        return f"{split.feature.name} = {text}"
    if text.startswith("("):
        return f"{split.feature.name} ∈ {text}"
    return f"{split.feature.name} {text}"


def one_line(text: str) -> str:
    """The text with line breaks and other control characters shown as spaces."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def to_text(root: Node) -> str:
    """One line for each branch, indented by its depth."""
    lines = [] if root.split else [one_line(_answer(root))]

    def add(split: Split, indent: str) -> None:
        for key, child in split.branches.items():
            ending = "" if child.split else f" → {_answer(child)}"
            lines.append(indent + one_line(condition(split, key) + ending))
            if child.split:
                add(child.split, indent + "|   ")

    if root.split:
        add(root.split, "")
    return "\n".join(lines)


def to_html(root: Node, lang: str = "en") -> str:
    """Collapsible lists, for a notebook."""
    room = LISTED

    def item(node: Node, lead: str, depth: int) -> str:
        nonlocal room
        room -= 1
        if not node.split:
            return f"{lead}<b>{escape(_answer(node))}</b>"
        items = []
        for key, child in node.split.branches.items():
            if room <= 0:
                items.append(f"<li>{say(lang, 'tree.not_listed')}</li>")
                break
            branch = escape(branch_text(node.split, key))
            items.append(f"<li>{item(child, f'{branch} → ', depth + 1)}</li>")
        name, counts = escape(node.split.feature.name), escape(counts_text(node.counts))
        summary = f"<summary>{lead}<b>{name}</b> <small>{counts}</small></summary>"
        opening = "<details open>" if depth < 3 else "<details>"
        return f"{opening}{summary}<ul>{''.join(items)}</ul></details>"

    return item(root, "", 0)


def _answer(leaf: Node) -> str:
    return f"{leaf.label}  ({counts_text(leaf.counts)})" if leaf.counts else str(leaf.label)
