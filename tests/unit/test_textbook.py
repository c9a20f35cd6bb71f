"""Every figure, tie, tree and pruning step in the answer key."""

import pytest

import id3py
from id3py.examples import example_text
from id3py.learn.criteria import entropy
from tests.support import KEY, example, forced, with_text_keys


def entries(kind):
    return [
        pytest.param(name, entry, id=f"{name}-{at}")
        for name, table in KEY["tables"].items()
        for at, entry in enumerate(table[kind])
    ]


def numbered(name):
    lines = example_text(name).splitlines()
    text = "\n".join(f"{at or 'ID'},{line}" for at, line in enumerate(lines))
    return id3py.parse_table(text, roles={"ID": "category"})


def working_at(name, path):
    force = {tuple(map(tuple, path[:depth])): column for depth, (column, _) in enumerate(path)}
    return id3py.working(example(name), path, force=force)


def figure(name, what, at, column, arg):
    if column == "#row":
        return getattr(id3py.working(numbered(name)).columns["ID"], what)
    working = working_at(name, at)
    if column is None:
        return working.entropy
    found = working.columns[column]
    if what == "candidates":
        return list(found.thresholds())
    if what == "branch_entropy":
        return entropy(found.branches[arg].values())
    if what == "branch_weight":
        return sum(found.branches[arg].values()) / sum(found.tally.sizes)
    if arg is not None:
        found = found.against_rest(*arg) if isinstance(arg, list) else found.thresholds()[arg]
    return getattr(found, what)


@pytest.mark.parametrize(("name", "entry"), entries("figures"))
def test_figure(name, entry):
    found = figure(name, *(entry[key] for key in ("what", "at", "column", "arg")))
    assert found == pytest.approx(entry["exact"], abs=1e-6)
    if entry["what"] == "gain" and not entry["at"] and entry["column"] != "#row":
        assert id3py.gains(example(name))[entry["column"]] == pytest.approx(
            entry["exact"], abs=1e-6
        )


@pytest.mark.parametrize(("name", "entry"), entries("trees"))
def test_tree(name, entry):
    rules = entry["conventions"]
    tree = id3py.fit(
        example(name),
        majority_tie="table",
        empty_branches=rules["empty_branch"] == "parent_majority",
        force=forced(rules["forced"]),
    )
    assert with_text_keys(tree.to_dict()) == entry["tree"]


@pytest.mark.parametrize(("name", "entry"), entries("ties"))
def test_tie(name, entry):
    working = working_at(name, entry["at"])
    book_rows = KEY["tables"][name]["book_rows"] or range(1, 100)
    assert working.best == list(working.node.split.tied) == entry["columns"]
    assert [book_rows[number - 1] for number in working.weights] == entry["rows"]
    assert working.columns[working.best[0]].gain == pytest.approx(entry["gain"], abs=1e-6)
    for column, thresholds in entry["thresholds"].items():
        assert working.columns[column].threshold == thresholds[0]


@pytest.mark.parametrize(
    "name", [it for it in KEY["tables"] if KEY["tables"][it]["distinct_trees"]]
)
def test_number_of_correct_trees(name):
    found = id3py.count_trees(example(name))
    assert (found.count, found.exact) == (KEY["tables"][name]["distinct_trees"], True)


@pytest.mark.parametrize("case", KEY["pruning"], ids=lambda it: f"{it['method']}-{it['figure']}")
def test_pruning(case):
    table, validation = example(case["train"]), example(case["validation"])
    method = {"none": None, "pre": "pre", "post": "reduced_error"}[case["method"]]
    options = {
        "book": "zhou",
        "force": forced(case["forced"]),
        "prune": method,
        "validation": validation,
    }
    tree = id3py.fit(table, **options)
    assert tree.to_dict() == case["tree"]
    assert [
        (it.at, it.column, it.node.label, it.before, it.after, it.decision) for it in tree.pruning
    ] == [
        (
            tuple(map(tuple, it["at"])),
            it["column"],
            it["leaf"],
            it["before"]["exact"],
            it["after"]["exact"],
            it["decision"],
        )
        for it in case["steps"]
    ]
    score = id3py.evaluate(table, validation, **options)
    book_rows = KEY["tables"][case["validation"]]["book_rows"]
    right = [
        book_rows[row - 1] for (a, b), rows in score.confusion.items() if a == b for row in rows
    ]
    assert sorted(right) == case["correct_rows"]
    assert score.kind == ("validation" if method else "test")


def test_c45_keeps_outlook_where_plain_gain_ratio_takes_temperature():
    table = example("weather-numeric")
    assert list(id3py.fit(table, criterion="gain_ratio").to_dict()) == ["temperature"]
    assert list(id3py.fit(table, criterion="c45").to_dict()) == ["outlook"]
