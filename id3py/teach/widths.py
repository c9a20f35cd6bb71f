"""How wide a table is on paper, in ems. The figures err on the wide side, to suit any font."""

import re
from functools import lru_cache

from ..picture.measure import text_width

PAGE = 52  # the text of an A4 page, in a table's type
GUTTER = 1  # between two columns
LONGEST_WORD = 12  # a longer one may break anywhere
WIDEST_CELL = 18  # a wider one takes several lines
NARROWEST_SIGN = 3  # LaTeX shows a sign that no font has by its code
WORD = re.compile(r"[^ \u2e80-\ud7ff\uff00-\uffef]+")  # Chinese can break anywhere


def column_widths(header: list[str], rows: list[list[str]]) -> list[float]:
    """Each column as wide as its text or, if the page is too narrow for that, squeezed."""
    columns = list(zip(header, *rows))
    squeezed = [_squeezed(name, cells) for name, *cells in columns]
    roomy = [
        max(least, min(text_width(name), WIDEST_CELL)) for name, least in zip(header, squeezed)
    ]
    return roomy if _total(roomy) <= PAGE else squeezed


def column_groups(header: list[str], rows: list[list[str]]) -> list[list[int]]:
    """The columns' places, in groups that each fit the page. The first column is in them all."""
    if len(header) <= PAGE // (WIDEST_CELL + GUTTER):
        return [list(range(len(header)))]
    widths = [_squeezed(name, cells) for name, *cells in zip(header, *rows)]
    groups = [[0]]
    for place in range(1, len(header)):
        if _total([widths[other] for other in [*groups[-1], place]]) > PAGE:
            groups.append([0])
        groups[-1].append(place)
    return groups


def _total(widths: list[float]) -> float:
    return sum(widths) + GUTTER * len(widths)


def _squeezed(name: str, cells: list[str]) -> float:
    """The width of a column whose name takes up to about three lines."""
    return max([_name_width(name), *map(_cell_width, set(cells))])


@lru_cache(maxsize=4096)
def _name_width(name: str) -> float:
    word = max(map(text_width, WORD.findall(name)), default=0)
    return max(min(max(word, text_width(name) / 3), LONGEST_WORD), _least(name))


@lru_cache(maxsize=4096)
def _cell_width(cell: str) -> float:
    return max(min(text_width(cell), WIDEST_CELL), _least(cell))


def _least(text: str) -> float:
    is_common = all(part.isascii() for part in WORD.findall(text))
    return 1 if is_common else NARROWEST_SIGN
