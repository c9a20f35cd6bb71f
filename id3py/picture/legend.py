"""What stands above the tree: the class column's name, its marks, and what is left out."""

from math import ceil

from ..messages import say
from ..tree.model import Tree
from .palette import MARK, PLAIN, QUIET, REMARK, mark
from .shapes import Drawing, Shape, Style
from .wrap import LINE_HEIGHT, Text, wrap

MARGIN = 14  # around the whole picture
WIDEST = 640
WIDEST_NAME = 260
MOST_CLASSES = 20
GAP = 12
HEADING = Style(PLAIN.size, PLAIN.color, bold=True)


def legend(tree: Tree, lang: str, caption: str = "") -> Drawing:
    """The top of the picture. Its height is where the tree may start."""
    shapes: list[Shape] = []
    x, y, right = float(MARGIN), MARGIN, 0.0
    for place, text in _entries(tree, lang):
        indent = 0 if place is None else MARK + 3
        if x + indent + text.width > WIDEST:
            x, y = MARGIN, y + LINE_HEIGHT + 2
        if place is not None:
            shapes.append(mark(place, x + MARK / 2, y + LINE_HEIGHT / 2))
        shapes += text.labels(x + indent, y, centred=False)
        right = max(right, x + indent + text.width)
        x += indent + text.width + GAP
    if caption:
        y += LINE_HEIGHT + 2
        text = wrap(caption, REMARK, WIDEST)
        shapes += text.labels(MARGIN, y, centred=False)
        right = max(right, MARGIN + text.width)
    return Drawing(ceil(right) + MARGIN, y + LINE_HEIGHT + MARGIN, shapes, {})


def _entries(tree: Tree, lang: str) -> list[tuple[int | None, Text]]:
    """Each text of the legend, with the place of its class if it is one."""
    target = tree.target
    entries: list[tuple[int | None, Text]] = []
    if not target.unnamed:
        entries.append((None, wrap(target.name, HEADING, WIDEST_NAME)))
    for place, label in enumerate(target.values[:MOST_CLASSES]):
        entries.append((place, wrap(str(label), PLAIN, WIDEST_NAME)))
    if len(target.values) > MOST_CLASSES:
        more = say(lang, "picture.more_classes", count=len(target.values) - MOST_CLASSES)
        entries.append((None, wrap(more, QUIET, WIDEST)))
    return entries
