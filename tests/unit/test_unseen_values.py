"""A majority that has to answer is counted and reported, and rows that do not fit are refused."""

import random
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import id3py
from id3py import cli
from id3py.examples import example_text
from tests.reference import Reference
from tests.support import TENNIS, example, notices, table_of, tables
from tests.unit.test_classify import TREE, classify
from tests.unit.test_lineup import saved_csv
from tests.unit.test_workbench import Page

pytestmark = pytest.mark.filterwarnings("error::id3py.DataWarning")

NAMES, *DAYS = (line.split(",") for line in example_text("play-tennis").splitlines())
MANY_DAYS = "\n".join(",".join(DAYS[at % 14][:4]) for at in range(200))
FOGGY = "Sunny,Hot,High,Weak\nFoggy,Cool,Normal,Weak\nRain,Mild,High,Weak\nSunny,Hot,Damp,Weak"
FOGGY_ROWS = [line.split(",") for line in FOGGY.splitlines()]
REVERSED = [*(day[3::-1] for day in DAYS[:3]), ["?", "?", "Cool", "Foggy"]]
X = pd.DataFrame([day[:4] for day in DAYS], columns=NAMES[:4])
Y = [day[4] for day in DAYS]
FORMS = {
    "text": lambda rows: id3py.parse_rows(TREE, "\n".join(map(",".join, rows))),
    "lists": list,
    "dicts": lambda rows: [dict(zip(NAMES, row)) for row in rows],
    "array": np.array,
    "pandas": lambda rows: pd.DataFrame(rows, columns=NAMES[:4]),
    "polars": lambda rows: pl.DataFrame(rows, schema=NAMES[:4], orient="row"),
}


def warnings_of(action):
    with warnings.catch_warnings(record=True, action="always") as heard:
        result = action()
    assert {(warning.category, warning.filename) for warning in heard} <= {
        (id3py.DataWarning, __file__)
    }
    return result, [str(warning.message) for warning in heard]


@pytest.mark.parametrize(
    "change", [{"reading": {"target": "Outlook"}}, {"data": example_text("lenses")}], ids=str
)
def test_rows_for_another_class_or_table_are_refused_and_not_saved(change):
    page = Page(rows=MANY_DAYS)
    assert page.ask("classify", start=0, count=1)["summary"].startswith("200 rows classified")
    page.set(**change)
    assert "do not fit this tree" in page.ask("classify", start=0, count=1)["error"]
    assert "do not fit this tree" in page.ask("export", format="csv")["error"]


@pytest.mark.parametrize("form", FORMS)
def test_rows_in_reverse_order_are_refused(form):
    with pytest.raises(id3py.DataError, match=r"Outlook = Weak.*expects these columns: Outlook"):
        TREE.classify_all(FORMS[form](REVERSED))


def test_test_rows_in_another_order_are_refused():
    frame = pd.DataFrame([[*day[3::-1], day[4]] for day in DAYS], columns=NAMES)
    with pytest.raises(id3py.DataError, match="do not fit this tree"):
        id3py.evaluate(TREE, frame)
    with pytest.raises(id3py.DataError, match=r"(?i)add a header"):
        id3py.evaluate(TREE, id3py.parse_rows(TREE, frame.to_csv(header=False, index=False)))


def test_half_of_the_cells_or_one_whole_column_is_not_enough_to_refuse():
    half = [["Foggy", "Warm", "High", "Weak"]] * 3
    assert warnings_of(lambda: TREE.classify_all(half))[0] == ["Yes"] * 3
    tree = id3py.fit(id3py.parse_table("a,y\np,no\np,no\nq,yes"))
    assert warnings_of(lambda: tree.classify_all([["r"], ["s"]]))[0] == ["no", "no"]


def test_our_own_folds_are_never_refused():
    rows = [[f"a{at}", f"b{at}", "xy"[at % 2]] for at in range(12)]
    table = id3py.make_table(rows, "aby", roles=dict.fromkeys("ab", "category"))
    assert id3py.cross_validate(table, 3).total == 12
    assert id3py.hold_out(table, 0.5, prune="reduced_error").total == 6


def test_the_page_counts_the_rows_that_got_a_majority():
    reply = Page(rows=FOGGY).ask("classify", start=0, count=1)
    assert "2 rows have a value" in reply["summary"] and "rows 2, 4" in reply["summary"]
    assert reply["hasDoubts"]
    assert not Page(rows=MANY_DAYS).ask("classify", start=0, count=1)["hasDoubts"]


def test_the_csv_gives_the_reason_beside_the_class():
    _, *lines = saved_csv(TREE, FOGGY)
    assert [line[4] for line in lines] == ["No", "Yes", "Yes", "No"]
    assert [line[5].split(" has no branch")[0] for line in lines] == [
        "",
        "Outlook = Foggy",
        "",
        "Humidity = Damp",
    ]


@pytest.mark.parametrize("output", ["text", "csv"])
def test_the_command_counts_them(output, tmp_path, capsys):
    path = tmp_path / "rows.csv"
    path.write_text(FOGGY)
    assert cli.main(["--example", "play-tennis", "--classify", str(path), "--format", output]) == 0
    assert "majority class of a node: rows 2, 4" in capsys.readouterr().err


@pytest.mark.parametrize("form", FORMS)
def test_python_warns_once(form):
    labels, (said,) = warnings_of(lambda: TREE.classify_all(FORMS[form](FOGGY_ROWS)))
    assert labels == ["No", "Yes", "Yes", "No"]
    assert said.startswith("2 rows have") and "Row 2: Outlook = Foggy" in said
    assert TREE.classify_all(FORMS[form]([day[:4] for day in DAYS])) == Y


def test_one_row_a_test_and_the_estimator_warn_once_too():
    model, rows = id3py.ID3Classifier().fit(X, Y), FORMS["pandas"](FOGGY_ROWS)
    for action in (
        lambda: TREE.classify(FOGGY_ROWS[1]),
        lambda: TREE.answers(id3py.parse_rows(TREE, FOGGY)),
        lambda: id3py.evaluate(TREE, rows.assign(PlayTennis="Yes")),
        lambda: model.predict(rows),
        lambda: model.predict_proba(rows),
    ):
        assert len(warnings_of(action)[1]) == 1


def test_a_score_counts_a_known_value_that_has_no_branch_at_its_node():
    table = id3py.parse_table("a,b,y\np,r,no\np,s,yes\nq,t,yes\nq,r,yes\nq,r,yes\np,s,no")
    for empty_branches in (False, True):
        tree = id3py.fit(table, force={(): "a"}, empty_branches=empty_branches)
        with pytest.warns(id3py.DataWarning):
            score = id3py.evaluate(tree, id3py.parse_rows(tree, "q,t,yes\np,t,no"))
        assert "majority class of a node: row 2" in notices(score)


def test_a_new_value_below_a_missing_one_is_reported():
    for rows in ([["?", "Hot", "Damp", "Weak"]], FORMS["pandas"]([["?", "Hot", "Damp", "Weak"]])):
        with pytest.warns(id3py.DataWarning, match="Humidity = Damp has no branch"):
            TREE.classify_all(rows)
    assert TREE.classify(["?", "Hot", "Normal", "Weak"]) == "Yes"


def test_a_lost_cell_is_reported_even_where_the_columns_share_their_values():
    tree = id3py.fit(
        id3py.parse_table("a,b,c,side\nn,y,n,left\ny,y,n,left\ny,n,y,right\nn,n,n,right")
    )
    text = "a,b,c,side\nn,y,n,left\nn,y,right"  # the second row has lost its b
    assert "No training row has c = right" in saved_csv(tree, text)[2][5]
    with pytest.warns(id3py.DataWarning, match="may have lost or gained a cell: row 2"):
        classify(tree, text)


def test_a_nested_dict_is_not_judged_by_values_that_it_does_not_list():
    rows = "Outlook,Humidity,Wind\nOvercast,Damp,Calm\nOvercast,Dry,Calm"
    assert classify(id3py.Tree.from_dict(TENNIS), rows) == ["Yes", "Yes"]


@given(tables(numbers=False, gaps=False), st.data())
def test_exactly_the_rows_that_leave_the_references_tree_are_counted(drawn, data):
    def leaves_the_tree(row):
        node = Reference(*drawn).tree()
        while isinstance(node, dict):
            ((name, branches),) = node.items()
            node = branches.get(row[int(name[1:])])
        return node is None

    cells = st.tuples(*[st.sampled_from("abcd")] * len(drawn[1]))
    rows = data.draw(st.lists(cells, min_size=1, max_size=6))
    seen = [set(column) for column in zip(*drawn[0])]
    unseen = [at for row in rows for at, cell in enumerate(row) if cell not in seen[at]]
    tree = id3py.fit(table_of(*drawn), empty_branches=data.draw(st.booleans()))
    named = [{f"c{at}": cell for at, cell in enumerate(row)} for row in rows]
    if len(rows) > 1 and len(set(unseen)) > 1 and 2 * len(unseen) > len(rows) * len(drawn[1]):
        with pytest.raises(id3py.DataError, match="do not fit"):
            tree.classify_all(named)
        return
    numbers = [str(number) for number, row in enumerate(rows, 1) if leaves_the_tree(row)]
    for batch in (named, pd.DataFrame(named)):
        _, said = warnings_of(lambda batch=batch: tree.classify_all(batch))
        assert [f" {', '.join(numbers)}. Row" in text for text in said] == [True] * bool(numbers)


def test_no_order_of_the_columns_but_the_right_one_passes_in_silence():
    shuffler = random.Random(1)
    for _ in range(30):
        order = shuffler.sample(range(4), 4)
        rows = [[day[at] for at in order] for day in DAYS]
        try:
            _, said = warnings_of(lambda rows=rows: TREE.classify_all(rows))
        except id3py.DataError:
            continue
        assert bool(said) == (order != [0, 1, 2, 3])


@pytest.mark.parametrize("count", [1, 14])
@pytest.mark.parametrize("coded", [["Outlook"], NAMES[:4]], ids=["one column", "all columns"])
@pytest.mark.parametrize("kind", [int, "category"])
def test_the_estimator_refuses_codes_for_words_and_words_for_codes(count, coded, kind):
    codes = X.assign(**{name: pd.Series(X[name].factorize()[0]).astype(kind) for name in coded})
    for fitted, asked in ((X, codes), (codes, X)):
        model = id3py.ID3Classifier().fit(fitted, Y)
        with pytest.raises(id3py.DataError, match="Outlook"):
            model.predict(asked[:count])


@pytest.mark.parametrize(
    "rows", ["sunny,warm,70,TRUE,no", "sunny,70\nsunny,70,70,TRUE,no", "a,b,c,d\nsunny,1,2,TRUE"]
)
def test_a_bad_validation_row_is_named_as_one(rows):
    data, options = example_text("weather-numeric"), {"prune": "reduced_error"}
    reply = Page(data=data, options=options, validation=rows).ask("tree")
    assert reply["inValidation"] and reply["problem"].startswith("Validation rows: ")
    assert not Page(data=data + "sunny,1", options=options, validation=rows).ask("tree")[
        "inValidation"
    ]


def test_python_names_a_bad_validation_row_too():
    table = example("weather-numeric")
    rows = id3py.parse_rows(table, "sunny,warm,70,TRUE,no")
    with pytest.raises(id3py.DataError, match=r"^Validation rows: Row 1: Column “temperature”"):
        id3py.fit(table, prune="pre", validation=rows)
    with pytest.raises(id3py.DataError, match=r"^Validation rows: Row 1: .*no branch for Fog"):
        id3py.prune(TENNIS, id3py.parse_table("Outlook,Humidity,Wind,y\nFog,High,Weak,No"))
