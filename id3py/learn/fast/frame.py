"""Some of the table's rows, with their columns as masks. Bit i stands for `frame.rows[i]`."""

import re
from collections.abc import Sequence
from functools import cached_property

from ...data.coding import pick
from ..inputs import Input
from .ladder import Ladder
from .masks import masks_by_code, places_in

MOST_MASKS = 64  # a category with more values than this is counted row by row

Masked = tuple[Input, list[int], int]  # a category, its branches' masks, and the mask of its gaps
# The columns that may still vary: categories with masks, those counted row by row, and numbers.
Columns = tuple[list[Masked], list[Input], list[Input]]


class Frame:
    def __init__(self, rows: Sequence[int], inputs: list[Input], whole: "Frame | None" = None):
        """`whole` is the frame of the whole table, unless this is it."""
        self.rows, self.inputs = rows, inputs
        self._whole = whole
        self.masks: dict[Input, dict[int, int]] = {}
        self._masked: list[Masked] = []
        narrow, by_row, self._numeric = [], [], []
        for column in inputs:
            if column.numeric:
                self._numeric.append(column)
            elif len(column.values) > MOST_MASKS:
                by_row.append(column)
            else:
                narrow.append(column)
        self.columns: Columns = self._masked, by_row, self._numeric
        self._ladders: dict[Input, Ladder] = {}
        self._last_listed: tuple[int, Sequence[int]] = (0, [])
        if whole is None:
            self._places = {column: place for place, column in enumerate(narrow)}
            for column in narrow:
                self._add(column, bytes(column.codes)[::-1])
        elif narrow:
            block, width = b"".join(pick(whole._records, rows[::-1])), len(whole._places)
            for column in narrow:
                self._add(column, block[whole._places[column] :: width])

    def of(self, rows: Sequence[int], inputs: list[Input]) -> "Frame":
        """A frame for fewer rows, whose masks are shorter and so quicker."""
        return Frame(rows, inputs, self._whole or self)

    def codes_in(self, column: Input, mask: int) -> list[int]:
        """The values that these rows have in a column, ascending."""
        last_mask, rows = self._last_listed  # each column of a node asks for the same rows in turn
        if mask != last_mask:
            rows = pick(self.rows, places_in(mask))
            self._last_listed = mask, rows
        return sorted(set(pick(column.codes, rows)) - {len(column.values)})

    def ladder(self, column: Input) -> Ladder:
        ladder = self._ladders.get(column)
        if ladder is None:
            is_whole = self._whole is None
            codes = column.codes if is_whole else pick(column.codes, self.rows)
            ladder = Ladder(codes, len(column.values), is_whole, len(self._numeric))
            self._ladders[column] = ladder
        return ladder

    def _add(self, column: Input, backwards: bytes) -> None:
        masks = masks_by_code(backwards, column.gap or len(column.values) - 1)
        gaps = masks.get(len(column.values), 0) if column.spread else 0
        # Big branches first: they are the quickest to rule a column out.
        branches = sorted(masks.values(), key=int.bit_count, reverse=True)
        if gaps:
            branches.remove(gaps)
        if len(branches) > 1:
            self.masks[column] = masks
            self._masked.append((column, branches, gaps))

    @cached_property
    def _records(self) -> list[bytes]:
        """Each row's codes side by side, so that a smaller frame can copy whole rows at once."""
        width = len(self._places)
        block = bytearray(width * len(self.rows))
        for column, place in self._places.items():
            block[place::width] = bytes(column.codes)
        return re.findall(b".{%d}" % width, bytes(block), re.DOTALL)
