"""DataFrames and arrays, wherever a table or rows go."""

import io
import subprocess
import sys
from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_diabetes

import id3py
from id3py.examples import example_text
from tests.reference import Reference
from tests.support import ROOT, TENNIS, example, tables

TEXT = example_text("play-tennis")
CLASSES = [line.rsplit(",", 1)[1] for line in TEXT.splitlines()[1:]]
READERS = {
    "pandas": lambda text: pd.read_csv(io.StringIO(text)),
    "objects": lambda text: pd.read_csv(io.StringIO(text)).astype(object),
    "nullable": lambda text: pd.read_csv(io.StringIO(text)).convert_dtypes(),
    "polars": lambda text: pl.read_csv(io.StringIO(text)),
}
either = pytest.mark.parametrize("library", [pd, pl], ids=["pandas", "polars"])


def tennis():
    return READERS["pandas"](TEXT)


@pytest.mark.parametrize("reader", READERS)
def test_a_frame_gives_the_books_tree_and_is_classified_by_column_name(reader):
    frame = READERS[reader](TEXT)
    backwards = frame[list(frame.columns)[::-1]]
    tree = id3py.fit(backwards, target="PlayTennis")
    assert tree.to_dict() == TENNIS
    assert tree.classify_all(frame) == tree.classify_all(frame[["Wind", "Outlook", "Humidity"]])
    assert tree.classify_all(frame) == CLASSES
    assert tree.classify(frame[2:3]) == "Yes"
    assert tree.classify_all(frame[:0]) == []


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("name", ["fish", "weather-numeric", "watermelon-2.0-train", "noisy"])
def test_a_frame_gives_what_its_file_gives(reader, name):
    frame, table = READERS[reader](example_text(name)), example(name)
    assert id3py.gains(frame) == id3py.gains(table)
    assert id3py.cross_validate(frame, 3).confusion == id3py.cross_validate(table, 3).confusion
    assert str(id3py.fit(frame)).lower() == str(id3py.fit(table)).lower()  # True, and not TRUE


def test_every_function_takes_a_frame():
    frame, choice = tennis().iloc[:, ::-1], {"target": "PlayTennis"}
    assert id3py.gains(frame, **choice)["Outlook"] == pytest.approx(0.247, abs=5e-4)
    assert id3py.working(frame, [("Outlook", "Sunny")], **choice).best == ["Humidity"]
    assert "0.247" in id3py.solution(frame, **choice)
    assert id3py.count_trees(frame, **choice).count == 1
    assert id3py.check(frame, TENNIS, **choice).correct
    assert id3py.evaluate(frame, tennis()[:5], **choice).correct == 5
    assert id3py.evaluate(TENNIS, tennis()).correct == 14
    assert id3py.hold_out(frame, 0.5, **choice).total == 7
    assert id3py.create_tree(tennis(), tennis().columns) == TENNIS
    assert id3py.best_feature(tennis()) == 0
    assert id3py.split(tennis(), 0, "Overcast")[0] == ["Hot", "High", "Weak", "Yes"]
    assert id3py.fit(frame, **choice).classify(tennis().iloc[0]) == "No"


@pytest.mark.parametrize("reader", ["pandas", "polars"])
def test_pruning_on_a_frame_gives_zhous_steps(reader):
    train, held = (
        READERS[reader](example_text(f"watermelon-2.0-{part}")) for part in ("train", "validation")
    )
    options = {"book": "zhou", "force": {(): "脐部"}}
    pruned = id3py.fit(train, prune="pre", validation=held, **options)
    assert [(step.before, step.after) for step in pruned.pruning] == [(3, 5), (5, 4), (5, 5)]
    smaller = id3py.prune(id3py.fit(train, **options).to_dict(), held, training=train)
    assert id3py.evaluate(smaller, held).correct == 5


def test_types_are_believed():
    frame = pd.DataFrame(
        {
            "zone": pd.Categorical([100, 20, 300] * 4),
            "dose": [0.0, 1.0] * 6,
            "code": ["1", "01", "1.0"] * 4,
            "age": [20, 45, 70] * 4,
            "grade": [1, 2, 3] * 4,
            "price": [Decimal("1.5"), Decimal("2.5")] * 6,
            "y": [True, False, False] * 4,
        }
    )
    table = id3py.make_table(frame)
    assert " ".join(table.roles.values()) == "category number category number category number class"
    assert [column.values for column in table.columns[:3]] == [
        [20, 100, 300],
        [0, 1],
        ["1", "01", "1.0"],
    ]
    assert repr(id3py.fit(table).to_dict()) == "{'zone': {20: False, 100: True, 300: False}}"


@either
@pytest.mark.parametrize(
    "values", [[True, False], ["1", "01"], [2**60, 2**60 + 1], ["a", "A"], ["None", "nan"]], ids=str
)
def test_values_keep_their_types_in_answers_and_in_a_saved_tree(library, values, tmp_path):
    frame = library.DataFrame({"x": values * 3, "y": values[::-1] * 3})
    tree = id3py.fit(frame)
    id3py.save_tree(tree, tmp_path / "tree.json")
    for way in (tree, id3py.load_tree(tmp_path / "tree.json")):
        assert repr(way.classify_all(frame)) == repr(values[::-1] * 3)
    exported = {}
    exec(id3py.render(tree, "python"), exported)
    assert repr([exported["classify"]({"x": value}) for value in values]) == repr(values[::-1])


def test_floats_are_not_rounded():
    low, high = 0.1 + 0.2, np.nextafter(0.1 + 0.2, 1)
    frame = pd.DataFrame({"x": [low, high], "y": ["a", "b"]})
    assert id3py.fit(frame).classify_all(frame) == ["a", "b"]


def test_ranges_and_dates_are_categories():
    frame = pd.DataFrame({"age": pd.cut([5, 15, 6, 16], [0, 10, 20]), "y": list("abab")})
    assert id3py.fit(frame).to_dict() == {"age": {"(0, 10]": "a", "(10, 20]": "b"}}
    days = pl.DataFrame({"on": [date(2020, 1, 1), date(2020, 1, 2)] * 2, "y": list("abab")})
    assert id3py.fit(days).classify_all(days) == list("abab")


def test_spellings_stay_apart_with_a_notice_unless_they_are_to_be_merged():
    frame = pd.DataFrame({"x": ["sun", "Sun", "rain"] * 2, "y": list("aab") * 2})
    assert "sun ≠ Sun" in str(id3py.make_table(frame).notices)
    assert id3py.fit(frame, spellings={"x": "merge"}).to_dict() == {"x": {"sun": "a", "rain": "b"}}


@pytest.mark.parametrize(
    "null", [None, np.nan, pd.NA, pd.NaT, np.float32("nan"), np.datetime64("NaT"), "?"], ids=repr
)
@pytest.mark.parametrize("values", [["p", "q"], [1.5, 2.5], [True, False]], ids=str)
def test_every_kind_of_null_is_a_gap(null, values):
    rows = [[values[0], "a"], [values[1], "b"], [values[1], "b"], [null, "a"]]
    frame = pd.DataFrame(rows, columns=["x", "y"], dtype=object)
    for table in (id3py.make_table(frame), id3py.make_table(rows, ["x", "y"])):
        assert (table.columns[0].gaps, len(table.columns[0].values)) == (1, 2)
    tree = id3py.fit(frame)
    assert len(tree.explain([null]).ends) == len(tree.explain({"x": null}).ends) == 2
    assert tree.classify_all(frame)[:3] == ["a", "b", "b"]


@pytest.mark.parametrize(
    "column",
    [
        *(pd.Series([1, 9, None], dtype=kind) for kind in ("Int64", "Float64", "category", float)),
        pd.Series([True, False, None], dtype="boolean"),
        pd.Series(["p", "q", None], dtype="string"),
        pd.to_datetime(pd.Series(["2020-01-01", "2020-01-02", None])),
        pl.Series([1.5, 2.5, float("nan")]),
        pl.Series([1, 9, None]),
        pl.Series(["p", "q", None], dtype=pl.Categorical),
        pl.Series(["p", "q", None], dtype=pl.Enum(["q", "p", "r"])),
    ],
    ids=lambda column: str(column.dtype),
)
def test_a_null_of_any_type_of_column_is_a_gap(column):
    frame = (pd if isinstance(column, pd.Series) else pl).DataFrame({"x": column, "y": list("aba")})
    table = id3py.make_table(frame)
    assert (table.columns[0].gaps, len(table.columns[0].values)) == (1, 2)
    assert id3py.fit(frame).classify_all(frame) == list("aba")


@either
@given(tables(), st.sampled_from(["weights", "value"]))
def test_a_frames_tree_is_the_references(library, drawn, missing):
    rows, numeric = drawn
    names = [*(f"c{at}" for at in range(len(numeric))), "class"]
    frame = library.DataFrame(dict(zip(names, map(list, zip(*rows)))))
    roles = {name: "number" if is_so else "category" for name, is_so in zip(names, numeric)}
    tree = id3py.fit(frame, roles=roles, missing=missing)
    assert tree.to_dict() == Reference(rows, numeric, missing=missing).tree()


@either
@given(tables(), st.sampled_from(["weights", "value"]), st.booleans(), st.data())
@pytest.mark.filterwarnings("ignore::id3py.DataWarning")
def test_all_rows_at_once_get_what_each_gets_alone(library, drawn, missing, empty, data):
    rows, numeric = drawn
    roles = {f"c{at}": "number" if is_so else "category" for at, is_so in enumerate(numeric)}

    def frame_of(rows):
        columns = dict(zip(roles, map(list, zip(*rows))))
        for name in [name for name, role in roles.items() if role == "number"]:
            columns[name] = np.array(columns[name], dtype=float)
        return library.DataFrame(columns)

    model = id3py.ID3Classifier(roles=roles, missing=missing, empty_branches=empty)
    tree = model.fit(frame_of(rows), [row[-1] for row in rows]).tree_
    word = st.sampled_from([*"abcdeA", None])
    number = st.integers(-14, 26).map(lambda it: it / 4) | st.none()  # some are thresholds
    cells = st.tuples(*(number if is_so else word for is_so in numeric))
    new = data.draw(st.lists(cells, min_size=1))
    new += [rows[0][:-1]] * len(new)  # a batch of mostly new values would be refused
    alone = [tree.explain(dict(zip(roles, row))) for row in new]
    assert tree.classify_all(frame_of(new)) == [each.label for each in alone]
    shares = [[each.shares.get(label, 0) for label in model.classes_] for each in alone]
    assert model.predict_proba(frame_of(new)) == pytest.approx(np.array(shares))


@pytest.mark.parametrize(
    "column",
    [
        pd.array([2**60, 2**60 + 20, 2**60 + 40, None], dtype="Int64"),
        pd.array([1, 20, 40, None], dtype="UInt8"),
        pd.array([0.1, 0.2, 0.3, None], dtype="Float32"),
        pl.Series([Decimal("0.1"), Decimal("0.2"), Decimal("0.3"), None]),
        pl.Series([1, 20, 40, None], dtype=pl.Int128),
    ],
    ids=lambda column: str(column.dtype),
)
def test_numbers_of_any_type_are_classified_as_they_were_learnt(column):
    frame = (pl if isinstance(column, pl.Series) else pd).DataFrame({"x": column})
    tree = id3py.ID3Classifier(roles={"x": "number"}).fit(frame[:3], list("abb")).tree_
    assert tree.classify_all(frame) == list("abbb")


def test_a_masked_cell_is_a_gap():
    X = np.ma.array([[0.1], [0.2], [0.3], [0.1]], mask=[0, 0, 0, 1])
    tree = id3py.ID3Classifier().fit(X.data[:3], list("abb")).tree_
    assert tree.classify_all(X) == list("abbb")
    assert id3py.ID3Classifier().fit(X[:3], list("abb")).predict(X).tolist() == list("abbb")


def test_a_column_of_many_values():
    frame = pd.DataFrame({"x": [f"v{at % 300}" for at in range(900)], "y": [0, 1, 2] * 300})
    for given_frame in (frame, frame.astype("category")):
        assert id3py.fit(given_frame).classify_all(given_frame) == [0, 1, 2] * 300


def test_the_tutorials_functions_take_every_nan_as_one_value():
    frame = pd.DataFrame({"x": [1, 1, None, None, None], "y": list("ppqqq")})
    assert id3py.create_tree(frame, ["x"]) == {"x": {1: "p", None: "q"}}
    assert id3py.split(frame, 0, np.nan) == [["q"]] * 3
    assert id3py.entropy(frame.x) == pytest.approx(0.971, abs=5e-4)
    assert np.isnan(id3py.majority(frame.x))


@pytest.mark.filterwarnings("ignore::id3py.DataWarning")
def test_a_column_that_counts_up_is_an_input_and_an_identifier_is_named_on_show():
    frame = pd.DataFrame({"hours": range(20), "ID": range(20), "y": [0] * 10 + [1] * 10})
    tree = id3py.fit(frame)
    assert tree.to_dict() == {"hours": {"<=9.5": 0, ">9.5": 1}}
    assert "Ignores ID" in tree._repr_html_()


def test_a_date_matches_itself_in_any_form():
    days = ["2020-01-01", "2020-01-02"] * 3
    forms = [days, pd.to_datetime(days), list(map(date.fromisoformat, days))]
    for trained in forms:
        tree = id3py.fit(pd.DataFrame({"on": trained, "y": list("ab") * 3}))
        for asked in forms:
            assert tree.classify_all(pd.DataFrame({"on": asked})) == list("ab") * 3
            assert tree.classify({"on": asked[1]}) == "b"


def test_numpys_numbers_serve_as_options():
    ours, numpys = (id3py.cross_validate(tennis(), 3, seed) for seed in (5, np.int64(5)))
    assert ours.confusion == numpys.confusion
    frame = pd.DataFrame({"x": [1.5, 2.5, 3.5], "y": list("aab")})
    assert "<=2" in id3py.fit(frame, force={(): ("x", np.float32(2))}).to_dict()["x"]


def test_a_tree_with_huge_thresholds_is_loaded_again(tmp_path):
    frame = pd.DataFrame({"x": [1e200, 3e200], "y": list("ab")})
    id3py.save_tree(id3py.fit(frame), tmp_path / "tree.json")
    assert id3py.load_tree(tmp_path / "tree.json").classify_all(frame) == list("ab")


def test_arrays():
    cells = tennis().to_numpy()
    assert id3py.fit(id3py.make_table(cells, tennis().columns)).to_dict() == TENNIS
    for array in (cells, cells.astype(str), cells.astype(bytes)):
        assert id3py.fit(array).classify_all(array[:, :-1]) == CLASSES
    assert id3py.fit(tennis().to_records(index=False)).to_dict() == TENNIS
    numbers = np.array([[1.5, 0], [2.5, 1], [np.nan, 1]])
    assert id3py.fit(numbers, target=1).classify_all(numbers[:, :1]) == [0, 1, 1]


def test_a_column_that_pandas_names_by_a_number():
    frame = pd.DataFrame({1: list("pq"), 2: list("ab"), 3: list("zz")})
    assert id3py.fit(frame, target=2).to_dict() == {"1": {"p": "a", "q": "b"}}


def test_such_a_name_comes_before_a_position_wherever_a_column_is_given():
    frame = READERS["pandas"](example_text("weather-numeric")).set_axis([1, 2, 3, 4, 5], axis=1)
    table = id3py.make_table(frame, roles={1: "ignored", 4: "class"})
    assert (table.roles["1"], table.target) == ("ignored", "4")
    assert id3py.fit(table, target=4).target.name == "4"
    assert list(id3py.fit(frame, ranges={3: [80]}, force={(): 3}).to_dict()["3"]) == ["<=80", ">80"]
    assert id3py.working(frame, [(1, "sunny")]).best == ["3"]
    model = id3py.ID3Classifier(roles={1: "ignored", 4: "ignored"}).fit(
        frame[[1, 2, 3, 4]], frame[5]
    )
    assert [column.name for column in model.tree_.inputs] == ["2", "3"]


@pytest.mark.parametrize("reader", READERS)
def test_a_question_mark_among_numbers_leaves_them_numbers(reader):
    text = example_text("weather-numeric").replace(",85,", ",?,")
    frame, tree = READERS[reader](text), id3py.fit(id3py.parse_table(text))
    assert id3py.gains(frame) == id3py.gains(id3py.parse_table(text))
    assert str(id3py.fit(frame)).lower() == str(tree).lower()
    assert id3py.fit(frame).classify_all(frame) == tree.classify_all(id3py.parse_rows(tree, text))


@pytest.mark.filterwarnings("ignore::id3py.DataWarning")
def test_other_strings_are_believed_with_a_notice_if_they_look_like_measurements():
    frame = pd.DataFrame({"x": [f"{at}.5" for at in range(6)] * 2, "y": list("ab") * 6})
    table = id3py.make_table(frame)
    assert table.roles["x"] == "category"
    assert ["as strings" in notice.text() for notice in table.notices] == [True]
    assert not id3py.make_table(frame, roles={"x": "category"}).notices


def test_floats_are_numbers_under_any_name():
    frame = pd.DataFrame({"day": np.arange(1.0, 31), "k": "same", "y": [0] * 15 + [1] * 15})
    assert id3py.fit(frame).to_dict() == {"day": {"<=15.5": 0, ">15.5": 1}}


def test_named_tuples_go_by_name_if_they_name_every_input():
    tree, rows = id3py.fit(tennis()), list(tennis().iloc[:, ::-1].itertuples())
    assert list(map(tree.classify, rows)) == tree.classify_all(rows) == CLASSES
    others = tennis().set_axis(list("abcde"), axis=1).itertuples(index=False)
    assert tree.classify_all(others) == CLASSES


@pytest.mark.parametrize(
    "cells", [pd.to_timedelta(["1D", "1D", "2D", "2D"]), [[1], [1], [2], [2]]], ids=["time", "list"]
)
def test_an_unusual_cell_is_the_same_in_a_frame_and_in_one_row(cells):
    frame = pd.DataFrame({"x": cells, "y": list("aabb")})
    tree = id3py.fit(frame)
    assert [tree.classify(row) for _, row in frame.iterrows()] == list("aabb")
    assert tree.classify_all(frame) == list("aabb")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: id3py.fit(tennis(), target="Play"), "no column “Play”"),
        (lambda: id3py.fit(tennis()[:0]), "no rows"),
        (lambda: id3py.fit(tennis()[["Wind"]]), "“Wind” is the only column"),
        (lambda: id3py.fit(tennis()[["Wind", "Wind"]]), "Wind"),
        (lambda: id3py.fit(tennis().Wind), "not a Series"),
        (lambda: id3py.fit(np.zeros(4)), r"shape \(4,\)"),
        (lambda: id3py.fit(np.zeros((2, 2, 2))), r"shape \(2, 2, 2\)"),
        (lambda: id3py.fit(pl.DataFrame({"a": [1]}).lazy()), "collect"),
        (lambda: id3py.fit(pd.DataFrame({"x": [1, 2], "y": [0.5, 1.7]})), "“y” is continuous"),
        (lambda: id3py.fit(pd.DataFrame({"x": [1] * 30, "y": range(30)})), "“y” is continuous"),
        (lambda: id3py.fit(load_diabetes(as_frame=True).frame), "“target” is continuous"),
        (lambda: id3py.fit(pd.DataFrame({"x": [1, np.inf], "y": [0, 1]})), "2.*“x”.*infinite"),
        (lambda: id3py.fit(example("play-tennis"), target="Wind"), "has been read already"),
        (lambda: id3py.fit(tennis()).classify_all(tennis()[["Wind"]]), "asks about Outlook"),
        (lambda: id3py.fit(tennis()).classify_all(np.zeros((2, 9))), "9 cells"),
        (lambda: id3py.fit(tennis()).classify_all([1, 2]), "list of cells"),
        (lambda: id3py.fit(tennis()).classify(tennis()), "has 14"),
        (lambda: id3py.entropy(tennis()[["PlayTennis"]]), "classes alone"),
        (lambda: id3py.render(id3py.ID3Classifier(), "svg"), "tree_"),
        (lambda: id3py.fit(tennis(), target=tennis().Wind), "ID3Classifier"),
        (lambda: id3py.fit(tennis(), roles="category"), "roles takes a dict"),
        (lambda: id3py.fit(tennis(), force="Wind"), "force takes a dict"),
        (lambda: id3py.working(tennis(), ("Outlook", "Sunny")), "list of"),
        (lambda: id3py.gains(tennis(), criterion="gini"), "criterion"),
    ],
)
def test_a_refusal_names_its_cause(call, words):
    with pytest.raises(id3py.DataError, match=words):
        call()


def test_no_library_is_loaded_until_it_is_needed():
    program = """
import sys, id3py
tree = id3py.fit(id3py.parse_table(id3py.exercise(1)))
tree.classify_all([{}]), tree._repr_html_()
print({"numpy", "pandas", "polars", "narwhals", "sklearn"} & set(sys.modules))"""
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "set()\n"
