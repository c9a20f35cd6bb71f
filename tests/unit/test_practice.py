"""Typed figures and formulas, their slips, and the record of what a student did."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from id3py.learn.options import Options
from id3py.teach.calculator import calculate
from id3py.teach.figures import mark_figure, mark_to_two_places
from id3py.teach.practice import Practice
from id3py.teach.record import summary
from tests.classmates import cells_of, right_steps
from tests.support import example

TENNIS = example("play-tennis")
RIGHT = right_steps(cells_of(TENNIS))  # 13 figures and 8 choices
GAIN = 0.246750  # of Outlook, at the root


def after(*steps, table=TENNIS, **options):
    return Practice(table, Options(**options), mark_to_two_places).follow(steps)


@pytest.mark.parametrize(
    "typed",
    [
        "-9/14*log2(9/14)-5/14*log2(5/14)",
        "− 9/14 log2 9/14 − 5/14 log2 5/14",
        "=-(9/14)log₂(9/14)-(5/14)LOG2(5/14)",
        "－（９／１４×log（９／１４）＋５／１４×log（５／１４））",
        "-(9/14*ln(9/14)+5/14*ln(5/14))/ln(2)",
        "-9/14*math.log(9/14, 2) - 5/14*math.log(5/14,2) - 0*log2(0)",
        "log2 14 - (9 log2 9 + 5 log2 5)/14",
    ],
)
def test_a_formula_is_worked_out(typed):
    assert mark_figure(typed, math.log2(14) - (9 * math.log2(9) + 5 * math.log2(5)) / 14) == "right"


@pytest.mark.parametrize(
    ("typed", "mark"),
    [
        ("0.940 - 5/14*0.971 - 5/14*0.971", "right"),
        ("0.940-0.694", "close"),
        ("0,94-0,69", "right"),
        ("0.940-[5/14x0.971+5/14x0.971]", "right"),
        ("Gain = 0.940-0.694 = 0.247 bits", "right"),
        ("0.940-0.694 = 0.346", "wrong"),
        ("0.940-0.647", "wrong"),
        ("1-0.8", "wrong"),
        ("0.2", "rough"),
        ("0.25", "right"),
        ("0.243", "close"),
        ("0.235", "wrong"),
        ("0.", "not_number"),
        *((text, "not_number") for text in ("1+", "2 3", "(1", "1)", "log2(-1)", "9^9^9", "1e999")),
        ("(" * 100 + "1" + ")" * 100, "not_number"),
    ],
)
def test_rounded_numbers_in_a_formula_and_what_is_no_formula(typed, mark):
    assert mark_to_two_places(typed, GAIN) == mark


numbers = st.integers(1, 9).map(str)
formulas = st.recursive(
    numbers,
    lambda part: st.one_of(
        st.tuples(part, st.sampled_from("+-*"), part).map("".join),
        st.tuples(part, numbers).map("/".join),
        part.map("({})".format),
        part.map("-({})**2".format),
    ),
    max_leaves=8,
)


@given(formulas)
def test_the_order_of_operations_is_pythons(formula):
    assert calculate(formula) == pytest.approx(eval(formula))


@given(st.text("0123456789.,+-*/^() logn%", max_size=20))
def test_any_text_gets_a_mark(typed):
    assert mark_figure(typed, GAIN) in ("right", "close", "wrong", "not_number")


@pytest.mark.parametrize(
    ("at", "name", "typed", "slip"),
    [
        (0, "", "0.652", "natural_log"),
        (0, "", "0.283", "log_ten"),
        (0, "", "-0.94", "minus_sign"),
        (0, "Outlook", "0.171", "natural_log"),
        (0, "Outlook", "0.293", "unweighted"),
        (0, "Outlook", "-1.002", "unweighted"),
        (0, "Outlook", "0.694", "not_subtracted"),
        (0, "Outlook\n", "0.647", "unweighted"),
        (0, "Outlook\n=Sunny", "0.673", "natural_log"),
        (0, "Outlook", "-0.247", "reversed"),
        (0, "Outlook", "0.156", "other_criterion"),
        (0, "Outlook", "0.555", ""),
        (1, "", "0.940", "whole_table"),
        (1, "Humidity", "0.152", "whole_table"),
    ],
)
def test_a_wrong_figure_names_its_slip(at, name, typed, slip):
    steps = [[0, "split", "Outlook", ""]] * at
    answer = after(*steps, [at, "figure", name, typed]).open.answers[name]
    assert (answer.mark, answer.slip) == ("wrong", slip)


def test_a_gain_can_be_worked_branch_by_branch():
    parts = after().open.figures[1].parts
    assert [round(part.exact, 3) for part in parts] == [0.971, 0, 0.971, 0.694]
    assert str(parts[0].note) == "5 rows (No: 3, Yes: 2)."


def clicking(table):
    """Presses each button in turn, until one works."""
    run = after(table=table)
    buttons = [
        *(("leaf", label) for label in table.classes.values),
        *(("split", name) for name in table.names[:-1]),
    ]
    while run.open:
        at = run.done
        run.follow([[at, *button, ""] for button in buttons])
    return run


@pytest.mark.parametrize(
    ("first", "outcomes"),
    [
        ([], {"first": 21}),
        ([[0, "figure", "Wind", "oops"], [0, "figure", "Outlook", "0.2"]], {"first": 21}),
        ([[0, "figure", "Wind", "0.3"]], {"first": 20, "later": 1}),
        ([[0, "figure", "Wind\n=Weak", "0.3"]], {"first": 20, "later": 1}),
        ([[0, "figure", "Wind", f"0.{at}5"] for at in range(1, 6)], {"first": 20, "guessed": 1}),
        ([[0, "split", "Wind", ""]] * 2, {"first": 20, "later": 1}),
        ([[0, "split", "Wind", ""], [0, "leaf", "Yes", ""]], {"first": 20, "guessed": 1}),
        ([[0, "help", "", ""]], {"first": 15, "later": 6}),
        ([[0, "help", "", ""]] * 2, {"first": 15, "shown": 6}),
        ([[0, "figure", "", "0.94"], *[[0, "help", "", ""]] * 2], {"first": 16, "shown": 5}),
        ([[0, "split", "Outlook", ""]], {"first": 15, "guessed": 1, "left_out": 5}),
    ],
)
def test_tries_help_and_guesses_are_recorded(first, outcomes):
    assert after(*first, *RIGHT).outcomes() == outcomes


def test_clicking_until_a_button_works_is_not_called_right():
    outcomes = clicking(TENNIS).outcomes()
    assert (outcomes["guessed"], outcomes["left_out"]) == (3, 13)
    said = " ".join(map(str, summary(outcomes)))
    assert "2 of the 21" in said and "Guessed" in said


def test_what_is_not_reached_is_left_out():
    assert after(*RIGHT[:6]).outcomes() == {"first": 6, "left_out": 15}


def test_a_right_figure_stays_right():
    assert after(RIGHT[0], [0, "figure", "", "0.111"], *RIGHT[1:]).outcomes() == {"first": 21}
