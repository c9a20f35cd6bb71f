"""A link, a frame or a lesson file holds only what its sender can see, and Share says what."""

import json

import pytest
from playwright.sync_api import expect

from id3py.examples import example_text
from tests.browser.actions import (
    click,
    download,
    fill,
    lesson_in,
    open_file,
    open_tool,
    pick,
    shared,
    texts,
    tree_on,
)
from tests.everywhere import sample
from tests.unit.test_formats import workbook

PUPILS = "name,Outlook,Humidity,Wind,PlayTennis\nAnn Secret,Sunny,High,Weak,No"


def everything_shared(page):
    """The link, the frame and the lesson file, as one text."""
    forms = [lesson_in(shared(page)), lesson_in(shared(page, "#embed"))]
    page.click("#share")
    forms.append(json.loads(download(page, "#save-lesson"))["lesson"])
    page.click("#share")
    return json.dumps(forms, ensure_ascii=False)


def test_what_is_out_of_view_is_left_out_and_named(page):
    open_tool(page, "check")
    fill(page, "#answer-tree", "{'Secret answer': 1}")
    open_tool(page, "test")
    pick(page, "#method", "table")
    fill(page, "#testRows", PUPILS)
    fill(page, "#rows", "Secret row")
    fill(page, "#data", example_text("fish"))
    assert ("Ann Secret" in everything_shared(page), "answer'" in everything_shared(page)) == (
        True,
        False,
    )
    page.click("#share")
    expect(page.locator("#share-holds")).to_contain_text("the rows to classify, the test rows")
    page.uncheck("#panel-tools")
    page.uncheck("#panel-classify")
    expect(page.locator("#share-leaves")).to_contain_text("the test rows, the tree under Check")
    page.click("#share")
    assert "Secret" not in everything_shared(page)
    click(page, "text=Show all panels")
    assert page.input_value("#testRows") == PUPILS


def test_rows_to_classify_stay_behind_when_practise_hides_them(page):
    fill(page, "#rows", PUPILS)
    open_tool(page, "check")
    assert not page.is_visible("#rows")
    assert "Secret" not in everything_shared(page)


@pytest.mark.host_python
def test_only_the_table_in_use_leaves_a_workbook(page, visit, site):
    def hide(sheet):
        sheet.column_dimensions["C"].hidden = True
        sheet.sheet_state = "hidden" if sheet.title == "S2" else "visible"

    table = [["a", "y", "mark"], ["p", "no", "Secret 1"], ["q", "yes", "Secret 2"], ["p", "no"]]
    book = workbook(table, [["Secret", "b"], [1, 2]], [["Secret"]], change=hide)
    open_file(page, "class.xlsx", book)
    open_file(page, "class.xlsx", book, field="rows")
    held = everything_shared(page)
    assert ("Secret" in held, "base64" in held) == (False, False)
    other = visit(site.url + "#" + shared(page).split("#")[1])
    assert tree_on(other) == {"a": {"p": "no", "q": "yes"}}
    assert texts(other, "#results .chip") == ["no", "yes", "no"]


def test_the_guesses_are_recorded(page):
    fill(page, "#data", sample("class-not-last.csv").decode())
    lesson = lesson_in(shared(page))
    recorded = lesson["recorded"]
    assert recorded["reading"]["target"] == "Survived"
    assert recorded["roles"] == [["Deck", "category"], ["Sex", "category"], ["Port", "category"]]
    assert (lesson["reading"]["target"], lesson["roles"]) == (None, [])


def test_a_long_link_gets_a_warning(page):
    page.click("#share")
    expect(page.locator("#link")).not_to_have_value("")
    assert (len(page.input_value("#link")) < 2000, page.is_visible("#long-link")) == (True, False)
    pick(page, "#examples", "noisy")
    expect(page.locator("#long-link")).to_contain_text("cut one of over 2,000")
    page.click("#share")
