"""Exercises on which the usual slips give another tree."""

from functools import cache

import pytest

import id3py
from tests.classmates import cells_of, gain, grown, nodes, varying
from tests.support import FIXTURES

SEEDS = range(200)


@cache
def table(seed, *size):
    return id3py.parse_table(id3py.exercise(seed, *size, traps=True))


@pytest.mark.parametrize("size", [(12, 4, 2), (14, 4, 2)], ids=str)
@pytest.mark.parametrize("slip", ["summed", "averaged", "whole table", "lowest gain", "gain ratio"])
@pytest.mark.slow
def test_a_tree_grown_with_a_slip_is_marked_wrong_however_it_settles_ties(slip, size):
    for seed in SEEDS:
        for prefer in (list, reversed):
            tree = grown(cells_of(table(seed, *size)), slip, prefer=prefer)
            assert not id3py.check(table(seed, *size), tree).correct, seed


@pytest.mark.parametrize(
    ("size", "count"), [((12, 4, 2), 200), ((14, 4, 2), 200), ((20, 5, 3), 40)]
)
def test_the_tables_differ_but_are_as_much_work(size, count):
    work = set()
    for seed in range(count):
        cells = cells_of(table(seed, *size))
        assert id3py.check(table(seed, *size), grown(cells, "natural log")).correct
        steps = list(nodes(cells))
        work.add(
            (
                sum(bool(figures) for figures, _ in steps),
                len(steps),
                sum(len(figures) for figures, _ in steps),
            )
        )
        first, second = sorted(gain(cells[1:], at) for at in varying(cells[1:]))[:-3:-1]
        assert first - second >= 0.01
    _, columns, depth = size
    figures = (1 + columns) + 2 * columns + (columns - 1) * (depth - 2)
    assert work == {(depth + 1, 2 * depth + 4, figures)}
    assert len({str(table(seed, *size).rows) for seed in range(count)}) == count


def test_a_seed_with_traps_keeps_its_table_in_both_languages():
    """Marking makes each student's table again, perhaps with a later release."""
    stored = (FIXTURES / "exercise-7-traps.csv").read_text(encoding="utf-8")
    assert id3py.exercise(7, traps=True) == stored
    chinese = id3py.parse_table(id3py.exercise(7, lang="zh", traps=True))
    assert [it.codes for it in chinese.columns] == [it.codes for it in table(7).columns]


def test_a_tree_of_one_level_cannot_trap_the_slips():
    with pytest.raises(id3py.DataError, match="depth of 2"):
        id3py.exercise(1, depth=1, traps=True)
