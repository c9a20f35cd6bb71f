"""What an edit, a choice or a lecture does to the lesson, and what it leaves alone."""

import json

import pytest
from playwright.sync_api import expect

from id3py.examples import example_text
from tests.browser.actions import (
    choose_class,
    click,
    drop,
    fill,
    lesson_in,
    open_file,
    open_tool,
    pick,
    press,
    reload,
    shared,
    show_roles,
    texts,
    tree_on,
)
from tests.everywhere import sample
from tests.site import PREFIX, settle
from tests.support import FIXTURES, KEY, TENNIS

pytestmark = pytest.mark.host_python

TABLE = example_text("play-tennis")
HEADER, ROWS = TABLE.split("\n", 1)


def follow_own_link(page):
    page.goto(shared(page))
    settle(page)


def edit_a_cell(page):
    page.click("#grid td[data-row='1'] >> nth=1")
    page.keyboard.type("Warm")
    press(page, "Enter")
    expect(page.locator("#grid")).to_contain_text("Warm")


def test_present_changes_nothing_in_the_lesson(visit):
    page = visit()
    fill(page, "#data", sample("lecture.csv").decode())
    before = lesson_in(shared(page)), page.inner_text("main")
    click(page, "#present")
    press(page, "End", "PageDown")
    page.locator(".new-row input").first.fill("999")
    while page.get_attribute("#mode-prune", "aria-current") is None:
        press(page, "PageDown")
    press(page, "PageDown", "PageDown")
    expect(page.locator(".stage-foot [aria-pressed=true]")).not_to_have_text("No pruning")
    expect(page.locator(".say p")).to_contain_text("Step 1 of")
    press(page, "Escape")
    assert (lesson_in(shared(page)), page.inner_text("main")) == before
    reload(page)
    assert (lesson_in(shared(page)), page.inner_text("main")) == before


def test_a_file_that_is_dropped_in_present_is_kept_without_the_pruning_that_was_tried(visit):
    page = visit()
    open_file(page, "table.csv", TABLE.encode())
    for button in ("#present", "#mode-prune", "text=Pre-pruning"):
        click(page, button)
    drop(page, "main", "table.csv", TABLE.replace("Weak", "Calm").encode())
    press(page, "Escape")
    assert repr(tree_on(page)) == repr(TENNIS).replace("Weak", "Calm")


@pytest.mark.parametrize("record_guesses", [follow_own_link, edit_a_cell])
def test_a_guess_does_not_outlive_its_text(visit, record_guesses):
    page = visit()
    # The empty lines make an edited cell rewrite the whole text.
    fill(page, "#data", TABLE.replace("\n", "\n\n", 1))
    record_guesses(page)
    fill(page, "#data", TABLE.replace(",", "\t"))
    assert (page.get_by_role("alert").count(), tree_on(page)) == (0, TENNIS)

    pick(page, "#examples", "xor")
    fill(page, "#data", ROWS.replace("\n", "\n\n", 1))
    record_guesses(page)
    fill(page, "#data", f"{HEADER}\n{page.input_value('#data')}")
    assert tree_on(page) == TENNIS


def test_a_links_encoding_is_not_forced_on_the_next_file(visit):
    page = visit()
    open_file(page, "loan.csv", example_text("loan").encode("gbk"))
    follow_own_link(page)
    open_file(page, "loan.csv", example_text("loan").encode())
    assert list(tree_on(page)) == ["有自己的房子"]


def test_a_senders_choices_outlive_the_text(visit):
    page = visit()
    choose_class(page, "Wind")
    pick(page, "[aria-label='Role of Outlook']", "ignored")
    follow_own_link(page)
    fill(page, "#data", TABLE.replace(",", "\t"))
    assert page.input_value("#target") == "Wind"
    assert page.input_value("[aria-label='Role of Outlook']") == "ignored"


@pytest.mark.parametrize("form", ["link", "lesson", "draft"])
@pytest.mark.parametrize("version", [4, 5])
def test_a_stored_record_opens_and_ends_with_its_text(site, visit, form, version):
    """Each fixture has play-tennis without its header, and with Column B ignored by hand."""
    name = f"table-{form}-v{version}.{'txt' if form == 'link' else 'json'}"
    stored = (FIXTURES / name).read_text(encoding="utf-8").strip()
    keep = f"localStorage.setItem('id3py:{PREFIX}draft:1', {json.dumps(stored)})"
    page = visit(site.url + stored) if form == "link" else visit(script=form == "draft" and keep)
    if form == "lesson":
        open_file(page, "lesson.json", stored.encode())
    assert tree_on(page)["Column A"]["Rain"] == {"Column D": {"Weak": "Yes", "Strong": "No"}}
    show_roles(page)
    assert page.input_value("[aria-label='Role of Column B']") == "ignored"
    fill(page, "#data", TABLE)
    assert tree_on(page) == TENNIS


def test_the_paste_strip_never_changes_text_unseen(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    page.evaluate("navigator.clipboard.writeText('a,y\\np,no\\nq,yes')")
    page.click("#data")
    for _ in range(2):
        press(page, "Control+v")
        expect(page.locator(".text.strip")).to_be_visible()
    assert page.input_value("#data") == "a,y\np,no\nq,yes"
    press(page, "Enter")
    page.keyboard.type("r,no")
    assert page.input_value("#data") == "a,y\np,no\nq,yes\nr,no"


def test_arrow_keys_in_the_class_menu_leave_a_column_ignored(page):
    show_roles(page)
    pick(page, "[aria-label='Role of Humidity']", "ignored")
    page.focus("#target")
    press(page, "ArrowUp", "ArrowUp")
    assert page.input_value("[aria-label='Role of Humidity']") == "class"
    press(page, "ArrowDown", "ArrowDown")
    assert page.input_value("#target") == "PlayTennis"
    assert page.input_value("[aria-label='Role of Humidity']") == "ignored"


def test_the_role_menus_stay_when_a_choice_ends_their_notice(page):
    fill(page, "#data", "ID,a,y\n1,p,no\n2,p,no\n3,q,yes\n4,q,yes\n5,p,yes")
    pick(page, "[aria-label='Role of ID']", "category")
    assert page.locator("#notices").count() == 0
    expect(page.locator("[aria-label='Role of ID']")).to_be_visible()


def test_the_reader_of_a_link_prunes_on_the_books_rows(visit):
    page = visit(locale="zh-CN")
    pick(page, "#examples", "watermelon-2.0-train")
    reader = visit(shared(page))
    open_tool(reader, "options")
    pick(reader, "#prune", "reduced_error")
    assert tree_on(reader) == KEY["pruning"][2]["tree"]


def test_held_back_points_are_drawn(page):
    pick(page, "#examples", "orchard")
    rows = len(example_text("orchard").splitlines()) - 1
    open_tool(page, "options")
    pick(page, "#prune", "reduced_error")
    assert page.locator("#regions .points path").count() == rows
    assert "held back" in texts(page, "#regions p")[0]


def test_a_threshold_follows_a_finger(visit):
    page = visit(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    fill(page, "#data", "x,z,y\n0,0,a\n1,9,a\n2,4,a\n8,10,b\n10,3,b")
    handle = page.locator("#regions [role=slider]").first
    handle.evaluate("line => line.scrollIntoView({block: 'center'})")
    box = handle.evaluate("line => line.getBoundingClientRect().toJSON()")
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tools = page.context.new_cdp_session(page)
    for kind, across in [("touchStart", 0), *(("touchMove", at) for at in range(10, 130, 10))]:
        finger = {"x": x + across, "y": y + across / 4}
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(handle).to_have_attribute("aria-valuenow", "9")
