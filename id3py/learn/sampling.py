"""Seeded shuffles that come out the same on every platform and Python version."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from ..data.coding import Codes

Item = TypeVar("Item")


def shuffled(items: Iterable[Item], random: Random) -> list[Item]:
    # Python promises the same numbers for a seed from `random()` alone, not from `shuffle`.
    return sorted(items, key=lambda _: random.random())


def stratified(rows: Sequence[int], classes: Codes, seed: int) -> list[int]:
    """The rows shuffled and then grouped by class: dealt out in turn, each hand gets its share."""
    return sorted(shuffled(rows, Random(seed)), key=classes.__getitem__)


def hold_back(
    rows: Sequence[int], classes: Codes, share: float, seed: int
) -> tuple[list[int], list[int]]:
    """The rows in two parts, with `share` of each class in the second. Neither part is empty."""
    order = stratified(rows, classes, seed)
    count = min(max(round(len(rows) * share), 1), len(rows) - 1)
    held = {order[int((turn + 0.5) * len(rows) / count)] for turn in range(count)}
    return [row for row in rows if row not in held], sorted(held)
