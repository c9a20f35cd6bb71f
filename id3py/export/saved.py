"""A saved tree: versioned JSON that classifies without its table. See docs/formats.md."""

import json
import math
import re
from dataclasses import asdict
from typing import Any

from ..data.feature import Feature, Seen
from ..data.formats.lists import is_tree
from ..data.values import Value
from ..limits import MAX_TREE_BYTES, SAVED_TREE, check_bytes, check_depth
from ..messages import DataError
from ..safe_json import shallow_json
from ..tree.model import Tree
from ..tree.nested import KEY, TREE_START, lone_leaf, parse_nested, range_split
from ..tree.nodes import Node, Split, flatten
from ..tree.walk import GapRule

FORMAT = "id3py-tree"
VERSION = 2
ROLES = ("class", "category", "number", "ranges", "count", "ignored")
ASSIGNMENT = re.compile(r"\ufeff?\s*+(?:\w++\s*+=\s*+)?")
LONE_LEAF = re.compile(rf"(?:{KEY})(?:\.[0-9]+)?\s*")


def to_json(tree: Tree) -> str:
    """The nodes are a flat list, one to a line, so that no reader has to recurse."""
    columns = [
        {
            "name": feature.name,
            "role": feature.role,
            "values": feature.values,
            "cuts": feature.cuts,
            "unit": feature.unit,
            "decimal": feature.decimal,
            "seen": asdict(feature.seen),
            "unnamed": feature.unnamed,
            **({"missing": feature.missing} if feature.missing else {}),
        }
        for feature in tree.features
    ]
    nodes = [_node_entry(*entry) for entry in flatten(tree.root)]
    dump = json.JSONEncoder(ensure_ascii=False).encode
    head = dump({"format": FORMAT, "version": VERSION, **asdict(tree.gap_rule)})[:-1]
    lists = [",\n".join(map(dump, entries)) for entries in (columns, nodes)]
    return f'{head},\n"columns": [\n{lists[0]}\n],\n"nodes": [\n{lists[1]}\n]}}'


def from_json(text: str) -> Tree:
    check_bytes(len(text), MAX_TREE_BYTES)
    saved = shallow_json(text)
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise DataError("bad_saved_tree")
    if saved.get("version") == 1:  # it sent a share of a row down a branch however small it was
        saved |= {"version": 2, "min_share": 0}
    if saved.get("version") != VERSION:
        raise DataError("newer_tree", version=str(saved.get("version")))
    try:
        features = [_feature(at, entry) for at, entry in enumerate(saved["columns"])]
        (target,) = (feature for feature in features if feature.role == "class")
        rule = GapRule(bool(saved["spread"]), _number(saved["min_share"]))
        return Tree(_root(saved["nodes"], features, target), features, rule)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        raise DataError("bad_saved_tree") from None


def is_saved_tree(text: str) -> bool:
    return SAVED_TREE in text[:200] and text.lstrip("\ufeff \n\r\t").startswith("{")


def tree_in(text: str) -> Tree | None:
    """The saved tree or nested dict that `text` holds; None if it is something else."""
    if is_saved_tree(text):
        return from_json(text)
    lead = ASSIGNMENT.match(text)
    start = lead.end() if lead else 0
    if LONE_LEAF.fullmatch(text, start) and (leaf := lone_leaf(text[start:])) is not None:
        return Tree.from_dict(leaf)
    if TREE_START.match(text, start) and is_tree(nested := parse_nested(text)):
        return Tree.from_dict(nested)
    return None


def _node_entry(parent: int, key: Value, node: Node) -> dict[str, object]:
    entry: dict[str, object] = {"parent": parent, "branch": key} if parent >= 0 else {}
    entry |= {"label": node.label, "counts": list(node.counts.items())}
    if node.split is None:
        return entry | {"reason": node.reason}
    return entry | {"column": node.split.feature.index, "numeric": node.split.feature.numeric}


def _feature(index: int, entry: dict[str, Any]) -> Feature:
    values, cuts = list(map(_value, entry["values"])), list(map(_number, entry["cuts"]))
    texts = entry["name"], entry["unit"]
    _require(entry["role"] in ROLES and entry["decimal"] in (".", ","))
    _require(all(isinstance(text, str) for text in texts) and cuts == sorted(cuts))
    _require(len(values) == len(cuts) + 1 > 1 if entry["role"] == "ranges" else not cuts)
    feature = Feature(texts[0], index, entry["role"], values, cuts, texts[1], entry["decimal"])
    feature.unnamed = bool(entry.get("unnamed"))
    feature.missing = list(map(str, entry.get("missing", [])))
    if "seen" in entry:
        feature.seen = _seen(entry["seen"])
    return feature


def _seen(entry: dict[str, Any]) -> Seen:
    span = None
    if entry["span"] is not None:
        low, high = map(_number, entry["span"])
        span = (low, high)
    _require(entry["whole"] in (True, False, None))
    return Seen(bool(entry["gaps"]), bool(entry["unique"]), entry["whole"], span)


def _root(entries: list[dict[str, Any]], features: list[Feature], target: Feature) -> Node:
    nodes: list[Node] = []
    depths: list[int] = []
    classes = set(target.values)
    for entry in entries:
        counts = {label: _number(weight) for label, weight in entry["counts"]}
        node = Node(counts, _value(entry["label"]), str(entry.get("reason", "")))
        _require(counts.keys() <= (nodes[0].counts.keys() if nodes else classes))
        _require(all(weight > 0 for weight in counts.values()))
        _require(node.label in classes or ("column" in entry and not counts))
        if "column" in entry:
            _require(entry["column"] >= 0)
            node.split = Split(features[entry["column"]], {})
        depths.append(depths[entry["parent"]] + 1 if nodes else 0)
        check_depth(depths[-1])
        if nodes:
            above = nodes[entry["parent"]].split
            if above is None:
                raise ValueError
            above.branches[_value(entry["branch"])] = node
        nodes.append(node)
    for node, entry in zip(nodes, entries):
        if node.split:
            _finish(node, node.split, bool(entry["numeric"]))
    return nodes[0]


def _finish(node: Node, split: Split, numeric: bool) -> None:
    """Check a fork, and read its threshold off its branch keys."""
    feature, children = split.feature, split.branches.values()
    _require(feature.is_input and len(children) > 0)
    _require(any(child.counts for child in children) == bool(node.counts))
    if not numeric:
        _require(not feature.numeric)
        return
    found = range_split(feature, split.branches)
    if found is None:
        raise ValueError
    split.feature, split.threshold, split.sides = found.feature, found.threshold, found.sides


def _value(value: object) -> Value:
    return value if isinstance(value, str | bool) else _number(value)


def _number(value: Any) -> float:
    _require(type(value) in (int, float) and math.isfinite(value))
    return value  # type: ignore[no-any-return]


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError
