"""The inner loop for numbers: which cuts cost the least.

A stretch is the cuts between two that were tried. It is halved only while some cut in it could
still be the cheapest, and all columns take turns, so that a good cut in one rules out most of the
others early. A cut that moves no row only narrows its stretch.
"""

from collections.abc import Sequence
from itertools import product
from math import inf, log2
from typing import Any

from ..inputs import Input
from .costs import ByClass, Costs, by_class
from .subset import Subset

LONG_STRETCH = 128  # in rows for each corner

Found = list[tuple[float, Input, int]]  # (cost, column, cut), the cheapest among them
Result = tuple[Found, set[Input], float]  # those, the columns that vary, and the limit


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
    plus the rows above it. A long stretch is worth the tighter bound of `_cheapest_corner`.
    """
    everyone, classes = rows.everyone, by_class(rows)
    f = costs.n_log_n(rows)
    masks = [mask for _, _, mask, _ in rows.groups]
    whole = _weights(classes, everyone)
    whole_pairs = list(zip(masks, whole))
    long = LONG_STRETCH << len(classes)
    if long > rows.size:
        long = 0
    stretches: list[Any] = []
    for column in columns:
        ladder = rows.frame.ladder(column)
        known, totals, pairs, fixed = everyone, whole, whole_pairs, 0.0
        if ladder.gaps & everyone:
            known = everyone & ~ladder.gaps
            totals = _weights(classes, known)
            fixed = _fixed_cost(column, whole, totals, costs)
            pairs = list(zip(masks, totals))
        line = column, ladder.rungs, totals, pairs, sum(totals), fixed
        stretches.append((line, 0, ladder.top, 0, known, fixed, 0.0))
    found: Found = []
    varying = set()
    for line, start, end, low_start, low_end, below, above in stretches:
        if below + above > limit:
            if start == 0:  # it was never looked at
                varying.add(line[0])
            continue
        column, rungs, totals, pairs, weight, fixed = line
        is_long = long and (low_start ^ low_end).bit_count() > long
        if is_long and column in varying:
            ends = _weights(classes, low_start), _weights(classes, low_end)
            if fixed + _cheapest_corner(*ends, totals, costs) > limit:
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
        if f:
            size, left, right = 0, fixed, 0.0
            for mask, total in pairs:
                count = (low & mask).bit_count()
                size += count
                left -= f[count]
                right -= f[total - count]
            left += f[size]
            right += f[weight - size]
        else:
            counts = _weights(classes, low)
            left = fixed + costs.of(counts)
            right = costs.of([total - count for total, count in zip(totals, counts)])
        cost = left + right
        if cost <= limit and (among is None or rows.lowest_like(column, cut) in among):
            found.append((cost, column, cut))
            limit = min(limit, cost + slack)
        if below + right <= limit and cut - start > 1:
            stretches.append((line, start, cut, low_start, low, below, right))
        if left + above <= limit and end - cut > 1:
            stretches.append((line, cut, end, low, low_end, left, above))
    return found, varying, limit


def cheapest_cuts_of_two(
    rows: Subset, columns: Sequence[Input], costs: Costs, limit: float, slack: float
) -> Result:
    """The same for entropy and two classes, where a far tighter bound is cheap.

    Let a cut have weights a and b of the two classes below it. With f(x) = x log2 x, its cost is f
    of each side's weight, less `own_a` and `own_b`: f of that class's weight on each side. So the
    two corners of a stretch that are not its ends cost little more to work out. A stretch of one
    class has no such corners, and none of its cuts beats both ends.
    """
    everyone, f = rows.everyone, costs.n_log_n(rows)
    firsts, seconds = classes = by_class(rows)
    (_, first), (_, second) = firsts[0], seconds[0]  # all that there are, where `f` is a list
    whole_a, whole_b = whole = _weights(classes, everyone)
    whole_ends = _ends(everyone, whole_a, whole_b)
    stretches: list[Any] = []
    for column in columns:
        ladder = rows.frame.ladder(column)
        all_a, all_b, fixed, (bottom, top) = whole_a, whole_b, 0.0, whole_ends
        if ladder.gaps & everyone:
            known = everyone & ~ladder.gaps
            all_a, all_b = totals = _weights(classes, known)
            fixed = _fixed_cost(column, whole, totals, costs)
            bottom, top = _ends(known, all_a, all_b)
        line = column, ladder.rungs, all_a, all_b, all_a + all_b, fixed
        stretches.append((line, 0, ladder.top, bottom, top))
    found: Found = []
    varying = set()
    for line, start, end, lower, upper in stretches:
        column, rungs, all_a, all_b, weight, fixed = line
        low_start, a0, b0, own_a0, own_b0 = lower
        low_end, a1, b1, own_a1, own_b1 = upper
        if column in varying:  # every column gets one look
            one, other, room = a1 + b0, a0 + b1, limit - fixed
            if f:
                if (
                    f[one] + f[weight - one] - own_a1 - own_b0 > room
                    and f[other] + f[weight - other] - own_a0 - own_b1 > room
                ):
                    continue
            else:
                rest = weight - one
                if one * log2(one or 1) + rest * log2(rest or 1) - own_a1 - own_b0 > room:
                    rest = weight - other
                    sides = other * log2(other or 1) + rest * log2(rest or 1)
                    if sides - own_a0 - own_b1 > room:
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
        if f:
            a, b = (low & first).bit_count(), (low & second).bit_count()
            own_a, own_b = f[a] + f[all_a - a], f[b] + f[all_b - b]
            sides = f[a + b] + f[weight - a - b]
        else:
            a = b = 0.0
            for each, mask in firsts:
                a += each * (low & mask).bit_count()
            for each, mask in seconds:
                b += each * (low & mask).bit_count()
            rest_a, rest_b = all_a - a, all_b - b
            own_a = a * log2(a or 1) + rest_a * log2(rest_a or 1)
            own_b = b * log2(b or 1) + rest_b * log2(rest_b or 1)
            left, right = a + b, rest_a + rest_b
            sides = left * log2(left) + right * log2(right or 1)
        cost = sides - own_a - own_b + fixed
        if cost <= limit:
            found.append((cost, column, cut))
            if cost + slack < limit:
                limit = cost + slack
        middle = low, a, b, own_a, own_b
        all_tie = not (all_a and all_b)  # the known rows have one class
        if cut - start > 1 and ((a != a0 and b != b0) or all_tie):
            stretches.append((line, start, cut, lower, middle))
        if end - cut > 1 and ((a != a1 and b != b1) or all_tie):
            stretches.append((line, cut, end, middle, upper))
    return found, varying, limit


def _cheapest_corner(
    start: list[float], end: list[float], totals: list[float], costs: Costs
) -> float:
    """The lowest cost if, class by class, all of a stretch's rows go to one side or the other.

    The cost is concave in the classes' weights below the cut, so no cut in the stretch is cheaper.
    """
    cheapest = inf
    for below in product(*zip(start, end)):
        above = [total - weight for total, weight in zip(totals, below)]
        cheapest = min(cheapest, costs.of(below) + costs.of(above))
    return cheapest


def _ends(known: int, all_a: float, all_b: float) -> tuple[tuple[float, ...], ...]:
    """The figures of the cuts with no row below them, and with every row."""
    own_a, own_b = all_a * log2(all_a or 1), all_b * log2(all_b or 1)
    return (0, 0, 0, own_a, own_b), (known, all_a, all_b, own_a, own_b)


def _weights(classes: ByClass, mask: int) -> list[float]:
    """The weight of each class among these rows."""
    weights = []
    for groups in classes:
        total: float = 0
        for weight, rows in groups:
            total += weight * (mask & rows).bit_count()
        weights.append(total)
    return weights


def _fixed_cost(column: Input, whole: list[float], known: list[float], costs: Costs) -> float:
    """What the rows with a gap add to the cost of every cut."""
    if column.spread:
        return costs.of_gaps(whole, known)
    return costs.of([weight - part for weight, part in zip(whole, known)])  # a third branch
