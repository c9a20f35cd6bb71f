"""The tables on which a whole program is tried, as numbers that any words can spell.

`sizes` is always the number of values in each column, and it sets the table's width. Every table
has a clear tree, so that the book's own code gets it right, except those from `flat_plans`.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import product
from math import log2
from random import Random

from .answers import best_columns, branches, gains, highest, is_ordinary
from .cases import Case, frozen
from .words import Plan

Sizes = tuple[int, ...]
MOST_DRAWS = 400
# A slightly wrong formula takes the right column on most tables. These stand for such formulas:
# each gives the term of a class that has `count` of the `total` rows.
NEARLY_ENTROPY: list[Callable[[float, int], float]] = [
    lambda count, total: count / total * (1 - count / total),
    lambda count, total: -((count / total) ** 1.5),
    lambda count, total: (count / total) ** 0.5,
    lambda count, total: (count + 1) / total * log2(total / (count + 1)),
]


@cache
def easy_plans(sizes: Sizes) -> list[Plan]:
    """A tree with one fork and a tree with two. Even most programs with a bug can grow these."""
    upper = 1 if len(sizes) > 2 else 0
    lower = upper + 1

    def one_fork(random: Random) -> Plan:
        return tuple((*row, row[lower] % 2) for row in _random_rows(random, sizes, 8))

    def has_one_fork(plan: Plan) -> bool:
        values = {row[lower] for row in plan}
        return best_columns(plan) == [lower] and len(values) == sizes[lower]

    def two_forks(random: Random) -> Plan:
        rows = _random_rows(random, sizes, 10)
        return tuple((*row, int(row[upper] == 0 and row[lower] == 0)) for row in rows)

    def has_two_forks(plan: Plan) -> bool:
        below = branches(plan, upper).get(0)
        if best_columns(plan) != [upper] or not below or gains(below)[lower - 1] == 0:
            return False
        return best_columns(below) == [lower - 1] and _is_clear(plan)

    return [*_draw(1, one_fork, has_one_fork), *_draw(1, two_forks, has_two_forks)]


@cache
def telling_plans(sizes: Sizes) -> list[Plan]:
    """A few tables with two classes, each made to show up certain bugs."""
    plans = list(_contradictory(sizes))
    plans += _draw(6, lambda random: _clean(random, sizes, 2, 14), _is_clear)
    plans += _draw(2, lambda random: _clean(random, sizes, 2, 40), _is_clear)
    plans += _close_gains(sizes)
    for impurity in NEARLY_ENTROPY:
        plans += _draw(2, lambda random: _clean(random, sizes, 2, 16), partial(_misleads, impurity))
    # One row in forty has the other class, so the entropy is low, but it is not 0.
    plans.append((*[(0,) * (len(sizes) + 1)] * 39, (*[0] * (len(sizes) - 1), 1, 1)))
    plans.append(_tiny_gain(sizes))
    # All of the rows have one class, so the tree is a single leaf.
    plans.append(tuple((*row, 1) for row in _random_rows(Random(0), sizes, 3)))
    return plans


@cache
def random_plans(sizes: Sizes, classes: int, count: int) -> list[Plan]:
    """Small tables, the smallest first. Narrow ones often have rows that contradict each other."""

    def noisy(random: Random) -> Plan:
        rows = _random_rows(random, sizes, 2 + _below(random, 11))
        return tuple((*row, _below(random, classes)) for row in rows)

    def is_wanted(plan: Plan) -> bool:
        return len({row[-1] for row in plan}) == classes and _is_clear(plan)

    return sorted(_draw(count, noisy, is_wanted), key=len)


def flat_plans(sizes: Sizes) -> list[Plan]:
    """Tables in which no column gains anything. The book's own code has no answer for them."""
    rest = [0] * (len(sizes) - 2)
    xor = [(one, other, *rest, one ^ other) for one, other in product((0, 1), repeat=2)]
    plans = [frozen(xor)]
    for labels in ("01110", "10001", "00111"):
        plans.append(frozen([(0, 0, *rest, int(label)) for label in labels]))
    return plans


def staircase(width: int, last_classes: str, others: int, column_order: int = 1) -> Plan:
    """Each column splits off a few rows, until only rows that are all alike are left.

    Those rows have `last_classes`, and the rows that are split off have the class `others`.
    """
    rows = [[*[0] * width, int(label)] for label in last_classes]
    for place, column in enumerate(range(width)[::column_order]):
        step = [int(at == column) for at in range(width)]
        rows += [[*step, others]] * (3 + place % 2)
    return frozen(rows)


def _contradictory(sizes: Sizes) -> Iterator[Plan]:
    """The majority is not the first class, the last, the parent's or the first in the alphabet."""
    yield staircase(len(sizes), "01110", others=0)
    yield staircase(len(sizes), "10001", others=1, column_order=-1)
    yield staircase(len(sizes), "110", others=1)
    yield staircase(len(sizes), "100", others=0, column_order=-1)


def _tiny_gain(sizes: Sizes) -> Plan:
    """This is XOR with one more row, so the best gain at the root is only 0.002."""
    xor = flat_plans(sizes)[0]
    return (*xor * 4, xor[0])


def _close_gains(sizes: Sizes) -> Iterator[Plan]:
    """The two best gains are the same when they are rounded to two places."""
    # The first two cells, the class, and the number of such rows. The gains are 0.136 and 0.143.
    groups = [(0, 0, 1, 18), (0, 1, 1, 12), (1, 0, 0, 6), (1, 1, 1, 19)]
    rest = (0,) * (len(sizes) - 2)
    rows = [(one, other, label) for one, other, label, count in groups for _ in range(count)]
    # In one of the two orders, a program that sees a tie takes the wrong column.
    yield tuple((one, other, *rest, label) for one, other, label in rows)
    yield tuple((other, one, *rest, label) for one, other, label in rows)


def _misleads(impurity: Callable[[float, int], float], plan: Plan) -> bool:
    """Whether this impurity takes a column at the root that the entropy does not take."""

    def left_after(column: int) -> float:
        total = 0.0
        for part in branches(plan, column).values():
            counts = Counter(row[-1] for row in part).values()
            total += len(part) * sum(impurity(count, len(part)) for count in counts)
        return total

    scores = [-left_after(column) for column in range(len(plan[0]) - 1)]
    return not set(highest(scores)) & set(best_columns(plan)) and _is_clear(plan)


def _clean(random: Random, sizes: Sizes, classes: int, count: int) -> Plan:
    """Rows that are alike have the same class."""
    class_of: dict[tuple[int, ...], int] = {}
    rows = _random_rows(random, sizes, count)
    # A class that leans on the first columns keeps the tree small, and so clear.
    for row in rows:
        class_of.setdefault(row[:3], _below(random, classes))
    return tuple((*row, class_of[row[:3]]) for row in rows)


def _random_rows(random: Random, sizes: Sizes, count: int) -> list[tuple[int, ...]]:
    return [tuple(_below(random, size) for size in sizes) for _ in range(count)]


def _below(random: Random, end: int) -> int:
    return int(random.random() * end)  # `randrange` may change between versions of Python.


def _is_clear(plan: Plan) -> bool:
    return is_ordinary("create_tree", Case(plan, ()))


def _draw(
    count: int, make: Callable[[Random], Plan], is_wanted: Callable[[Plan], bool]
) -> list[Plan]:
    """The first few tables that are as wanted. They are the same every time."""
    random = Random(count)
    found: dict[Plan, None] = {}
    for _ in range(MOST_DRAWS):
        plan = make(random)
        if is_wanted(plan):
            found[plan] = None
        if len(found) == count:
            break
    return list(found)
