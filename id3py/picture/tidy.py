"""Where each node of an upright tree stands, from left to right.

This is Reingold and Tilford's way: from the leaves up, push each subtree against its neighbour
until their outlines touch, and put the parent over the middle. Joining two outlines costs only
the depth of the shallower one, so the whole takes linear time.
"""

from dataclasses import dataclass


@dataclass
class Outline:
    """How far a subtree reaches on each level. The top level is last, so that it can grow."""

    lefts: list[float]
    rights: list[float]
    shift: float = 0  # added to them all, so that moving a subtree is one step


def middles(parents: list[int], widths: list[float], gap: float) -> list[float]:
    """The middle of each node, with the root's at 0. Parents come before their children."""
    children: list[list[int]] = [[] for _ in parents]
    for node in range(1, len(parents)):
        children[parents[node]].append(node)
    # Packing pushes a small subtree to one side of the room between two big ones.
    # The mean of that and its mirror image has it in the middle.
    packed = _offsets(children, widths, gap)
    mirrored = _offsets([row[::-1] for row in children], widths, gap)
    places = [0.0]
    for node in range(1, len(parents)):
        places.append(places[parents[node]] + (packed[node] - mirrored[node]) / 2)
    return places


def _offsets(children: list[list[int]], widths: list[float], gap: float) -> list[float]:
    """How far each node is to the right of its parent, with subtrees packed to the left."""
    offsets = [0.0] * len(children)
    outlines: dict[int, Outline] = {}
    for node in reversed(range(len(children))):
        row = children[node]
        outline = outlines.pop(row[0]) if row else Outline([], [])
        for child in row[1:]:
            neighbour = outlines.pop(child)
            offsets[child] = _overlap(outline, neighbour) + gap
            neighbour.shift += offsets[child]
            outline = _joined(outline, neighbour)
        middle = offsets[row[-1]] / 2 if row else 0
        for child in row:
            offsets[child] -= middle
        outline.shift -= middle
        outline.lefts.append(-widths[node] / 2 - outline.shift)
        outline.rights.append(widths[node] / 2 - outline.shift)
        outlines[node] = outline
    return offsets


def _overlap(left: Outline, right: Outline) -> float:
    """How far the right one has to move to be clear of the left one."""
    levels = zip(reversed(left.rights), reversed(right.lefts))
    return max(end - start for end, start in levels) + left.shift - right.shift


def _joined(left: Outline, right: Outline) -> Outline:
    """The outline of both: the deeper one, with the other's outer side on the levels they share."""
    if len(left.lefts) >= len(right.lefts):
        left.rights[-len(right.rights) :] = [x + right.shift - left.shift for x in right.rights]
        return left
    right.lefts[-len(left.lefts) :] = [x + left.shift - right.shift for x in left.lefts]
    return right
