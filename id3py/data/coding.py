"""Columns as small numbers: each distinct cell is stored once, and each row holds its index."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from operator import itemgetter
from typing import Any, TypeVar

Codes = Sequence[int]  # one small number per row: bytes where they fit, else an array
Item = TypeVar("Item")

BATCH = 1000  # rows handled at once: few enough to stay in the processor's cache


def code_columns(
    batches: Iterable[Sequence[Sequence[Item]]], width: int, places: Sequence[int]
) -> list[tuple[list[Item], Codes]]:
    """For the columns at `places`: the distinct cells as first met, and each row's index there."""
    books: list[dict[Item, int]] = [defaultdict(count().__next__) for _ in places]
    columns: list[bytearray | array[int]] = [bytearray() for _ in places]
    for batch in batches:
        cells: list[Item] = []
        for row in batch:
            cells.extend(row)
        for at, book in enumerate(books):
            codes = pick(book, cells[places[at] :: width])
            if len(book) > 255 and isinstance(columns[at], bytearray):
                columns[at] = array("I", iter(columns[at]))
            columns[at].extend(array("I", codes) if len(book) > 255 else bytearray(codes))
    return [
        (list(book), bytes(codes) if isinstance(codes, bytearray) else codes)
        for book, codes in zip(books, columns)
    ]


def code_cells(cells: Sequence[Item]) -> tuple[list[Item], Codes]:
    """The same for one column."""
    book: dict[Item, int] = defaultdict(count().__next__)
    codes = pick(book, cells)
    return list(book), packed(codes, len(book))


def packed(codes: Sequence[int], size: int) -> Codes:
    """Codes for `size` different cells, in as little room as they need."""
    return array("I", codes) if size > 255 else bytes(codes)


def pick(source: Sequence[Item] | dict[Any, Item], keys: Sequence[Any]) -> Sequence[Item]:
    """`[source[key] for key in keys]`, several times faster."""
    return itemgetter(*keys)(source) if len(keys) > 1 else [source[key] for key in keys]


def recode(codes: Codes, new_codes: Sequence[int]) -> Codes:
    """The rows' codes, with each code c replaced by new_codes[c]."""
    if max(new_codes, default=0) > 255:
        return array("I", pick(new_codes, codes))
    if isinstance(codes, bytes):
        return codes.translate(bytes(new_codes[:256]).ljust(256, b"\0"))
    return bytes(pick(new_codes, codes))
