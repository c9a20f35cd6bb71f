"""Every cut of a numeric column among some rows. Listing them all is slow, and seldom needed."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ..inputs import Input
from .frame import Frame


class Cuts(Sequence[int]):
    """One between every two neighbouring values, ascending."""

    def __init__(self, frame: Frame, column: Input, everyone: int) -> None:
        self._frame, self._column, self._everyone = frame, column, everyone
        ladder = frame.ladder(column)
        self._first = bisect_right(ladder.rungs, 0, 0, ladder.top, key=everyone.__and__)
        self._any = ladder.rungs[self._first] & everyone != everyone & ~ladder.gaps

    def __bool__(self) -> bool:
        return self._any

    def __len__(self) -> int:
        return len(self._all)

    def __getitem__(self, at: Any) -> Any:
        return self._first if at == 0 and self._any else self._all[at]

    def __iter__(self) -> Any:
        return iter(self._all)

    @cached_property
    def _all(self) -> list[int]:
        steps = self._frame.ladder(self._column).codes
        codes = self._frame.codes_in(self._column, self._everyone)
        if isinstance(steps, range):
            return [code + 1 for code in codes[:-1]]
        return [bisect_right(steps, code) for code in codes[:-1]]
