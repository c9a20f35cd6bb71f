"""The learner against the slow reference."""

import random
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import id3py
from id3py.learn.inputs import midpoint
from id3py.tree.nodes import visit
from tests.reference import Reference
from tests.support import example, table_of, tables

CRITERIA = ["gain", "gain_ratio", "gini", "error", "c45"]
OPTIONS = st.fixed_dictionaries(
    {"criterion": st.sampled_from(CRITERIA)},
    optional={
        "majority_tie": st.just("table"),
        "empty_branches": st.just(True),
        "missing": st.just("value"),
        "min_share": st.sampled_from([0, 0.2]),
        "max_depth": st.integers(0, 3),
        "min_rows": st.integers(2, 6),
        "min_gain": st.sampled_from([1e-6, 0.15]),
    },
)


@given(tables(), OPTIONS)
def test_tree_equals_the_reference(drawn, options):
    assert id3py.fit(table_of(*drawn), **options).to_dict() == Reference(*drawn, **options).tree()


@given(tables(numbers=False, gaps=False))
def test_create_tree_equals_the_reference(drawn):
    names = [f"c{at}" for at in range(len(drawn[1]))]
    assert id3py.create_tree(drawn[0], names) == Reference(*drawn).tree()


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize(("gaps", "classes"), [(0, 2), (0, 3), (0, 12), (0.02, 3)])
@pytest.mark.slow
def test_big_table_equals_the_reference(criterion, gaps, classes):
    """Big enough to change frames, with columns too varied for masks or for bytes."""
    rng = random.Random(classes)
    rows = []
    for _ in range(4200):
        cells = [f"v{rng.randrange(size)}" for size in (40, 3, 2, 5, 70, 300)] + [rng.randrange(12)]
        label = (int(cells[0][1:]) + (cells[6] > 5) + (rng.random() < 0.1)) % classes
        rows.append((*(None if rng.random() < gaps else it for it in cells), f"k{label}"))
    numeric = [False] * 6 + [True]
    for kept in ([0, 1, 2, 3], [0, 1, 2, 3, 6], range(7)):
        drawn = [(*(row[at] for at in kept), row[-1]) for row in rows], [numeric[at] for at in kept]
        options = {"criterion": criterion, "max_depth": 2 if gaps else 3}
        assert (
            id3py.fit(table_of(*drawn), **options).to_dict() == Reference(*drawn, **options).tree()
        )


@given(tables(), OPTIONS)
def test_the_workings_winner_is_the_split_that_the_tree_made(drawn, options):
    table = table_of(*drawn)
    for path, node in visit(id3py.fit(table, **options).root):
        if node.split:
            working = id3py.working(table, path, **options)
            allowed = [it for it in working.columns.values() if not it.candidate.barred]
            top = max(it.score for it in allowed)
            winner = next(it for it in allowed if it.score >= top - 1e-9)
            assert (winner.name, winner.threshold) == (
                node.split.feature.name,
                node.split.threshold,
            )
            assert (list(node.split.tied) or [winner.name]) == working.best


@given(tables(most_rows=10))
def test_count_of_correct_trees_equals_the_reference(drawn):
    expected = len(list(islice(Reference(*drawn).trees(), 3000)))
    found = id3py.count_trees(table_of(*drawn))
    assert found.count == expected if found.exact and expected < 3000 else found.count > 100


@given(tables(), st.sampled_from([0, 0.01, 0.3]), st.data())
def test_class_shares_equal_the_reference_for_gaps_and_new_values(drawn, min_share, data):
    cells = [
        st.sampled_from([None, -9, 1.25, 3] if it else [None, "a", "b", "new"]) for it in drawn[1]
    ]
    row = data.draw(st.tuples(*cells))
    told = id3py.fit(table_of(*drawn), min_share=min_share).explain(row)
    expected = Reference(*drawn, min_share=min_share).shares(row)
    assert told.shares == pytest.approx({label: expected.get(label, 0) for label in told.shares})
    assert expected[told.label] == pytest.approx(max(expected.values()))


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, max_size=2, unique=True)
)
def test_a_printed_threshold_divides_its_neighbours(pair):
    low, high = sorted(pair)
    assert low <= float(str(midpoint(low, high))) < high


@pytest.mark.parametrize(
    ("low", "high", "text"),
    [(0.36, 0.403, "0.3815"), (83, 85, "84"), (-0.1, 0.3, "0.1"), (0.1, 0.2, "0.15")],
)
def test_thresholds_read_as_a_person_writes_them(low, high, text):
    assert str(midpoint(low, high)) == text


@pytest.mark.parametrize(
    ("rule", "keys"),
    [
        ("width:3", ["<=30", "(30, 60]", ">60"]),
        ("count:3", ["<=1.5", "(1.5, 3.5]", ">3.5"]),
        ([2, 50], ["<=2", "(2, 50]", ">50"]),
        ("50, 2", ["<=2", "(2, 50]", ">50"]),
    ],
)
@pytest.mark.filterwarnings("ignore::id3py.DataWarning")
def test_ranges(rule, keys):
    rows = list(zip([0, 1, 2, 3, 4, 90], "aabbcd"))
    tree = id3py.fit(id3py.make_table(rows, ["x", "y"]), ranges={"x": rule})
    assert list(tree.to_dict()["x"]) == keys
    for x in range(-5, 100):
        assert id3py.classify(tree.to_dict(), ["x"], [x]) == tree.classify([x])


def test_a_forced_split_that_cannot_be_made_is_refused():
    with pytest.raises(id3py.DataError, match="Cannot split on “Wind” at Outlook = Overcast"):
        id3py.fit(example("play-tennis"), force={(("Outlook", "Overcast"),): "Wind"})


def test_a_tree_past_the_depth_limit_is_refused():
    table = id3py.make_table([(x / 2, "ab"[x % 2]) for x in range(600)], ["x", "y"])
    with pytest.raises(id3py.DataError, match="250 levels"):
        id3py.fit(table)
    deepest = id3py.fit(table, max_depth=250)
    assert deepest.depth == 250
    assert id3py.check(table, id3py.render(deepest, "dict"), max_depth=250).correct


@pytest.mark.parametrize(
    "options",
    [
        {"criterion": "entropy"},
        {"max_depth": -1},
        {"book": "x"},
        {"depth": 2},
        {"ranges": {"Wind": "width:2"}},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(id3py.DataError):
        id3py.fit(example("play-tennis"), **options)
