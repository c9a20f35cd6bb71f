"""Marking, practice, exercises, printing and exports."""

import ast
import contextlib
import io
from xml.etree import ElementTree

from playwright.sync_api import expect

import id3py
from tests.browser.actions import (
    click,
    download,
    fill,
    open_as_printed,
    open_file,
    open_tool,
    pick,
    show_roles,
    texts,
    tree_on,
)
from tests.site import settle
from tests.support import AWKWARD, FIXTURES, ROOT, TENNIS, awkward_csv


def test_check_my_tree(page):
    open_tool(page, "check")
    fill(page, "#answer-tree", repr(TENNIS))
    expect(page.locator("#verdict")).to_contain_text("Correct")
    fill(page, "#answer-tree", repr(TENNIS).replace("'Wind'", "'Humidity'"))
    for words in ("wrong node is at Outlook = Rain", "over the whole table", "0.971"):
        expect(page.locator("#verdict")).to_contain_text(words)


def test_practice_hides_the_tree_until_it_is_worked_out(page):
    open_as_printed(page, "fish")
    open_tool(page, "practice")
    click(page, "#start-practice")
    assert (texts(page, "#tree .chip"), page.text_content("#dict")) == (["?"], "")
    for box, typed in zip(page.locator(".questions input").all(), ["0.97", "0.5", "0.171"]):
        box.fill(typed)
        box.press("Enter")
        settle(page)
    assert texts(page, ".questions .mark") == ["✓ right", "✗ not yet", "✓ right"]
    click(page, "#practice-splits >> text=是否有脚蹼")
    expect(page.locator("#practice")).to_contain_text("Not that one")
    click(page, "#help")
    expect(page.locator("#practice")).not_to_contain_text("0.420")
    click(page, "#help")
    expect(page.locator("#practice")).to_contain_text("0.420")
    click(page, "#practice-splits >> text=不浮出水面")
    assert (texts(page, "#grid .lit th"), page.input_value(".questions input")) == (["4", "5"], "")
    for choice in (
        "leaves >> text=no",
        "splits >> text=是否有脚蹼",
        "leaves >> text=no",
        "leaves >> text=yes",
    ):
        click(page, f"#practice-{choice}")
    expect(page.locator("#practice")).to_contain_text("Done")


def test_an_exercise_is_the_same_as_in_cpython_and_prints_with_or_without_its_solution(page):
    open_tool(page, "practice")
    fill(page, "#exercise-seed", "7")
    click(page, "#make-exercise")
    assert page.input_value("#data") == (FIXTURES / "exercise-7.csv").read_text(encoding="utf-8")
    page.evaluate("window.print = () => {}; 0")
    for button, worked in (("#print-question", False), ("#print-answer", True)):
        click(page, button)
        page.emulate_media(media="print")
        assert (page.is_visible("#sheet table"), page.is_visible("#app")) == (True, False)
        assert (page.is_visible("#sheet svg"), "Gain(" in page.inner_text("#sheet")) == (
            worked,
            worked,
        )
        page.emulate_media(media="screen")
        page.evaluate("dispatchEvent(new Event('afterprint'))")


def test_awkward_text_stays_text_on_the_page_and_in_pictures(page):
    fill(page, "#data", awkward_csv())
    fill(page, "#rows", awkward_csv())
    assert texts(page, "#tree .branch") == [f"{text} →" for text in AWKWARD]
    for tool in ("working", "options", "test", "solution", "practice", "export"):
        open_tool(page, tool)
        assert page.locator("#app img, #app script").count() == 0
    svg = ElementTree.fromstring(download(page, "#save-svg"))
    assert {it.tag.split("}")[1] for it in svg.iter()} <= {
        "svg",
        "g",
        "rect",
        "path",
        "text",
        "title",
    }
    shown = "".join(it.text for it in svg.iter() if it.tag.endswith("text"))
    assert all(text in shown for text in AWKWARD)
    assert download(page, "#save-png").startswith(b"\x89PNG")
    assert download(page, "#save-csv").startswith(b"\xef\xbb\xbf")


def test_mermaid_draws_awkward_text_as_typed(browser):
    source = id3py.render(id3py.fit(id3py.parse_table(awkward_csv())), "mermaid")
    page = browser.new_page()
    page.add_script_tag(path=ROOT / "web/node_modules/mermaid/dist/mermaid.min.js")
    page.evaluate(
        "async it => { document.body.innerHTML = (await mermaid.render('a', it)).svg; }", source
    )
    assert sorted(texts(page, ".edgeLabel")) == sorted(AWKWARD)
    assert page.locator("img, a").count() == 0
    page.close()


def test_a_saved_tree_opens_and_classifies_without_its_table(page):
    open_as_printed(page, "watermelon-3.0")
    open_tool(page, "export")
    pick(page, "#format", "json")
    grown = tree_on(page)
    for saved in (download(page, "#save-export"), (FIXTURES / "tree-v1.json").read_bytes()):
        pick(page, "#examples", "xor")
        open_file(page, "tree.json", saved)
        fill(page, "#rows", "纹理,密度,触感\n清晰,0.3,硬滑\n陌生,0.3,硬滑")
        assert (tree_on(page), texts(page, "#results .chip")) == (grown, ["否", "否"])


def test_the_snippet_gives_the_pages_result(page):
    open_as_printed(page, "watermelon-2.0-train")
    show_roles(page)
    pick(page, "[aria-label='Role of 触感']", "ignored")
    open_tool(page, "options")
    pick(page, "#prune", "reduced_error")
    fill(page, "#rows", page.input_value("#validation"))
    open_tool(page, "export")
    pick(page, "#format", "snippet")
    with contextlib.redirect_stdout(io.StringIO()) as out:
        exec(download(page, "#save-export").decode(), {})
    printed = list(map(ast.literal_eval, out.getvalue().splitlines()))
    assert printed == [tree_on(page), texts(page, "#results .chip")]
