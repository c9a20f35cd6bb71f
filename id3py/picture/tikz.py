"""A drawing as TikZ, for LaTeX."""

from collections.abc import Callable

from .shapes import BORDER, DASH, Box, Curve, Drawing, Edge, Label, Point, Polygon, Shape
from .wrap import width_of

POINTS_PER_PIXEL = 0.7  # so that 680 pixels fit the 17 cm of an A4 page's text


def to_tikz(drawing: Drawing, scale: float, escape: Callable[[str], str]) -> str:
    """One box, in which `escape` turns users' text into LaTeX.

    The document has to load TikZ and define `within`, as teach/latex.py does.
    """
    shapes = list(drawing.shapes)
    for node in drawing.nodes.values():
        shapes += node
    colors: set[str] = set()

    def named(color: str) -> str:
        colors.add(color[1:].upper())
        return "c" + color[1:].upper()

    commands = [_command(shape, named, escape) for shape in shapes]
    lines = [
        rf"\scalebox{{{scale * POINTS_PER_PIXEL:.3f}}}{{%",
        r"\begin{tikzpicture}[x=1pt, y=-1pt, inner sep=0pt]",
        *(rf"\definecolor{{c{code}}}{{HTML}}{{{code}}}" for code in sorted(colors)),
        rf"\useasboundingbox (0,0) rectangle ({drawing.width},{drawing.height});",
        *commands,
        r"\end{tikzpicture}}",
    ]
    return "\n".join(lines)


def _command(shape: Shape, named: Callable[[str], str], escape: Callable[[str], str]) -> str:
    match shape:
        case Label(x, y, text, style, centred):
            font = rf"\sffamily\fontsize{{{style.size}}}{{{style.size}}}\selectfont"
            font += r"\bfseries" if style.bold else ""
            anchor = "base" if centred else "base west"
            look = f"anchor={anchor}, text={named(style.color)}, font={font}"
            words = rf"\within{{{width_of(text, style):.1f}pt}}{{{escape(text.rstrip())}}}"
            return rf"\node[{look}] at {_point((x, y))} {{{words}}};"
        case Box(x, y, width, height, fill, radius, border):
            look = f"fill={named(fill)}, rounded corners={radius:.1f}pt"
            look += f", draw={named(border)}, line width={BORDER}pt" if border else ""
            return rf"\path[{look}] {_point((x, y))} rectangle {_point((x + width, y + height))};"
        case Polygon(corners, fill):
            return rf"\fill[{named(fill)}] {' -- '.join(map(_point, corners))} -- cycle;"
        case Edge(start, steps, width, color, dashed):
            look = f"{named(color)}, line width={width:.1f}pt"
            look += f", dash pattern=on {DASH}pt off {DASH}pt" if dashed else ""
            return rf"\draw[{look}] {_point(start)} {' '.join(map(_step, steps))};"


def _step(step: Point | Curve) -> str:
    if len(step) == 2:
        return f"-- {_point(step)}"
    first, second, end = map(_point, step)
    return f".. controls {first} and {second} .. {end}"


def _point(point: Point) -> str:
    return f"({point[0]:.1f},{point[1]:.1f})"
