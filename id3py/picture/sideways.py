"""A tree drawn from left to right, one line for each leaf. A broad tree stays readable this way."""

from math import ceil

from ..messages import say
from ..tree.nodes import Node
from .cards import Card, counts_in_words, edge_to
from .legend import MARGIN
from .palette import INK, MARK, PLAIN, REMARK, mark, node_box
from .shapes import Curve, Drawing, Point, Shape, Style
from .wrap import LINE_HEIGHT, Text, wrap

NAME = Style(14, INK, bold=True)
PITCH = 23  # from one line to the next
BOX_HEIGHT = 20
ELBOW = 22  # the room for the edges between two levels
SPACE = 5
WIDEST_EDGE = 5


def sideways(
    cards: list[Card],
    shown: set[Node],
    classes: list[str],
    lang: str,
    legend: Drawing,
    widest_text: float,
) -> Drawing:
    """The nodes that are `shown`, under their legend. A fork stands beside its first branch."""
    hidden = _hidden_below(cards, shown)
    drawing = Drawing(legend.width, 0, list(legend.shapes), {}, says_all=len(shown) == len(cards))
    ends: dict[int, Point] = {}  # where each node's edges start
    y = legend.height + BOX_HEIGHT / 2
    for at, card in enumerate(cards):
        if card.node not in shown:
            continue
        x: float = MARGIN
        if at > 0:
            start = ends[card.parent]
            if card.parent != at - 1:  # not the first branch
                y += PITCH
            x, corner = start[0] + ELBOW, start[0] + ELBOW / 2
            steps: list[Point | Curve] = [(corner, start[1]), (corner, y), (x, y)]
            drawing.shapes.append(edge_to(card, start, steps, WIDEST_EDGE))
        branch = wrap(card.branch, PLAIN, widest_text)
        title = wrap(card.title, NAME, widest_text)
        if card.answer is None:
            note = wrap(_fork_note(card, hidden[at], lang), REMARK, widest_text)
        else:
            note = counts_in_words(card, classes, lang, widest_text, 1)
        drawing.nodes[at], right = _shapes(card, branch, title, note, x, y)
        ends[at] = (right, y)
        drawing.width = max(drawing.width, ceil(right) + MARGIN)
        if branch.is_cut or title.is_cut or note.is_cut:
            drawing.says_all = False
    drawing.height = ceil(y + BOX_HEIGHT / 2) + MARGIN
    return drawing


def _hidden_below(cards: list[Card], shown: set[Node]) -> list[int]:
    """For each node, how many nodes there are in those of its branches that are left out."""
    hidden = [0] * len(cards)
    for at in reversed(range(1, len(cards))):
        if cards[at].node not in shown:
            hidden[cards[at].parent] += 1 + hidden[at]
    return hidden


def _fork_note(card: Card, hidden: int, lang: str) -> str:
    more = say(lang, "picture.below", count=f"{hidden:,}") if hidden else ""
    return f"{card.remark} {more}"


def _shapes(
    card: Card, branch: Text, title: Text, note: Text, x: float, y: float
) -> tuple[list[Shape], float]:
    """A node's branch, box and note in a row that starts at x; and where that row ends."""
    top = y - LINE_HEIGHT / 2
    lead = branch.width + 2 * SPACE if branch.lines else 0
    indent = SPACE if card.answer is None else SPACE + MARK + 2
    left, width = x + lead, indent + title.width + SPACE
    shapes: list[Shape] = [
        node_box(card.answer, left, y - BOX_HEIGHT / 2, width, BOX_HEIGHT),
        *branch.labels(x + lead / 2, top),
        *title.labels(left + indent + title.width / 2, top),
    ]
    if card.answer is not None:
        shapes.append(mark(card.answer, left + SPACE + MARK / 2, y))
    right = left + width
    if note.lines:
        shapes += note.labels(right + SPACE, top, centred=False)
        right += SPACE + note.width
    return shapes, right
