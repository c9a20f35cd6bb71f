"""The tutorial's nested dict, {column: {value: subtree or class}}, to and from nodes."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ..data.feature import Feature, ranges_in
from ..data.formats.lists import is_tree
from ..data.formats.literal import fault_error, literal_at
from ..data.values import GAP, Value
from ..limits import check_bytes, check_depth
from ..messages import DataError
from .nodes import Node, Split

KEY = r"""[uUb]?(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+"|[‘“][^’”\n]*+[’”])|-?[0-9]++"""
DICT_START = re.compile(rf"\{{\s*+(?:(?:{KEY})\s*+|[^{{}}\n]{{1,300}}?)[:：]|OrderedDict\(")
TREE_START = re.compile(rf"\{{\s*+(?:{KEY})\s*+[:：]\s*+\{{")  # {'Outlook': {
PROMPT = re.compile(r"^[ \t]*+(?:#+|//|>>>|\.\.\.)", re.MULTILINE)
Nested = Any  # a class, or {column: {value: Nested}}


def to_nested(node: Node) -> Nested:
    if node.split is None:
        return node.label
    branches = {key: to_nested(child) for key, child in node.split.branches.items()}
    return {node.split.feature.name: branches}


def nested_text(node: Node, with_pruned: bool = False) -> str:
    """What Python would print for the nested dict, without `repr`'s deep recursion."""
    split = node.grown if with_pruned else node.split
    if split is None:
        return repr(node.label)
    parts = [f"{key!r}: {nested_text(child, with_pruned)}" for key, child in split.branches.items()]
    return fork_text(split, parts)


def fork_text(split: Split, parts: list[str]) -> str:
    return f"{{{split.feature.name!r}: {{{', '.join(parts)}}}}}"


def parse_nested(text: str) -> Nested:
    """The nested dict in what a student's program printed, as Python or JSON."""
    return deepest(dicts_in(text), text)


def dicts_in(text: str) -> list[Nested]:
    check_bytes(len(text))
    text = _without_prompts(text)
    dicts, faults, position = [], [], 0
    while start := DICT_START.search(text, position):
        found = literal_at(text, start.start())
        if found.fault is None:
            dicts.append(found.value)
        elif TREE_START.match(text, found.start):  # what follows would be only a part of it
            raise fault_error(text, found.fault)
        else:  # such as a line of the program itself
            faults.append(found.fault)
        position = max(found.end, found.fault or 0, start.end())
    if faults and not any(map(is_tree, dicts)):
        raise fault_error(text, faults[0])
    return dicts


def deepest(dicts: list[Nested], text: str) -> Nested:
    """The tree among the dicts in `text` or, if there are none, the lone leaf that it is."""
    if dicts:
        return max(reversed(dicts), key=_depth)
    leaf = lone_leaf(text)
    if leaf is None:
        raise DataError("no_dict")
    return leaf


def lone_leaf(text: str) -> Value | None:
    """A tree can be a single leaf, which Python prints as 'yes' or 1."""
    items = literal_at(f"[{text}\n]", 0).value
    if isinstance(items, list) and len(items) == 1 and isinstance(items[0], Value):
        return items[0]
    return None


def _without_prompts(text: str) -> str:
    """Output is often pasted back into a program as comments. Each line keeps its number."""
    start = TREE_START.search(text)
    if start and PROMPT.match(text, text.rfind("\n", 0, start.start()) + 1):
        return PROMPT.sub("", text)
    return text


def parts_of(nested: Nested) -> list[Nested]:
    """The dict itself, and every dict and leaf within it."""
    parts = [nested]
    for part in parts:
        if isinstance(part, dict):
            parts += part.values()
    return parts


def fork_of(nested: Mapping[Any, Any]) -> tuple[Any, Mapping[Any, Nested]]:
    """The column and the branches of one level of a nested dict."""
    column, branches = next(iter(nested.items()), (None, None))
    if len(nested) != 1 or not isinstance(branches, Mapping) or not branches:
        raise DataError("bad_fork", keys=list(map(str, nested)))
    return column, branches


def leaf_of(nested: Nested) -> Value:
    """The class at a leaf, as text unless it is a number."""
    if isinstance(nested, list | tuple | set) or nested is None:
        raise DataError("bad_leaf", kind=type(nested).__name__)
    return nested if type(nested) in (int, float) else str(nested)


def from_nested(nested: Nested) -> tuple[Node, list[Feature]]:
    """Nodes without counts, and the columns they ask about, followed by the class."""
    columns: dict[str, Feature] = {}
    categories: dict[str, tuple[Feature, dict[Value, None]]] = {}
    classes: dict[Value, None] = {}

    def build(nested: Nested, depth: int) -> Node:
        check_depth(depth)
        if not isinstance(nested, Mapping):
            classes[leaf_of(nested)] = None
            return Node({}, leaf_of(nested))
        column, branches = fork_of(nested)
        name = str(column)
        index = columns[name].index if name in columns else len(columns)
        children = {GAP if key is None else leaf_of(key): child for key, child in branches.items()}
        split = range_split(Feature(name, index, "number"), children)
        if split is None:
            feature, values = categories.setdefault(name, (Feature(name, index, "category"), {}))
            values.update(dict.fromkeys(children))
            split = Split(feature, {})
        if name not in columns or not split.feature.numeric:
            columns[name] = split.feature
        split.branches = {key: build(child, depth + 1) for key, child in children.items()}
        return Node({}, GAP, split=split)

    root = build(nested, 0)
    for feature, values in categories.values():
        feature.values = [value for value in values if value != GAP]
    name = "class" if "class" not in columns else "class of the tree"
    target = Feature(name, len(columns), "class", list(classes), unnamed=True)
    return root, [*columns.values(), target]


def range_split(column: Feature, keys: Iterable[Value]) -> Split | None:
    """The numeric split that these keys describe, without its branches; None if there is none."""
    if not (ranges := ranges_in(keys)):
        return None
    cuts, names = ranges
    if len(cuts) > 1 or column.cuts == cuts:
        same = column.values == names and column.cuts == cuts
        return Split(
            column if same else replace(column, role="ranges", values=names, cuts=cuts), {}
        )
    if column.role != "number":
        column = replace(column, role="number", values=[], cuts=[])
    return Split(column, {}, cuts[0], names)


def _depth(value: object) -> int:
    """How many levels of dicts there are, which tells the tree from other printed dicts."""
    depth, level = 0, [value]
    while level := [inner for item in level if isinstance(item, dict) for inner in item.values()]:
        depth += 1
    return depth
