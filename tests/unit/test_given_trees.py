"""A pasted or saved tree, tested and pruned against a table."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import id3py
from id3py.examples import example_text
from id3py.export.saved import from_json
from tests.support import TENNIS, example, notices, table_of, tables
from tests.unit.test_cli import run  # noqa: F401 (a fixture)
from tests.unit.test_workbench import TEST, Page

TRAIN, VALIDATION = example("watermelon-2.0-train"), example("watermelon-2.0-validation")
ZHOU = {"book": "zhou", "force": {(): "脐部"}}
FIGURE_4_5 = id3py.fit(TRAIN, **ZHOU)
ROWS = "Outlook,Humidity,Wind,Play\nSunny,Normal,Weak,No\nSunny,High,Weak,No\nRain,High,Weak,Yes"
PRUNED = {"Outlook": TENNIS["Outlook"] | {"Sunny": "No"}}


def test_a_nested_dict_is_tested_on_a_table_whatever_its_class_is_called():
    score = id3py.evaluate(FIGURE_4_5.to_dict(), VALIDATION)
    assert (score.correct, score.total) == (3, 7)  # Zhou, section 4.3.2
    assert "“好瓜” is taken as that" in notices(score)


@pytest.mark.parametrize("method", ["reduced_error", "pre"])
def test_zhous_tree_is_pruned_to_his_accuracy(method):
    saved = from_json(id3py.render(FIGURE_4_5, "json"))
    for pruned in (
        id3py.prune(saved, VALIDATION, method=method),
        id3py.prune(FIGURE_4_5.to_dict(), VALIDATION, method=method, training=TRAIN),
    ):
        assert id3py.evaluate(pruned, VALIDATION).correct == 5  # 71.4%, figures 4.6 and 4.7
    assert saved.to_dict() == FIGURE_4_5.to_dict()


@given(tables(gaps=False), st.sampled_from(["pre", "reduced_error", "pessimistic"]), st.data())
def test_pruning_afterwards_equals_pruning_while_fitting(drawn, method, data):
    rows, numeric = drawn
    table, extra = table_of(*drawn), {}
    if method != "pessimistic":
        other = [(*row[:-1], data.draw(st.sampled_from([rows[0][-1], row[-1]]))) for row in rows]
        extra = {"validation": table_of(other, numeric)}
    expected, full = id3py.fit(table, prune=method, **extra).to_dict(), id3py.fit(table)
    assert id3py.prune(full, method=method, **extra).to_dict() == expected
    pruned = id3py.prune(full.to_dict(), method=method, training=table, **extra)
    assert pruned.to_dict() == from_json(id3py.render(pruned, "json")).to_dict() == expected


def test_without_training_rows_a_dict_takes_the_majorities_of_the_validation_rows():
    tree = id3py.Tree.from_dict(TENNIS)
    assert id3py.prune(tree, id3py.parse_rows(tree, ROWS)).to_dict() == PRUNED


@pytest.mark.parametrize(
    ("tree", "arguments", "problem"),
    [
        (TENNIS, {}, "needs validation rows"),
        (TENNIS, {"method": "pessimistic"}, "has no counts"),
        (FIGURE_4_5, {"validation": VALIDATION, "training": TRAIN}, "would not be used"),
        (FIGURE_4_5, {"validation": VALIDATION, "method": "pessimistic"}, "would not be used"),
        (TENNIS, {"validation": VALIDATION, "method": "best"}, "best"),
        (TENNIS, {"validation": id3py.parse_table(ROWS.replace("Rain", "Fog"))}, "Row 3"),
    ],
)
def test_what_pruning_lacks_is_named(tree, arguments, problem):
    with pytest.raises(id3py.DataError, match=problem):
        id3py.prune(tree, **arguments)


def test_on_the_command_line(run):  # noqa: F811
    files = {"tree": repr(TENNIS), "rows": ROWS, "all": example_text("play-tennis")}
    status, out, err = run("tree --prune reduced_error --validation rows --format dict", **files)
    assert (status, out.strip()) == (0, repr(PRUNED))
    assert "At Outlook = Sunny: Replacing Humidity by the leaf “No”" in err
    assert "(14 of 14 right)" in run("tree --prune pessimistic --training all --test all")[1]
    assert run("all --prune pessimistic --training all")[0] == 2


def test_on_the_page():
    page = Page(data=repr(TENNIS), book="", options={"prune": "reduced_error"}, testRows=ROWS)
    reply = page.ask("tree")
    assert (reply["isGiven"], reply["prunesOnRows"]) == (True, True)
    assert "not pruned yet" in reply["tree"]["notices"][0]
    assert page.set(validation=ROWS).ask("tree")["tree"]["dict"] == repr(PRUNED)
    assert "from 2/3 (66.7%) to 3/3" in page.ask("step", mode="prune", index=0)["sentence"]
    assert page.ask("score", test=TEST)["figures"][0] == "100.0%"
    scope = {}
    exec(page.ask("export", format="snippet"), scope)
    assert scope["tree"].to_dict() == PRUNED
