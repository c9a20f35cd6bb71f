"""ID3Classifier, in scikit-learn's tools."""

import inspect
import pickle
from dataclasses import fields

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_diabetes, load_iris
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

import id3py
from id3py import ID3Classifier
from id3py.learn.options import Options
from tests.reference import Reference, entropy
from tests.support import TENNIS, counted_tables, tables
from tests.unit.test_frames import CLASSES, tennis

Y = tennis().PlayTennis
X = tennis().drop(columns="PlayTennis")


# No check is excused.
@parametrize_with_checks([ID3Classifier(), ID3Classifier(criterion="gini", max_depth=4)])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


def test_it_takes_every_option():
    options = {option.name for option in fields(Options)} | {"book", "roles", "spellings"}
    assert set(inspect.signature(ID3Classifier).parameters) == options


@pytest.mark.parametrize("frame", [X, X.astype("category"), pl.DataFrame(X.to_dict("list"))])
def test_it_grows_the_books_tree_from_strings_and_matches_columns_by_name(frame):
    model = ID3Classifier().fit(frame, Y)
    assert (model.tree_.to_dict(), model.tree_.target.name) == (TENNIS, "PlayTennis")
    assert model.predict(frame[list(X.columns)[::-1]]).tolist() == CLASSES
    assert pickle.loads(pickle.dumps(model)).score(frame, Y) == 1
    with pytest.raises(id3py.DataError, match="asks about Outlook"):
        model.predict(frame[["Wind", "Humidity"]])


@pytest.mark.filterwarnings("ignore::id3py.DataWarning")
def test_shares_for_a_gap_and_for_a_new_value():
    rows = pd.DataFrame([[None, "Hot", "High", "Weak"], ["Snow", "Hot", "High", "Weak"]])
    rows.columns = X.columns
    rows.loc[2] = ["Sunny", "Hot", None, "Weak"]
    shares = ID3Classifier().fit(X, Y).predict_proba(rows)
    assert shares[:, 0] == pytest.approx([5 / 14, 5 / 14, 3 / 5])


def test_an_even_vote_is_the_trees_answer_in_the_shares_too():
    model = ID3Classifier().fit([["p"], ["p"]], ["b", "a"])
    shares = model.predict_proba([["p"]])
    assert (model.predict([["p"]])[0], shares.argmax()) == ("b", 1)
    assert shares[0] == pytest.approx([0.5, 0.5])


def test_importances_are_the_books_gains_by_their_rows():
    root, below = entropy([9, 5]), 5 / 14 * entropy([3, 2])
    expected = np.array([root - 2 * below, 0, below, below]) / root
    assert ID3Classifier().fit(X, Y).feature_importances_ == pytest.approx(expected)


def test_on_numbers_it_agrees_with_scikit_learns_tree_under_any_weights():
    random = np.random.default_rng(1)
    cells = random.random((300, 3)).astype("float32")
    labels = (cells.sum(axis=1) + random.random(300) > 2).astype(int)
    weights = random.random(300) ** 3
    ours = ID3Classifier(max_depth=2).fit(cells, labels, weights)
    theirs = DecisionTreeClassifier(criterion="entropy", max_depth=2).fit(cells, labels, weights)
    assert ours.predict_proba(cells) == pytest.approx(theirs.predict_proba(cells), abs=1e-9)
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)


def weighted(rows, numeric, weights, **options):
    names = [f"c{at}" for at in range(len(numeric))]
    roles = {name: "number" if is_so else "category" for name, is_so in zip(names, numeric)}
    frame = pd.DataFrame([row[:-1] for row in rows], columns=names)
    return ID3Classifier(roles=roles, **options).fit(frame, [row[-1] for row in rows], weights)


@given(counted_tables())
def test_whole_weights_are_repeated_rows(drawn):
    rows, numeric, counts = drawn
    repeated = [row for row, count in zip(rows, counts) for _ in range(count)]
    assert weighted(rows, numeric, counts).tree_.to_dict() == Reference(repeated, numeric).tree()


@given(tables(gaps=False, most_rows=10), st.sampled_from([1e-6, 0.013, 1.1]), st.data())
def test_only_the_ratios_of_weights_matter(drawn, scale, data):
    rows, numeric = drawn
    counts = [data.draw(st.sampled_from([1, 2, 3, 40])) for _ in rows]
    repeated = [row for row, count in zip(rows, counts) for _ in range(count)]
    model = weighted(rows, numeric, [count * scale for count in counts])
    assert model.tree_.to_dict() == Reference(repeated, numeric).tree()


@pytest.mark.parametrize("prune", ["pre", "reduced_error", "pessimistic"])
def test_pruning_with_fractional_weights(prune):
    cells, labels = load_iris(return_X_y=True)
    weights = np.random.default_rng(1).random(150)
    model = ID3Classifier(prune=prune).fit(cells, labels, weights)
    assert model.tree_.pruning and model.score(cells, labels) > 0.9


def test_a_book_sets_what_is_not_given():
    assert ID3Classifier(book="c45").fit(X, Y).tree_.pruning
    assert not ID3Classifier(book="c45", prune=False).fit(X, Y).tree_.pruning


def test_labels_and_cells_keep_their_types():
    rows = [["1", 0.5], ["01", 0.5], ["1", 7.5], ["01", 7.5]]
    for labels in (["a", "A", " a", "a."], [10, 20, 30, 40], [True, False, False, True]):
        assert repr(ID3Classifier().fit(rows, labels).predict(rows).tolist()) == repr(labels)


@pytest.mark.parametrize(("dtype", "kind"), [("boolean", "b"), ("Int64", "i"), ("category", "b")])
def test_nullable_classes_keep_their_type(dtype, kind):
    assert ID3Classifier().fit(X, Y.eq("Yes").astype(dtype)).predict(X).dtype.kind == kind


def test_a_column_with_a_blank_name():
    frame = X.rename(columns={"Outlook": ""})
    assert ID3Classifier().fit(frame, Y).predict(frame).tolist() == CLASSES


def test_what_the_table_would_have_said_is_a_warning(recwarn):
    named = X.assign(Day=[f"D{at}" for at in range(14)])
    ID3Classifier().fit(X, Y)
    ID3Classifier(roles={"Day": "ignored"}).fit(named, Y)
    ID3Classifier().fit(X, Y.eq("Yes").astype(float))
    assert not recwarn
    with pytest.warns(id3py.DataWarning, match="“Day”.*is ignored"):
        ID3Classifier().fit(named, Y)
    with pytest.warns(id3py.DataWarning, match="214 different numbers in 442 rows"):
        ID3Classifier(max_depth=1).fit(*load_diabetes(return_X_y=True))


def test_a_column_named_count_or_y_is_an_input_like_any_other():
    frame = pd.DataFrame({"count": [1, 2], "y": ["p", "p"], "z": ["q", "q"]})
    assert ID3Classifier().fit(frame, ["a", "b"]).tree_.to_dict() == {
        "count": {"<=1.5": "a", ">1.5": "b"}
    }


def test_in_a_pipeline_and_a_search_with_several_jobs():
    gappy = pd.concat([X] * 4, ignore_index=True).astype(object)
    gappy.loc[::9, "Temperature"] = np.nan
    steps = make_pipeline(SimpleImputer(strategy="most_frequent"), ID3Classifier())
    grid = {"id3classifier__max_depth": np.arange(3)}
    search = GridSearchCV(steps, grid, cv=2, n_jobs=2, error_score="raise").fit(gappy, CLASSES * 4)
    assert (search.best_params_, search.best_score_) == ({"id3classifier__max_depth": 2}, 1)
    assert cross_val_score(ID3Classifier(), gappy, CLASSES * 4, cv=2).tolist() == [1, 1]


@pytest.mark.filterwarnings("ignore::id3py.DataWarning")
def test_bagging_and_boosting_take_strings():
    stump = ID3Classifier(max_depth=1)
    assert stump.fit(X, Y).score(X, Y) == 10 / 14
    assert AdaBoostClassifier(stump, n_estimators=60, random_state=0).fit(X, Y).score(X, Y) > 0.9
    bag = BaggingClassifier(ID3Classifier(), n_estimators=30, random_state=0)
    assert bag.fit(X, Y).score(X, Y) > 0.9


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((X, np.linspace(0, 1, 14)), "continuous"),
        ((X, pd.qcut(pd.Series(range(14)), 2)), "bins as strings"),
        ((X, Y[:5]), "inconsistent numbers"),
        ((X, Y.where(Y.index != 2)), "3 has no class"),
        ((X, Y, [-1] * 14), "not negative"),
        ((X, Y, [1, 2]), "each of the 14 rows"),
        ((X.Wind, Y), "2-dimensional"),
    ],
)
def test_a_refusal_names_its_cause(arguments, words):
    with pytest.raises(ValueError, match=words):
        ID3Classifier().fit(*arguments)
