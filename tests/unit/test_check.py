"""Marking a student's tree."""

import contextlib
import copy
import json
from itertools import islice

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import id3py
from id3py.examples import example_text
from id3py.tree.nested import parse_nested
from tests.reference import Reference
from tests.support import KEY, TENNIS, example, table_of, tables


def changed(tree, path, subtree):
    if not path:
        return subtree
    tree = copy.deepcopy(tree)
    (column, key), *rest = path
    tree[column][key] = changed(tree[column].get(key), rest, subtree)
    return tree


def nodes(tree, path=()):
    yield path, tree
    for column, branches in tree.items() if isinstance(tree, dict) else ():
        for key, child in branches.items():
            yield from nodes(child, (*path, (column, key)))


@pytest.mark.parametrize(("name", "count"), [("watermelon-2.0", 10), ("watermelon-2.0-train", 21)])
@pytest.mark.parametrize("empty_branches", [False, True])
def test_every_correct_watermelon_tree_passes(name, count, empty_branches):
    drawn = example(name).rows, [False] * 6
    trees = list(Reference(*drawn, empty_branches=empty_branches).trees())
    assert len(trees) == count
    assert all(id3py.check(table_of(*drawn), tree).correct for tree in trees)


@pytest.mark.parametrize("name", [it for it in KEY["tables"] if KEY["tables"][it]["trees"]])
def test_the_books_trees_pass_as_python_and_as_json(name):
    for entry in KEY["tables"][name]["trees"]:
        for text in (
            f"myTree = {entry['tree']}",
            f"Result:\n{json.dumps(entry['tree'], indent=2)}\nDone",
        ):
            assert id3py.check(example(name), text).correct


@given(tables(most_rows=12), st.sampled_from(["gain", "gain_ratio", "gini", "error", "c45"]))
def test_any_way_of_settling_ties_passes(drawn, criterion):
    for tree in islice(Reference(*drawn, criterion=criterion).trees(), 20):
        assert id3py.check(table_of(*drawn), tree, criterion=criterion).correct


@given(tables(numbers=False, gaps=False), st.data())
def test_a_tree_made_wrong_at_one_node_fails_at_that_node(drawn, data):
    reference = Reference(*drawn)
    tree = reference.tree()
    path, node = data.draw(st.sampled_from(list(nodes(tree))))
    items = [(row, 1) for row in drawn[0] if all(row[int(name[1:])] == key for name, key in path)]
    labels, best = [row[-1] for row, _ in items], [at for at, _ in reference.best_splits(items, 0)]
    classes = sorted({row[-1] for row in drawn[0]})
    wrong = [it for it in classes if best or labels.count(it) < max(map(labels.count, labels))]
    # Where the classes are mixed and nothing gains, the books may split on any unused column.
    gains = [reference.candidate(items, at)["gain"] for at in best]
    is_idle = len(set(labels)) > 1 and max(gains, default=0) < 1e-9
    used = [int(name[1:]) for name, _ in path]
    for at in range(len(drawn[1])):
        if at not in best and (at in used or not is_idle):
            wrong.append({f"c{at}": dict.fromkeys("ab", classes[0])})
    if best:
        ((column, branches),) = node.items()
        wrong += [{column: dict(list(branches.items())[1:])}, {column: branches | {"new": "x"}}]
    assume(wrong)
    verdict = id3py.check(table_of(*drawn), changed(tree, path, data.draw(st.sampled_from(wrong))))
    assert (verdict.correct, verdict.at) == (False, path)


SUNNY = (("Outlook", "Sunny"),)


@pytest.mark.parametrize(
    ("path", "subtree", "slip"),
    [
        ((("Outlook", "Rain"),), {"Humidity": {"High": "No", "Normal": "Yes"}}, "whole_table"),
        ((), {"Temperature": {"Hot": "No", "Mild": "Yes", "Cool": "Yes"}}, "lowest_gain"),
        ((), {"Humidity": {"High": "No", "Normal": "Yes"}}, "unweighted"),
        (SUNNY, "No", "stopped_early"),
        ((("Outlook", "Overcast"),), {"Wind": {"Weak": "Yes", "Strong": "Yes"}}, "split_pure"),
        (SUNNY, {"Humidity": {"High": "No"}}, "missing_branch"),
        ((*SUNNY, ("Humidity", "High")), "Yes", "minority_leaf"),
    ],
)
def test_likely_slips(path, subtree, slip):
    verdict = id3py.check(example("play-tennis"), changed(TENNIS, path, subtree))
    assert (verdict.correct, verdict.at, verdict.slips[0]) == (False, path, slip)


def test_no_slip_is_named_unless_the_numbers_bear_it_out():
    verdict = id3py.check(example("play-tennis"), {"Wind": {"Weak": "Yes", "Strong": "No"}})
    assert verdict.slips == []
    assert verdict.gains["Outlook"] == pytest.approx(0.24675, abs=1e-6)


def test_splitting_on_the_row_counter():
    lines = example_text("play-tennis").splitlines()
    table = id3py.parse_table("\n".join(f"D{at or 'ay'},{line}" for at, line in enumerate(lines)))
    assert id3py.check(table, {"Day": {"D1": "No"}}).slips == ["row_counter"]


@pytest.mark.parametrize(
    ("threshold", "correct"), [(77.5, True), (75, True), (70, True), (85, False)]
)
def test_any_threshold_that_divides_the_rows_rightly(threshold, correct):
    tree = KEY["tables"]["weather-numeric"]["trees"][0]["tree"]
    own = {"humidity": {f"<= {threshold}": "yes", f"> {threshold}": "no"}}
    assert (
        id3py.check(example("weather-numeric"), changed(tree, [("outlook", "sunny")], own)).correct
        == correct
    )


def test_numpy_keys_as_a_program_prints_them():
    printed = "{'A': {np.int64(0): {'B': {'0': 0, '1': np.str_('1')}}, 1.0: {'B': {0: 1, 1: 0}}}}"
    assert id3py.check(example("xor"), printed).correct


@pytest.mark.parametrize("case", KEY["pruning"][1:3] + KEY["pruning"][4:])
def test_pruned_trees_are_marked_under_their_options(case):
    options = {
        "prune": "pre" if case["method"] == "pre" else "reduced_error",
        "validation": example(case["validation"]),
    }
    assert id3py.check(example(case["train"]), case["tree"], book="zhou", **options).correct
    assert not id3py.check(example(case["train"]), case["tree"]).correct


PIECES = st.sampled_from(
    [
        *"{{}}::,[]()",
        "'outlook'",
        "'humidity'",
        "'sunny'",
        "'yes'",
        "'<=1'",
        "'>1'",
        "None",
        "1",
        "'",
    ]
)
KEYS = st.sampled_from(
    [
        "outlook",
        "humidity",
        "play",
        "sunny",
        "rainy",
        "overcast",
        "<=77.5",
        ">77.5",
        "(1, 2]",
        "?",
        "yes",
        1,
        None,
        2.5,
    ]
)
DICTS = st.recursive(
    KEYS, lambda inner: st.dictionaries(KEYS, st.dictionaries(KEYS, inner, max_size=3), max_size=1)
)


@given(st.lists(PIECES, max_size=20).map(" ".join) | DICTS.map(repr))
def test_any_text_gives_a_verdict_or_a_data_error(text):
    with contextlib.suppress(id3py.DataError):
        assert str(id3py.check(example("weather-numeric"), parse_nested(text)))
    with contextlib.suppress(id3py.DataError):
        tree = id3py.Tree.from_dict(parse_nested(text))
        assert all(
            id3py.render(tree, it) for it in ("text", "json", "rules", "dot", "mermaid", "python")
        )
        assert tree.explain({"outlook": "sunny", "humidity": 70}).steps


@pytest.mark.parametrize(
    "lead", ["Here's the tree: ", "Tree #1: ", "('tree:', ", "classes {'Yes', 'No'}\n"]
)
def test_text_around_the_dict(lead):
    assert id3py.check(example("play-tennis"), f"{lead}{TENNIS})").correct


def test_other_ways_to_write_the_same_tree():
    weather, restaurant = (
        str(KEY["tables"][it]["trees"][0]["tree"]) for it in ("weather-numeric", "restaurant")
    )
    assert id3py.check(
        example("weather-numeric"), weather.replace("<=77.5", "<85").replace(">77.5", ">=85")
    )
    assert not id3py.check(
        example("weather-numeric"), weather.replace("<=77.5", "<70").replace(">77.5", ">=70")
    )
    assert id3py.check(example("restaurant"), restaurant.replace("'None'", "nan"))
    assert id3py.check(example("fish"), {0: {0: "no", 1: {1: {0: "no", 1: "yes"}}}})
    assert id3py.check(example("fish"), id3py.fit(example("fish")))
