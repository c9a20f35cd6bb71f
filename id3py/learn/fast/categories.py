"""The inner loop for categories: which of the masked columns cost the least.

Costs only grow as branches are added, so a column is dropped the moment that it costs more than
the best one so far.
"""

from math import inf

from ..inputs import Input
from .costs import Costs
from .frame import Masked
from .subset import Subset


def cheapest_categories(
    rows: Subset, costs: Costs, before: float, slack: float, is_plain: bool
) -> tuple[list[tuple[Input, float]], list[Masked], float]:
    """Columns with their costs, the cheapest among them; those that vary; and the limit.

    `before` is the node's own cost. The limit is the lowest cost plus `slack`, within which
    costs tie. Most nodes hold two or three classes, which is worth a loop with no calls in it.
    """
    groups, everyone = rows.groups, rows.everyone
    classes = len(rows.counts)
    _, _, first, _ = groups[0]
    _, _, last, _ = groups[-1]
    if classes == 2 and not is_plain:
        firsts, seconds = by_class(rows)
        for _, mask in firsts:
            first |= mask
    limit = before + slack
    found: list[tuple[Input, float]] = []
    varying: list[Masked] = []
    for entry in rows.columns.masked:
        column, branches, gaps = entry
        cost, known = 0.0, everyone
        if gaps and gaps & everyone:  # only the rows with a known cell can gain anything
            known &= ~gaps
            cost = before - costs.of(rows.counts_in(known).values())
        for branch in branches:
            part = branch & known
            if part == known:
                break  # one value here, and so everywhere below
            if not part:
                continue
            if classes == 2:
                if not (one := part & first) or one == part:
                    continue
                if limit <= slack and is_plain:  # some column is perfect, and this branch is mixed
                    cost = inf
                elif is_plain:
                    cost += costs[one.bit_count(), (part ^ one).bit_count()]
                else:
                    a = b = 0.0
                    for weight, mask in firsts:
                        a += weight * (part & mask).bit_count()
                    for weight, mask in seconds:
                        b += weight * (part & mask).bit_count()
                    cost += costs.of((a, b))
            elif not is_plain:
                cost += costs.of(rows.counts_in(part).values())
            elif classes == 3:
                a, b = (part & first).bit_count(), (part & last).bit_count()
                cost += costs[a, b, part.bit_count() - a - b]
            else:
                cost += costs.of([(part & mask).bit_count() for _, _, mask, _ in groups])
            if cost > limit:
                varying.append(entry)
                break
        else:
            varying.append(entry)
            if cost + slack < limit:
                limit = cost + slack
            found.append((column, cost))
    return found, varying, limit


def by_class(rows: Subset) -> list[list[tuple[float, int]]]:
    """For each class, its groups as (weight, mask)."""
    found: dict[object, list[tuple[float, int]]] = {label: [] for label in rows.counts}
    for label, weight, mask, _ in rows.groups:
        found[label].append((weight, mask))
    return list(found.values())
