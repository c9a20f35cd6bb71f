"""The tree as a Python file that needs nothing installed."""

import os
import re
from functools import cache

from ..tree.model import Tree
from ..tree.nodes import Node, flatten

# The exported file is these modules, one after another. web/tools/compile.py keeps their source.
MODULES = ("data/values.py", "data/cell_reader.py", "export/standalone.py")
DOCSTRING = re.compile(r'\A""".*?"""\n', re.DOTALL)
IMPORT = re.compile(r"^(?:import|from) .*\n", re.MULTILINE)
PLACEHOLDERS = re.compile(r"^COLUMNS:.*^MIN_SHARE = 0\.0\n", re.MULTILINE | re.DOTALL)
HEAD = '''"""A decision tree, exported by id3py. Call classify({column: cell, ...})."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

'''


def to_function(tree: Tree) -> str:
    """Users' text appears only inside `repr`, so it can never become code."""
    place = {node: at for at, (_, _, node) in enumerate(flatten(tree.root))}
    lines = [
        f"TARGET = {tree.target.name!r}  # the column that the tree predicts",
        "COLUMNS: dict[str, dict[str, Any]] = {",
        *(f"    {column.name!r}: {column.reader_settings!r}," for column in tree.inputs),
        "}",
        f"OTHER_COLUMNS = {[column.name for column in tree.features if not column.is_input]!r}",
        "# Node 0 is the root. A fork names a column, and the node that each branch leads to.",
        "NODES: dict[int, dict[str, Any]] = {",
        *(f"    {at}: {_entry(node, place)!r}," for node, at in place.items()),
        "}",
        f"SPREAD = {tree.gap_rule.spread}  # whether a missing cell goes down every branch",
        f"MIN_SHARE = {tree.gap_rule.min_share!r}  # less of a row is not sent down a branch",
    ]
    return HEAD + "\n".join(lines) + "\n\n" + _code()


@cache
def _code() -> str:
    """The modules without their heads, and without the places that the tree's own lines fill."""
    package, parts = os.path.dirname(os.path.dirname(__file__)), []
    for module in MODULES:
        with open(os.path.join(package, module), encoding="utf-8") as file:
            source = file.read()
        for pattern in (DOCSTRING, IMPORT, PLACEHOLDERS):
            source = pattern.sub("", source)
        parts.append(source.strip())
    return "\n\n\n".join(parts)


def _entry(node: Node, place: dict[Node, int]) -> dict[str, object]:
    entry: dict[str, object] = {}
    if split := node.split:
        entry["column"] = split.feature.name
        entry["branches"] = {key: place[child] for key, child in split.branches.items()}
        if split.threshold is not None:
            entry["up_to"] = list(zip([split.threshold, None], split.sides))
        elif split.feature.cuts:
            entry["up_to"] = list(zip([*split.feature.cuts, None], split.feature.values))
    return entry | {"label": node.label, "counts": node.counts}
