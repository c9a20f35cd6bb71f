"""Real files, read in place: UCI's tables against Weka, and files as people saved them."""

import csv
import json
import re

import pytest

import id3py
from id3py.tree.nodes import visit
from tests.support import CASES, example, needs_cases

pytestmark = needs_cases
WILD = json.loads((CASES / "wild/expected.json").read_bytes()) if CASES.is_dir() else {}
WEKA = list(csv.DictReader((CASES / "uci/weka.csv").read_text().splitlines())) if WILD else []


def uci(name):
    return id3py.read_table(CASES / f"uci/{name}.csv")


@pytest.mark.parametrize("name", WILD)
def test_wild_file(name):
    expected = WILD[name]
    table = id3py.read_table(CASES / "wild" / name, 0 if name.startswith("house-votes") else None)
    assert {
        "rows": len(table),
        "columns": len(table.names),
        "header": table.cells.header,
        "column_names": table.names if table.cells.header else None,
        "class_column": table.names.index(table.target),
        "ignored_columns": [at for at, it in enumerate(table.columns) if it.role == "ignored"],
        "first_row": [it.spellings[it.codes[0]] for it in table.cells.columns],
    } == {key: value for key, value in expected.items() if key != "encoding"}


@pytest.mark.parametrize(("name", "leaves"), [("car", 296), ("nursery", 839)])
def test_leaves_as_wekas_id3(name, leaves):
    assert id3py.fit(uci(name)).leaves == leaves


def test_pessimistic_pruning_gives_j48s_tree_for_vote():
    printed = (CASES / "uci/weka-trees/vote.j48.txt").read_text()
    expected = sorted(
        (label, float(weight)) for label, weight in re.findall(r": (\w+) \(([\d.]+)", printed)
    )
    tree = id3py.fit(uci("vote"), book="c45")
    leaves = [(node.label, round(node.weight, 2)) for _, node in visit(tree.root) if not node.split]
    assert sorted(leaves) == expected


@pytest.mark.parametrize(
    "weka",
    [
        it
        for it in WEKA
        if int(it["rows"]) < 20_000 and (it["learner"] == "Id3" or int(it["rows"]) >= 400)
    ],
    ids=lambda it: f"{it['table']}-{it['learner']}",
)
def test_cross_validation_keeps_up_with_weka(weka):
    options, margin = (
        ({}, 1) if weka["learner"] == "Id3" else ({"criterion": "c45", "prune": "pessimistic"}, 1.5)
    )
    accuracy = id3py.cross_validate(uci(weka["table"]), **options).accuracy
    assert 100 * accuracy >= float(weka["cv10_accuracy"]) - margin


@pytest.mark.filterwarnings("ignore::id3py.DataWarning")
def test_adult():
    score = id3py.evaluate(
        uci("adult-train"), uci("adult-test"), criterion="c45", prune="pessimistic"
    )
    assert (score.kind, score.total) == ("test", 16281)
    assert score.accuracy >= 0.855


def test_the_generated_tic_tac_toe_is_ucis():
    ours = {(*row[:-1], row[-1] == "yes") for row in example("tic-tac-toe").rows}
    assert ours == {(*row[:-1], row[-1] == "positive") for row in uci("tic-tac-toe").rows}
