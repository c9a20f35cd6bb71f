"""The inner loop for categories: which of the masked columns cost the least.

Costs only grow as branches are added, so a column is dropped the moment that it costs more than
the best one so far.
"""

from math import inf

from ..inputs import Input
from .costs import Costs, by_class
from .frame import Masked
from .subset import Subset


def cheapest_categories(
    rows: Subset, masked: list[Masked], costs: Costs, slack: float
) -> tuple[list[tuple[Input, float]], list[Masked], float]:
    """Columns with their costs, the cheapest among them; those that vary; and the limit.

    The limit is the lowest cost plus `slack`, within which costs tie. Most nodes hold two or three
    classes, which is worth a loop with no calls in it.
    """
    groups, everyone, is_plain = rows.groups, rows.everyone, rows.is_plain
    classes = len(rows.counts)
    _, _, first, _ = groups[0]  # the rows of the first class
    _, _, last, _ = groups[-1]
    if classes == 2 and not is_plain:
        firsts, seconds = by_class(rows)
        for _, mask in firsts:
            first |= mask
    limit = inf
    found: list[tuple[Input, float]] = []
    varying: list[Masked] = []
    for entry in masked:
        column, branches, gaps = entry
        cost, known = 0.0, everyone
        if gaps and gaps & everyone:
            known &= ~gaps
            cost = costs.of_gaps(rows.counts.values(), rows.counts_in(known).values())
        for branch in branches:
            part = branch & known
            if not part:
                continue
            if part == known:
                break  # one value here, and so everywhere below
            if classes == 2:
                if not (one := part & first) or one == part:
                    continue
                if not is_plain:
                    a = b = 0.0
                    for weight, mask in firsts:
                        a += weight * (part & mask).bit_count()
                    for weight, mask in seconds:
                        b += weight * (part & mask).bit_count()
                    cost += costs.of((a, b))
                elif limit > slack:
                    cost += costs[one.bit_count(), (part ^ one).bit_count()]
                else:  # some column is perfect, so a mixed branch needs no count
                    cost = inf
            elif not is_plain:
                cost += costs.of(rows.counts_in(part).values())
            elif classes == 3:
                a, b = (part & first).bit_count(), (part & last).bit_count()
                cost += costs[a, b, part.bit_count() - a - b]
            else:
                cost += costs[tuple([(part & mask).bit_count() for _, _, mask, _ in groups])]
            if cost > limit:
                varying.append(entry)
                break
        else:
            if known:
                varying.insert(0, entry)  # it may well be good below too, and rule others out
                found.append((column, cost))
                if cost + slack < limit:
                    limit = cost + slack
    return found, varying, limit
