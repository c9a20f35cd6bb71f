"""Entropy by hand, rules that end in ELSE, and the printed exercise."""

import json

import pytest

import id3py
from id3py.workbench import Workbench
from tests.support import FIXTURES, example


def reply(op, **args):
    return json.loads(Workbench().handle(json.dumps({"op": op, "args": args})))["value"]


@pytest.mark.parametrize(
    ("typed", "bits", "read_as"),
    [
        ("80, 20", "0.722", "the number of rows"),
        ("0.9, 0.1", "0.469", "the share"),
        ("9+, 5-", "0.940", "the number of rows"),
        ("yes: 90, no: 10", "0.469", "the number of rows"),
        ("[9+,5−]", "0.940", "the number of rows"),
        ("9/14 5/14", "0.940", "the share"),
        ("90%, 10%", "0.469", "the share"),
        ("9 yes, 5 no", "0.940", "the number of rows"),
        ("{'yes': 9, 'no': 5}", "0.940", "the number of rows"),
        ("是：8，否：9", "0.998", "the number of rows"),
        ("5, 5", "1.000", "the number of rows"),
        ("4, 0", "0.000", "the number of rows"),
        ("1, 0, 1, 1", "0.811", "4 labels"),
        ("1, -1, 1, 1", "0.811", "4 labels"),
        ("class 1, class 2, class 1, class 1", "0.811", "4 labels"),
        ("['Yes', 'yes', 'no', 'no', 'no']", "0.971", "5 labels"),
        ("'80', '20'", "1.000", "2 labels"),
        ("yes: 1, no: 1", "1.000", "the number of rows"),
        ("0, 0", "0.000", "2 labels"),
    ],
)
def test_entropy_by_hand_says_how_it_read_the_text(typed, bits, read_as):
    shown = reply("entropy", labels=typed)
    assert (shown["plot"]["note"], f"Read as {read_as}" in shown["html"]) == (bits, True)


def test_bare_numbers_come_with_the_way_to_their_other_reading():
    assert "quotation marks" in reply("entropy", labels="80, 20")["html"]
    assert "name the classes" in reply("entropy", labels="1, 0, 1, 1")["html"]
    assert "If you meant" not in reply("entropy", labels="9+, 5-")["html"]


RULES_FOR_YES = """IF Outlook = Sunny AND Humidity = Normal THEN Yes
IF Outlook = Overcast THEN Yes
IF Outlook = Rain AND Wind = Weak THEN Yes"""
RULES_FOR_NO = """
IF Outlook = Sunny AND Humidity = High THEN No
IF Outlook = Rain AND Wind = Strong THEN No"""


@pytest.mark.parametrize(
    "ending",
    ["\nELSE No", " ELSE No", "\n\nOtherwise: No", "\n否则 No", "\nIn all the other cases: No"],
)
def test_right_rules_that_end_in_else_are_not_called_wrong(ending):
    tennis = example("play-tennis")
    with pytest.raises(id3py.DataError, match=r"cannot be read.*one rule for each leaf"):
        id3py.check(tennis, RULES_FOR_YES + ending)
    if ending.startswith("\n"):
        assert id3py.check(tennis, RULES_FOR_YES + RULES_FOR_NO + ending).correct


def test_rules_that_only_lack_a_branch_are_still_wrong():
    for text in (RULES_FOR_YES, RULES_FOR_YES.replace("\nIF", "\nELSE IF")):
        assert id3py.check(example("play-tennis"), text).slips == ["missing_branch"]


@pytest.mark.parametrize("worked", [False, True])
def test_a_printed_exercise_has_the_table_of_its_seed_and_names_the_seed(worked):
    wishes = {"seed": 7, "rows": 12, "columns": 4, "depth": 2, "ties": False, "traps": True}
    sheet = reply("solution", worked=worked, exercise=wishes)
    _, *rows = (FIXTURES / "exercise-7-traps.csv").read_text(encoding="utf-8").splitlines()
    for number, row in enumerate(rows, 1):
        assert "".join(f"<td>{cell}</td>" for cell in [number, *row.split(",")]) in sheet
    assert "seed 7: 12 rows, 4 columns, depth 2. The usual mistakes" in sheet
