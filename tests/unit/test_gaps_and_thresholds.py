"""The floor on shares of a row, forced thresholds, and deep trees."""

import tracemalloc
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import id3py
from id3py.examples import example_text
from id3py.export.saved import from_json
from tests.support import FIXTURES, example, table_of, tables
from tests.unit.test_cli import run  # noqa: F401 (a fixture)
from tests.unit.test_exports import exported_function
from tests.unit.test_workbench import Page

WEATHER = example("weather-numeric")
SUNNY = (("outlook", "sunny"),)


def towns():
    """One big town that says yes, 150 small ones that say no, and a row that lacks its town."""
    rows = [["big", "yes"]] * 100 + [[f"t{at}", "no"] for at in range(150)] + [[None, "yes"]]
    return id3py.make_table(rows, ["town", "y"], roles={"town": "category"})


def test_under_a_hundredth_of_a_row_is_not_sent_and_the_working_says_so():
    branches = id3py.fit(towns()).root.split.branches
    assert (branches["big"].counts, branches["t0"].counts) == ({"yes": 100.4}, {"no": 1})
    assert "so shares weighing 0.6 in all stop here" in id3py.solution(towns(), "text")
    everywhere = id3py.fit(towns(), min_share=0).root.split.branches
    assert everywhere["t0"].counts == {"no": 1, "yes": pytest.approx(1 / 250)}
    assert "stop here" not in id3py.solution(towns(), "text", min_share=0)


def test_the_shares_that_are_not_sent_still_vote():
    tree = id3py.fit(towns())
    told = tree.explain({"town": None})
    assert told.shares == pytest.approx({"yes": 100.4 / 250.4, "no": 150 / 250.4})
    assert (len(told.ends), told.fallback) == (2, None)
    assert "59.9% of the row stops at town" in str(told)
    saved, function = from_json(id3py.render(tree, "json")), exported_function(tree)
    assert [way({"town": "?"}) for way in (tree.classify, saved.classify, function)] == ["no"] * 3


@given(tables(), st.data())
def test_every_way_of_classifying_keeps_to_the_floor(drawn, data):
    tree = id3py.fit(table_of(*drawn), min_share=0.3)
    saved, function = from_json(id3py.render(tree, "json")), exported_function(tree)
    for row in drawn[0]:
        cells = enumerate(row[:-1])
        named = {f"c{at}": data.draw(st.sampled_from([cell, None])) for at, cell in cells}
        expected = tree.explain(named).label
        assert tree.classify(named) == saved.classify(named) == function(named) == expected


def test_saved_trees_keep_the_floor_that_they_were_grown_with():
    old, new = (id3py.load_tree(FIXTURES / f"tree-v{version}.json") for version in (1, 2))
    assert (old.gap_rule.min_share, new.gap_rule.min_share) == (0, 0.01)
    assert new.root.counts == {"senior": 52, "junior": 113}


def test_columns_of_many_values_with_gaps_do_not_blow_the_tree_up():
    rng = Random(1)
    rows = [
        [*(None if rng.random() < 0.1 else f"v{rng.randrange(n)}" for n in (500, 365, 120)), label]
        for label in rng.choices("yn", k=5000)
    ]
    assert id3py.fit(id3py.make_table(rows, "abcy")).leaves < len(rows)


@pytest.mark.parametrize("criterion", ["gain", "gain_ratio", "gini"])
@pytest.mark.slow
def test_a_deep_tree_takes_memory_in_proportion_to_its_rows(criterion):
    rows = [[hour, "rest" if hour // 24 % 7 > 4 else "work"] for hour in range(24_000)]
    table = id3py.make_table(rows, "ty", roles={"t": "number"})
    tracemalloc.start()
    try:
        with pytest.raises(id3py.DataError, match="250 levels"):
            id3py.fit(table, criterion=criterion)
        assert tracemalloc.get_traced_memory()[1] < 1000 * len(rows)
    finally:
        tracemalloc.stop()


def test_any_threshold_can_be_forced():
    force = {(): ("temperature", 71.5)}
    working = id3py.working(WEATHER, force=force)
    # Witten and others, Data Mining, section 6.1: [4, 2] and [5, 3] leave 0.939 bits.
    assert list(working.columns["temperature"].branches.values()) == [
        {"no": 2, "yes": 4},
        {"no": 3, "yes": 5},
    ]
    assert working.columns["temperature"].remainder == pytest.approx(0.939, abs=5e-4)
    tree = id3py.fit(WEATHER, force=force)
    assert list(tree.to_dict()["temperature"]) == ["<=71.5", ">71.5"]
    assert id3py.check(WEATHER, tree.to_dict(), force=force).correct
    assert not id3py.check(WEATHER, tree.to_dict(), force={(): "temperature"}).correct
    text = id3py.solution(WEATHER, "text", force=force)
    assert "Split the root on temperature ≤ 71.5" in text
    assert "By itself, temperature would be cut at 84." in text


def test_a_worse_threshold_on_the_best_column_is_a_what_if():
    page = Page(data=example_text("weather-numeric"), force=[[SUNNY, ["humidity", 87]]])
    working = page.ask("working", path=SUNNY, opened=None)
    assert "The split on humidity ≤ 87 is forced" in working["outcome"][0]
    assert not any(bar["best"] for bar in working["bars"])
    assert "what-if" in page.ask("count")
    assert "what-if" not in page.set(force=[[SUNNY, ["humidity", 80]]]).ask("count")
    assert (
        "humidity ≤ 99"
        in page.set(force=[[SUNNY, ["humidity", 99]]]).ask("tree")["tree"]["waiting"]
    )


@pytest.mark.parametrize(
    "split", [("humidity", 96), ("humidity", 1), ("windy", 0.5), ("humidity", "x"), ("humidity",)]
)
def test_a_threshold_that_divides_nothing_is_refused(split):
    with pytest.raises(id3py.DataError, match="Cannot"):
        id3py.fit(WEATHER, force={(): split})


def test_a_threshold_on_the_command_line(run):  # noqa: F811
    out = run("--example weather-numeric --force outlook=sunny humidity<=87 --format dict")[1]
    assert "'sunny': {'humidity': {'<=87':" in out
    flags = "--force humidity<=70 --force humidity>70 humidity<=90 --format dict"
    assert "'>70': {'humidity': {'<=90':" in run(f"--example weather-numeric {flags}")[1]


@given(st.lists(st.one_of(st.integers(-9, 9), st.floats(), st.none()), min_size=2, max_size=8))
def test_numbers_from_python_are_read_as_their_text_is(cells):
    def read(column):
        rows = [[cell, "ab"[at % 2]] for at, cell in enumerate(column)]
        table = id3py.make_table(rows, "xy")
        return table.roles, table.rows, list(map(str, table.notices))

    assert read(cells) == read(
        ["" if cell is None or cell != cell else str(cell) for cell in cells]
    )
