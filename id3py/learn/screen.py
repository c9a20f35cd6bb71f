"""The learner's inner loop: which of the masked columns gain the most.

A column's cost is the mass left after splitting on it. Costs only grow as branches are added, so
a column is dropped the moment it costs more than the best one so far.
"""

from math import inf

from ..tree.nodes import TOLERANCE
from .frame import Masked
from .inputs import Input
from .measures import Mass, Masses
from .subset import Group, Subset


def screen(subset: Subset, masses: Masses, before: float) -> list[tuple[Input, float]]:
    """The columns that tie for the lowest cost, with their costs. `before` is the subset's mass."""
    groups, everyone = subset.groups, subset.everyone
    # Most nodes hold whole rows of two or three classes, which is worth a loop with no calls in it.
    classes = len(groups) if subset.whole else 0
    first, second = groups[0][2], groups[-1][2]
    slack = TOLERANCE * subset.weight
    limit = before + slack
    costs: list[tuple[Input, float]] = []
    varying: list[Masked] = []
    for entry in subset.masked:
        column, branches, gaps = entry
        cost, known = 0.0, everyone
        if gaps and gaps & everyone:  # only the rows with a known cell can gain anything
            known &= ~gaps
            cost = before - _mass_in(known, groups, masses.mass)
        for branch in branches:
            rows = branch & known
            if rows == known:
                break  # one value here, and so everywhere below
            if not rows:
                continue
            if classes == 2:
                if not (one := rows & first) or one == rows:
                    continue
                # Once some column is perfect, any mixed branch is too much and needs no count.
                cost += masses[one.bit_count(), (rows ^ one).bit_count()] if limit > slack else inf
            elif classes == 3:
                a, b = (rows & first).bit_count(), (rows & second).bit_count()
                cost += masses[a, b, rows.bit_count() - a - b]
            else:
                cost += _mass_in(rows, groups, masses.mass)
            if cost > limit:
                varying.append(entry)
                break
        else:
            varying.append(entry)
            if cost + slack < limit:
                limit = cost + slack
            costs.append((column, cost))
    subset.masked = varying
    return costs if len(costs) < 2 else [it for it in costs if it[1] <= limit]


def _mass_in(rows: int, groups: list[Group], mass: Mass) -> float:
    counts: dict[object, float] = {}
    for label, weight, mask in groups:
        if both := rows & mask:
            counts[label] = counts.get(label, 0) + weight * both.bit_count()
    return mass(counts.values()) if len(counts) > 1 else 0.0
