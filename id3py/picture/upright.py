"""A tree drawn from the top down, like the diagram on the page."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from .cards import Card, counts_in_words, edge_to
from .legend import MARGIN
from .palette import EDGE, MARK, PLAIN, REMARK, TITLE, color_of, mark, node_box
from .shapes import Box, Curve, Drawing, Edge, Point, Shape
from .tidy import middles
from .wrap import Text, wrap

WIDEST_TEXT = 180
WIDEST_COUNTS = 130
MOST_LINES = 4
MOST_DOTS = 18  # more rows than this are shown as a bar
DOTS_PER_LINE = 9
BAR_WIDTH = 56  # at least
PADDING = 6  # inside a box
GAP_ACROSS = 10
GAP_DOWN = 30
WIDEST_EDGE = 9


@dataclass
class Item:
    """A card with its texts broken into lines, and then with its place."""

    card: Card
    branch: Text
    title: Text
    counts: Text
    remark: Text
    dots: list[int]  # the class of each row, if the rows are few and whole
    x: float = 0  # of its box's middle
    y: float = 0  # of its box's top

    @property
    def rows_size(self) -> tuple[float, float]:
        """The width and height of its dots or its bar."""
        if self.dots:
            lines = ceil(len(self.dots) / DOTS_PER_LINE)
            return min(len(self.dots), DOTS_PER_LINE) * MARK, lines * MARK + 4
        return (BAR_WIDTH, MARK + 4) if self.card.share else (0, 0)

    @property
    def width(self) -> float:
        inside = max(self.title.width, self.counts.width, self.remark.width, self.rows_size[0], 28)
        return inside + 2 * PADDING

    @property
    def height(self) -> float:
        texts = self.title.height + self.counts.height + self.remark.height
        return texts + self.rows_size[1] + 2 * PADDING

    @property
    def span(self) -> float:
        """The width of its box, or of its branch's text if that is more."""
        return max(self.width, self.branch.width)


def upright(cards: list[Card], classes: list[str], lang: str, legend: Drawing) -> Drawing:
    """The whole tree, under its legend."""
    items = [_item(card, classes, lang) for card in cards]
    width = _place_across(items, legend.width)
    edges = _place_down(items, legend.height)
    height = ceil(max(item.y + item.height for item in items)) + MARGIN
    nodes = {at: _shapes(item) for at, item in enumerate(items)}
    return Drawing(width, height, [*legend.shapes, *edges], nodes, all(map(_says_all, items)))


def _item(card: Card, classes: list[str], lang: str) -> Item:
    dots = []
    if card.node.weight <= MOST_DOTS and all(weight % 1 == 0 for _, weight in card.counts):
        for place, weight in card.counts:
            dots += [place] * int(weight)
    return Item(
        card,
        branch=wrap(card.branch, PLAIN, WIDEST_TEXT, MOST_LINES),
        title=wrap(card.title, TITLE, WIDEST_TEXT, MOST_LINES),
        counts=counts_in_words(card, classes, lang, WIDEST_COUNTS, MOST_LINES),
        remark=wrap(card.remark, REMARK, WIDEST_TEXT),
        dots=dots,
    )


def _says_all(item: Item) -> bool:
    lacks_counts = item.counts.is_cut and item.card.answer is not None
    return not (item.branch.is_cut or item.title.is_cut or lacks_counts)


def _place_across(items: list[Item], least_width: int) -> int:
    """Sets each item's x, and gives the picture's width."""
    spans = [item.span for item in items]
    places = middles([item.card.parent for item in items], spans, GAP_ACROSS)
    left = min(x - span / 2 for x, span in zip(places, spans))
    right = max(x + span / 2 for x, span in zip(places, spans))
    width = max(ceil(right - left) + 2 * MARGIN, least_width)
    for item, x in zip(items, places):
        item.x = x + (width - left - right) / 2
    return width


def _place_down(items: list[Item], top: float) -> list[Edge]:
    """Sets each item's y, and gives the edges.

    An edge bends only in the strip between two levels, where there is no box or text to cross.
    """
    levels = _levels(items)
    items[0].y = top
    edges = []
    for above, level in pairwise(levels):
        # Edges that reach far sideways need a taller strip to be told apart.
        reach = max(abs(item.x - items[item.card.parent].x) for item in level)
        start = max(item.y + item.height for item in above)
        end = start + GAP_DOWN + reach // 16
        y = end + max(item.branch.height for item in level) + 3
        for item in level:
            item.y = y
            edges.append(_edge(items[item.card.parent], item, start, end))
    return edges


def _levels(items: list[Item]) -> list[list[Item]]:
    levels, depths = [[items[0]]], [0]
    for item in items[1:]:
        depths.append(depths[item.card.parent] + 1)
        if depths[-1] == len(levels):
            levels.append([])
        levels[depths[-1]].append(item)
    return levels


def _edge(parent: Item, child: Item, start: float, end: float) -> Edge:
    middle = (start + end) / 2
    bend = ((parent.x, middle), (child.x, middle), (child.x, end))
    above_branch = (child.x, child.y - child.branch.height - 3)
    steps: list[Point | Curve] = [(parent.x, start), bend, above_branch]
    return edge_to(child.card, (parent.x, parent.y + parent.height), steps, WIDEST_EDGE)


def _shapes(item: Item) -> list[Shape]:
    x, y = item.x, item.y
    shapes: list[Shape] = [
        node_box(item.card.answer, x - item.width / 2, y, item.width, item.height),
        *item.branch.labels(x, y - item.branch.height - 2),
        *item.title.labels(x, y + PADDING),
    ]
    y += PADDING + item.title.height
    if item.dots:
        shapes += _dots(item, y + 3)
    elif item.card.share:
        shapes += _bar(item, y + 5)
    y += item.rows_size[1]
    return [*shapes, *item.counts.labels(x, y), *item.remark.labels(x, y + item.counts.height)]


def _dots(item: Item, top: float) -> list[Shape]:
    left = item.x - item.rows_size[0] / 2
    shapes = []
    for at, place in enumerate(item.dots):
        line, column = divmod(at, DOTS_PER_LINE)
        shapes.append(mark(place, left + (column + 0.5) * MARK, top + (line + 0.5) * MARK))
    return shapes


def _bar(item: Item, top: float) -> list[Shape]:
    length, whole = item.width - 2 * PADDING - 4, item.card.node.weight
    widths = [(place, length * weight / whole) for place, weight in item.card.counts]
    parts = [(color_of(place), width) for place, width in widths if width >= 1]
    # Classes too rare to see share one grey part, so a thousand classes are not a thousand shapes.
    if rest := sum(width for _, width in widths if width < 1):
        parts.append((EDGE, rest))
    x = item.x - length / 2
    shapes: list[Shape] = []
    for color, width in parts:
        # A pixel of each part is left white, to set it off from the next.
        shapes.append(Box(x, top, max(width - 1, width / 2), 8, color))
        x += width
    return shapes
