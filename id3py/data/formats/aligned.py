"""Columns that are lined up with spaces, as in a printout."""

from collections.abc import Iterator
from itertools import chain, islice, pairwise

from ..sheet import Row
from .lines import blocks_of, lines_of

SAME_LENGTH = 0.25  # a header is within this share of a usual row's length, and a title is not
JUDGED_LINES = 50
AS_INK = dict.fromkeys(range(ord("!"), ord("~") + 1), "x")


def split_at_gutters(text: str) -> Iterator[Row]:
    """Cut where every line has a space, which keeps empty cells and "no lenses" whole."""
    titles = _title_lines(text)
    top = sum(map(len, titles))
    inked = _inked_places(text, top)
    starts = [at for at in sorted(inked) if at - 1 not in inked]
    header = next(lines_of(text, top), "")
    for start, end in zip(starts[1:], [*starts[2:], None]):
        # Words with no name above them belong to the neighbour that is one space away.
        if header[start:end].strip():
            continue
        if end and end - 2 in inked:
            starts = [at for at in starts if at != end]
        elif start - 2 in inked:
            starts = [at for at in starts if at != start]
    spans = list(pairwise([*starts, None]))
    rows = ([line[start:end].strip() for start, end in spans] for line in lines_of(text, top))
    return chain(([title.strip()] for title in titles), rows)


def looks_aligned(sample: str, rows: list[Row]) -> bool:
    """Whether the gutters are real ones, and not luck or one short row."""
    rows = [row for row in rows if len(row) > 1]
    full = sum(map(all, rows))
    return len(rows) > 3 and "  " in sample and all(row[-1] for row in rows) and full > 1


def _inked_places(text: str, top: int) -> set[int]:
    """The places at which some line from `top` on has a letter."""
    shapes: set[str] = set()  # with every letter an x, few lines differ
    for block in blocks_of(text, top):
        distinct = "\n".join(set(block.split("\n")))
        shapes.update(distinct.translate(AS_INK).split("\n"))
    return {at for shape in shapes for at, letter in enumerate(shape) if not letter.isspace()}


def _title_lines(text: str) -> list[str]:
    """The lines above the table, whose words would run across its gutters."""
    judged = islice(lines_of(text), JUDGED_LINES)
    lengths = sorted(len(line.rstrip()) for line in judged if line.strip())
    usual = lengths[len(lengths) // 2] if lengths else 0
    titles = []
    for line in lines_of(text):
        if "  " in line.strip() or abs(len(line.rstrip()) - usual) <= SAME_LENGTH * usual:
            break
        titles.append(line)
    return titles
