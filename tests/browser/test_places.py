"""The places and their addresses, the first screen, the examples, and mending a table."""

import pytest
from playwright.sync_api import expect

from id3py.examples import example_text
from tests.browser.actions import (
    click,
    earlier_work,
    fill,
    fragment,
    open_file,
    open_tool,
    pick,
    press,
    reload,
    select_node,
    texts,
    tree_on,
)
from tests.site import settle
from tests.support import FISH_DICT, TENNIS
from tests.unit.test_formats import workbook

CONTROLS = """() => [...document.querySelectorAll(
    "button, select, input, textarea, summary, a[href], [tabindex='0']")].filter((control) => {
  const box = control.getBoundingClientRect();
  return control.checkVisibility() && box.top < innerHeight && box.bottom > 0;
}).length"""
# Those of the elements whose middle, or either end, is covered or out of view.
HIDDEN = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const tops = [left + 2, right - 2].map((x) => document.elementFromPoint(x, (top + bottom) / 2));
  return tops.some((found) => !element.contains(found) && !element.parentNode.contains(found))
    || element.scrollWidth > element.clientWidth + 1 && element.tagName === "TD";
}).map((element) => element.textContent)"""


def cell(page, row, column):
    return page.locator(f"#grid td[data-row='{row}'][data-column='{column}']")


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
@pytest.mark.host_python
def test_the_first_screen_is_calm_and_whole(visit, locale):
    page = visit(viewport={"width": 1280, "height": 720}, locale=locale)
    assert page.evaluate(CONTROLS) <= 26
    for selector, count in (("#grid td[data-row]", 70), (".bar .value", 4), ("#tree .chip", 8)):
        assert (page.locator(selector).count(), page.evaluate(HIDDEN, selector)) == (count, [])
    for selector in ("#data", "#rows", "#diagram text"):
        assert page.evaluate(HIDDEN, selector) == []


@pytest.mark.host_python
def test_each_place_has_an_address_and_back_returns(site, visit):
    page = visit(site.url + "#practise")
    expect(page.locator("#start-practice")).to_be_visible()
    click(page, "#place-learn")
    assert page.url.endswith("#learn")
    click(page, "#learn-next")
    reload(page)
    expect(page.locator("#learn-title")).to_have_text("A question sorts the days")
    click(page, "#place-explore")
    click(page, "#present")
    assert page.url.endswith("#present")
    for selector in ("#working", "#learn-title", "#start-practice"):
        page.go_back()
        expect(page.locator(selector)).to_be_visible()
    page.goto(site.url + "#present")
    expect(page.locator("#picture")).to_be_visible()


@pytest.mark.host_python
def test_back_returns_to_the_tool_that_was_open(visit):
    page = visit()
    for selector in ("#tab-test", "#place-practise", "#tab-mark", "#place-explore"):
        click(page, selector)
    page.go_back()
    expect(page.locator("#hand-ins")).to_be_visible()
    page.go_back()
    expect(page.locator("#tab-test")).to_have_attribute("aria-current", "true")


@pytest.mark.host_python
def test_back_changes_the_place_and_not_the_table(visit):
    page = visit()
    click(page, "#present")
    reload(page)
    press(page, "Escape")
    fill(page, "#data", "mine,y\np,no\nq,yes")
    page.go_back()
    expect(page.locator(".stage-foot")).to_contain_text("mine")


def test_practise_keeps_the_answer_out_of_sight(page):
    click(page, "#place-practise")
    assert page.locator("main svg text:visible, #tree:visible, #dict:visible").count() == 0


@pytest.mark.parametrize(
    ("fields", "shown"),
    [
        ({"tool": "check"}, "#answer-tree"),
        ({"tool": "practice"}, "#start-practice"),
        ({"tool": "solution"}, "#solution"),
        ({"view": "dict"}, "#export:has-text(\"{'a':\")"),
    ],
)
def test_an_old_link_opens_on_the_matching_place_with_nothing_over_it(page, fields, shown):
    fill(page, "#data", "mine,y\np,no\nq,yes")
    lesson = {"data": "a,y\np,no\nq,yes", **fields}
    address = fragment({"format": "id3py-lesson", "version": 1, "lesson": lesson})
    page.goto(page.url.split("#")[0] + address)
    expect(page.locator(shown)).to_be_visible()
    expect(page.locator(".messages .banner")).to_have_count(0)
    assert earlier_work(page)[0][0] == "mine,y"


def test_examples_follow_the_language_unless_work_rests_on_their_words(page):
    pick(page, "#examples", "fish")
    assert list(tree_on(page)) == ["no surfacing"]
    open_tool(page, "check")
    fill(page, "#answer-tree", FISH_DICT)
    expect(page.locator("#verdict")).to_contain_text("Correct")
    click(page, "#language")
    assert list(tree_on(page)) == ["no surfacing"]
    pick(page, "#examples", "play-tennis")
    assert list(tree_on(page)) == ["天气"]
    click(page, "#language")
    assert tree_on(page) == TENNIS


@pytest.mark.host_python
def test_pasting_on_the_strip_replaces_the_table_and_a_stray_key_does_not(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    page.focus("#data")
    press(page, "x")
    assert page.input_value("#data") == example_text("play-tennis") + "x"
    press(page, "Backspace")
    click(page, "#hide-text")
    page.evaluate("navigator.clipboard.writeText('a,y\\np,no\\nq,yes')")
    page.click("#data")
    press(page, "Control+v")
    expect(page.locator(".text.strip")).to_be_visible()
    assert tree_on(page) == {"a": {"p": "no", "q": "yes"}}


def test_cells_are_mended_where_they_are_seen(page):
    cell(page, 3, "PlayTennis").click()
    page.keyboard.type("No")
    cell(page, 1, "Wind").click()  # one edit ends by starting the next
    page.keyboard.type("a, b")
    press(page, "Enter", "ArrowDown", "Enter")
    page.keyboard.type("dropped")
    press(page, "Escape")
    lines = example_text("play-tennis").split("\n")
    lines[1], lines[3] = 'Sunny,Hot,High,"a, b",No', "Overcast,Hot,High,Weak,No"
    expect(page.locator("#data")).to_have_value("\n".join(lines))
    click(page, "#undo")
    assert page.input_value("#data").split("\n")[1] == "Sunny,Hot,High,Weak,No"


def test_a_workbooks_cell_is_mended_and_the_file_is_kept(page):
    open_file(page, "book.xlsx", workbook([["a", "y"], ["p", "no"], ["q", "no"], ["q", "no"]]))
    cell(page, 1, "y").click()
    page.keyboard.type("yes")
    press(page, "Enter")
    expect(page.locator("#dict")).to_have_text("{'a': {'p': 'yes', 'q': 'no'}}")
    click(page, "#undo")
    assert tree_on(page) == "no"


def test_steps_never_show_the_future(page):
    click(page, "#step-grow")
    seen = page.inner_text(".middle") + page.inner_text(".tools")
    assert "14 rows" in seen
    assert not any(word in seen for word in ("0.247", "leaves", "highest", "Sunny"))
    click(page, "#step-next")
    assert "Outlook has the highest gain" in page.inner_text("#working")
    click(page, "#step-stop")
    pick(page, "#examples", "noisy")
    for button in ("#step-grow", "#step-next", "#step-next"):
        click(page, button)
    assert page.locator("#grid .row-line:not(.lit):has(th)").count() == 0


@pytest.mark.host_python
def test_on_a_phone_a_tapped_nodes_working_is_beside_it(visit):
    page = visit(viewport={"width": 390, "height": 844}, has_touch=True)
    node = page.locator("#diagram [data-id='1']")
    node.evaluate("node => node.scrollIntoView({block: 'start'})")
    node.tap()
    expect(page.locator("#working .outcome")).to_contain_text("Humidity has the highest")
    expect(page.locator("#working .outcome")).to_be_in_viewport()
    select_node(page, "Wind")
    expect(page.locator("#tree .brief")).to_be_in_viewport()
    assert "Wind has the highest gain" in texts(page, "#tree .brief")[0]


def spot(page, x, y):
    """Where a share of the plane's width and height is on the screen."""
    box = page.locator("#regions .area").evaluate_all(
        "areas => areas.map((area) => area.getBoundingClientRect().toJSON())"
    )
    left, right = min(area["left"] for area in box), max(area["right"] for area in box)
    top, bottom = min(area["top"] for area in box), max(area["bottom"] for area in box)
    return left + x * (right - left), bottom - y * (bottom - top)


def test_regions_follow_the_tree_and_the_tree_follows_them(page):
    fill(page, "#data", "x,z,y\n0,0,a\n1,9,a\n2,4,a\n8,10,b\n10,3,b")
    assert list(tree_on(page)["x"]) == ["<=5", ">5"]
    page.mouse.move(*spot(page, 0.5, 0.5))
    page.mouse.down()
    page.mouse.move(*spot(page, 0.68, 0.5), steps=3)
    page.mouse.up()
    settle(page)
    assert list(tree_on(page)["x"]) == ["<=7", ">7"]
    page.focus("#regions [role=slider]")
    press(page, "ArrowLeft")
    assert list(tree_on(page)["x"]) == ["<=6", ">6"]
    page.mouse.click(*spot(page, 0.9, 0.8))
    expect(page.locator("#working h3")).to_have_text("x > 6")
    page.locator("#regions button", has_text="a").click()
    page.mouse.click(*spot(page, 0.87, 0.04))
    expect(page.locator("#regions .area")).to_have_count(3)
    assert page.input_value("#data").endswith("\n9,0,a\n")
    click(page, "#step-grow")
    expect(page.locator("#regions .area")).to_have_count(1)
