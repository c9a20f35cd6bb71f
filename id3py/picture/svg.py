"""A drawing as SVG. It has no styles, ids or scripts, so any page can hold any number of them."""

from html import escape

from .palette import PAPER
from .shapes import BORDER, DASH, Box, Curve, Drawing, Edge, Label, Point, Polygon, Shape

FONTS = "system-ui, 'Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei', sans-serif"


def to_svg(drawing: Drawing) -> str:
    size = f'width="{drawing.width}" height="{drawing.height}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size}'
        f' viewBox="0 0 {drawing.width} {drawing.height}"'
        f' role="group" aria-label="{escape(drawing.title)}" font-family="{FONTS}">',
        f'<rect {size} fill="{PAPER}"/>',
        *map(_element, drawing.shapes),
    ]
    for at, shapes in drawing.nodes.items():
        lines.append(f'<g data-id="{at}">{"".join(map(_element, shapes))}</g>')
    return "\n".join([*lines, "</svg>"])


def _element(shape: Shape) -> str:
    match shape:
        case Label(x, y, text, style, centred):
            look = f'font-size="{style.size}" fill="{style.color}"'
            look += ' font-weight="600"' if style.bold else ""
            look += ' text-anchor="middle"' if centred else ""
            return f'<text x="{_number(x)}" y="{_number(y)}" {look}>{escape(text)}</text>'
        case Box(x, y, width, height, fill, radius, border):
            place = f'x="{_number(x)}" y="{_number(y)}"'
            size = f'width="{_number(width)}" height="{_number(height)}" rx="{_number(radius)}"'
            stroke = f' stroke="{border}" stroke-width="{BORDER}"' if border else ""
            return f'<rect {place} {size} fill="{fill}"{stroke}/>'
        case Polygon(corners, fill):
            return f'<path d="M{" ".join(map(_point, corners))}z" fill="{fill}"/>'
        case Edge(start, steps, width, color, dashed):
            path = f"M{_point(start)}" + "".join(map(_step, steps))
            stroke = f'stroke="{color}" stroke-width="{_number(width)}"'
            stroke += f' stroke-dasharray="{DASH}"' if dashed else ""
            return f'<path d="{path}" fill="none" {stroke}/>'


def _step(step: Point | Curve) -> str:
    if len(step) == 2:
        return "L" + _point(step)
    return "C" + " ".join(map(_point, step))


def _point(point: Point) -> str:
    return f"{_number(point[0])} {_number(point[1])}"


def _number(length: float) -> str:
    return f"{length:.2f}".rstrip("0").rstrip(".")
