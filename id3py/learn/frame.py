"""Sets of rows as the bits of one big int, so that Python's own C code does the counting.

Bit i of a mask stands for `frame.rows[i]`. The sunny rows that say yes are then `sunny & yes`,
and `(sunny & yes).bit_count()` counts them.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from ..data.cells import pick
from .inputs import Input

MOST_MASKS = 64  # a column with more values than this is counted row by row
# ONLY[code] turns that byte into "1" and every other into "0", ready for int(..., 2).
ONLY = [b"0" * code + b"1" + b"0" * (255 - code) for code in range(256)]

Masked = tuple[Input, list[int], int]  # a column, its branches' masks, and the mask of its gaps


class Frame:
    """Some rows of the table, with a mask for each value of each column that still varies."""

    def __init__(self, rows: Sequence[int], inputs: list[Input], whole: "Frame | None" = None):
        self.rows = rows
        self.whole = whole or self
        self.masks: dict[Input, dict[int, int]] = {}
        self.masked: list[Masked] = []
        self.unmasked = [it for it in inputs if it.numeric or len(it.values) > MOST_MASKS]
        narrow = [it for it in inputs if not it.numeric and len(it.values) <= MOST_MASKS]
        self._narrow = {column: place for place, column in enumerate(narrow)}
        block = b"".join(pick(whole._records, rows)) if whole and narrow else b""
        for column in narrow:
            codes = block[whole._narrow[column] :: len(whole._narrow)] if whole else column.codes
            self._add(column, masks_by_code(bytes(codes), len(column.values) + 1))

    def _add(self, column: Input, masks: dict[int, int]) -> None:
        gaps = masks.get(len(column.values), 0) if column.spread else 0
        branches = [mask for mask in masks.values() if mask != gaps]
        if len(branches) > 1:
            self.masks[column] = masks
            # Big branches first: they are the quickest to rule a column out.
            self.masked.append((column, sorted(branches, key=int.bit_count, reverse=True), gaps))

    @cached_property
    def _records(self) -> list[bytes]:
        """Each row's codes side by side, so that a smaller frame can copy whole rows at once."""
        width = len(self._narrow)
        block = bytearray(width * len(self.rows))
        for column, place in self._narrow.items():
            block[place::width] = bytes(column.codes)
        frozen = bytes(block)
        return [frozen[start : start + width] for start in range(0, len(frozen), width)]


def masks_by_code(codes: bytes, count: int) -> dict[int, int]:
    backwards = codes[::-1]  # the first row is the lowest bit
    return {code: int(backwards.translate(ONLY[code]), 2) for code in range(count) if code in codes}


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
    if mask.bit_count() < 8:
        places = []
        while mask:
            places.append(top := mask.bit_length() - 1)
            mask ^= 1 << top
        return places[::-1]
    # Each run of zeros with its one is as long as the step to the next set bit.
    steps = map(len, bin(mask)[:1:-1].replace("1", "1 ").split())
    return list(accumulate(steps, initial=-1))[1:]
