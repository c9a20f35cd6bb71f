"""Paste a table, see its tree, classify rows."""

import pytest
from playwright.sync_api import expect

import id3py
from id3py.examples import BOOKS, example_lesson, example_text
from id3py.workbench import OPERATIONS
from id3py.workbench.lesson import Lesson
from tests.browser.actions import (
    choose_class,
    click,
    drop,
    fill,
    open_file,
    open_tool,
    paste,
    pick,
    texts,
    tree_on,
)
from tests.site import PREFIX, settle
from tests.support import CASES, FISH_DICT, TENNIS, needs_cases
from tests.unit.test_formats import workbook


def test_the_first_tree_shows_before_python_and_typed_text_waits_for_it(site, visit):
    site.rules[".wasm"] = "hold"
    page = visit(wait=False)
    expect(page.locator("#working")).to_contain_text("0.247")
    assert (tree_on(page), page.get_attribute("html", "data-state")) == (TENNIS, "loading")
    page.wait_for_function("() => document.querySelector('progress').value > 0")
    assert float(page.get_attribute("progress", "value")) < 1
    page.fill("#data", example_text("fish"))
    expect(page.locator("#out-of-date")).to_contain_text("as soon as Python is ready")
    site.released.set()
    settle(page)
    assert page.text_content("#dict") == FISH_DICT


def test_only_our_own_files_are_asked_for_and_no_data_leaves(site, visit):
    page, asked = visit("about:blank", wait=False), []
    page.context.on("request", lambda it: asked.append((it.method, it.url, it.post_data)))
    page.goto(site.url)
    settle(page)
    assert not any("chardet" in path or "openpyxl" in path for path in site.requests)
    open_file(page, "secret.csv", example_text("loan").encode("gbk"))
    assert list(tree_on(page)) == ["有自己的房子"]
    open_file(page, "secret.xlsx", workbook([["a", "y"], ["p", "secret"], ["q", "no"]]))
    assert tree_on(page) == {"a": {"p": "secret", "q": "no"}}
    assert any(
        "openpyxl" in url for _, url, _ in asked
    )  # so the worker's requests are recorded too
    assert {(method, url.startswith(site.url), body) for method, url, body in asked} == {
        ("GET", True, None)
    }
    assert all((site.folder / path.removeprefix(PREFIX)).exists() for path in site.requests)


@pytest.mark.host_python
def test_the_language_follows_the_browser_and_can_be_switched(visit):
    page = visit(locale="zh-CN")
    expect(page.locator("#working")).to_contain_text("信息增益最大")
    fill(page, "#data", "a,b\n")
    expect(page.get_by_role("alert")).to_contain_text("没有数据行")
    click(page, "#language")
    expect(page.get_by_role("alert")).to_contain_text("no rows of data")


@pytest.mark.parametrize("name", BOOKS)
@pytest.mark.slow
def test_pyodide_and_cpython_agree_on_every_example(page, name):
    lesson = Lesson(None)
    lesson.fields.update(example_lesson(name, "en"))
    pick(page, "#examples", name)
    assert page.text_content("#dict") == OPERATIONS["tree"](lesson)["tree"]["dict"]
    open_tool(page, "solution")
    as_text = "markup => new DOMParser().parseFromString(markup, 'text/html').body.textContent"
    assert page.text_content("#solution").strip() == page.evaluate(
        as_text, OPERATIONS["solution"](lesson)
    )


def test_a_pasted_table_does_not_inherit_the_examples_conventions(page):
    fill(page, "#data", example_text("watermelon-2.0").replace(",", "\t"))
    assert tree_on(page) == id3py.fit(id3py.parse_table(example_text("watermelon-2.0"))).to_dict()
    assert page.locator("#tree .counts", has_text="no rows").count() == 0


def test_the_class_column_and_roles_can_be_chosen(page):
    fill(page, "#data", "ID,y,a\n1,no,p\n2,no,p\n3,yes,q\n4,yes,q\n5,yes,p")
    expect(page.locator("#notices")).to_contain_text("“ID” is different in every row")
    choose_class(page, "y")
    assert tree_on(page) == {"a": {"p": "no", "q": "yes"}}
    pick(page, "[aria-label='Role of ID']", "category")
    assert list(tree_on(page)) == ["ID"]
    expect(page.locator("#working")).to_contain_text("gives every row a branch of its own")


def test_the_guesses_about_reading_can_be_changed(page):
    fill(page, "#data", "a;b,y\np;q,no\np;r,yes")
    click(page, "#reading summary")
    pick(page, "#separator", "comma")
    assert tree_on(page) == {"a;b": {"p;q": "no", "p;r": "yes"}}
    pick(page, "#header", "false")
    assert tree_on(page) == {"Column A": {"a;b": "y", "p;q": "no", "p;r": "yes"}}
    open_file(page, "old.csv", "a,y\né,no\nx,yes".encode("cp1252"))
    pick(page, "#encoding", "cp1251")
    assert (tree_on(page), page.input_value("#data")) == (
        {"a": {"й": "no", "x": "yes"}},
        "a,y\nй,no\nx,yes",
    )
    open_file(
        page,
        "two.xlsx",
        workbook([["a", "y"], ["p", "no"]], [["b", "y"], ["p", "no"], ["q", "yes"]]),
    )
    pick(page, "#sheet-name", "S1")
    assert tree_on(page) == {"b": {"p": "no", "q": "yes"}}


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-16", "色泽"),
        ("big5", "天氣溫度"),
        ("shift_jis", "今日の天気と気温"),
        ("cp1251", "Погода"),
        ("cp949", "날씨"),
    ],
)
def test_a_dropped_file_in_any_encoding(page, encoding, name):
    drop(page, "main", "a.csv", f"{name},y\n{name}1,no\n{name}2,yes\n".encode(encoding))
    assert list(tree_on(page)) == [name]


def test_bad_input_keeps_the_text_and_marks_the_tree_out_of_date(page):
    ragged = example_text("play-tennis") + "Sunny,Hot\n"
    fill(page, "#data", ragged)
    expect(page.get_by_role("alert")).to_contain_text("Row 15 (line 16) has 2 cells")
    expect(page.locator("#out-of-date")).to_contain_text("Out of date")
    assert (page.input_value("#data"), tree_on(page)) == (ragged, TENNIS)
    open_file(page, "picture.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    expect(page.get_by_role("alert")).to_contain_text("picture")
    click(page, "#undo")
    assert page.input_value("#data") == ragged


def test_lists_fold_by_mouse_and_by_keyboard(page):
    assert texts(page, "#tree summary")[0] == "Outlook No 5 Yes 9"
    page.locator("#tree summary .counts").first.click()
    assert page.locator("#tree .node").count() == page.locator("#diagram [data-id]").count() == 1
    page.focus("#tree summary")
    for key in ("Enter", "ArrowDown", "ArrowLeft", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    settle(page)
    expect(page.locator("#working h3")).to_have_text("Outlook = Sunny AND Humidity = High")
    assert page.locator("#tree .node").count() == 8
    page.locator("#tree summary .counts").nth(1).click()
    assert page.locator("#tree .node").count() == 6
    pick(page, "#examples", "lenses")
    click(page, "#collapse-all")
    assert page.locator("#tree .node").count() == 1
    click(page, "#expand-all")
    assert page.locator("#tree .node").count() == 15  # Harrington, figure 3.8


def test_rows_are_classified_and_their_path_is_lit(page):
    fill(page, "#rows", "Rain,Mild,High,Strong\nRain,Mild\nFog,Mild,High,Weak")
    assert texts(page, "#results .chip") == ["No", "Yes"]
    assert texts(page, "#tree .lit .chip") == ["Outlook", "Wind", "No"]
    expect(page.locator("#results")).to_contain_text("Row 2 has 2 cells")
    expect(page.locator("#results")).to_contain_text("Outlook = Fog has no branch")
    pick(page, "#form-1", "Normal")
    assert texts(page, "#answer .chip") == ["Yes"]
    assert texts(page, "#tree .lit .chip") == ["Outlook", "Humidity", "Yes"]
    pick(page, "#form-1", "?")
    expect(page.locator("#answer")).to_contain_text("No 60.0%, Yes 40.0%")


def test_a_pasted_nested_dict_is_drawn_and_used(page):
    fill(page, "#data", FISH_DICT)
    fill(page, "#rows", "1,1\n1,7")
    assert texts(page, "#results .chip") == ["yes"]
    expect(page.locator("#results")).to_contain_text("no branch for 7")


@needs_cases
def test_mushroom(page):
    text = (CASES / "uci/mushroom.csv").read_text()
    paste(page, "#data", text)
    assert list(tree_on(page)) == ["odor"]
    rows = text.splitlines()[1:40]
    fill(page, "#rows", "\n".join(row[:-2] for row in rows))
    assert texts(page, "#results .chip") == [row[-1] for row in rows]
