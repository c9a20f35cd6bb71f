"""A numeric column as masks, so that no node has to sort its rows."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, count
from operator import or_

from ...data.coding import Codes, pick
from .masks import mask_of

SHORT = 2048  # masks of up to this many rows are all made at once
KEPT_RUNGS = 64  # of longer ones; the others are made from these when they are needed
MOST_BITS = 1 << 29  # that the rungs of one frame may take: 64 MB


class Ladder:
    """`rungs[i]` holds the rows that have one of the `i` lowest values, and so is cut number i."""

    __slots__ = ("codes", "gaps", "rungs", "top")

    def __init__(self, codes: Codes, gap: int, is_whole_table: bool, columns: int) -> None:
        """`codes` has each row's value. `gap` is the code of a missing cell, and the highest."""
        self.codes: Sequence[int] = range(gap)  # the value that each rung adds
        ranks = codes
        if not is_whole_table:
            self.codes = sorted(set(codes) - {gap})
            ranks = pick(dict(zip([*self.codes, gap], count())), codes)
        self.top = len(self.codes)
        room = MOST_BITS // (columns * len(ranks))
        self.rungs: list[int] | LongRungs
        if len(ranks) <= SHORT and self.top <= room:
            masks = [0] * (self.top + 1)
            for rank, bit in zip(ranks, _single_bits()):
                masks[rank] |= bit
            self.gaps = masks.pop()
            self.rungs = [0, *accumulate(masks, or_)]
        else:
            self.rungs = LongRungs(ranks, self.top, room)
            self.gaps = self.rungs[self.top] ^ ((1 << len(ranks)) - 1)


class LongRungs:
    """Rungs of which only some are kept, since all of them would take rows x values bits."""

    def __init__(self, ranks: Codes, top: int, room: int) -> None:
        self._order = sorted(range(len(ranks)), key=ranks.__getitem__)
        self._ranks, self._room = ranks, room
        self._step = top // KEPT_RUNGS + 1
        self._kept = [0]
        for rung in range(self._step, top + 1, self._step):
            self._kept.append(self._kept[-1] | self._between(rung - self._step, rung))
        self._recent: dict[int, int] = {}

    def __getitem__(self, rung: int) -> int:
        mask = self._recent.get(rung)
        if mask is None:
            if len(self._recent) > self._room:
                self._recent.clear()
            kept, further = divmod(rung, self._step)
            mask = self._kept[kept]
            if further:
                mask |= self._between(rung - further, rung)
            self._recent[rung] = mask
        return mask

    def _between(self, low: int, high: int) -> int:
        """The rows that the rung `high` has and `low` lacks."""
        start = bisect_left(self._order, low, key=self._ranks.__getitem__)
        end = bisect_left(self._order, high, start, key=self._ranks.__getitem__)
        return mask_of(self._order[start:end])


@cache
def _single_bits() -> list[int]:
    return [1 << place for place in range(SHORT)]
