"""What a program earns as homework."""

import re

import pytest

import id3py
from id3py.homework.marking import mark_program
from tests.planted import program


def mark(source):
    return mark_program(id3py.check_code(source))


def without(source, function):
    return re.sub(rf"def {function}\(.*?\n(?=\S)", "", source, flags=re.DOTALL)


@pytest.mark.parametrize("name", ["modern", "tutorial", "methods", "x_and_y", "fitting"])
def test_a_right_program_earns_full_marks_whatever_its_shape(name):
    assert mark(program(name)).share == 1


def test_a_program_that_cannot_be_checked_has_no_mark_but_a_note():
    earned = mark("print('hello')")
    assert earned.share is None
    assert "could not be checked" in earned.first_fault.text("en")


def test_an_unfinished_classifier_is_noted_but_the_right_trees_count():
    earned = mark(program("unfinished_last_line"))
    assert earned.share == 1 and "classify" in earned.first_fault.text("en")


def test_deleting_a_wrong_function_does_not_raise_the_mark():
    wrong = program(
        "modern", "def majority(labels):", "def majority(labels):\n    return labels[0]"
    )
    assert "def majority" not in without(wrong, "majority")
    assert mark(without(wrong, "majority")).share <= mark(wrong).share < 1
