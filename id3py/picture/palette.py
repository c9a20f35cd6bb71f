"""The colours and the class marks. A test holds them equal to those of web/views/classes.js."""

from .shapes import Box, Point, Polygon, Shape, Style

PAPER = "#ffffff"
INK = "#172033"
LINE = "#8b95a7"
EDGE = "#a2aab9"

TITLE = Style(15, INK, bold=True)
PLAIN = Style(14, INK)
QUIET = Style(13, "#4d586c")
REMARK = Style(13, "#8a4b00")

# Okabe and Ito's colour-blind-safe set. With five shapes it gives forty different marks.
COLORS = ["#e69f00", "#3a9ad9", "#009e73", "#cc79a7", "#d55e00", "#7d6fd6", "#b8ac1e", "#8c8c8c"]
CORNERS: list[list[Point]] = [
    [(-4, -4), (4, -4), (4, 4), (-4, 4)],
    [],  # a circle
    [(0, -5), (5, 4), (-5, 4)],
    [(0, -5), (5, 0), (0, 5), (-5, 0)],
    [(0, 5), (5, -4), (-5, -4)],
]
RADIUS = 4.5
MARK = 12  # the room that a mark takes, each way


def color_of(place: int) -> str:
    """The colour of the class at this place among the classes."""
    return COLORS[place % len(COLORS)]


def mark(place: int, x: float, y: float) -> Shape:
    """The same class's mark, with its middle at (x, y)."""
    corners = CORNERS[place % len(CORNERS)]
    if not corners:
        return Box(x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS, color_of(place), RADIUS)
    return Polygon([(x + across, y + down) for across, down in corners], color_of(place))


def node_box(answer: int | None, x: float, y: float, width: float, height: float) -> Box:
    """A fork's grey box or, with the place of the class that it answers, a leaf's rounder one."""
    if answer is None:
        return Box(x, y, width, height, _tint(LINE, 0.06), 5, LINE)
    color = color_of(answer)
    return Box(x, y, width, height, _tint(color, 0.16), min(14, height / 2), color)


def _tint(color: str, strength: float) -> str:
    """The colour thinned with white."""
    parts = [round(255 - (255 - part) * strength) for part in bytes.fromhex(color[1:])]
    return "#" + bytes(parts).hex()
