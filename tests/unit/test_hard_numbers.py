"""Thresholds where nothing gains, where one value is known, and beyond a float's precision."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer

import id3py
from id3py.export import FORMATS
from id3py.export.saved import from_json
from tests.reference import Reference
from tests.support import table_of
from tests.unit.test_workbench import Page

ONE_VALUE = "dose,y\n2.5,yes\n2.5,yes\n?,no\n?,no\n?,no"


def noisy_table():
    rng = random.Random(1)
    rows = [[rng.random(), rng.random()] for _ in range(1000)]
    return id3py.make_table([[a, b, (a > b) != (rng.random() < 0.2)] for a, b in rows], "aby")


@pytest.mark.parametrize("table", [lambda: load_breast_cancer(as_frame=True).frame, noisy_table])
def test_the_error_criterion_grows_a_shallow_tree_that_fits(table):
    assert id3py.fit(table(), criterion="error").depth < 30
    assert id3py.evaluate(table(), criterion="error").accuracy == 1


def test_where_nothing_gains_the_most_even_threshold_is_taken_and_any_is_right():
    table = id3py.make_table([[at + 0.5, label] for at, label in enumerate("aabaaa")], "xy")
    assert list(id3py.fit(table, criterion="error").to_dict()["x"]) == ["<=3", ">3"]
    solution = id3py.solution(table, "text", criterion="error")
    assert "most evenly is taken" in solution and "take the one that divides" in solution
    lowest = {"x": {"<=1": "a", ">1": {"x": {"<=2": "a", ">2": {"x": {"<=3": "b", ">3": "a"}}}}}}
    assert id3py.check(table, lowest, criterion="error").correct


@pytest.mark.parametrize("criterion", ["gain", "gain_ratio", "gini", "error"])
def test_one_known_value_is_split_from_the_missing_ones(criterion):
    table, options = id3py.parse_table(ONE_VALUE), {"missing": "value", "criterion": criterion}
    tree = id3py.fit(table, **options)
    for way in (tree, from_json(id3py.render(tree, "json")), id3py.Tree.from_dict(tree.to_dict())):
        assert way.classify_all([[2.5], [None]]) == ["yes", "no"]
    assert id3py.check(table, tree.to_dict(), **options).correct
    assert id3py.working(table, **options).columns["dose"].gain == pytest.approx(0.971, abs=5e-4)
    assert all(id3py.render(tree, form) for form in FORMATS)
    assert "dose" in id3py.solution(table, **options)
    with pytest.warns(id3py.DataWarning, match="No training row here had dose > 2.5"):
        tree.classify([7])
    page = Page(data=ONE_VALUE, options=options)
    assert "error" not in page.ask("working", path=[], opened="dose")


SPARSE = st.sampled_from([None, 1.5, 1.5, 2.5])


@given(
    st.lists(st.tuples(SPARSE, SPARSE, st.sampled_from("xy")), min_size=2, max_size=12),
    st.sampled_from(["gain", "gain_ratio", "gini", "error", "c45"]),
)
def test_few_values_and_many_missing_ones_give_the_references_tree(rows, criterion):
    options = {"missing": "value", "criterion": criterion}
    table = table_of(rows, [True, True])
    tree = id3py.fit(table, **options).to_dict()
    assert tree == Reference(rows, [True, True], **options).tree()
    assert id3py.solution(table, "text", **options)


@given(st.integers(53, 100), st.sets(st.integers(-9, 9), min_size=2), st.sampled_from([1, -1]))
def test_huge_integers_get_the_same_answers_from_a_saved_tree(power, steps, sign):
    rows = [[sign * 2**power + step, "ab"[at % 2]] for at, step in enumerate(sorted(steps))]
    text = "x,y\n" + "".join(f"{number},{label}\n" for number, label in rows)
    for table in (
        id3py.make_table(rows, "xy", roles={"x": "number"}),
        id3py.parse_table(text, roles={"x": "number"}),
    ):
        tree = id3py.fit(table)
        for way in (
            tree,
            from_json(id3py.render(tree, "json")),
            id3py.Tree.from_dict(tree.to_dict()),
        ):
            assert way.classify_all([row[:1] for row in rows]) == [row[1] for row in rows]


def test_weights_too_large_to_count_are_refused():
    cells, labels = [[0.5], [0.5], [1.5]], ["a", "b", "b"]
    with pytest.raises(id3py.DataError, match="too large to count"):
        id3py.ID3Classifier().fit(cells, labels, [2**53 + 2] * 3)
    model = id3py.ID3Classifier().fit(cells, labels, [2**51] * 3)
    assert model.predict_proba(cells[:1])[0] == pytest.approx([0.5, 0.5])
