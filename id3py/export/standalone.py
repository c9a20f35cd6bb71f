"""The walk down a tree, for the exported Python file. `function.py` puts its tree in.

That file has to run without id3py. It carries copies of the two modules that are imported here,
and a property test holds this walk equal to the one in `tree/walk.py`.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from ..data.cell_reader import CellReader
from ..data.values import GAP, Value, fold

Node = dict[str, Any]
Counts = dict[Value, float]
End = tuple[Value, Counts, float]  # a label, the class counts there, and the share of the row

COLUMNS: dict[str, dict[str, Any]] = {}
OTHER_COLUMNS: list[str] = []
NODES: dict[int, Node] = {}
SPREAD = True
MIN_SHARE = 0.0

READERS = {name: CellReader(**settings) for name, settings in COLUMNS.items()}


def classify(row: Mapping[str, object]) -> Value:
    """The class for a row, given as {column: cell}. None, "" and "?" are missing cells."""
    ends = list(walk(NODES[0], read_row(row), 1, NODES[0]["counts"]))
    if len(ends) == 1:
        return ends[0][0]
    votes: Counts = dict.fromkeys(NODES[0]["counts"], 0)
    for _, counts, share in ends:
        for label, weight in counts.items():
            votes[label] += share * weight / sum(counts.values())
    return next(label for label in votes if votes[label] >= max(votes.values()) - 1e-9)


def read_row(row: Mapping[str, object]) -> dict[str, Value]:
    """The values by column. One that is left out is missing, unless a name may be misspelt."""
    known = {fold(name): name for name in [*OTHER_COLUMNS, *COLUMNS]}
    values: dict[str, Value] = {}
    for given, cell in row.items():
        name = given if given in READERS else known.get(fold(given))
        if name in READERS:
            values[name] = READERS[name].read(cell)
    if all(fold(given) in known for given in row):
        return dict.fromkeys(COLUMNS, GAP) | values
    return values


def walk(node: Node, values: dict[str, Value], share: float, counts: Counts) -> Iterator[End]:
    """Each place where the row, or a share of it, comes to rest."""
    counts = node["counts"] or counts
    if "column" not in node:
        yield node["label"], counts, share
        return
    if node["column"] not in values:
        raise ValueError(f"the row lacks {node['column']}, and has a name that is no column's")
    key = values[node["column"]]
    if "up_to" in node and key != GAP:
        key = next(side for cut, side in node["up_to"] if cut is None or key <= cut)
    if key in node["branches"]:
        yield from walk(NODES[node["branches"][key]], values, share, counts)
    elif not counts:
        raise ValueError(f"{node['column']} has no branch for {key!r}")
    elif key == GAP and SPREAD:
        yield from spread(node, values, share)
    else:  # a value with no branch gets this node's majority
        yield node["label"], counts, share


def spread(node: Node, values: dict[str, Value], share: float) -> Iterator[End]:
    """The row goes down every branch by its weight. Shares too small to send stay, and vote."""
    children = [NODES[at] for at in node["branches"].values() if NODES[at]["counts"]]
    whole = sum(sum(child["counts"].values()) for child in children)
    unsent: Counts = {}
    for child in children:
        part = share * sum(child["counts"].values()) / whole
        if part >= MIN_SHARE * (1 - 1e-9):
            yield from walk(child, values, part, node["counts"])
        else:
            for label, weight in child["counts"].items():
                unsent[label] = unsent.get(label, 0) + weight
    if unsent:
        yield node["label"], unsent, share * sum(unsent.values()) / whole
