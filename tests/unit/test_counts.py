"""A table with a count column gives what its repeated rows give."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import id3py
from id3py.examples import example_text
from id3py.export.saved import from_json
from id3py.tree.nodes import flatten
from tests.reference import Reference
from tests.support import counted_tables, example, notices, table_of
from tests.unit.test_workbench import Page

EMPLOYEES = example_text("employees")
OPTIONS = st.sampled_from(
    [
        {},
        {"criterion": "error"},
        {"criterion": "gini", "missing": "value"},
        {"book": "c45"},
        {"min_rows": 4, "min_share": 0.3},
        {"prune": "reduced_error"},
        {"prune": "pre", "seed": 5},
        {"ranges": {"c0": "count:3"}},
    ]
)


def repeated(rows, numeric, counts):
    return [row for row, count in zip(rows, counts) for _ in range(count)], numeric


def outcome(action):
    try:
        return action()
    except id3py.DataError as error:
        return str(error)


def nodes(tree):
    flat = [
        (key, node.label, {label: round(weight, 6) for label, weight in node.counts.items()})
        for _, key, node in flatten(tree.root, with_pruned=True)
    ]
    return flat, [(round(step.before, 6), round(step.after, 6)) for step in tree.pruning]


@given(counted_tables())
def test_the_tree_is_the_references_for_the_repeated_rows(drawn):
    assert id3py.fit(table_of(*drawn)).to_dict() == Reference(*repeated(*drawn)).tree()


@given(counted_tables(), OPTIONS)
def test_growing_pruning_and_testing_equal_those_of_the_repeated_rows(drawn, options):
    def results(table):
        tests = [id3py.evaluate, id3py.hold_out, id3py.cross_validate]
        scores = [test(table, **options) for test in tests]
        figures = [(score.counts, score.baseline, score.folds) for score in scores]
        return nodes(id3py.fit(table, **options)), figures, id3py.count_trees(table, **options)

    counted, plain = table_of(*drawn), table_of(*repeated(*drawn))
    assert outcome(lambda: results(counted)) == outcome(lambda: results(plain))


@given(counted_tables())
def test_a_second_table_counts_too_whether_or_not_the_first_does(drawn):
    counted, plain = table_of(*drawn), table_of(*repeated(*drawn))
    expected = id3py.evaluate(plain, plain, max_depth=1)
    for first, second in ((counted, counted), (plain, counted), (counted, plain)):
        score = id3py.evaluate(first, second, max_depth=1)
        assert (score.counts, score.kind) == (expected.counts, "training")


def test_han_and_kambers_exercise():
    table = example("employees")
    assert (table.target, table.roles["count"], table.total) == ("status", "count", 165)
    assert "“count” is taken as a count" in notices(table)
    expected = {"department": 0.0486, "age": 0.4247, "salary": 0.5375}
    assert id3py.gains(table) == pytest.approx(expected, abs=5e-5)
    assert id3py.cross_validate(table, folds=table.total).total == 165
    tree = from_json(id3py.render(id3py.fit(table), "json"))
    assert tree.root.counts == {"senior": 52, "junior": 113}
    rows = "systems,26...30,46K...50K\nsales,31...35,46K...50K,7"
    assert tree.classify_all(id3py.parse_rows(tree, rows)) == ["junior", "senior"]
    assert "Rows 1 (×30), 4 (×20), 6 (×3), 8 (×10)." in id3py.solution(table, "text")


@pytest.mark.parametrize("name", ["count", "Freq", "计数", "频数", "Number of instances"])
def test_a_count_in_the_last_column_is_not_the_class(name):
    table = id3py.parse_table(f'a,y,{name}\np,no,3\np,yes,0\nq,yes,"1,200"')
    assert (table.target, len(table), table.total) == ("y", 2, 1203)
    assert len(table.notices) == 1


@pytest.mark.parametrize(
    "text",
    [
        "a,count,y\np,3,no\np,9,no\nq,20,yes",  # a row repeats
        "x,count,y\n1.5,3,no\n2.5,9,no\n9.5,20,yes",  # another column is numeric
        "a,count,y\np,3.5,no\nq,9,no\nr,20,yes",
        "a,size,y\np,3,no\nq,9,no\nr,20,yes",
    ],
)
def test_other_numbers_are_not_taken_for_counts(text):
    assert id3py.parse_table(text).times is None


def test_a_category_that_differs_in_every_line_is_no_identifier():
    text = "job,sex,count,y\n" + "".join(f"job {at},{'mf'[at % 2]},9,{at % 3}\n" for at in range(6))
    assert id3py.parse_table(text).roles["job"] == "category"


@pytest.mark.parametrize("cell", ["-1", "2.5", "many", "?", "1e12"])
def test_a_bad_count_is_refused_with_its_row_and_column(cell):
    with pytest.raises(id3py.DataError, match="Row 2: column “n” counts rows"):
        id3py.parse_table(f"a,n,y\np,1,no\nq,{cell},yes", roles={"n": "count"})


def test_huge_counts_are_weights_and_are_never_written_out():
    table = id3py.parse_table("a,count,y\np,900000000,no\np,7,yes\nq,800000000,yes")
    assert id3py.evaluate(table).correct == 1_700_000_000
    with pytest.raises(id3py.DataError, match="add up to 1,700,000,007 rows"):
        id3py.cross_validate(table)


def test_marking_names_the_slips_with_counts():
    table = example("employees")
    on_count = id3py.check(table, {"count": {"<=35": "senior", ">35": "junior"}})
    assert on_count.slips == ["count_column"]
    table = id3py.parse_table("a,b,count,y\np,r,50,no\nq,r,50,yes\np,s,1,yes\nq,t,1,no\np,u,1,yes")
    assert id3py.check(table, {"b": dict.fromkeys("rstu", "no")}).slips[0] == "counts_ignored"


def test_the_page_counts_rows_and_shares_the_role():
    page = Page(
        data=EMPLOYEES, testRows="salary,status,freq\n26K...30K,junior,4\n66K...70K,junior,1"
    )
    assert page.ask("tree")["table"]["size"] == "11 lines for 165 rows, 5 columns"
    test = {"method": "leave_one_out", "folds": 10, "share": 0.3, "seed": 1}
    assert page.ask("score", test=test)["matrix"] == [[52, 0], [0, 113]]
    page.set(options={"max_depth": 1})
    score = page.ask("score", test=test | {"method": "table"})
    assert score["figures"][0] == "80.0%" and "“freq” is taken as a count" in score["notices"][0]
    assert ["count", "count"] in page.ask("share", fields=[])["recorded"]["roles"]


def test_a_last_count_beside_numbers_is_not_the_class_and_another_is_pointed_out():
    lines = [(20 + 5 * at, "ab"[at % 2], at * 3) for at in range(7)]
    assert id3py.make_table(lines, ["age", "y", "count"]).target == "y"
    table = id3py.make_table([(age, n, y) for age, y, n in lines], ["age", "count", "y"])
    assert "give it the role “count”" in notices(table)


def test_a_count_under_another_name_is_not_passed_over_in_silence():
    score = id3py.evaluate({"a": {"p": "no"}}, id3py.parse_table("a,人数,y\np,10,no\np,3,yes"))
    assert "does not use 人数" in notices(score)


def test_a_line_of_no_rows_needs_no_branch():
    table = id3py.parse_table("a,count,y\np,4,no\nq,5,yes\nr,0,yes")
    tree = id3py.fit(table).to_dict()
    assert id3py.prune(tree, table, training=table).to_dict() == tree
