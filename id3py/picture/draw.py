"""A tree's picture, in the form that stays readable in the room it has."""

from dataclasses import dataclass, replace
from math import inf, sqrt

from ..messages import say
from ..tree.model import Tree
from .cards import cards_of
from .legend import legend
from .shapes import Drawing
from .sideways import sideways
from .top import top_nodes
from .upright import upright

# Past either of these, a tree from the top down is a thin strip.
UPRIGHT_NODES = 150
UPRIGHT_WIDTH = 2400
SMALLEST_SCALE = 0.6  # a title is then 9 pixels high


@dataclass(frozen=True)
class Room:
    width: float = inf
    height: float = inf
    pixels: float = inf
    largest_scale: float = 1
    most_nodes: int = 5000
    widest_text: float = 600  # sideways, where a text has only one line

    def scale(self, drawing: Drawing) -> float:
        """How much the drawing is scaled by to fit."""
        return min(
            self.largest_scale,
            self.width / drawing.width,
            self.height / drawing.height,
            sqrt(self.pixels / (drawing.width * drawing.height)),
        )


FILE = Room()
# Inside the margins of A4 and of US Letter.
PAGE = Room(width=680, height=830, most_nodes=150, widest_text=240)
# For a PNG. Browsers refuse a canvas with a much longer side, and iOS one with more pixels.
CANVAS = Room(width=12_000, height=12_000, pixels=16_777_216, largest_scale=2)


def draw(tree: Tree, lang: str = "en", room: Room = FILE) -> Drawing:
    """The first that is readable of: the tree upright, sideways, and less and less of its top."""
    cards = cards_of(tree, lang)
    classes = list(map(str, tree.target.values))
    title = say(lang, "page.diagram")
    if len(cards) <= UPRIGHT_NODES:
        drawing = upright(cards, classes, lang, legend(tree, lang))
        if drawing.width <= UPRIGHT_WIDTH and room.scale(drawing) >= SMALLEST_SCALE:
            return replace(drawing, title=title)
    most = min(len(cards), room.most_nodes)
    while True:
        shown = top_nodes(tree.root, most)
        caption = ""
        if len(shown) < len(cards):
            caption = say(lang, "picture.top", shown=f"{len(shown):,}", count=f"{len(cards):,}")
        heading = legend(tree, lang, caption)
        drawing = sideways(cards, shown, classes, lang, heading, room.widest_text)
        if most == 1 or room.scale(drawing) >= SMALLEST_SCALE:
            return replace(drawing, title=title)
        most = int(most * 0.8)
