"""A student comes back to a homework, or somebody else sits down at the same computer."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    click,
    download,
    earlier_work,
    fill,
    go_on,
    lesson_in,
    new_tab,
    open_file,
    pick,
    put,
    reload,
    sign_in,
    task_link,
    texts,
)
from tests.browser.test_appearance import faults
from tests.browser.test_homework import enter, table_on
from tests.site import PREFIX, settle
from tests.support import FIXTURES

pytestmark = pytest.mark.host_python

FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"
STORED = "JSON.stringify([{...localStorage}, {...sessionStorage}])"
SHOWN = """[document.body.textContent,
  ...[...document.querySelectorAll("input, textarea")].map((box) => box.value)].join()"""
# Fills the store with newer drafts, of which the browser keeps only the latest hundred.
ADD_DRAFTS = """(site) => {
  for (let at = 0; at < 120; at++) {
    const lesson = { data: `a${at},y\\np,no` };
    const draft = { version: 5, savedAt: Date.now() + at, title: "a", edited: true, lesson };
    localStorage.setItem(`${site}draft:filler-${at}`, JSON.stringify(draft));
  }
}"""


def answer(page, kind, text):
    if kind == "tree":
        fill(page, "#task-answer", text)
    else:
        click(page, "#open-editor")
        put(page, text)
        click(page, "#to-homework")


def shows_secret(page):
    """Whether any place, or any entry of earlier work, has the first student's name or answer."""
    seen = ""
    for entry in [None, *earlier_work(page)] if page.is_visible("#examples") else [None]:
        if entry:
            click(page, "#place-explore")
            if entry[1] in dict(map(reversed, earlier_work(page))):
                pick(page, "#examples", entry[1])
        for place in ("practise", "code", "explore"):
            click(page, f"#place-{place}")
            seen += page.evaluate(SHOWN)
    return "secret" in seen.lower()


@pytest.mark.parametrize("kind", ["tree", "program"])
@pytest.mark.parametrize("leaves", [True, False], ids=["leaves", "just closes the tab"])
def test_the_next_person_sees_no_work_and_its_owner_can_remove_it(site, visit, kind, leaves):
    link = task_link(site, kind)
    first = sign_in(visit(link), "a1", "Ann Secret")
    answer(first, kind, "secret = 1")
    if leaves:
        click(first, "#leave-task")
        assert not shows_secret(first)
        first.go_back()
        settle(first)
        assert not shows_secret(first)
    page = new_tab(first, site.url)
    first.close()
    assert not shows_secret(page)
    page.goto(link)
    expect(page.locator("#returning")).to_contain_text("Continue as a1?")
    assert ("secret" in page.evaluate(SHOWN).lower(), faults(page)) == (False, [])
    assert not shows_secret(sign_in(page, "b2"))

    page.goto(link)
    expect(page.locator("#returning")).to_contain_text("Continue as b2?")
    assert "secret = 1" in sign_in(page, "A1").evaluate(SHOWN)
    click(page, "#remove-work")
    assert "secret" not in (page.evaluate(STORED) + page.evaluate(SHOWN)).lower()
    click(page, "#undo")
    assert "secret = 1" in go_on(page).evaluate(SHOWN)


def test_work_that_is_removed_in_one_tab_goes_from_the_other(site, visit):
    link = task_link(site, "tree")
    page = sign_in(visit(link), "1")
    fill(page, "#task-answer", "secret")
    click(new_tab(page, link), "#remove-work")
    expect(page.locator("#student-id")).to_have_value("")
    assert "secret" not in page.evaluate(STORED) + page.evaluate(SHOWN)


@pytest.mark.parametrize(("typed", "again"), [("Straße", "STRASSE"), ("ab12", "ＡＢ 12")])
def test_an_id_is_one_student_however_it_is_typed(site, visit, typed, again):
    page = sign_in(visit(task_link(site, "tree")), typed)
    fill(page, "#task-answer", "mine")
    for spelling in (again, f"{typed[:2]}\u200b{typed[2:]}"):
        click(page, "#change-student")
        assert sign_in(page, spelling).input_value("#task-answer") == "mine"


def test_homework_never_makes_room_for_drafts(site, visit):
    link = task_link(site, "tree")
    page = sign_in(visit(link), "1")
    fill(page, "#task-answer", "mine")
    click(page, "#leave-task")
    page.evaluate(ADD_DRAFTS, f"id3py:{PREFIX}")
    pick(page, "#examples", "xor")
    assert not any("Week 3" in title for title, _ in earlier_work(page))
    assert go_on(new_tab(page, link)).input_value("#task-answer") == "mine"


def test_with_a_full_store_the_advice_works(site, visit):
    link = task_link(site)
    page = sign_in(visit(link, script=FULL), "007", "Ann")
    table = table_on(page)
    enter(page, 0, "0.123")
    said = page.inner_text("#app")
    assert [text in said for text in ("cannot store", "Share", "is stored")] == [True, False, False]
    saved = download(page, "#save-work")

    click(page, "#leave-task")
    expect(page.locator(".messages")).to_contain_text("not stored")
    click(page, "#undo")
    assert go_on(page).input_value(".questions input") == "0.123"

    other = visit(link)
    open_file(other, "notes.txt", b"nothing here", field="saved-work")
    expect(other.get_by_role("alert")).to_contain_text("no saved work")
    open_file(other, "007.id3py.txt", saved, field="saved-work")
    expect(other.locator("#whose")).to_contain_text("007 · Ann")
    expect(other.locator("#task-rows")).to_be_visible()
    assert (table_on(other), texts(other, ".mark")[0][0]) == (table, "✗")
    assert other.input_value(".questions input") == "0.123"
    expect(other.locator("#where-kept")).to_contain_text("seven days")

    other.goto(task_link(site, title="Week 5"))
    open_file(other, "007.id3py.txt", saved, field="saved-work")
    expect(other.get_by_role("alert")).to_contain_text("another homework")


def test_a_program_of_ones_own_outlasts_a_program_homework(site, visit):
    page = visit(site.url + "#code")
    put(page, "own = 1")
    page.goto(task_link(site, "program"))
    answer(sign_in(page, "1"), "program", "homework = 1")
    click(page, "#place-code")
    for _, entry in earlier_work(page):
        click(page, "#place-explore")
        pick(page, "#examples", entry)
    click(page, "#place-code")
    reload(page)
    expect(page.locator("#program")).to_have_text("own = 1")


@pytest.mark.parametrize(
    ("name", "key"), [("draft-v4.json", "draft:1"), ("homework-v1.json", "homework:1")]
)
def test_stored_work_opens_whole_and_stays_in_no_draft(site, visit, name, key):
    page = visit()
    stored = (FIXTURES / name).read_text(encoding="utf-8")
    page.evaluate(f"localStorage.setItem('id3py:{PREFIX}{key}', {json.dumps(stored)})")
    page = new_tab(page, site.url + (FIXTURES / "link-v4.txt").read_text().strip())
    assert page.locator("#summary").count() == 0
    expect(go_on(page).locator("#summary")).to_contain_text("98%")
    click(page, "#remove-work")
    assert "steps" not in page.evaluate(STORED)


def test_a_second_click_on_remove_takes_nobody_elses_work(site, visit):
    link = task_link(site, "tree")
    page = visit(link)
    for student in "12":
        fill(sign_in(page, student), "#task-answer", f"tree of {student}")
        click(page, "#change-student")
    click(page, "#remove-work")
    assert page.locator("#remove-work").count() == 0
    assert [f"tree of {student}" in page.evaluate(STORED) for student in "12"] == [True, False]


def test_leaving_takes_the_results_the_undo_and_the_other_tabs_along(site, visit):
    link = task_link(site, "program")
    page = sign_in(visit(link), "1")
    other = go_on(new_tab(page, link))
    page.bring_to_front()
    click(page, "#open-editor")
    put(page, "print('secret')")
    page.click("#run-code")
    expect(page.locator("#printed")).to_contain_text("secret", timeout=60_000)
    click(page, "#to-homework")
    click(page, "#leave-task")
    click(page, "#undo")
    assert not shows_secret(page)
    expect(other.locator("#student-id")).to_be_visible()


def test_an_undo_never_signs_a_student_back_in(site, visit):
    page = sign_in(visit(task_link(site, "tree")), "1")
    fill(page, "#task-answer", "older")
    saved = download(page, "#save-work")
    fill(page, "#task-answer", "newer")
    click(page, "#change-student")
    open_file(page, "1.id3py.txt", saved, field="saved-work")
    expect(page.locator("#undo")).to_be_visible()
    click(page, "#change-student")
    assert page.locator("#undo").count() == 0


def test_a_program_that_a_version_4_draft_kept_after_leaving_is_not_shown(site, visit):
    link = task_link(site, "program")
    work = lesson_in(link)["homework"] | {"student": "1", "started": True, "answer": "secret = 1"}
    work["lang"] = "en"
    page = visit()
    for at, homework in enumerate([work, None]):
        lesson = {"code": "secret = 1", "homework": homework}
        draft = {"version": 4, "savedAt": 2e12 + at, "edited": True, "title": "", "lesson": lesson}
        stored = [f"id3py:{PREFIX}draft:{at}", json.dumps(draft)]
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", stored)
    assert not shows_secret(new_tab(page, site.url))
    expect(go_on(new_tab(page, link)).locator("#task-program")).to_have_text("secret = 1")
