"""Links, lesson files and drafts."""

import json
import random

import pytest
from playwright.sync_api import expect

from id3py.examples import example_text
from tests.browser.actions import (
    click,
    download,
    fill,
    fragment,
    open_as_printed,
    open_file,
    open_tool,
    paste,
    pick,
    select_node,
    shared,
    show_roles,
    texts,
    tree_on,
)
from tests.conftest import FUZZ
from tests.site import PREFIX, settle
from tests.support import FISH_DICT, FIXTURES, KEY, TENNIS

OWN = "a,y\np,mine\nq,yours"


def test_a_link_opens_to_the_same_screen_in_a_fresh_browser(site, visit):
    page = visit()
    open_as_printed(page, "watermelon-2.0")
    show_roles(page)
    pick(page, "[aria-label='Role of 敲声']", "ignored")
    select_node(page, "根蒂")
    click(page, "text=Take 触感")
    fill(page, "#rows", "青绿,蜷缩,浊响,清晰,凹陷,硬滑")
    for button in ("#step-grow", "#step-next", "#step-next", "#language"):
        click(page, button)
    link = shared(page)
    site.rules[".wasm"] = "hold"
    other = visit(link, wait=False)
    expect(other.locator("#data")).to_have_value(example_text("watermelon-2.0"))
    assert other.locator("#tree .node").count() == 0
    site.released.set()
    settle(other)
    assert other.inner_text("main") == page.inner_text("main")
    assert not any("#" in path or "v1." in path for path in site.requests)


def test_an_embedded_lesson_fits_a_frame_and_shows_only_its_panels(site, visit):
    page = visit()
    page.click("#share")
    page.uncheck("#panel-data")
    page.uncheck("#panel-classify")
    page.click("#share")
    page.wait_for_timeout(200)
    host = visit(site.url + next(site.folder.glob("notices-*")).name, wait=False)
    host.wait_for_load_state()
    host.set_content(f'<div style="width: 900px">{shared(page, "#embed")}</div>')
    frame = host.frame_locator("iframe")
    expect(frame.locator("html")).to_have_attribute("data-state", "ready", timeout=60_000)
    expect(frame.locator("#working")).to_contain_text("0.247")
    assert frame.locator("#data, #rows, #examples").count() == 0
    assert frame.locator("html").evaluate(
        "it => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight"
    )


def is_the_version_1_lesson(page):
    settle(page)
    expect(page.locator("#step-number")).to_have_text("2 / 5 步")
    assert tree_on(page) == KEY["pruning"][2]["tree"]
    assert texts(page, "#results .chip") == ["是"]
    show_roles(page)
    return page.input_value("[aria-label='敲声 的角色']") == "ignored"


@pytest.mark.host_python
def test_a_version_1_link_still_opens(site, visit):
    assert is_the_version_1_lesson(visit(site.url + (FIXTURES / "link-v1.txt").read_text().strip()))


def test_a_version_1_lesson_file_still_opens(page):
    open_file(page, "lesson.json", (FIXTURES / "lesson-v1.json").read_bytes())
    assert is_the_version_1_lesson(page)


@pytest.mark.host_python
def test_a_version_1_draft_still_opens(visit):
    stored = json.dumps((FIXTURES / "draft-v1.json").read_text(encoding="utf-8"))
    assert is_the_version_1_lesson(
        visit(script=f"localStorage.setItem('id3py:{PREFIX}draft:1', {stored})")
    )


@pytest.mark.parametrize("form", ["link", "lesson", "draft"])
@pytest.mark.parametrize(("version", "tool"), [(2, "check"), (3, "export")])
@pytest.mark.host_python
def test_later_versions_open_with_their_spellings_sheet_and_tool(site, visit, form, version, tool):
    stored = next(FIXTURES.glob(f"{form}-v{version}.*")).read_text(encoding="utf-8").strip()
    keep = f"localStorage.setItem('id3py:{PREFIX}draft:1', {json.dumps(stored)})"
    page = visit(site.url + stored) if form == "link" else visit(script=form == "draft" and keep)
    if form == "lesson":
        open_file(page, "lesson.json", stored.encode())
    expect(page.locator(f"#tab-{tool}")).to_have_attribute("aria-current", "true")
    assert tree_on(page) == {"Outlook": TENNIS["Outlook"] | {"SUNNY": "Yes"}}
    assert texts(page, "#results .chip") == ["Yes"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda link: link[:-9], "cut off or damaged"),
        (lambda link: link[:50] + link[50:].swapcase(), "cut off or damaged"),
        (lambda link: "#v99" + link[3:], "newer id3py"),
        (
            lambda _: fragment({"format": "id3py-lesson", "version": 1, "lesson": {"force": 3}}),
            "damaged",
        ),
        (lambda _: fragment(b" " * 60 * 2**20), "50 MB"),
    ],
    ids=["cut", "changed", "newer", "malformed", "bomb"],
)
def test_a_bad_link_gets_a_message_and_changes_nothing(page, damage, message):
    fill(page, "#data", OWN)
    page.evaluate(
        "it => { location.hash = it; }", damage((FIXTURES / "link-v1.txt").read_text().strip())
    )
    expect(page.get_by_role("alert")).to_contain_text(message)
    assert page.input_value("#data") == OWN


def follow(page, saved):
    go = """link => new Promise((done) => {
      history.replaceState(null, "", location.pathname);
      addEventListener("hashchange", () => setTimeout(done), { once: true });
      location.hash = link;
    })"""
    page.evaluate(go, fragment(saved))
    settle(page)


def test_a_link_with_odd_values_opens_or_gets_a_message(page):
    """Each field in turn gets values of every shape. The `page` fixture fails on any crash."""
    saved, rng = json.loads((FIXTURES / "lesson-v1.json").read_bytes()), random.Random(FUZZ)
    junk = [
        None,
        -1,
        2.5,
        1e300,
        True,
        "",
        "x",
        "__proto__",
        "脐部",
        [],
        [["脐部", "x"]],
        [[[], "x"]],
        {},
        "form",
    ]
    for _ in range(FUZZ or 60):
        lesson = json.loads(json.dumps(saved["lesson"]))
        lesson |= {
            "tool": rng.choice(["working", "options", "test", "check", "practice", "export"])
        }
        lesson["practice"] = rng.choice(
            [None, None, {"choices": [["leaf", "x"]], "at": 0, "typed": [], "help": 2}]
        )
        for _ in range(2):
            holder = rng.choice(
                [lesson, *(it for it in lesson.values() if it and isinstance(it, dict))]
            )
            holder[
                rng.choice([*holder, *["criterion", "seed", "max_depth"] * ("prune" in holder)])
            ] = rng.choice(junk)
        follow(page, saved | {"lesson": lesson})
        assert "fault of its own" not in page.inner_text("#app"), lesson
    follow(page, saved)
    assert is_the_version_1_lesson(page)


def test_a_table_too_large_for_a_link_goes_in_a_lesson_file(page):
    rng = random.Random(1)
    text = "x,y\n" + "".join(f"{(x := rng.random())},{x > 0.5}\n" for _ in range(3000))
    open_file(page, "big.csv", text.encode("utf-16"))
    grown = tree_on(page)
    page.click("#share")
    expect(page.locator(".share")).to_contain_text("too large for a link")
    saved = download(page, "#save-lesson")
    page.click("#share")
    pick(page, "#examples", "xor")
    open_file(page, "lesson.json", saved)
    assert tree_on(page) == grown


@pytest.mark.host_python
def test_work_survives_a_reload_an_example_and_a_link(site, visit):
    page = visit()
    page.fill("#data", OWN)
    page.fill("#rows", "q")
    page.reload()
    settle(page)
    assert (page.input_value("#data"), texts(page, "#results .chip")) == (OWN, ["yours"])
    pick(page, "#examples", "fish")
    click(page, "#undo")
    assert page.input_value("#data") == OWN
    page.goto("about:blank")
    page.goto(site.url + (FIXTURES / "link-v1.txt").read_text().strip())
    settle(page)
    expect(page.locator("#step-number")).to_be_visible()
    page.fill("#rows", "edited")
    page.reload()
    expect(page.locator("#rows")).to_have_value("edited")
    page.select_option("#examples", page.get_attribute(".earlier option:has-text('a,y')", "value"))
    expect(page.locator("#data")).to_have_value(OWN)


@pytest.mark.host_python
def test_a_big_paste_survives_a_reload_and_two_tabs_keep_their_own_work(site, visit):
    page = visit()
    paste(page, "#data", "a,y\n" + "p,no\nq,yes\n" * 60_000)
    assert page.input_value("#data") == ""
    other = page.context.new_page()
    other.goto(site.url)
    other.fill("#rows", "p")
    page.fill("#rows", "q")
    for tab, answer in ((page, "yes"), (other, "no")):
        tab.reload()
        settle(tab)
        assert texts(tab, "#results .chip") == [answer]


@pytest.mark.parametrize(
    "script",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }",
        "for (const name of ['localStorage', 'sessionStorage', 'indexedDB'])"
        " Object.defineProperty(window, name,"
        " { get() { throw new DOMException('', 'SecurityError'); } })",
    ],
    ids=["full", "blocked"],
)
def test_the_page_works_without_storage(visit, script):
    page = visit(script=script)
    fill(page, "#data", example_text("fish"))
    assert page.text_content("#dict") == FISH_DICT
    expect(page.locator(".messages")).to_contain_text("full or blocked")
    pick(page, "#examples", "xor")
    click(page, "#undo")
    assert page.text_content("#dict") == FISH_DICT


def test_cutting_the_table_and_pasting_it_back_keeps_the_lesson(page):
    pick(page, "#examples", "watermelon-2.0-train")
    text, grown = page.input_value("#data"), tree_on(page)
    fill(page, "#data", "")
    fill(page, "#data", text)
    assert tree_on(page) == grown


def test_a_limit_is_named_and_does_not_follow_to_another_table(page):
    pick(page, "#examples", "noisy")
    open_tool(page, "options")
    fill(page, "#max_depth", "1")
    expect(page.locator("#notices")).to_contain_text("Maximum depth = 1")
    fill(page, "#data", example_text("play-tennis"))
    assert tree_on(page) == TENNIS
