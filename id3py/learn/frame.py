"""Sets of rows as the bits of one big int, so that Python's own C code does the counting.

Bit i of a mask stands for `frame.rows[i]`. The sunny rows that say yes are then `sunny & yes`,
and `(sunny & yes).bit_count()` counts them.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from ..data.coding import pick
from .inputs import Input

MOST_MASKS = 64  # a column with more values than this is counted row by row
# ONLY[code] turns that byte into "1" and every other into "0", ready for int(..., 2).
ONLY = [b"0" * code + b"1" + b"0" * (255 - code) for code in range(256)]
NOT_ZERO = b"0" + b"1" * 255
BITS = [[bit for bit in range(8) if byte >> bit & 1] for byte in range(256)]

Masked = tuple[Input, list[int], int]  # a column, its branches' masks, and the mask of its gaps


class Frame:
    """Some rows of the table, with a mask for each value of each column that still varies."""

    def __init__(self, rows: Sequence[int], inputs: list[Input], whole: "Frame | None" = None):
        self.rows = rows
        self.frame = self
        self.whole = whole or self
        self.masks: dict[Input, dict[int, int]] = {}
        self.masked: list[Masked] = []
        self.unmasked = [it for it in inputs if it.numeric or len(it.values) > MOST_MASKS]
        narrow = [it for it in inputs if not it.numeric and len(it.values) <= MOST_MASKS]
        if whole is None:
            self._places = {column: place for place, column in enumerate(narrow)}
            for column in narrow:
                self._add(column, bytes(column.codes)[::-1], range(len(column.values) + 1))
        elif narrow:
            block, width = b"".join(pick(whole._records, rows[::-1])), len(whole._places)
            for column in narrow:
                self._add(column, block[whole._places[column] :: width], whole.masks[column])

    def _add(self, column: Input, backwards: bytes, possible: Iterable[int]) -> None:
        masks = masks_by_code(backwards, possible)
        gaps = masks.get(len(column.values), 0) if column.spread else 0
        if len(masks) - bool(gaps) > 1:
            self.masks[column] = masks
            # Big branches first: they are the quickest to rule a column out.
            branches = sorted(masks.values(), key=int.bit_count, reverse=True)
            if gaps:
                branches.remove(gaps)
            self.masked.append((column, branches, gaps))

    @cached_property
    def _records(self) -> list[bytes]:
        """Each row's codes side by side, so that a smaller frame can copy whole rows at once."""
        width = len(self._places)
        block = bytearray(width * len(self.rows))
        for column, place in self._places.items():
            block[place::width] = bytes(column.codes)
        return re.findall(b".{%d}" % width, bytes(block), re.DOTALL)


def masks_by_code(backwards: bytes, possible: Iterable[int]) -> dict[int, int]:
    """A mask for each code that occurs. The last row comes first, as a number's digits do."""
    masks = {}
    left = (1 << len(backwards)) - 1
    *others, last = [code for code in possible if code in backwards]
    for code in others:
        masks[code] = mask = int(backwards.translate(ONLY[code]), 2)
        left ^= mask
    masks[last] = left
    return masks


def mask_of(places: Sequence[int]) -> int:
    """The mask with these bits set."""
    if len(places) < 24:
        return sum([1 << place for place in places])
    digits = bytearray(b"0") * (max(places) + 1)
    for place in places:
        digits[place] = 49  # "1"
    return int(digits[::-1], 2)


def places_in(mask: int) -> list[int]:
    """The bits that are set, lowest first."""
    data = mask.to_bytes((mask.bit_length() + 7) >> 3, "little")
    places: list[int] = []
    at = -1
    for zeros in data.translate(NOT_ZERO).split(b"1")[
        :-1
    ]:  # most bytes are empty, and skipped in C
        at += len(zeros) + 1
        for bit in BITS[data[at]]:
            places.append(8 * at + bit)
    return places
