"""10-fold accuracy beside Weka's, on the tables that have a Weka figure."""

import csv

import id3py
from tests.bench.timing import heading, row

OPTIONS = {"Id3": {}, "J48": {"book": "c45"}}


def run(folder):
    heading("Accuracy, in percent")
    if not (folder / "weka.csv").exists():
        return print("Skipped: the tables with Weka's figures are absent.")
    row("table", "rows", "Weka's learner", "Weka", "id3py", "difference", header=True)
    for weka in csv.DictReader((folder / "weka.csv").read_text().splitlines()):
        name, options = weka["table"], OPTIONS[weka["learner"]]
        table = id3py.read_table(folder / f"{name}.csv")
        scores = [(name, weka["cv10_accuracy"], id3py.cross_validate(table, **options))]
        if weka["test_accuracy"]:
            name = name.replace("train", "test")
            test = id3py.read_table(folder / f"{name}.csv")
            scores.append((name, weka["test_accuracy"], id3py.evaluate(table, test, **options)))
        for name, theirs, score in scores:
            ours, theirs = 100 * score.accuracy, float(theirs)
            row(
                name,
                score.total,
                weka["learner"],
                f"{theirs:.1f}",
                f"{ours:.1f}",
                f"{ours - theirs:+.1f}",
            )
    return None
