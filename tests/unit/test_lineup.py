"""Which cell of a row goes to which column."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import id3py
from id3py.examples import example_text
from id3py.export.saved import from_json
from id3py.export.spreadsheet import to_csv
from tests.support import CASES, example, needs_cases, notices, tables
from tests.unit.test_classify import TREE, classify
from tests.unit.test_formats import workbook
from tests.unit.test_roles import with_first_column
from tests.unit.test_untidy_tables import as_csv

FISH = id3py.fit(example("fish"))
NUMBERED_FISH = id3py.fit(id3py.parse_table(with_first_column("fish", "编号", range(1, 6))))
NUMBERED_XOR = id3py.fit(id3py.parse_table(with_first_column("xor", "ID", range(1, 5))))


def saved_csv(tree, text):
    return list(csv.reader(io.StringIO(to_csv(tree, id3py.parse_rows(tree, text))[1:])))


@given(tables(), st.data())
def test_a_tables_own_rows_classify_as_in_training_or_get_a_message(drawn, data):
    rows, numeric = drawn
    names = [f"c{at}" for at in range(len(numeric))]
    roles = {name: "number" if it else "category" for name, it in zip(names, numeric)}
    # Small whole numbers in every column leave the least to tell the readings apart by.
    spelt = data.draw(st.sampled_from([{}, dict(zip("abcdxyz", [0, 1, 2, 3, 0, 1, 2]))]))
    prefix = data.draw(st.sampled_from(["", "R"]))
    records = [
        {"ID": f"{prefix}{at}"} | {name: spelt.get(it, it) for name, it in zip([*names, "y"], row)}
        for at, row in enumerate(rows)
    ]
    order = data.draw(st.sampled_from([["ID", *names, "y"], ["ID", "y", *names], [*names, "y"]]))
    roles |= {"ID": "ignored"} if "ID" in order else {}
    table = id3py.make_table(
        [[it[name] for name in order] for it in records], order, "y", roles=roles
    )
    tree = id3py.fit(table)

    dropped = data.draw(st.sets(st.sampled_from(["ID", "y"])))
    kept = [name for name in order if name not in dropped]
    chosen = data.draw(st.lists(st.sampled_from(records), min_size=1, max_size=8))
    expected = [tree.classify({name: record[name] for name in names}) for record in chosen]
    given = [["?" if it[name] is None else it[name] for name in kept] for it in chosen]
    assert classify(tree, as_csv([kept, *given])) == expected
    labels, problems = tree.answers(id3py.parse_rows(tree, as_csv(given, delimiter="\t")))
    assert len(labels) == len(expected)
    for at, row in enumerate(given):
        assert labels[at] == expected[at] or "two readings" in str(problems[at])
        try:
            assert tree.classify(row) == expected[at]
        except id3py.DataError as error:
            assert "two readings" in str(error)


@pytest.mark.parametrize("tree", [NUMBERED_FISH, from_json(id3py.render(NUMBERED_FISH, "json"))])
def test_a_question_mark_stands_for_the_class(tree):
    assert classify(tree, "0,1,?") == tree.classify_all([[0, 1, "?"]]) == ["no"]
    assert tree.classify([0, 1, None]) == "no"
    assert classify(tree, "6,1,1") == ["yes"]


def test_two_equally_good_readings_give_no_class():
    with pytest.raises(id3py.DataError, match=r"Row 1 fits two readings.*\(A, B, .*\(ID, A, B\)"):
        classify(NUMBERED_XOR, "1,0,1")
    with pytest.raises(id3py.DataError, match="The row fits two readings"):
        NUMBERED_XOR.classify([1, 0, 1])
    assert classify(NUMBERED_XOR, "1,0,1\n1,1,0") == [1, 0]  # no identifier comes twice
    assert classify(NUMBERED_XOR, "1,0") == classify(NUMBERED_XOR, "3,1,0,?") == [1]


@needs_cases
def test_irises_with_and_without_numbers():
    header, *lines = (CASES / "uci/iris.csv").read_text().splitlines()
    measured, species = zip(*(line.rsplit(",", 1) for line in lines))
    numbered = [f"{at},{line}" for at, line in enumerate(lines, 1)]
    with_id = id3py.fit(id3py.parse_table("\n".join([f"Id,{header}", *numbered])))
    without_id = id3py.fit(id3py.parse_table("\n".join([header, *lines])))
    for tree in (with_id, without_id):
        for form in ("{row},?", "{at},{row}", "{at},{row},?", "{row}"):
            rows = [form.format(at=at, row=row) for at, row in enumerate(measured, 1)]
            assert tuple(classify(tree, "\n".join(rows))) == species
            assert tuple(tree.classify_all(row.split(",") for row in rows)) == species
            assert tuple(tree.classify(row.split(",")) for row in rows) == species
        assert tuple(classify(tree, ",0\n".join(measured) + ",0")) == species


def test_each_row_may_have_a_reading_of_its_own():
    text = "Sunny,Cool,High,Strong,No\nRain,Cool,High,Weak,Yes\nD15,Overcast,Cool,High,Strong"
    assert classify(TREE, text) == ["No", "Yes", "Yes"]


def test_a_saved_row_keeps_each_cell_under_its_own_heading():
    header, *rows = saved_csv(TREE, "D15,Sunny,Cool,High,Strong\n\nRain,Cool,High,Weak")
    assert header[:6] == ["row name", *example("play-tennis").names[:4], "predicted PlayTennis"]
    assert [row[:6] for row in rows] == [
        ["D15", "Sunny", "Cool", "High", "Strong", "No"],
        [""] * 6,
        ["", "Rain", "Cool", "High", "Weak", "Yes"],
    ]


@pytest.mark.parametrize("text", ["(1,1)", "<1,1>", "（1，1）", "x = (1, 1)", "[1, 1]", "⟨1 1⟩"])
def test_numbers_in_brackets(text):
    assert classify(FISH, text) == ["yes"]


def test_brackets_that_belong_to_the_values():
    tree = id3py.fit(id3py.parse_table("age,tag,y\n<30,<b>,no\n>30,<b>,yes"))
    assert classify(tree, "<30,<b>\n>30,<b>") == ["no", "yes"]


def test_a_point_in_a_table_of_decimal_commas():
    tree = id3py.fit(id3py.parse_table("x;y\n1,253;low\n1,5;low\n2,75;high\n3,1;high"))
    assert classify(tree, "1.253\n1,253\n2,9\n2.900") == ["low", "low", "high", "high"]
    assert tree.classify({"x": "1.253"}) == "low"
    thousands = id3py.fit(id3py.parse_table("x;y\n7,5;low\n900;low\n1.253;high\n1.900;high"))
    assert classify(thousands, "1.253\n1,253") == ["high", "low"]


def test_a_row_of_empty_cells_keeps_its_place():
    rows = id3py.parse_rows(TREE, "Sunny,Hot,High,Weak\n,,,\nSunny,Hot,High,Weak\n,,,\n")
    assert (TREE.classify_all(rows), "Row 2 is empty" in notices(rows)) == (
        ["No", "Yes", "No"],
        True,
    )


def test_empty_rows_at_the_end_are_counted():
    assert "2 empty rows at the end" in notices(
        id3py.parse_rows(TREE, "Rain,Hot,High,Weak\n,,,\n,,,")
    )


@pytest.mark.filterwarnings("ignore::id3py.DataWarning")
def test_a_first_row_of_new_values_is_no_header():
    tree = id3py.fit(id3py.parse_table(example_text("play-tennis").split("\n", 1)[1]))
    for first in ("Fog,Warm,Dry,Calm", "Fog,Warm,Dry,Calm,?", "Fog,Warm,Dry,Calm,No"):
        assert classify(tree, f"{first}\nSunny,Hot,High,Weak") == ["Yes", "No"]
    assert "skipped: Outlook" in notices(id3py.parse_rows(tree, example_text("play-tennis")))


HEADER = "Outlook,Temperature,Humidity,Wind,PlayTennis\n"


@pytest.mark.filterwarnings("ignore::id3py.DataWarning")
def test_rows_under_a_full_header_may_leave_off_the_class():
    assert classify(TREE, HEADER + "Foggy,Hot,High,Weak\nSunny,Hot,High,Weak") == ["Yes", "No"]


@pytest.mark.parametrize("row", ["Sunny,High,Weak,No", "Sunny,Hot,High,Weak,No,oops"])
def test_a_row_that_lost_or_gained_a_cell_is_reported(row):
    with pytest.warns(id3py.DataWarning, match="Row 1: .* has no branch"):
        classify(TREE, HEADER + row)


def test_one_row_in_another_order_is_reported():
    with pytest.warns(id3py.DataWarning, match="Outlook = Weak has no branch"):
        classify(TREE, "Weak,High,Hot,Sunny")


@pytest.mark.parametrize(
    "text",
    [
        "Outlook=Sunny, Humidity=High",
        "outlook = sunny AND humidity = high",
        "X = (Outlook=Sunny, Humidity=High)",
        "Outlook=Sunny Humidity=High",
        '{"Outlook": "Sunny", "Humidity": "High"}',
    ],
)
def test_named_cells_may_leave_columns_out_as_in_python(text):
    assert classify(TREE, text) == [TREE.classify({"Outlook": "Sunny", "Humidity": "High"})]


def test_each_named_row_has_its_own_names():
    rows = id3py.parse_rows(TREE, "Outlook=Overcast\nWind=Strong, Outlook=Rain\nOutlok=Rain\nRain")
    labels, problems = TREE.answers(rows)
    assert (labels[:2], sorted(problems)) == (["Yes", "No"], [2, 3])
    assert "asks about Outlook" in str(problems[2])


def test_a_sheet_is_chosen_where_several_fit(tmp_path):
    train = [line.split(",") for line in example_text("play-tennis").splitlines()]
    (tmp_path / "two").write_bytes(workbook(train, [train[0], train[3]]))
    with pytest.raises(id3py.DataError, match=r"Several sheets.*S0, S1"):
        id3py.read_rows(TREE, tmp_path / "two")
    assert TREE.classify_all(id3py.read_rows(TREE, tmp_path / "two", sheet="S1")) == ["Yes"]
    (tmp_path / "one").write_bytes(workbook([[*"abcde"], [*"fghij"], [*"fghij"]], train[:2]))
    assert TREE.classify_all(id3py.read_rows(TREE, tmp_path / "one")) == ["No"]


def test_an_identifier_or_a_class_may_stand_first():
    tree = id3py.fit(id3py.parse_table("ID,y,x\n0,p,0\n1,p,0\n2,p,?\n3,q,0.5", "y"))
    assert classify(tree, "3,?") == classify(tree, "q,?") == ["p"]


@pytest.mark.parametrize("tree", [FISH, id3py.fit(id3py.parse_table("a,b,y\n1,90,p\n50,2,q"))])
def test_rows_under_a_header_of_other_names_get_no_class(tree):
    with pytest.raises(id3py.DataError, match="looks like a header"):
        id3py.parse_rows(tree, "second,first\n1,0")


def test_test_rows_may_have_their_class_first():
    table = example("play-tennis")
    assert id3py.evaluate(table, id3py.parse_rows(table, "No,Sunny,Hot,High,Weak")).correct == 1
