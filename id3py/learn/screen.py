"""The learner's inner loop: which of the masked columns gain the most.

A column's cost is the mass left after splitting on it. Costs only grow as branches are added, so
a column is dropped the moment it costs more than the best one so far.
"""

from collections.abc import Callable

from ..tree.nodes import TOLERANCE
from .frame import Masked
from .inputs import Input
from .measures import Mass
from .subset import Subset

Costs = list[tuple[Input, float]]


class Masses(dict[tuple[float, ...], float]):
    """Remembers masses, since the same small counts come up again and again."""

    def __init__(self, mass: Mass) -> None:
        self.mass = mass

    def __missing__(self, counts: tuple[float, ...]) -> float:
        self[counts] = found = self.mass(counts)
        return found


def screen(subset: Subset, masses: Masses, before: float) -> Costs:
    """The columns that could be best, with their costs. `before` is the subset's own mass."""
    groups = subset.groups
    slack = 2 * TOLERANCE * subset.weight
    everyone = sum([mask for _, _, mask in groups])
    mass_of = _mass_of(subset, masses)
    # Most nodes hold whole rows of two classes, which is worth a loop with no calls in it.
    pair = len(groups) == len(subset.counts) == 2 and type(subset.weight) is int
    first = groups[0][2]
    limit = before + slack
    costs: Costs = []
    varying: list[Masked] = []
    for entry in subset.masked:
        column, branches, gaps = entry
        cost, known = 0.0, everyone
        if gaps and gaps & everyone:  # only the rows with a known cell can gain anything
            known &= ~gaps
            cost = before - mass_of(known)
        for branch in branches:
            rows = branch & known
            if rows == known:
                break  # one value here, and so everywhere below
            if not rows:
                continue
            if not pair:
                cost += mass_of(rows)
            elif (one := rows & first) and one != rows:
                cost += masses[one.bit_count(), rows.bit_count() - one.bit_count()]
            if cost > limit:
                varying.append(entry)
                break
        else:
            varying.append(entry)
            costs.append((column, cost))
            if cost + slack < limit:
                limit = cost + slack
    subset.masked = varying
    return [(column, cost) for column, cost in costs if cost <= limit]


def _mass_of(subset: Subset, masses: Masses) -> Callable[[int], float]:
    """A function from a mask to the mass of the subset's rows in it."""
    groups, mass = subset.groups, masses.mass

    def whole(rows: int) -> float:
        return masses[tuple([(rows & mask).bit_count() for _, _, mask in groups])]

    def weighted(rows: int) -> float:
        counts: dict[object, float] = {}
        for label, weight, mask in groups:
            if both := rows & mask:
                counts[label] = counts.get(label, 0) + weight * both.bit_count()
        return mass(counts.values()) if len(counts) > 1 else 0.0

    return whole if type(subset.weight) is int and len(groups) < 8 else weighted
