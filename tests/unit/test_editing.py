"""Editing the table on the page, and the record of how a text was read."""

import pytest

from id3py.examples import example_lesson, example_text
from tests.support import KEY, SAMPLES, TENNIS
from tests.unit.test_workbench import Page


def roles_of(page):
    return {column["name"]: column["role"] for column in page.ask("tree")["table"]["columns"]}


def add_point(page, x, y, label):
    cells = list(zip(roles_of(page), [x, y, label]))
    reply = page.ask("mended", row=None, cells=cells)
    page.set(data=reply["data"], reading=reply["reading"], recorded=reply["recorded"])
    return reply["data"].splitlines()[-1]


@pytest.mark.parametrize(
    ("text", "point", "line"),
    [
        ((SAMPLES / "units.csv").read_text("utf-8"), (173, 68, "男"), "173cm,68kg,男"),
        ("a,b,y\n85%,$12.5,p\n60%,$3,q\n72%,$40,q\n", (77, -2.5, "p"), "77%,-$2.5,p"),
        ("a;b;y\n1,5 KG;125K;p\n2,25 KG;70K;q\n9 KG;90K;q\n", (3.75, 80, "q"), "3,75 KG;80K;q"),
    ],
)
def test_an_added_point_is_written_with_its_columns_units(text, point, line):
    page = Page(data=text)
    for _ in range(2):
        assert add_point(page, *point) == line
    assert list(roles_of(page).values()) == ["number", "number", "class"]
    assert page.ask("regions", path=[])["points"][-1][:2] == list(point[:2])


def test_every_row_stays_drawn_when_a_point_is_added_under_pruning():
    page = Page(**example_lesson("orchard", "en"), options={"prune": "reduced_error"})
    rows = [line.split(",") for line in example_text("orchard", "en").splitlines()[1:]]
    expected = [[float(x), float(y)] for x, y, _ in rows]
    for step in range(4):
        expected.append([expected[step][0], expected[step + 1][1]])
        add_point(page, *expected[-1], rows[0][2])
        plane = page.ask("regions", path=[])
        assert sorted(point[:2] for point in plane["points"] + plane["held"]) == sorted(expected)
        assert plane["held"] and "held back" in plane["note"]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_shared_example_keeps_the_books_validation_rows(lang):
    example = example_lesson("watermelon-2.0-train", lang)
    sender = Page(**example | {"validation": "Secret"})
    shared = sender.ask("share", fields=[], example=example["example"])
    assert shared["validation"] == example["validation"]
    reader = Page(**example | shared | {"options": {"prune": "reduced_error"}})
    assert reader.ask("tree")["tree"]["size"].startswith("7 leaves")  # Zhou, figure 4.7
    if lang == "zh":
        assert reader.ask("tree")["tree"]["dict"] == repr(KEY["pruning"][2]["tree"])


def test_a_role_waits_while_its_column_is_the_class():
    page = Page(roles=[["Humidity", "ignored"]], reading={"target": "Humidity"})
    assert roles_of(page)["Humidity"] == "class"
    assert roles_of(page.set(reading={"target": "Wind"}))["Humidity"] == "ignored"


def test_a_record_overrules_a_guess_and_a_choice_overrules_the_record():
    recorded = {"reading": {"target": "Wind"}, "roles": [["Outlook", "ignored"]]}
    page = Page(recorded=recorded)
    assert (roles_of(page)["Wind"], roles_of(page)["Outlook"]) == ("class", "ignored")
    assert 'target="Wind"' in page.ask("export", format="snippet").replace("'", '"')
    page.set(roles=[["Outlook", "category"]], reading={"target": "PlayTennis"})
    assert page.ask("tree")["tree"]["dict"] == repr(TENNIS)
    assert roles_of(page.set(roles=[["Wind", "ignored"]], reading={}))["PlayTennis"] == "class"
