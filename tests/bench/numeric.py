"""Numeric tables against scikit-learn, and how time grows with gaps and with depth."""

import tracemalloc
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from statistics import geometric_mean

from sklearn import datasets

import id3py
from tests.bench.peers import Peer
from tests.bench.tables import generated
from tests.bench.timing import heading, once, race, row, times, verdict

WEKA = Path("/usr/share/doc/weka/examples")


def tables():
    """Each as a header and rows of floats, with the class last."""
    arrays = {
        name: getattr(datasets, f"load_{name}")(return_X_y=True)
        for name in ("iris", "wine", "breast_cancer", "digits")
    }
    arrays["moons"] = datasets.make_moons(1000, noise=0.25, random_state=0)
    arrays["blobs"] = datasets.make_blobs(
        600, n_features=6, centers=5, cluster_std=4, random_state=0
    )
    arrays["20 features"] = datasets.make_classification(2000, 20, random_state=0)
    found = {
        name: [[*cells, f"k{label}"] for cells, label in zip(numbers.round(4).tolist(), labels)]
        for name, (numbers, labels) in arrays.items()
    }
    for name in ("diabetes", "glass", "ionosphere", "segment-test") if WEKA.is_dir() else ():
        rows = id3py.read_table(WEKA / f"{name}.arff").rows
        found[name] = [[*map(float, cells), label] for *cells, label in rows]
    return {name: [[f"c{at}" for at in range(len(rows[0]))], *rows] for name, rows in found.items()}


def as_strings(table):
    return [list(map(str, cells)) for cells in table]


def against_scikit_learn():
    heading("Numeric rows to a tree, in ms")
    rivals = ("scikit-learn", "as fast")
    row("table", "from strings", *rivals, "from floats", *rivals, header=True)
    from_strings, from_floats = [], []
    for name, table in tables().items():
        names, *rows = table
        peer, roles = Peer(as_strings(table)), dict.fromkeys(names[:-1], "number")
        peer.numeric = names[:-1]

        def ours(rows, names=names, roles=roles):
            return id3py.fit(id3py.make_table(rows, names, roles=roles))

        def theirs(rows=rows, peer=peer):
            return peer.model().fit([cells[:-1] for cells in rows], [cells[-1] for cells in rows])

        a, b, c, d = race(
            partial(ours, peer.rows),
            lambda peer=peer: peer.model().fit(*peer.encode()),
            partial(ours, rows),
            theirs,
        )
        row(name, a, b, times(b / a), c, d, times(d / c))
        from_strings.append(b / a)
        from_floats.append(d / c)
    verdict("From strings, geometric mean", geometric_mean(from_strings), 1)
    verdict("From floats, geometric mean", geometric_mean(from_floats), 1)


def places(count):
    """A zip code, a date and a city, each missing in a tenth of the rows."""
    random = Random(count)
    sizes = (count // 10, 365, 120)
    rows = [
        [*("?" if random.random() < 0.1 else f"v{random.randrange(n)}" for n in sizes), label]
        for label in random.choices("yn", k=count)
    ]
    return [["zip", "date", "city", "class"], *rows]


def growth():
    heading("Ten times the rows, with gaps, in ms")
    row("table", "rows", "grow", "x 10", "ratio", "classify", "x 10", "ratio", header=True)
    for name, count, make in (
        ("zip, date, city", 5000, places),
        ("survey, a third missing", 3000, partial(generated, columns=20, gaps=1 / 3)),
        ("numbers, a tenth missing", 2000, partial(generated, columns=10, numeric=10, gaps=0.1)),
        ("numbers, none missing", 2000, partial(generated, columns=10, numeric=10)),
    ):
        actions = []
        for names, *rows in (make(count), make(10 * count)):
            table = id3py.make_table(rows, names)
            actions += [partial(id3py.fit, table), partial(id3py.fit(table).classify_all, rows)]
        grow, classify, grow_more, classify_more = race(*actions)
        growing = (grow, grow_more, times(grow_more / grow))
        row(name, count, *growing, classify, classify_more, times(classify_more / classify))


def depth():
    def grow(table, criterion="gain"):
        with suppress(id3py.DataError):
            id3py.fit(table, criterion=criterion)

    heading("An hourly timestamp against weekday or weekend: 237 levels, or a refusal")
    criteria = ("gain", "gain_ratio", "gini", "error", "c45")
    row("rows", "peak MB", *(f"{name}, ms" for name in criteria), header=True)
    for count in (20_000, 100_000):
        rows = [[hour, "rest" if hour // 24 % 7 > 4 else "work"] for hour in range(count)]
        table = id3py.make_table(rows, "ty", roles={"t": "number"})
        tracemalloc.start()
        grow(table)
        peak = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        row(count, peak, *(once(partial(grow, table, name)) for name in criteria))
