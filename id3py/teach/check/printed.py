"""The tree in what a program printed, or in any of our own exports, as a nested dict."""

import re
from collections.abc import Iterable
from typing import Any

from ...data.feature import Feature
from ...data.formats.lists import is_tree
from ...data.formats.literal import literal_at
from ...data.values import Value
from ...export.saved import from_json, is_saved_tree
from ...limits import check_bytes, check_depth
from ...messages import LANGUAGES, DataError, say
from ...tree.nested import TREE_START, Nested, deepest, dicts_in, parts_of
from .outline import read_outline
from .shapes import as_tutorials

Edge = tuple[Any, Any, Any]  # the parent, the branch and the child

COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # a terminal's, in output that was sent to a file
PYTHON_NODES = re.compile(r"^NODES\b[^=\n]*= (?=\{)", re.MULTILINE)
DOT_START = re.compile(r"^\s*(?:strict )?digraph\b", re.MULTILINE)
DOT_WORD = r'"(?:[^"\\]|\\.)*+"|[\w.]++'
DOT_LINE = re.compile(
    rf"^[ \t]*({DOT_WORD})(?:\s*->\s*({DOT_WORD}))?\s*\[[^\n]*?\blabel\s*=\s*({DOT_WORD})",
    re.MULTILINE,
)
MERMAID_START = re.compile(r"^\s*(?:graph|flowchart) (?:TD|TB|LR)\b", re.MULTILINE)
MERMAID_BOX = re.compile(r'(\w+)[(\[{]+("[^"]*"|[^)\]}\n]*)[)\]}]+')
MERMAID_EDGE = re.compile(r'^[ \t]*(\w+)[^\n]*?-->\s*\|("[^"]*"|[^|\n]*)\|\s*(\w+)', re.MULTILINE)


def read_printed(text: str, columns: list[Feature]) -> Nested:
    check_bytes(len(text))
    text = COLOUR.sub("", text.lstrip("\ufeff").replace("\r\n", "\n"))
    if any(
        text.strip() == value
        for column in columns
        if column.role == "class"
        for value in column.values
    ):
        return text.strip()
    if any(say(lang, "export.partial").strip() in text for lang in LANGUAGES):
        raise DataError("partial_tree")
    if is_saved_tree(text):
        return from_json(text).to_dict()
    if start := PYTHON_NODES.search(text):
        return _from_python(text, start.end())
    if DOT_START.search(text):
        return _from_dot(text)
    if MERMAID_START.search(text):
        return _from_mermaid(text)
    return _from_dict_or_outline(text, columns)


def _from_dict_or_outline(text: str, columns: list[Feature]) -> Nested:
    """Other dicts may stand around an outline, so only a dict that is a tree comes first."""
    try:
        dicts = dicts_in(text)
        nested = deepest(dicts, text)
    except DataError as error:
        if TREE_START.search(text) or (outline := read_outline(text, columns)) is None:
            raise error from None
        return outline
    if is_tree(nested):
        (target,) = (column for column in columns if column.role == "class")
        for other in filter(is_tree, dicts):
            if _has_class(other, target) and not _is_within(other, nested):
                raise DataError("several_trees")
        return nested
    if isinstance(nested, dict) and as_tutorials(nested) is not nested:
        return nested
    outline = read_outline(text, columns)
    return nested if outline is None else outline


def _has_class(nested: Nested, target: Feature) -> bool:
    return any(isinstance(part, Value) and target.has_value(part) for part in parts_of(nested))


def _is_within(small: Nested, big: Nested) -> bool:
    """A program may print each subtree as it is made, or the tree as far as it has got."""

    def starts(small: Nested, big: Nested) -> bool:
        if not isinstance(small, dict) or not isinstance(big, dict):
            return bool(small == big)
        return all(key in big and starts(child, big[key]) for key, child in small.items())

    return small is big or any(starts(small, part) for part in parts_of(big))


def _from_python(text: str, start: int) -> Nested:
    nodes: Any = literal_at(text, start).value
    try:
        labels = {at: node.get("column", node["label"]) for at, node in nodes.items()}
        edges = [
            (at, key, child)
            for at, node in nodes.items()
            for key, child in node.get("branches", {}).items()
        ]
        return _from_graph(labels, edges)
    except (AttributeError, KeyError, TypeError):
        raise DataError("bad_drawing") from None


def _from_dot(text: str) -> Nested:
    def first_line(word: str) -> str:
        quoted = re.findall(r'^"((?:[^"\\]|\\[^n])*)', word)
        return re.sub(r"\\(.)", r"\1", quoted[0]).replace("&amp;", "&") if quoted else word

    labels, edges = {}, []
    for node, child, label in DOT_LINE.findall(text):
        if child:
            edges.append((node.strip('"'), first_line(label), child.strip('"')))
        elif node not in ("graph", "node", "edge"):
            labels[node.strip('"')] = first_line(label)
    return _from_graph(labels, edges)


def _from_mermaid(text: str) -> Nested:
    def first_line(word: str) -> str:
        line = word.strip('"').split("<br>")[0]
        return re.sub(r"#([0-9]{1,3});", lambda code: chr(int(code[1])), line)

    labels = {node: first_line(label) for node, label in MERMAID_BOX.findall(text)}
    edges = [(node, first_line(key), child) for node, key, child in MERMAID_EDGE.findall(text)]
    return _from_graph(labels, edges)


def _from_graph(labels: dict[Any, Any], edges: Iterable[Edge]) -> Nested:
    """A node with no label is shown by its name. Leaves may be shared, but forks may not."""
    branches: dict[Any, list[tuple[Any, Any]]] = {}
    children = set()
    for parent, key, child in edges:
        branches.setdefault(parent, []).append((key, child))
        children.add(child)
    roots = [node for node in labels | branches if node not in children]
    forks = set(branches)

    def build(node: Any, depth: int) -> Nested:
        check_depth(depth)
        if node not in forks:
            return labels.get(node, node)
        own = branches.pop(node, [])
        if not own or len(dict(own)) < len(own):
            raise DataError("bad_drawing")
        return {labels.get(node, node): {key: build(child, depth + 1) for key, child in own}}

    if len(roots) != 1:
        raise DataError("bad_drawing")
    return build(roots[0], 0)
