"""The guesses about what each column is for, and the user's say in them."""

import random

import pytest

import id3py
from id3py.examples import example_text
from tests.support import SAMPLES, TENNIS, notices
from tests.unit.test_reading import column


def with_first_column(example, name, cells):
    lines = example_text(example).splitlines()
    return "\n".join(f"{cell},{line}" for cell, line in zip([name, *cells], lines))


def passengers():
    """Made up, in the shape of Kaggle's Titanic: only Sex matters."""
    rng, rows = random.Random(1), []
    for at in range(300):
        sex = rng.choice(["male", "female"])
        cabin = f"C{rng.randrange(70)}" if at % 4 == 0 else ""
        ticket = f"T{rng.randrange(400)}"
        rows.append([at + 1, int(sex == "female"), f"N{at}", sex, ticket, cabin, rng.choice("SCQ")])
    return rows, ["PassengerId", "Survived", "Name", "Sex", "Ticket", "Cabin", "Embarked"]


def test_names_tickets_and_cabins_are_ignored():
    table = id3py.make_table(*passengers())
    ignored = [name for name, role in table.roles.items() if role == "ignored"]
    assert (table.target, ignored) == ("Survived", ["PassengerId", "Name", "Ticket", "Cabin"])
    assert all(f"“{name}”" in notices(table) for name in [*ignored, "Survived"])


def test_an_identifier_with_one_repeat():
    table = id3py.read_table(SAMPLES / "id-with-one-repeat.csv")
    assert table.roles["id"] == "ignored"
    assert "20 different values in 21 rows" in notices(table)


@pytest.mark.parametrize("name", ["CustID", "学生ID", "CUSTID", "JobId", "uid", "pupil_id"])
def test_whole_numbers_under_a_name_that_ends_in_id(name):
    table = id3py.parse_table(with_first_column("play-tennis", name, [*range(101, 127, 2), 101]))
    assert (id3py.fit(table).to_dict(), f"“{name}”" in notices(table)) == (TENNIS, True)


@pytest.mark.parametrize("name", ["Humid", "uric acid", "AmountPaid", "LIPID"])
def test_a_word_that_ends_in_id_names_no_identifier(name):
    table = id3py.parse_table(with_first_column("play-tennis", name, range(101, 129, 2)))
    assert table.roles[name] == "number"


def test_an_identifiers_name_is_enough_in_a_small_table():
    table = id3py.parse_table(with_first_column("xor", "ID", ["R1", "R2", "R3", "R4"]))
    assert (table.roles["ID"], list(id3py.fit(table).to_dict())) == ("ignored", ["A"])
    assert id3py.parse_table(with_first_column("xor", "ID", "ppqq")).roles["ID"] == "category"


def test_a_class_that_is_not_last():
    assert id3py.read_table(SAMPLES / "class-not-last.csv").target == "Survived"
    assert id3py.parse_table("a,Outcome,b\np,0,x\nq,1,y\np,1,z").target == "Outcome"
    table = id3py.parse_table("a,target,b\np,0,x\nq,1,y\np,1,y")
    assert (table.target, "If you want to predict “target”" in notices(table)) == ("b", True)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("AA Aa aa BB Bb", "AA Aa aa BB Bb"),
        ("AaBb AABB aabb", "AaBb AABB aabb"),
        ("K k Q q N n", "K k Q q N n"),
        ("K k Q", "K k Q"),
        ("mW MW", "mW MW"),
        ("Yes yes", "Yes"),
        ("NO No no YES", "NO YES"),
        ("Y y N n", "Y N"),
        ("M m F f other", "M F other"),
        ("a a a a a A b", "a b"),
        ("2021-03-04 2021/3/4 2021年3月4日 4-Mar-2021", "2021-03-04"),
        ("25/03/2021 2021-03-25 03/25/2021", "25/03/2021"),
        ("03/04/2021 04/03/2021", "03/04/2021 04/03/2021"),
    ],
)
def test_spellings(cells, values):
    assert column(*cells.split() * 2).columns[0].values == values.split()


def test_values_that_a_file_declares_stay_apart():
    table = id3py.parse_table(
        "@relation r\n@attribute a {Y,y}\n@attribute c {p,q}\n@data\nY,p\ny,q"
    )
    assert id3py.fit(table).to_dict() == {"a": {"Y": "p", "y": "q"}}


def test_the_guess_about_spellings_can_be_flipped():
    path = SAMPLES / "genotypes.csv"
    tree = id3py.fit(id3py.read_table(path))
    assert tree.classify_all([["Aa", "dry"], ["aa", "dry"]]) == ["pink", "white"]
    assert id3py.read_table(path, spellings={"Gene": "merge"}).columns[0].values == ["AA", "BB"]
    apart = id3py.parse_table("a,y\nYes,p\nyes,q", spellings={"a": "apart"})
    assert id3py.fit(apart).classify_all([["Yes"], ["yes"]]) == ["p", "q"]


def test_a_date_that_may_be_another_gets_a_notice():
    table = column(*["2021-03-04", "04/03/2021", "2021-05-06"] * 2)
    assert "04/03/2021 may be the same day as 2021-03-04" in notices(table)


def test_padded_numbers():
    table = id3py.read_table(SAMPLES / "zero-padded.csv")
    tree = id3py.fit(table)
    assert (tree.to_dict(), "leading zeros" in notices(table)) == (
        {"balance": {"<=191": "-", ">191": "+"}},
        True,
    )
    assert tree.classify_all([["a", "00043"], ["a", 200]]) == ["-", "+"]
    codes = id3py.read_table(SAMPLES / "zero-padded.csv", roles={"balance": "category"})
    assert codes.columns[1].values[:2] == ["00000", "00043"]
    assert id3py.parse_table("a,y\n01,p\n02,q", roles={"a": "number"}).columns[0].values == [1, 2]


def test_a_unit_does_not_make_grades_numeric():
    found = column(*["3 speed", "4 speed", "5 speed"] * 2).columns[0]
    assert (found.role, found.values) == ("category", ["3 speed", "4 speed", "5 speed"])


SMALL = "a,b,y\np,1,10\nq,2,20\nr,x,10\n5,3,20"


def test_a_column_that_is_called_a_number_is_not_guessed_as_the_class():
    roles = id3py.parse_table(SMALL, roles={"y": "number"}).roles
    assert (roles["y"], roles["b"]) == ("number", "class")


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"roles": {"a": "class", "b": "class"}}, "several are named as the class: a, b"),
        ({"target": "a", "roles": {"b": "class"}}, "several are named as the class"),
        ({"target": "a", "roles": {"a": "ignored"}}, "both “class” and “ignored”"),
        ({"roles": {"a": "ignored", "A": "category"}}, "both “ignored” and “category”"),
        ({"roles": dict.fromkeys("aby", "ignored")}, "none is left to be the class"),
        ({"roles": {"a": "number"}}, "Row 1: column “a” cannot be a number"),
        ({"spellings": {"a": "both"}}, "merge, apart"),
    ],
)
def test_roles_that_cannot_be_obeyed_are_refused(choices, message):
    with pytest.raises(id3py.DataError, match=message):
        id3py.parse_table(SMALL, **choices)


def test_a_last_column_of_remarks_is_not_the_class():
    header, *lines = example_text("play-tennis").splitlines()
    table = id3py.parse_table("\n".join([f"{header},Remarks", *(f"{it},checked" for it in lines)]))
    assert (id3py.fit(table).to_dict(), table.roles["Remarks"]) == (TENNIS, "ignored")


def test_a_row_counter_with_a_slip_and_no_header():
    text = with_first_column("play-tennis", "x", [*range(1, 13), 12, 13]).split("\n", 1)[1]
    assert id3py.parse_table(text).roles["Column A"] == "ignored"


def test_an_identifier_in_last_place_is_not_the_class():
    lines = example_text("play-tennis").splitlines()
    table = id3py.parse_table("\n".join(f"{it},{at or 'ID'}" for at, it in enumerate(lines)))
    assert id3py.fit(table).to_dict() == TENNIS
