"""Two numeric columns as a plane: the rows as points, and each node as the box that it covers."""

from collections.abc import Sequence
from typing import Any

from ..data.columns import Column
from ..data.table import Table
from ..data.values import Value
from ..learn.inputs import decimal_places
from ..tree.nodes import Node, Path, find
from ..tree.walk import descend
from .lesson import Lesson
from .replies import Axis, Region, Regions

MOST_POINTS = 1500
MOST_REGIONS = 600
MARGIN = 0.04  # of the span, around the outermost points

Point = tuple[float, float, int]  # x, y and the class
Box = list[float]  # the lowest x and y, and then the highest


def regions(lesson: Lesson, path: Any) -> Regions | None:
    """From the highest node above `path` that asks about two columns alone on its way there."""
    numeric = [column.name for column in lesson.training.features if column.role == "number"]
    if len(numeric) < 2:
        return None
    for above, top in find(lesson.tree.root, path):
        names = _axes(top, numeric)
        asked = [name for name, _ in path[len(above) :]]
        if top.grown:
            asked.append(top.grown.feature.name)
        if set(asked) <= set(names) and (asked or not above):
            return _plane(lesson, above, top, names)
    return None


def _axes(top: Node, numeric: list[str]) -> list[str]:
    """The two numeric columns that are asked about soonest, in the table's order."""
    found: dict[str, None] = {}
    level = [top]
    while level and len(found) < 2 < len(numeric):
        splits = [node.grown for node in level if node.grown]
        found |= {split.feature.name: None for split in splits if split.threshold is not None}
        level = [child for split in splits for child in split.branches.values()]
    return sorted(list(found | dict.fromkeys(numeric))[:2], key=numeric.index)


def _plane(lesson: Lesson, path: Path, top: Node, names: list[str]) -> Regions | None:
    table, here = lesson.table, lesson.explorer.at(path)
    columns = [table.columns[table.names.index(name)] for name in names]
    rows = _some(list(here.rows.weights()) if here.rows else [])
    held_rows = _held_rows(lesson, top)
    points, held = _points(table, columns, rows), _points(table, columns, held_rows)
    if not points:
        return None
    notes = [lesson.writer.rule(here)] if path else []
    if held:
        notes.append(lesson.writer.say("stage.held_back"))
    if unplotted := len(rows) + len(held_rows) - len(points) - len(held):
        notes.append(lesson.writer.say("stage.unplotted", count=unplotted))
    axes = [_axis(column) for column in columns]
    whole = [axis["low"] for axis in axes] + [axis["high"] for axis in axes]
    return {
        "axes": axes,
        "points": points,
        "held": held,
        "regions": _boxes(top, whole, points, names, lesson.ids),
        "note": " · ".join(notes),
        "isWhole": len(table.columns) == 3,
    }


def _some(rows: Sequence[int]) -> list[int]:
    """As many rows as can be drawn. The last is among them, since it may just have been added."""
    spaced = rows[:: len(rows) // MOST_POINTS + 1]
    return sorted({*spaced, *rows[-1:]})


def _held_rows(lesson: Lesson, top: Node) -> list[int]:
    """The rows that are held back for pruning, and that reach this node."""
    held, reaching = lesson.training.held, []
    for row in _some(held.indexes if held else []):
        trail: list[tuple[Node, Value]] = []
        end = descend(lesson.tree.root, lesson.table.rows[row], trail)
        if top is end or any(node is top for node, _ in trail):
            reaching.append(row)
    return reaching


def _points(table: Table, columns: list[Column], rows: list[int]) -> list[Point]:
    """A point for each of the rows that has both of its numbers."""
    across, up = columns
    points = []
    for row in rows:
        x, y = across.codes[row], up.codes[row]
        if x < len(across.values) and y < len(up.values):
            points.append((float(across.values[x]), float(up.values[y]), table.classes.codes[row]))
    return points


def _axis(column: Column) -> Axis:
    least, most = float(column.values[0]), float(column.values[-1])
    margin = MARGIN * (most - least) or 1
    places = max(map(decimal_places, [*column.values[:200]]))  # type: ignore[arg-type]
    return {
        "name": column.name,
        "low": least - margin,
        "high": most + margin,
        "ticks": (least, most),
        "places": min(max(places, 0), 12),
    }


def _boxes(
    top: Node, whole: Box, points: Sequence[Point], names: list[str], ids: dict[Node, int]
) -> list[Region]:
    """Parents before their children. A fork on another column is not divided."""
    found: list[Region] = []
    pending = [(top, whole, points)]
    for node, box, inside in pending:
        split = node.grown
        found.append({"id": ids[node], "box": box, "divide": None})
        if split is None or split.threshold is None or split.feature.name not in names:
            continue
        if len(pending) + 2 > MOST_REGIONS:
            continue
        axis, threshold = names.index(split.feature.name), split.threshold
        numbers = [point[axis] for point in inside] or [threshold]
        found[-1]["divide"] = (axis, threshold, min(numbers), max(numbers))
        low_box, high_box = list(box), list(box)
        low_box[axis + 2] = high_box[axis] = threshold
        low, high = (split.branches[key] for key in split.sides)
        pending.append((low, low_box, [point for point in inside if point[axis] <= threshold]))
        pending.append((high, high_box, [point for point in inside if point[axis] > threshold]))
    return found
