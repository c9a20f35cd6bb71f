"""Identifiers, the class, NA and DataFrames: each guess is right, or it is told."""

import io
import random
import tomllib

import chardet
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from packaging.requirements import Requirement
from sklearn.tree import DecisionTreeClassifier

import id3py
from id3py.examples import example_text
from id3py.export.saved import from_json
from tests.support import ROOT, SAMPLES, TENNIS, notices
from tests.unit.test_reading import column
from tests.unit.test_roles import with_first_column
from tests.unit.test_workbench import Page

pytestmark = pytest.mark.filterwarnings("error::id3py.DataWarning")

SCATTERED = random.Random(1).sample(range(1000), 40)


def frame_with(name, cells):
    """The class depends on the named column alone."""
    labels = ["low" if cell < np.median(cells) else "high" for cell in cells]
    return pd.DataFrame({name: cells, "other": "p", "y": labels})


@pytest.mark.parametrize(
    ("file", "name"), [("surname.csv", "Surname"), ("staff-number.csv", "StaffNumber")]
)
def test_an_identifier_is_ignored_with_a_notice_or_a_warning(file, name):
    table = id3py.read_table(SAMPLES / file)
    assert table.roles[name] == "ignored" and f"“{name}”" in notices(table)
    frame = pd.read_csv(SAMPLES / file)
    with pytest.warns(id3py.DataWarning, match=f"“{name}”.* ignored"):
        assert name not in id3py.fit(frame).used
    with pytest.warns(id3py.DataWarning, match=f"“{name}”.* ignored"):
        id3py.ID3Classifier().fit(frame.iloc[:, :-1], frame.iloc[:, -1])
    assert name in id3py.fit(frame, roles={name: "category"}).used


@pytest.mark.parametrize(
    ("name", "start"), [("Student Number", 20240101), ("Roll", 101), ("Day", 1)]
)
def test_numbers_that_count_up_from_any_start_are_ignored(name, start):
    table = id3py.parse_table(with_first_column("play-tennis", name, range(start, start + 14)))
    assert id3py.fit(table).to_dict() == TENNIS and f"“{name}”" in notices(table)


@pytest.mark.parametrize(
    "name",
    ["EmployeeNumber", "Staff No.", "zip_code", "orderID", "STAFFNUMBER", "customerid", "员工编号"],
)
def test_a_name_whose_last_word_names_an_identifier(name):
    assert column(*SCATTERED, name=name).roles[name] == "ignored"
    assert column(*SCATTERED[:10] * 4, name=name).roles[name] == "number"


@pytest.mark.parametrize(
    "name", ["day", "price_mid", "number of rooms", "casino", "body mass index"]
)
def test_distinct_whole_numbers_under_other_names_are_numbers(name):
    assert column(*SCATTERED, name=name).roles[name] == "number"
    for cells in (SCATTERED, range(40)):
        frame = frame_with(name, cells)
        assert id3py.fit(frame).used == {name}
        assert id3py.ID3Classifier().fit(frame[[name, "other"]], frame.y).tree_.used == {name}


@given(st.integers(15, 25), st.integers(2, 6))
def test_text_is_ignored_from_twenty_values_at_under_five_rows_each(values, rows_each):
    table = column(*[f"v{at}" for at in range(values)] * rows_each)
    assert (table.roles["x"] == "ignored") == (values >= 20 and rows_each < 5)


def test_a_frames_column_is_a_count_only_if_roles_says_so():
    frame = pd.DataFrame({"frequency": [50, 60, 50, 60], "a": list("ppqq"), "y": list("nyny")})
    tree = id3py.fit(frame)
    assert (tree.root.weight, tree.used) == (4, {"frequency"})
    assert id3py.fit(frame, roles={"frequency": "count"}).root.weight == 220
    assert id3py.evaluate(frame[["a", "y"]], frame).total == 4
    assert id3py.evaluate(frame, frame, roles={"frequency": "count"}).total == 220


def test_an_empty_column_of_a_frame_gives_a_warning():
    with pytest.warns(id3py.DataWarning, match="“empty” is empty"):
        id3py.fit(pd.DataFrame({"empty": np.nan, "a": list("pq"), "y": list("ny")}))


@pytest.mark.parametrize("kind", [int, "uint8", float, object])
def test_the_estimator_takes_small_integers_as_numbers(kind):
    cells, labels = np.arange(5).repeat(3).reshape(-1, 1), np.arange(5).repeat(3) >= 2
    asked = np.arange(7).reshape(-1, 1)
    expected = DecisionTreeClassifier().fit(cells, labels).predict(asked).tolist()
    assert id3py.ID3Classifier().fit(cells.astype(kind), labels).predict(asked).tolist() == expected


def test_the_estimator_still_takes_codes_as_a_category_if_told():
    frame, labels = pd.DataFrame({"x": [0, 1, 2]}), list("aba")
    told = id3py.ID3Classifier(roles={"x": "category"}).fit(frame, labels)
    typed = id3py.ID3Classifier().fit(frame.astype("category"), labels)
    assert told.tree_.to_dict() == typed.tree_.to_dict() == {"x": {0: "a", 1: "b", 2: "a"}}


def test_a_class_of_many_numbers_gets_a_notice_with_the_columns_that_could_be_the_class():
    said = notices(id3py.read_table(SAMPLES / "class-first.csv"))
    assert "does not do regression" in said and said.endswith("instead: Relapse.")
    assert not id3py.read_table(SAMPLES / "class-first.csv", "Relapse").notices
    with pytest.warns(id3py.DataWarning, match="does not do regression"):
        id3py.fit(pd.read_csv(SAMPLES / "class-first.csv"))
    id3py.fit(pd.read_csv(SAMPLES / "class-first.csv").astype({"Weeks": "category"}))


@pytest.mark.parametrize("unit", ["", "kg"])
def test_li_hangs_regression_exercise_gets_the_notice(unit):
    measured = [4.50, 4.75, 4.91, 5.34, 5.80, 7.05, 7.90, 8.23, 8.70, 9.00]
    text = "x,y\n" + "".join(f"{x},{y}{unit}\n" for x, y in enumerate(measured, 1))
    assert "does not do regression" in notices(id3py.parse_table(text))


@pytest.mark.parametrize("word", ["NA", "N/A", "NaN"])
def test_a_word_that_is_missing_among_numbers_is_missing_throughout(word):
    text = (SAMPLES / "na-class.csv").read_text().replace("NA", word)
    table = id3py.parse_table(text)
    expected = pd.read_csv(io.StringIO(text)).sex.dropna().tolist()
    assert list(table.classes.cells()) == expected and set(expected) == {"m", "f"}
    assert "also read as missing in “sex”" in notices(table)
    assert id3py.evaluate(table, id3py.parse_rows(table, text)).total == len(expected)


def test_a_saved_and_an_exported_tree_remember_that_word():
    text = "x,a,y\nNA,p,no\n1.5,p,no\n1.5,q,yes\n1.5,NA,yes\n1.5,q,yes"
    tree = id3py.fit(id3py.parse_table(text))
    assert tree.to_dict() == {"a": {"p": "no", "q": "yes"}}
    assert len(from_json(id3py.render(tree, "json")).explain({"a": "NA"}).ends) == 2
    exported = {}
    exec(id3py.render(tree, "python"), exported)
    assert exported["read_row"]({"a": "NA"})["a"] == "?"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("x,region,y\n1.5,NA,no\n?,EU,yes", "NA"),
        ("x,patrons,y\nNone,None,no\n1.5,Some,yes", "None"),
        ("x,sign,y\n-,-,no\n1.5,+,yes", "-"),
        (
            "@attribute x real\n@attribute a {NA,EU}\n@attribute y {n}\n@data\nNA,NA,n",
            "NA",
        ),
    ],
)
def test_other_words_and_declared_values_stay_values(text, value):
    assert id3py.parse_table(text).rows[0][1] == value


def test_the_advice_about_two_columns_of_one_name_works():
    text = (SAMPLES / "same-name.arff").read_text()
    with pytest.raises(
        id3py.DataError, match=r"1 and 3 are both named “q”\. Rename one of them\.$"
    ):
        id3py.parse_table(text)
    assert len(id3py.parse_table(text.replace("attribute q", "attribute s", 1))) == 4
    with pytest.raises(id3py.DataError, match="say that there is no header"):
        id3py.parse_table("q,q,side\nn,y,l\ny,y,r", header=True)
    assert len(id3py.parse_table("q,q,side\nn,y,l\ny,y,r", header=False)) == 3


@pytest.mark.parametrize("classes", [60, 70])
def test_a_matrix_that_is_cut_says_so(classes):
    data = "a,y\n" + "".join(f"v{at},c{at}\n" for at in range(classes)) * 10
    test = {"method": "training", "folds": 10, "share": 0.3, "seed": 1}
    said = " ".join(Page(data=data).ask("score", test=test)["notices"])
    assert ("first 60 of 70 classes, and so 600 of the 700 rows" in said) == (classes == 70)


def test_the_chardet_that_colab_ships_is_enough(monkeypatch, tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    (wanted,) = (Requirement(line) for line in project["dependencies"] if "chardet" in line)
    assert "5.2.0" in wanted.specifier and chardet.__version__ in wanted.specifier
    installed = chardet.detect

    def detect_as_in_version_5(byte_str, should_rename_legacy=False):
        return installed(byte_str)  # which gives version 5's names, such as UTF-8-SIG

    monkeypatch.setattr(chardet, "detect", detect_as_in_version_5)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "gbk"):
        (tmp_path / "loan.csv").write_text(example_text("loan"), encoding=encoding)
        table = id3py.read_table(tmp_path / "loan.csv")
        assert table.rows == id3py.parse_table(example_text("loan")).rows
        assert ("encoding is guessed" in notices(table)) == (encoding == "gbk")
