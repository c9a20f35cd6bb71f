"""What a picture is made of. Lengths are in pixels, and y runs down."""

from dataclasses import dataclass

Point = tuple[float, float]
Curve = tuple[Point, Point, Point]  # two control points, and then the end


@dataclass(frozen=True)
class Style:
    size: int
    color: str
    bold: bool = False


@dataclass(slots=True)
class Label:
    """One line of text. `x` is its middle if it is `centred`, and otherwise its start."""

    x: float
    y: float  # of the baseline
    text: str
    style: Style
    centred: bool = True


@dataclass(slots=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    fill: str
    radius: float = 0
    border: str = ""


@dataclass(slots=True)
class Polygon:
    corners: list[Point]
    fill: str


@dataclass(slots=True)
class Edge:
    start: Point
    steps: list[Point | Curve]  # straight to a point, or along a curve
    width: float
    color: str
    dashed: bool = False


Shape = Label | Box | Polygon | Edge
BORDER = 1.5  # the width of a box's border
DASH = 3


@dataclass
class Drawing:
    width: int
    height: int
    shapes: list[Shape]  # those that belong to no node: the legend and the edges
    nodes: dict[int, list[Shape]]  # by each node's place in `flatten`
    says_all: bool = True  # no node, no text and no leaf's count is left out
    title: str = ""  # for a reader who cannot see it
