"""What a picture says about each node, whichever way the tree is drawn."""

from dataclasses import dataclass

from ..messages import say
from ..tree.model import Tree
from ..tree.nodes import Node, flatten
from ..tree.outline import branch_text, one_line, weight_text
from .palette import EDGE, QUIET
from .shapes import Curve, Edge, Point
from .wrap import Text, fill, wrap

WIDEST_COUNT = 260  # of one class's name with its count


@dataclass(slots=True)
class Card:
    node: Node
    parent: int  # its place among the cards, or -1
    branch: str
    title: str  # a fork's column, or a leaf's class
    answer: int | None  # the place of a leaf's class among the classes
    counts: list[tuple[int, float]]  # (a class's place, its weight), in the order of the classes
    share: float | None  # of the root's weight; None in a tree without counts
    remark: str  # that the split was a tie, or forced


def cards_of(tree: Tree, lang: str) -> list[Card]:
    """A card for each node that pruning kept, in the order of `flatten`."""
    place = {label: at for at, label in enumerate(tree.target.values)}
    flat, whole = flatten(tree.root), tree.root.weight
    cards = []
    for parent, key, node in flat:
        above = flat[parent][2].split if parent >= 0 else None
        cards.append(
            Card(
                node,
                parent,
                branch=branch_text(above, key) if above else "",
                title=node.split.feature.name if node.split else str(node.label),
                answer=None if node.split else place[node.label],
                counts=sorted((place[label], weight) for label, weight in node.counts.items()),
                share=node.weight / whole if whole else None,
                remark=_remark(node, lang),
            )
        )
    return cards


def counts_in_words(card: Card, classes: list[str], lang: str, widest: float, lines: int) -> Text:
    """Each class's count, as "No: 5, Yes: 9". If that does not fit, the total, marked as cut."""
    if card.share is None:
        return wrap("", QUIET, widest)
    total = say(lang, "picture.rows", count=weight_text(card.node.weight))
    in_total = fill([total], QUIET, widest, 1)
    if all(place == card.answer for place, _ in card.counts):
        return in_total  # the title names the only class
    pieces = [one_line(f"{classes[at]}: {weight_text(weight)}, ") for at, weight in card.counts]
    pieces[-1] = pieces[-1].removesuffix(", ")
    by_class = fill(pieces, QUIET, widest, lines)
    if by_class.is_cut or by_class.width > max(widest, WIDEST_COUNT):
        return in_total._replace(is_cut=True)
    return by_class


def edge_to(card: Card, start: Point, steps: list[Point | Curve], widest: float) -> Edge:
    """The edge into a node: as wide as its rows are many, and dashed if it has none."""
    return Edge(start, steps, 1.2 + widest * (card.share or 0), EDGE, dashed=card.share == 0)


def _remark(node: Node, lang: str) -> str:
    remarks = []
    if node.split and node.split.tied:
        remarks.append(say(lang, "page.tie"))
    if node.split and node.split.forced:
        remarks.append(say(lang, "page.forced"))
    return " · ".join(remarks)
