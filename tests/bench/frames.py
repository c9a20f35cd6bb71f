"""ID3Classifier against scikit-learn's tree with one-hot coding, from the same DataFrame."""

from io import StringIO
from statistics import geometric_mean

import pandas as pd
from sklearn import datasets
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

import id3py
from tests.bench.timing import heading, race, row, times, verdict

BUNDLED = {"breast cancer": datasets.load_breast_cancer, "digits": datasets.load_digits}


def run(tables):
    for dtype in ("category", "str"):
        heading(f"From a DataFrame of type {dtype}, in ms; the ratio is to the faster coding")
        names = ["id3py", "get_dummies", "OneHotEncoder", "as fast"]
        row(
            "table",
            *(f"{work}: {name}" for work in ("fit", "predict") for name in names),
            header=True,
        )
        ratios = []
        for name, (names, *rows) in tables.items():
            if "number" not in id3py.make_table(rows, names, -1).roles.values():
                X = pd.DataFrame(rows, columns=names).astype(dtype)
                ratios.append(compare(name, X, X.pop(names[-1])))
        for work, found in zip(("Fitting", "Predicting"), zip(*ratios)):
            verdict(f"{work}, geometric mean", geometric_mean(found), 2)
    numbers(tables)


def numbers(tables):
    heading("From a DataFrame with numbers, in ms; any categories are coded by get_dummies")
    works = ("fit", "predict", "predict_proba")
    row(
        "table",
        *(f"{work}: {name}" for work in works for name in ("id3py", "scikit-learn")),
        header=True,
    )
    sets = {name: load(return_X_y=True) for name, load in BUNDLED.items()}
    sets["20,000 x 10"] = datasets.make_classification(20_000, 10, random_state=0)
    for name, (names, *rows) in tables.items():
        if "number" in id3py.make_table(rows, names, -1).roles.values():
            X = pd.read_csv(StringIO(pd.DataFrame(rows, columns=names).to_csv(index=False)))
            sets[name] = X, X.pop(names[-1])
    for name, (X, y) in sets.items():
        row(name, *times_on_numbers(pd.DataFrame(X), y))


def times_on_numbers(X, y):
    ours, theirs = (
        id3py.ID3Classifier(),
        DecisionTreeClassifier(criterion="entropy", random_state=0),
    )
    coded = pd.get_dummies if "str" in map(str, X.dtypes) else lambda X: X
    return [
        *race(lambda: ours.fit(X, y), lambda: theirs.fit(coded(X), y)),
        *race(lambda: ours.predict(X), lambda: theirs.predict(coded(X))),
        *race(lambda: ours.predict_proba(X), lambda: theirs.predict_proba(coded(X))),
    ]


def compare(name, X, y):
    ours = id3py.ID3Classifier()
    plain, piped = (DecisionTreeClassifier(criterion="entropy", random_state=0) for _ in "ab")
    piped = make_pipeline(OneHotEncoder(sparse_output=False, dtype="float32"), piped)
    fitting = race(
        lambda: ours.fit(X, y), lambda: plain.fit(pd.get_dummies(X), y), lambda: piped.fit(X, y)
    )
    predicting = race(
        lambda: ours.predict(X), lambda: plain.predict(pd.get_dummies(X)), lambda: piped.predict(X)
    )
    ratios = [min(theirs) / mine for mine, *theirs in (fitting, predicting)]
    row(name, *fitting, times(ratios[0]), *predicting, times(ratios[1]))
    return ratios
