"""The place Code: the editor, the check, the run, and the sandbox."""

import pytest
from playwright.sync_api import expect

import id3py
from id3py.code.telling import tell
from id3py.limits import CODE_SECONDS
from id3py.teach.writer import Writer
from tests.browser.actions import (
    click,
    download,
    earlier_work,
    lesson_in,
    open_file,
    pick,
    put,
    shared,
    texts,
)
from tests.browser.test_appearance import faults
from tests.buggy_id3 import trees_of
from tests.planted import program
from tests.site import settle, wait_until_kept
from tests.support import TENNIS

BUGGY = program(
    "tutorial",
    *("labels[:])", "labels)", "len(part) / len(dataSet) * ", ""),
    *("votes.items()", "votes.iteritems()", "log(share, 2)", "log(share)"),
)


@pytest.fixture
def coding(site, visit):
    return visit(site.url + "#code")


def examine(page, button="#check-code"):
    page.click(button)
    page.wait_for_selector("main[aria-busy=false]", timeout=60_000)
    settle(page)


def saved(page):
    return download(page, "#save-code").decode()


def test_the_report_is_pythons_in_both_languages_and_the_run_is_traced(coding):
    put(coding, BUGGY)
    examine(coding)
    report = id3py.check_code(BUGGY)
    first = next(iter(report.errors.values()))
    for lang in ("en", "zh"):
        assert coding.inner_text("#code-verdict") == report.text(lang).splitlines()[0]
        expect(coding.locator(".finding")).to_have_count(1)
        on_page = coding.locator(".finding").text_content()
        told = tell(first, Writer(lang=lang))
        lines = [block.text for block in told.evidence if hasattr(block, "text")]
        assert [part for part in [*told.causes, *lines] if part not in on_page] == []
        assert faults(coding) == []
        click(coding, "#language")
    put(coding, program("tutorial", "labels[:])", "labels[;])"))
    examine(coding)
    coding.locator("text=Go to line").first.click()
    expect(coding.locator(".cm-activeLine")).to_contain_text("labels[;]")
    put(coding, program("tutorial", "labels[:])", "labels)"))
    examine(coding, "#run-code")
    expect(coding.locator("#calls .departs")).to_contain_text("createTree(‹5 rows›")
    put(coding, program("modern"))
    examine(coding, "#run-code")
    assert eval(coding.inner_text("#her-tree")) == TENNIS
    expect(coding.locator(".her-picture svg").first).to_contain_text("Humidity")
    coding.set_viewport_size({"width": 390, "height": 800})
    coding.emulate_media(color_scheme="dark")
    assert faults(coding) == []


@pytest.mark.host_python
def test_a_step_is_written_by_keyboard_with_hints_one_at_a_time(coding):
    coding.click("#start-steps")
    expect(coding.locator("#program")).to_be_focused()
    coding.keyboard.type("shares = [n / len(labels) for n in Counter(labels).values()]\n")
    coding.keyboard.type("return sum(p * log2(p) for p in shares)")
    coding.keyboard.press("Control+Enter")
    expect(coding.locator("#step-verdict")).to_contain_text("minus sign", timeout=60_000)
    coding.keyboard.type(" * -1")
    coding.keyboard.press("Escape")
    coding.keyboard.press("Tab")
    coding.keyboard.press("Enter")
    coding.click("#code-next")
    for count in (1, 2):
        coding.click("#code-hint")
        expect(coding.locator("#hints li")).to_have_count(count)
    assert texts(coding, ".six button")[:2] == ["1 entropy ✓", "2 split"]
    assert faults(coding) == []


@pytest.mark.host_python
def test_her_program_is_work_and_a_link_to_it_runs_nothing(coding, visit):
    source = program("modern")
    put(coding, source)
    pick(coding, "#examples", "fish")
    coding.reload()
    settle(coding)
    assert saved(coding) == source
    reader = visit(shared(coding))
    assert (saved(reader), reader.locator("iframe").count()) == (source, 0)
    coding.click("#code-steps")
    put(coding, "print(1)")
    coding.select_option("#examples", earlier_work(coding)[0][1])
    settle(coding)
    assert saved(coding) == source
    click(coding, "#place-explore")
    assert lesson_in(shared(coding))["code"] == ""


@pytest.mark.host_python
def test_code_that_never_ends_is_stopped_and_nothing_is_lost(coding):
    for source, said in [
        ("while True: print('x' * 99)", "printed without end"),
        ("def again(): again()\nagain()", "calls itself without end"),
        ("import os; os._exit(1)", "ended Python itself"),
        ("import itertools; sum(itertools.count())", f"stopped after {CODE_SECONDS} seconds"),
        ("while True: pass", "ran for too long"),
    ]:
        put(coding, source)
        examine(coding, "#run-code")
        expect(coding.locator("#code-results")).to_contain_text(said)
        assert saved(coding) == source
    put(coding, "import itertools; sum(itertools.count())")
    coding.click("#check-code")
    coding.click("#stop-code")
    expect(coding.get_by_role("alert")).to_contain_text("Stopped")
    assert coding.locator("iframe").count() == 0


def test_numpy_comes_only_when_it_is_imported_and_then_works_offline(site, visit):
    site.headers = {"Cache-Control": "no-store"}
    page = visit(service_workers="allow")
    wait_until_kept(page)
    assert not any("numpy" in path for path in site.requests)
    for _ in ("online", "offline"):
        click(page, "#place-code")
        put(page, program("arrays"))
        examine(page)
        expect(page.locator("#code-verdict")).to_contain_text("is right")
        click(page, "#place-explore")
        site.close()
        page.reload()
        settle(page)


def test_the_first_screen_fetches_nothing_of_code(site, visit):
    visit()
    scripts = [site.file_at(path) for path in site.requests if path.endswith((".js", ".css"))]
    assert scripts and not any("cm-editor" in file.read_text("utf-8") for file in scripts)
    assert not any("/code-" in path or "/inside-" in path for path in site.requests)


@pytest.mark.host_python
def test_a_program_is_never_replaced_without_an_undo(coding):
    put(coding, "mine = 1")
    coding.click("#code-steps")
    for replace in (
        lambda: click(coding, "#start-steps"),
        lambda: open_file(coding, "table.txt", b"a,y\np,no", field="code"),
    ):
        pick(coding, "#examples", "fish")
        click(coding, ".messages [aria-label=Dismiss]")
        replace()
        expect(coding.locator("#program")).not_to_contain_text("mine = 1")
        click(coding, "#undo")
        assert saved(coding) == "mine = 1"
    open_file(coding, "empty.ipynb", b'{"cells": []}', field="code")
    expect(coding.get_by_role("alert")).to_contain_text("no code in it")
    assert saved(coding) == "mine = 1"


@pytest.mark.host_python
def test_a_verdict_does_not_outlive_its_program_or_its_table(coding):
    put(coding, program("tutorial"))
    examine(coding)
    expect(coding.locator("#code-verdict.good")).to_be_visible()
    expect(coding.locator("#code-details")).to_contain_text("not checked")
    coding.select_option("#job-classify select", "")
    examine(coding, "#run-code")
    expect(coding.locator("#run-verdict")).to_be_visible()
    pick(coding, "#examples", "fish")
    expect(coding.locator("#run-verdict")).to_have_count(0)
    click(coding, "#code-report")
    put(coding, program("modern"))
    expect(coding.locator("#code-verdict.good")).to_have_count(0)
    assert lesson_in(shared(coding))["functions"] == []


@pytest.mark.host_python
def test_a_program_may_be_several_files(coding):
    sources = {"main.py": "from learner import create_tree", "learner.py": program("modern")}
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        for name, text in sources.items()
    ]
    coding.set_input_files("#code-file", files)
    expect(coding.locator("#program")).to_contain_text("# file: learner.py")
    examine(coding)
    expect(coding.locator("#code-verdict.good")).to_be_visible()


def test_a_program_that_cannot_be_checked_is_led_to_the_test_tables(coding):
    put(coding, program("frame_right"))
    examine(coding)
    expect(coding.locator("#code-verdict")).to_contain_text("pandas")
    click(coding, "#offer-tables")
    expect(coding.locator("#code-results")).to_contain_text("id3py.check_code(In)")
    for name, tree in trees_of("gain ratio").items():
        click(coding, f"#test-table-{name} summary")
        coding.fill(f"#test-table-{name} textarea", str(tree))
    expect(coding.locator("#tables-verdict.wrong")).to_contain_text("weights")
    expect(coding.locator("#test-table-weights")).to_contain_text("gain ratio")
    assert faults(coding) == []
    table = download(coding, "#test-table-deep >> text=Save deep.csv").decode("utf-8-sig")
    assert table == id3py.test_tables()["deep"]
    for name, tree in trees_of().items():
        coding.fill(f"#test-table-{name} textarea", str(tree))
    expect(coding.locator("#tables-verdict.good")).to_be_visible()
    coding.reload()
    expect(coding.locator("#tables-verdict.good")).to_be_visible(timeout=60_000)
    click(coding, "#code-report")
    assert lesson_in(shared(coding))["testTrees"] == []
