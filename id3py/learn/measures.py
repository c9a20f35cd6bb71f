"""How mixed a set of rows is, from the weight of each class in it."""

from collections.abc import Callable, Collection, Iterable
from math import fsum, log2

Mass = Callable[[Iterable[float]], float]

REMEMBERED = 200_000


def entropy_of(counts: Collection[float]) -> float:
    """Bits of uncertainty: 0 when all rows agree, 1 for an even mix of two classes."""
    total = sum(counts)
    return fsum(count / total * log2(total / count) for count in counts if count > 0)


def gini_of(counts: Collection[float]) -> float:
    """The chance that two rows drawn at random differ in class."""
    total = sum(counts)
    return fsum(count / total * (1 - count / total) for count in counts if count > 0)


# The search compares splits by "mass", which is the impurity times the weight of the rows. Masses
# of branches simply add up, and gain = (mass before - mass after) / weight.


def entropy_mass(counts: Iterable[float]) -> float:
    total = parts = 0.0
    for count in counts:
        if count > 0:
            total += count
            parts += count * log2(count)
    return total * log2(total) - parts if total else 0.0


def gini_mass(counts: Iterable[float]) -> float:
    total = squares = 0.0
    for count in counts:
        if count > 0:
            total += count
            squares += count * count
    return total - squares / total if total else 0.0


class Masses(dict[tuple[float, ...], float]):
    """Remembers masses, since the same small counts come up again and again."""

    def __init__(self, mass: Mass) -> None:
        self.mass = mass

    def __missing__(self, counts: tuple[float, ...]) -> float:
        if len(self) > REMEMBERED:
            self.clear()
        self[counts] = found = self.mass(counts)
        return found
