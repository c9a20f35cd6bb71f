"""Programs with drafts, wrappers and small bugs, on which a verdict is easily false."""

import pytest

import id3py
from tests.buggy_id3 import trees_of
from tests.planted import blamed, checked, program

BUILDER = """
def NAME(rows, columns, target):
    labels = [row[target] for row in rows]
    if len(set(labels)) == 1 or not columns:
        return max(labels, key=labels.count)
    best = min(columns, key=lambda column: left_after(rows, column, target))
    rest = [column for column in columns if column != best]
    below = {}
    for value in {row[best] for row in rows}:
        below[value] = NAME([row for row in rows if row[best] == value], rest, target)
    return {best: below}
"""
HELPER = """
from math import log2

def left_after(rows, column, target):
    total = 0
    for value in {row[column] for row in rows}:
        labels = [row[target] for row in rows if row[column] == value]
        total -= sum(log2(labels.count(label) / len(labels)) for label in labels)
    return total
"""
ROWS = "[dict(a=a, b=b, c=c) for a, b, c in ['xpy', 'xqy', 'zpn', 'zqy']]"
RIGHT = BUILDER.replace("NAME", "id3_one")
WRONG = BUILDER.replace("NAME", "id3_two").replace("best = min", "best = max")


def call_of(name):
    return f"\nprint({name}({ROWS}, ['a', 'b'], 'c'))\n"


@pytest.mark.parametrize("builders", [RIGHT + WRONG, WRONG + RIGHT])
def test_the_verdict_is_about_the_builder_that_the_program_uses(builders):
    assert checked(HELPER + builders + call_of("id3_one")).verdict == "right"
    assert checked(HELPER + builders + call_of("id3_two")).verdict == "wrong"
    both = checked(HELPER + builders + call_of("id3_one") + call_of("id3_two"))
    assert both.verdict == "unchecked" and "two separate functions" in both.text()


@pytest.mark.parametrize(
    "edit",
    [
        ("row[best] == value", "value in row[best]"),
        ("row[column] == value", "value in row[column]"),
    ],
)
def test_a_value_that_is_found_inside_another_is_a_bug(edit):
    assert checked((HELPER + RIGHT).replace(*edit) + call_of("id3_one")).verdict == "wrong"


def test_a_stop_at_a_small_gain_is_a_bug():
    stop = "    if gain(rows, best) < 0.01:\n        return majority(labels)\n    rest ="
    assert checked(program("modern", "    rest =", stop)).verdict == "wrong"


def test_six_steps_blames_a_classifier_that_takes_one_step():
    report = checked(program("modern", "while isinstance", "if isinstance"))
    assert (blamed(report), report.errors["classify"].slip) == ("classify", "one_step")


def test_a_wrapper_that_may_hold_the_bug_is_named():
    wrapper = "\ndef train(rows, columns, target):\n    return id3_one(rows, columns[1:], target)\n"
    report = checked(HELPER + RIGHT + wrapper + call_of("train"))
    assert report.verdict == "wrong" and "may also be in train" in report.text()


def test_a_constant_that_is_switched_off_is_named():
    limited = program(
        "renamed", "if len(data[0]) == 1:", "if len(data[0]) == 1 or 9 - len(heads) > MAX_DEPTH:"
    )
    report = checked("MAX_DEPTH = 8\n" + limited)
    assert report.verdict == "right" and "switched off for the check: MAX_DEPTH" in report.text()


@pytest.mark.parametrize("leaf", ["{}", "{}[3]"])
def test_a_printed_tree_may_call_its_columns_x_0(leaf):
    names = id3py.test_tables()["easy"].splitlines()[0].split(",")

    def lines(tree, indent=""):
        ((name, below),) = tree.items()
        for value, child in below.items():
            condition = f"{indent}X[{names.index(name)}] = {value}"
            if isinstance(child, dict):
                yield from [condition, *lines(child, indent + "  ")]
            else:
                yield f"{condition}: {leaf.format(child)}"

    def report(bug):
        trees = {name: "\n".join(lines(tree)) for name, tree in trees_of(bug).items()}
        return id3py.check_test_trees(trees)

    assert report(None).verdict == "right"
    assert not report("gain ratio").correct


def test_a_selected_classifier_that_cannot_be_called_is_not_passed_over():
    report = checked(program("tutorial"), functions={"classify": "calcShannonEnt"})
    assert report.verdict == "unchecked" and "calcShannonEnt" in report.text()
