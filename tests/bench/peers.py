"""id3py against scikit-learn in CPython, and its reader against `csv`."""

import csv
import io
import warnings
from statistics import geometric_mean

import pandas as pd
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.tree import DecisionTreeClassifier

import id3py
from tests.bench.tables import as_csv
from tests.bench.timing import heading, race, row, times, verdict


class Peer:
    """Rows of strings to a DataFrame, one-hot columns and an entropy tree."""

    def __init__(self, table):
        self.names, *self.rows = table
        roles = self.ours().roles
        self.numeric = [name for name in self.names if roles[name] == "number"]

    def ours(self):
        return id3py.make_table(self.rows, self.names, target=-1)

    def encode(self, rows=None):
        frame = pd.DataFrame(rows or self.rows, columns=self.names)
        labels = frame.pop(self.names[-1])
        for name in self.numeric:
            frame[name] = frame[name].replace("?", "nan").astype(float)
        return pd.get_dummies(frame), labels

    def model(self):
        return DecisionTreeClassifier(criterion="entropy", random_state=0)


def run(tables):
    peers = {name: Peer(table) for name, table in tables.items()}
    growing(peers)
    compare("Classifying 100,000 rows of strings", peers, classifying, 2)
    compare("10-fold cross-validation", peers, cross_validating, 3)
    reading(*max(tables.items(), key=lambda it: len(it[1]) * len(it[1][0])))


def growing(peers):
    heading("Rows of strings to a tree, in ms")
    row(
        "table",
        "id3py",
        "scikit-learn",
        "as fast",
        "id3py's fit alone",
        "scikit-learn's fit alone",
        header=True,
    )
    ratios, numeric = [], {}
    for name, peer in peers.items():
        table, (frame, labels) = peer.ours(), peer.encode()
        arrays = frame.to_numpy("float32"), labels.factorize()[0]
        ours, theirs, *alone = race(
            lambda peer=peer: id3py.fit(peer.ours()),
            lambda peer=peer: peer.model().fit(*peer.encode()),
            lambda table=table: id3py.fit(table),
            lambda peer=peer, arrays=arrays: peer.model().fit(*arrays),
        )
        row(name, ours, theirs, times(theirs / ours), *alone)
        if peer.numeric:
            numeric[name] = ours / theirs
        else:
            ratios.append(theirs / ours)
    if ratios:
        verdict("Categories, geometric mean", geometric_mean(ratios), 3)
        verdict("Categories, lowest", min(ratios), 2)
    for name, ratio in numeric.items():
        verdict(f"{name}, our time over theirs", ratio, 1.5, at_least=False)


def classifying(peer):
    rows = (peer.rows * (100_000 // len(peer.rows) + 1))[: max(100_000, len(peer.rows))]
    tree, model = id3py.fit(peer.ours()), peer.model().fit(*peer.encode())
    return race(lambda: tree.classify_all(rows), lambda: model.predict(peer.encode(rows)[0]))


def cross_validating(peer):
    folds = StratifiedKFold(10, shuffle=True, random_state=1)
    with warnings.catch_warnings(action="ignore"):  # about classes with under ten rows
        return race(
            lambda: id3py.cross_validate(peer.ours()),
            lambda: cross_val_score(peer.model(), *peer.encode(), cv=folds),
        )


def compare(title, peers, work, target):
    heading(f"{title}, in ms")
    row("table", "id3py", "scikit-learn", "as fast", header=True)
    ratios, numeric = [], {}
    for name, peer in peers.items():
        ours, theirs = work(peer)
        row(name, ours, theirs, times(theirs / ours))
        if peer.numeric:
            numeric[name] = ours / theirs
        else:
            ratios.append(theirs / ours)
    if ratios:
        verdict("Categories, geometric mean", geometric_mean(ratios), target)
    for name, ratio in numeric.items():
        verdict(f"{name}, our time over theirs", ratio, 1.5, at_least=False)


def reading(name, table):
    text = as_csv(table)
    ours, theirs = race(
        lambda: id3py.parse_table(text), lambda: list(csv.reader(io.StringIO(text)))
    )
    verdict(
        f"Reading {name}, our {ours:.0f} ms over csv.reader's", ours / theirs, 3, at_least=False
    )
