"""Awkward tables, rows and trees on the page, and the controls that overrule a guess."""

import base64
import csv
import io
import json

from playwright.sync_api import expect

from tests.browser.actions import (
    click,
    download,
    fill,
    open_file,
    open_tool,
    pick,
    show_roles,
    texts,
    tree_on,
)
from tests.everywhere import ROWS, TABLES, TENNIS, TESTS, TREES, as_bytes, sample
from tests.site import settle
from tests.unit.test_formats import workbook

TRAIN = [line.split(",") for line in TENNIS.splitlines()]
TRAIN_AND_TEST = workbook(TRAIN, [TRAIN[0], TRAIN[3]])


def open_table(page, table):
    open_file(page, "table", as_bytes(table))


def test_every_awkward_table_is_read_in_the_browser(page):
    """The readers need parts of the standard library that the build could have left out."""
    for name, (table, expected) in TABLES.items():
        open_file(page, name, as_bytes(table))
        said = " ".join(texts(page, "#dict, #notices, [role=alert]"))
        lacking = [text for text in expected if text not in said and "predicts" not in text]
        assert lacking == [], said


def test_awkward_rows_and_trees_are_answered_in_their_panels(page):
    """One case of each kind. tests/unit/test_everywhere.py has them all."""
    table, rows, labels, remark = ROWS["blank"]
    fill(page, "#rows", rows)
    assert texts(page, "#results .chip") == labels
    expect(page.locator(".classify")).to_contain_text(remark)
    open_tool(page, "test")
    pick(page, "#method", "table")
    for rows, expected in TESTS.values():
        fill(page, "#testRows", rows)
        for text in expected:
            expect(page.locator("#tools-panel")).to_contain_text(text)
    open_tool(page, "check")
    for table, tree, expected in (TREES["indented"], TREES["encoded"]):
        open_table(page, table)
        fill(page, "#answer-tree", as_bytes(tree).decode())
        for text in expected:
            expect(page.locator("#tools-panel")).to_contain_text(text)


def test_each_cell_is_shown_and_saved_under_its_column(page):
    fill(page, "#rows", "D15,Sunny,Cool,High,Strong\n\nD16,Rain,Cool,High,Weak")
    assert texts(page, "#results .cell")[:2] == ["row name D15", "Outlook Sunny"]
    click(page, "#results .way >> nth=1")
    assert texts(page, "#results .lit .cells")[0].startswith("3. row name D16 Outlook Rain")
    assert texts(page, "#tree .lit .chip") == ["Outlook", "Wind", "Yes"]
    saved = csv.DictReader(io.StringIO(download(page, "#save-csv").decode("utf-8-sig")))
    assert [row["Wind"] for row in saved] == ["Strong", "", "Weak"]


def test_the_forms_own_number_is_read_back_the_same(page):
    fill(page, "#data", "x;y\n1,253;low\n1100,5;high\n1400;high")
    assert (page.input_value("#form-0"), texts(page, "#answer .chip")) == ("1,253", ["low"])


def test_spellings_can_be_merged_and_parted_again(page):
    open_table(page, sample("genotypes.csv"))
    apart = tree_on(page)
    click(page, "text=Merge them")
    assert "Aa" not in page.text_content("#dict")
    click(page, "text=Keep them apart")
    assert tree_on(page) == apart


def test_a_role_is_obeyed_or_refused_with_its_menu_still_there(page):
    show_roles(page)
    pick(page, "[aria-label='Role of Wind']", "number")
    expect(page.get_by_role("alert")).to_contain_text("cannot be a number")
    assert page.input_value("[aria-label='Role of Wind']") == "number"
    pick(page, "[aria-label='Role of Wind']", "category")
    pick(page, "[aria-label='Role of PlayTennis']", "category")
    assert page.text_content("#tree-target") == "Predicts Wind"


def test_a_sheet_or_a_markdown_table_can_be_chosen(page):
    open_file(page, "rows.xlsx", TRAIN_AND_TEST, field="rows")
    expect(page.get_by_role("alert")).to_contain_text("Several sheets")
    pick(page, "#rows-sheet", "S1")
    assert texts(page, "#results .chip") == ["Yes"]
    open_file(page, "other.xlsx", TRAIN_AND_TEST, field="rows")
    assert page.input_value("#rows-sheet") == ""
    open_table(page, sample("second-table.md"))
    pick(page, "#sheet-name", "1: Number, Name")
    assert page.text_content("#tree-target") == "Predicts Name"


def test_a_version_1_lesson_keeps_the_sheet_that_it_had(page):
    rows = {"name": "rows.xlsx", "base64": base64.b64encode(TRAIN_AND_TEST).decode()}
    lesson = {"format": "id3py-lesson", "version": 1, "lesson": {"data": TENNIS, "rows": rows}}
    open_file(page, "lesson.json", json.dumps(lesson).encode())
    settle(page)
    assert (len(texts(page, "#results .chip")), page.input_value("#rows-sheet")) == (14, "S0")


def test_the_exported_function_is_built_in_the_browser_too(page):
    open_table(page, sample("thousands-as-category.csv"))
    open_tool(page, "export")
    pick(page, "#format", "python")
    scope = {}
    exec(download(page, "#save-export").decode(), scope)
    assert scope["classify"]({"size": "1,000"}) == "a"
