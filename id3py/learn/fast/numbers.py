"""The inner loop for numbers: which cuts cost the least.

A stretch is the cuts between two that were tried. It is halved only while some cut in it could
still be the cheapest, and all columns take turns, so that a good cut in one rules out most of the
others early.
"""

from collections.abc import Sequence
from math import log2
from typing import Any

from ..inputs import Input
from .categories import by_class
from .costs import Costs
from .subset import Subset

Found = list[tuple[float, Input, int]]  # (cost, column, cut), the cheapest among them
Result = tuple[Found, set[Input], float]  # those, the columns that vary, and the limit
ByClass = list[list[tuple[float, int]]]


def cheapest_cuts(
    rows: Subset,
    columns: Sequence[Input],
    costs: Costs,
    limit: float,
    slack: float,
    among: set[int] | None = None,
) -> Result:
    """For any impurity that is concave, as the usual ones are. `among` are the allowed cuts.

    More rows never cost less. So no cut in a stretch costs less than the rows below the stretch
    plus the rows above it.
    """
    everyone, classes = rows.everyone, by_class(rows)
    masks = [mask for _, _, mask, _ in rows.groups]
    is_plain = all(weight == 1 for _, weight, _, _ in rows.groups) and len(masks) == len(classes)
    cost_of = costs.__getitem__ if is_plain and len(classes) < 4 else costs.of
    stretches: list[Any] = []
    for column in columns:
        ladder = rows.frame.ladder(column)
        known = everyone & ~ladder.gaps
        totals = _weights(classes, known)
        line = column, ladder.rungs, totals, _fixed_cost(rows, column, known, costs)
        stretches.append((line, 0, ladder.top, 0, known, 0.0, 0.0))
    found: Found = []
    varying = set()
    for line, start, end, low_start, low_end, below, above in stretches:
        column, rungs, totals, fixed = line
        if fixed + below + above > limit:
            varying.add(column)
            continue
        while end - start > 1:
            cut = (start + end) >> 1
            low = rungs[cut] & everyone
            if low == low_start:
                start = cut
            elif low == low_end:
                end = cut
            else:
                break
        else:
            continue
        varying.add(column)
        if is_plain:
            counts = tuple([(low & mask).bit_count() for mask in masks])
        else:
            counts = _weights(classes, low)
        left = cost_of(counts)
        right = cost_of(tuple([total - count for total, count in zip(totals, counts)]))
        cost = fixed + left + right
        if cost <= limit and (among is None or rows.lowest_like(column, cut) in among):
            found.append((cost, column, cut))
            limit = min(limit, cost + slack)
        if cut - start > 1:
            stretches.append((line, start, cut, low_start, low, below, right))
        if end - cut > 1:
            stretches.append((line, cut, end, low, low_end, left, above))
    return found, varying, limit


def cheapest_cuts_of_two(
    rows: Subset, columns: Sequence[Input], costs: Costs, limit: float, slack: float
) -> Result:
    """The same for entropy and two classes, where a far tighter bound is cheap.

    Let a cut have weights a and b of the two classes below it. Its cost is concave in (a, b), so
    no cut in a stretch beats the cases in which the stretch's rows of one class all come first.
    With f(x) = x log2 x, the cost is `sides` - `own_a` - `own_b`: f of the two sides' weights, less
    f of each class on each side.
    """
    everyone = rows.everyone
    firsts, seconds = by_class(rows)
    whole_a, whole_b = _weights([firsts, seconds], everyone)
    stretches: list[Any] = []
    for column in columns:
        ladder = rows.frame.ladder(column)
        known, all_a, all_b, fixed = everyone, whole_a, whole_b, 0.0
        if ladder.gaps & everyone:
            known = everyone & ~ladder.gaps
            all_a, all_b = _weights([firsts, seconds], known)
            fixed = _fixed_cost(rows, column, known, costs)
        own_a, own_b = all_a * log2(all_a or 1), all_b * log2(all_b or 1)
        line = column, ladder.rungs, all_a, all_b, fixed
        bottom, top = (0, 0, 0, own_a, own_b), (known, all_a, all_b, own_a, own_b)
        stretches.append((line, 0, ladder.top, bottom, top, 0.0))
    found: Found = []
    varying = set()
    for line, start, end, lower, upper, bound in stretches:
        if bound > limit:
            continue
        column, rungs, all_a, all_b, fixed = line
        low_start, low_end = lower[0], upper[0]
        while end - start > 1:
            cut = (start + end) >> 1
            low = rungs[cut] & everyone
            if low == low_start:
                start = cut
            elif low == low_end:
                end = cut
            else:
                break
        else:
            continue
        varying.add(column)
        a = b = 0.0
        for weight, mask in firsts:
            a += weight * (low & mask).bit_count()
        for weight, mask in seconds:
            b += weight * (low & mask).bit_count()
        rest_a, rest_b = all_a - a, all_b - b
        own_a = a * log2(a or 1) + rest_a * log2(rest_a or 1)
        own_b = b * log2(b or 1) + rest_b * log2(rest_b or 1)
        left, right = a + b, rest_a + rest_b
        cost = fixed + left * log2(left) + right * log2(right or 1) - own_a - own_b
        if cost <= limit:
            found.append((cost, column, cut))
            if cost + slack < limit:
                limit = cost + slack
        middle = low, a, b, own_a, own_b
        for half in ((start, cut, lower, middle), (cut, end, middle, upper)):
            half_start, half_end, (_, a0, b0, own_a0, own_b0), (_, a1, b1, own_a1, own_b1) = half
            # Among rows of one class, the cost is lowest at an end.
            if half_end - half_start > 1 and ((a0 != a1 and b0 != b1) or not (all_a and all_b)):
                left, right = a1 + b0, all_a - a1 + (all_b - b0)
                bound = left * log2(left or 1) + right * log2(right or 1) - own_a1 - own_b0
                left, right = a0 + b1, all_a - a0 + (all_b - b1)
                other = left * log2(left or 1) + right * log2(right or 1) - own_a0 - own_b1
                bound = fixed + (bound if bound < other else other)
                if bound <= limit:
                    stretches.append((line, *half, bound))
    return found, varying, limit


def _weights(classes: ByClass, mask: int) -> tuple[float, ...]:
    """The weight of each class among these rows."""
    weights = []
    for groups in classes:
        total: float = 0
        for weight, rows in groups:
            total += weight * (mask & rows).bit_count()
        weights.append(total)
    return tuple(weights)


def _fixed_cost(rows: Subset, column: Input, known: int, costs: Costs) -> float:
    """What the rows with a gap add to the cost of every cut."""
    if known == rows.everyone:
        return 0.0
    if not column.spread:  # they are a third branch
        return costs.of(rows.counts_in(~known).values())
    return costs.of(rows.counts.values()) - costs.of(rows.counts_in(known).values())
