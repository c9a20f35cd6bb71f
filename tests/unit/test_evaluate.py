"""Test scores and pruning."""

from collections import Counter

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import id3py
from id3py.examples import example_text
from id3py.learn.evaluate import Plan, accuracy_by_depth
from id3py.learn.options import Options
from id3py.learn.prune import estimated_errors
from id3py.learn.sampling import Sample
from id3py.learn.training import Training
from tests.reference import Reference
from tests.support import example, notices, table_of, tables


def test_score_of_zhous_unpruned_tree():
    """Figure 4.5 answers 是 for rows 4, 9 and 13 of table 4.2, of which only row 4 is 是."""
    table, test = example("watermelon-2.0-train"), example("watermelon-2.0-validation")
    score = id3py.evaluate(table, test, book="zhou", force={(): "脐部"})
    assert score.confusion == {
        ("是", "是"): [1],
        ("是", "否"): [2, 3],
        ("否", "是"): [4, 7],
        ("否", "否"): [5, 6],
    }
    assert (score.accuracy, score.error_rate, score.baseline) == (3 / 7, 4 / 7, 3 / 7)
    assert (score.precision("否"), score.recall("是")) == (1 / 2, 1 / 3)


def test_training_rows_are_never_called_a_test():
    assert id3py.evaluate(example("loan")).kind == "training"
    assert id3py.evaluate(example("loan"), example("loan")).kind == "training"
    with pytest.raises(id3py.DataError, match="used to prune"):
        id3py.cross_validate(example("loan"), prune="pre", validation=example("loan"))


@given(tables(most_rows=12))
def test_leave_one_out_equals_the_reference(drawn):
    rows, numeric = drawn
    assume(len(rows) > 1)
    score = id3py.cross_validate(table_of(rows, numeric), folds=len(rows))
    assert score.total == len(rows)
    for (actual, answered), numbers in score.confusion.items():
        for at in (number - 1 for number in numbers):
            shares = Reference(rows[:at] + rows[at + 1 :], numeric).shares(rows[at])
            assert actual == rows[at][-1]
            assert shares[answered] == pytest.approx(max(shares.values()))


def test_hold_out_is_stratified_and_seeded():
    table = id3py.make_table([(at % 7, "a" if at < 70 else "b") for at in range(100)], "xy")

    def tested(seed):
        return sorted(
            row for rows in id3py.hold_out(table, 0.3, seed).confusion.values() for row in rows
        )

    assert Counter(row <= 70 for row in tested(1)) == {True: 21, False: 9}
    assert tested(1) == tested(1) != tested(2)


def test_ranges_and_pruning_see_only_the_training_part():
    table = id3py.make_table([(x, "ab"[x % 2]) for x in [*range(11), 1000]], "xy")
    options = Options(ranges={"x": "width:2"})
    assert Training(table, options, rows=Sample(range(11))).features[0].cuts == [5]
    pruned = Training(table, Options(prune="reduced_error"), rows=Sample(range(9)))
    assert sorted([*pruned.rows.indexes, *pruned.held.indexes]) == list(range(9))
    assert pruned.held.total == 3


@given(tables(), st.sampled_from(["pre", "reduced_error"]), st.data())
def test_the_last_pruning_step_ends_on_the_trees_real_score(drawn, method, data):
    rows, numeric = drawn
    relabelled = [(*row[:-1], data.draw(st.sampled_from([rows[0][-1], row[-1]]))) for row in rows]
    tree = id3py.fit(
        table_of(rows, numeric), prune=method, validation=table_of(relabelled, numeric)
    )
    assume(tree.pruning)
    right = sum(tree.classify(row) == row[-1] for row in relabelled)
    assert max(tree.pruning[-1].before, tree.pruning[-1].after) == right


@given(tables())
def test_depth_curve_equals_growing_to_each_depth(drawn):
    assume(len(drawn[0]) > 2)
    table = table_of(*drawn)
    for depth, _, accuracy in accuracy_by_depth(table, Options(), Plan(folds=3))[1]:
        assert accuracy == id3py.cross_validate(table, 3, max_depth=depth).accuracy


def test_the_noisy_example_overfits_plainly():
    _, curve = accuracy_by_depth(example("noisy"), Options(), Plan(folds=10))
    assert curve[-1][1] > curve[2][1] + 0.1
    assert curve[-1][2] < curve[2][2] - 0.05


@pytest.mark.parametrize(("rows", "rate"), [(6, 0.206), (9, 0.143), (1, 0.750)])
def test_pessimistic_error_of_a_pure_leaf_is_the_binomial_limit(rows, rate):
    """The rate at which no errors in this many rows has a chance of one in four."""
    assert (1 - rate) ** rows == pytest.approx(0.25, abs=0.002)
    assert estimated_errors(0, rows, 0.25) / rows == pytest.approx(rate, abs=0.001)


@pytest.mark.parametrize(
    ("test", "message"),
    [
        (
            "outlook,temperature,humidity,windy,play\nsunny,hot,70,TRUE,yes",
            "Row 1: Column “temperature”",
        ),
        ("outlook,temperature,windy,play\nsunny,70,TRUE,yes", "asks about humidity"),
        ("outlook,temperature,humidity,windy\nsunny,70,70,TRUE", "need the class column “play”"),
        ("a,b,c\nx,y,z\nx,y,w", "has 3 cells|asks about|need the class"),
    ],
)
def test_a_test_table_that_does_not_fit_is_refused(test, message):
    with pytest.raises(id3py.DataError, match=message):
        id3py.evaluate(example("weather-numeric"), id3py.parse_table(test))


def test_folds_and_depths_are_whole_numbers():
    with pytest.raises(id3py.DataError, match=r"whole number, not 2\.5"):
        id3py.cross_validate(example("play-tennis"), folds=2.5)
    with pytest.raises(id3py.DataError, match=r"whole number, not 1\.5"):
        id3py.fit(example("play-tennis"), max_depth=1.5)


@pytest.mark.parametrize("score", [id3py.evaluate, id3py.hold_out, id3py.cross_validate])
def test_a_forced_split_that_cannot_be_made_is_refused(score):
    with pytest.raises(id3py.DataError, match="Cannot split on “Typo”"):
        score(example("play-tennis"), force={(): "Typo"})


@pytest.mark.filterwarnings("ignore::id3py.DataWarning")
def test_test_rows_with_new_values_or_no_class_are_counted_and_named():
    table = example("play-tennis")
    text = "Rainy,Mild,High,Weak,Yes\nSunny,Hot,High,Weak,?\nSunny,Hot,High,Weak,No"
    for rows in (id3py.parse_rows(table, text), id3py.parse_table(text, header=False)):
        score = id3py.evaluate(table, rows)
        assert score.total == 2
        assert "1 row has no class and is set aside: row 2" in notices(score)
        assert "1 row has a value that the tree never saw (Outlook = Rainy)" in notices(score)


@pytest.mark.parametrize("name", ["play-tennis", "weather-numeric"])
def test_a_header_of_other_names_is_not_scored_as_a_row(name):
    text = "Sky,Temp,Damp,Breeze,Go\n" + example_text(name).split("\n", 1)[1]
    with pytest.raises(id3py.DataError, match="first row looks like a header"):
        id3py.evaluate(example(name), id3py.parse_rows(example(name), text))
