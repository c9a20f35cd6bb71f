"""Rounding carries forward in work by hand, and the known mistakes are still caught."""

from functools import cache
from itertools import pairwise
from math import log10

import pytest

from id3py.homework.marking import by_hand
from id3py.homework.task import SIZES, Task
from id3py.learn.options import Options
from id3py.teach.practice import Practice
from id3py.teach.writer import Writer
from id3py.workbench.classroom import practice_reply
from tests.classmates import SCORES, Rounder, cells_of, gain, mix, node_rows, varying
from tests.support import example

TASK = Task("Week 3: ID3 by hand", "", "hand", SIZES["short"], None)
STUDENTS = [str(number) for number in range(1000, 1200)]
ROUNDS_ALL = Rounder("shares", "logs", "terms", "weights", "products")


@cache
def cells(student):
    return cells_of(TASK.table_for(student))


def homework(student, steps):
    return by_hand(TASK, TASK.table_for(student)).follow(steps)


def mark_of(run, name, typed):
    return run.follow([[run.done, "figure", name, typed]]).open.answers[name].mark


@pytest.mark.parametrize("typed", ["0.99-0.51", "0.48", "48%"])
@pytest.mark.parametrize("place", ["homework", "practice"])
def test_a_gain_that_follows_from_accepted_figures_is_right(place, typed):
    table = TASK.table_for("1005")
    run = by_hand(TASK, table) if place == "homework" else Practice(table, Options())
    names, *rows = cells("1005")
    assert gain(rows, names.index("Floor")) < 0.47
    assert [mark_of(run, "", "0.99"), mark_of(run, "Floor\n", "0.51")] == ["right", "close"]
    assert mark_of(run, "Floor", typed) == "close"
    assert (run.open.solved["Floor"], run.faults) == ("first", [])


def test_only_an_accepted_figure_carries_forward():
    run = Practice(example("play-tennis"), Options())
    assert [mark_of(run, "", "0.84"), mark_of(run, "Outlook", "0.84-0.69")] == ["wrong", "wrong"]
    assert mark_of(run, "Outlook", "0.94-0.72") == "wrong"
    assert [mark_of(run, "", "0.9"), mark_of(run, "Outlook", "0.21")] == ["right", "close"]
    assert mark_of(run, "Outlook", "0.19") == "wrong"


@pytest.mark.parametrize(
    ("criterion", "before", "right", "wrong"),
    [
        ("gain_ratio", {"": "0.9", "Outlook\n": "0.7"}, "0.2/1.58", "0.10"),
        ("gini", {"Outlook\n=Sunny": "0.5", "Outlook\n=Rain": "0.5"}, "0.357", "0.39"),
        ("error", {"": "0.4", "Outlook\n": "0.3"}, "0.10", "0.14"),
    ],
)
def test_other_criteria_carry_forward_too(criterion, before, right, wrong):
    run = Practice(example("play-tennis"), Options(criterion=criterion))
    assert mark_of(run, "Outlook", right) == "wrong"
    assert {mark_of(run, name, typed) for name, typed in before.items()} == {"right"}
    assert [mark_of(run, "Outlook", right), mark_of(run, "Outlook", wrong)] == ["close", "wrong"]


@pytest.mark.parametrize(
    "student",
    [
        Rounder(),
        Rounder("terms", "products", shows_branches=True),
        Rounder("shares", "weights", shows_branches=True),
        ROUNDS_ALL,
    ],
    ids=["figures", "terms", "shares", "everything"],
)
def test_a_class_that_works_to_two_places_gets_full_marks(student):
    for number in STUDENTS:
        run = homework(number, student.steps(cells(number)))
        assert run.outcomes() == {"first": 21}, number


def test_a_choice_that_rounding_spoilt_asks_for_more_places_and_costs_nothing():
    for number in STUDENTS:
        steps = ROUNDS_ALL.steps(cells(number))
        splits = [step for step in steps if step[1] == "split"]
        if misled := [one for one, other in pairwise(splits) if one[0] == other[0]]:
            break
    run = homework(number, steps[: steps.index(misled[0]) + 1])
    (sentence,) = practice_reply(run, Writer())["node"]["mistake"]
    assert ("more decimal places" in sentence, run.faults) == (True, [])
    without_figures = [step for step in run.steps if step[:2] != [run.done, "figure"]]
    assert homework(number, without_figures).open.wrong_choices


# What a student who makes each mistake gets for a column's gain.
MISTAKES = {name: score for name, score in SCORES.items() if name != "right"} | {
    "log ten": lambda rows, column, _: gain(rows, column) * log10(2),
    "not subtracted": lambda rows, column, _: mix(rows) - gain(rows, column),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_each_known_mistake_is_still_caught(mistake):
    """The student types each figure to two places, and is stopped at the first clear miss."""
    for number in STUDENTS:
        names, *whole = cells(number)
        run, marks = homework(number, []), []
        for rows, (kind, name) in node_rows(cells(number)):
            for column in varying(rows) if kind == "split" and not marks else ():
                typed = round(MISTAKES[mistake](rows, column, whole), 2)
                # Closer than this, correct work with rounding can give the same figure.
                if abs(typed - gain(rows, column)) > 0.03 and not marks:
                    marks.append(mark_of(run, names[column], f"{typed:.2f}"))
            if marks:
                break
            run.follow([[run.done, kind, name, ""]])
        assert marks == ["wrong"], number
