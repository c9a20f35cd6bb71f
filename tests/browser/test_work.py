"""Whatever a person typed, opened or chose can be reached again."""

import json

import pytest
from playwright.sync_api import expect

from id3py.examples import example_text
from tests.browser.actions import (
    choose_class,
    click,
    earlier_work,
    fill,
    fragment,
    new_tab,
    open_as_printed,
    open_file,
    open_tool,
    pick,
    reload,
    select_node,
    show_roles,
    texts,
    tree_on,
)
from tests.site import Site, settle
from tests.support import TENNIS

pytestmark = pytest.mark.host_python

OWN = "a,y\np,mine\nq,yours"
THEIRS = "b,z\nr,one\ns,two"
TABLE = example_text("play-tennis")

NO_STORAGE_IN_FRAMES = """if (window !== top)
  for (const name of ["localStorage", "sessionStorage", "indexedDB"])
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
"""
NO_LOCKS = 'navigator.locks.request = async () => { throw new DOMException("", "SecurityError"); };'


def lesson_file(**fields):
    return {"format": "id3py-lesson", "version": 1, "lesson": {"data": THEIRS, **fields}}


def reloaded(page):
    reload(page)
    return page.input_value("#data")


@pytest.mark.parametrize("padding", ["", "\np,mine" * 4000], ids=["short", "long"])
def test_an_edit_in_a_second_tab_leaves_the_first_as_it_was(site, visit, padding):
    page = visit()
    open_file(page, "own.csv", (OWN + padding).encode())
    tab = new_tab(page, site.url)
    tab.locator("#data").press_sequentially("x")
    settle(tab)
    edited = tab.input_value("#data")
    assert (reloaded(page), reloaded(tab)) == (OWN + padding, edited)
    assert edited != OWN + padding


def test_a_duplicated_tab_owns_nothing_of_its_parents(visit):
    page = visit()
    fill(page, "#data", OWN)
    with page.expect_popup() as opened:
        page.evaluate("void window.open(location.href)")  # it gets a copy of sessionStorage
    settle(twin := opened.value)
    fill(twin, "#data", OWN + "\nr,twin")
    assert reloaded(page) == OWN
    fill(page, "#rows", "p")
    assert (reloaded(twin), twin.input_value("#rows")) == (OWN + "\nr,twin", "")


def test_reloading_and_editing_keeps_one_draft(visit):
    page = visit()
    fill(page, "#data", OWN)
    reloaded(page)
    fill(page, "#rows", "p")
    pick(page, "#examples", "xor")
    assert [title for title, _ in earlier_work(page)] == ["a,y"]


def test_back_and_forward_around_a_link(site, visit):
    page = visit()
    fill(page, "#data", OWN)
    page.goto(site.url + fragment(lesson_file()))
    expect(page.locator("#data")).to_have_value(THEIRS)
    fill(page, "#rows", "r")
    page.go_back()
    expect(page.locator("#data")).to_have_value(OWN)
    assert reloaded(page) == OWN
    page.go_forward()
    expect(page.locator("#rows")).to_have_value("r")


def test_an_opened_lesson_file_is_kept(page):
    open_file(page, "lesson.json", json.dumps(lesson_file(data="kept,y\np,q")).encode())
    pick(page, "#examples", "xor")
    assert "kept,y" in dict(earlier_work(page))


def test_a_link_from_a_newer_version_stays_in_the_address(site, visit):
    page = visit(site.url + "#v99.abc")
    fill(page, "#data", OWN)
    assert (reloaded(page), page.url) == (OWN, site.url + "#v99.abc")
    expect(page.get_by_role("alert")).to_contain_text("newer id3py")


def test_hidden_panels_belong_to_their_lesson(site, visit):
    page = visit(site.url + fragment(lesson_file(panels=["tree"])))
    assert page.locator("#data").count() == 0
    assert new_tab(page, site.url).is_visible("#data")
    pick(page, "#examples", "xor")
    assert page.is_visible("#data")


def ready_frame(page):
    frame = page.frame_locator("iframe")
    expect(frame.locator("html")).to_have_attribute("data-state", "ready", timeout=60_000)
    return frame


@pytest.fixture
def course(site, tmp_path):
    """The address of a course page that has a lesson in a frame."""
    link = site.url + fragment(lesson_file(embed=True))
    (tmp_path / "index.html").write_text(f'<iframe src="{link}" width=1300 height=800></iframe>')
    served = Site(tmp_path)
    yield served.url
    served.close()


@pytest.fixture
def framed(course, visit):
    """A frame from another site, which is denied storage and locks, as many browsers do."""
    page = visit("about:blank", wait=False, script=NO_STORAGE_IN_FRAMES)
    page.context.route(
        "**/worker-*.js", lambda route: route.fulfill(**with_prefix(route, NO_LOCKS))
    )
    page.goto(course.replace("127.0.0.1", "localhost"))
    return page, ready_frame(page)


def with_prefix(route, script):
    response = route.fetch()
    return {"response": response, "body": script + response.text()}


def test_a_frames_work_outlasts_a_reload_and_can_be_started_again(course, visit):
    page = visit(course, wait=False)
    ready_frame(page)
    page.reload()
    expect(ready_frame(page).locator("#data")).to_have_value(THEIRS)
    ready_frame(page).locator("#rows").fill("r")
    page.reload()
    frame = ready_frame(page)
    expect(frame.locator("#rows")).to_have_value("r")
    frame.locator("#start-over").click()
    expect(frame.locator("#rows")).to_have_value("")
    page.reload()
    expect(ready_frame(page).locator("#data")).to_have_value(THEIRS)
    expect(frame.locator("#rows")).to_have_value("")


@pytest.mark.host_python(False)  # such a frame has no locks, and the real worker must do without
def test_a_frame_without_storage_keeps_work_as_it_says(framed):
    _, frame = framed
    frame.locator("#rows").fill("r")
    expect(frame.locator(".messages")).to_contain_text("a reload will lose your work")
    frame.locator("#data").fill(OWN)
    expect(frame.locator(".messages")).to_contain_text("earlier work is kept")
    frame.locator("#earlier").select_option(index=1)
    expect(frame.locator("#data")).to_have_value(THEIRS)


def test_work_brought_out_of_a_frame_is_kept(framed):
    page, frame = framed
    frame.locator("#rows").fill("s")
    with page.context.expect_page() as opened:
        frame.get_by_role("button", name="Open in full").click()
    settle(full := opened.value)
    pick(full, "#examples", "xor")
    pick(full, "#examples", dict(earlier_work(full))["b,z"])
    assert texts(full, "#results .chip") == ["two"]


def test_copy_in_a_cross_site_frame(framed):
    page, frame = framed
    page.evaluate("document.body.insertAdjacentHTML('beforeend', '<textarea></textarea>')")
    frame.locator("#tab-export").click()
    expect(frame.locator("#export")).to_contain_text("IF b = r")
    frame.locator("#tools-panel .copy").click()
    expect(frame.locator("#tools-panel .copy")).to_have_attribute("data-said", "copied")
    page.press("textarea", "ControlOrMeta+v")
    assert page.input_value("textarea").startswith("IF b = r THEN z = one")


def test_copy_begins_within_the_click_as_safari_demands(page):
    open_tool(page, "export")
    began = page.evaluate(
        """() => {
          let began = false;
          navigator.clipboard.write = async () => { began = true; };
          document.querySelector("#tools-panel .copy").click();
          delete navigator.clipboard.write;
          return began;
        }"""
    )
    assert began


def test_a_double_click_in_practice_is_one_choice_and_ending_has_an_undo(page):
    open_tool(page, "practice")
    click(page, "#start-practice")
    click(page, "#practice-splits >> text=Outlook")
    page.hover("#practice-splits >> text=Humidity")
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settle(page)
    expect(page.locator("#practice h3")).to_have_text("Outlook = Sunny AND Humidity = High")
    assert page.locator("#practice .wrong").count() == 0
    click(page, "#end-practice")
    click(page, "#undo")
    expect(page.locator("#practice h3")).to_have_text("Outlook = Sunny AND Humidity = High")


def test_practice_that_another_role_sets_aside_has_an_undo(page):
    open_tool(page, "practice")
    click(page, "#start-practice")
    for choice in ("splits >> text=Outlook", "splits >> text=Humidity", "leaves >> text=No"):
        click(page, f"#practice-{choice}")
    show_roles(page)
    pick(page, "[aria-label='Role of Outlook']", "ignored")
    click(page, "#practice-splits >> text=Humidity")
    click(page, "#undo")
    pick(page, "[aria-label='Role of Outlook']", "category")
    expect(page.locator("#practice h3")).to_have_text("Outlook = Sunny AND Humidity = Normal")


def test_a_double_click_makes_one_exercise(page):
    fill(page, "#data", OWN)
    open_tool(page, "practice")
    page.dblclick("#make-exercise")
    settle(page)
    click(page, "#undo")
    assert page.input_value("#data") == OWN


def test_marking_a_figure_moves_no_button_in_a_narrow_panel(site, visit):
    practice = {"choices": [], "at": 0, "typed": [], "help": 0}
    link = fragment(lesson_file(data=TABLE, embed=True, tool="practice", practice=practice))
    page = visit(site.url + link, viewport={"width": 800, "height": 640})
    before = page.locator("#practice-splits").bounding_box()
    page.fill(".questions input >> nth=0", "0.941")
    page.keyboard.press("Enter")
    expect(page.locator(".mark").first).to_contain_text("rounding")
    assert page.locator("#practice-splits").bounding_box() == before


def test_the_second_click_of_a_double_click_presses_nothing_new(page):
    page.dispatch_event("#tab-test", "click", {"detail": 1})
    page.dispatch_event("#tab-export", "click", {"detail": 2})
    expect(page.locator("#tab-test")).to_have_attribute("aria-current", "true")


def test_a_tie_choice_waits_while_a_depth_is_tried(page):
    open_as_printed(page, "watermelon-2.0")
    select_node(page, "根蒂")
    click(page, "text=Take 触感")
    chosen = tree_on(page)
    open_tool(page, "options")
    for depth in ("0", "1"):
        fill(page, "#max_depth", depth)
        expect(page.locator("#waiting")).to_contain_text("触感 at 纹理 = 清晰")
    fill(page, "#max_depth", "10")
    assert tree_on(page) == chosen
    click(page, "#reset-forced")
    assert tree_on(page) != chosen
    click(page, "#undo")
    assert tree_on(page) == chosen


@pytest.mark.parametrize(
    ("texts_pasted", "target", "ignored"),
    [
        ([TABLE.replace("Hot", "Warm", 1)[:-3] + "Yes\n"], "Wind", "Outlook"),
        (["", TABLE.replace("Hot", "Warm", 1).replace(",", "\t")], "Wind", "Outlook"),
        ([TABLE.replace("Wind", "Breeze").replace("Outlook", "Sky")], "Breeze", "Sky"),
        (
            [TABLE.split("\n")[0] + "\nFog,Cold,Low,Calm,No\nSnow,Cold,Wet,Gale,Yes"],
            "Wind",
            "Outlook",
        ),
    ],
    ids=["mended", "cut and pasted", "renamed", "other rows"],
)
def test_choices_outlast_an_edit_of_the_table(page, texts_pasted, target, ignored):
    choose_class(page, "Wind")
    pick(page, "[aria-label='Role of Outlook']", "ignored")
    for text in texts_pasted:
        fill(page, "#data", text)
    assert page.input_value("#target") == target
    assert page.input_value(f"[aria-label='Role of {ignored}']") == "ignored"


def test_rows_that_a_file_replaces_stay_after_the_undo_has_gone(page):
    fill(page, "#rows", "Rain,Hot,High,Weak")
    open_file(page, "rows.csv", b"Sunny,Hot,High,Weak", field="rows")
    click(page, ".messages [aria-label=Dismiss]")
    pick(page, "#examples", earlier_work(page)[0][1])
    assert (page.input_value("#rows"), tree_on(page)) == ("Rain,Hot,High,Weak", TENNIS)
