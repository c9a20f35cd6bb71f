"""Printed sheets, and pictures of big trees."""

import re
import struct
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import id3py
from id3py.examples import example_text
from tests.browser.actions import click, download, open_tool, paste, pick, texts
from tests.papers import csv_of, long_words, lookup, needs, pdf_text, sample, squeezed, survey
from tests.support import CASES, ROOT, awkward_csv, example, needs_cases

A4_TEXT = 700  # pixels


@pytest.fixture
def printer(page):
    """The page, with a Print that leaves the sheet in place."""
    page.evaluate("window.print = () => {}; 0")
    yield page
    page.evaluate("dispatchEvent(new Event('afterprint'))")


def print_solution(page):
    open_tool(page, "solution")
    click(page, "#print-solution")
    page.set_viewport_size({"width": A4_TEXT, "height": 900})
    page.emulate_media(media="print")


def picture_scale(page):
    return page.eval_on_selector(
        "#sheet svg", "it => Math.min(it.getScreenCTM().a, it.getScreenCTM().d)"
    )


def svg_of(page):
    """The picture's width, height, count of nodes and text."""
    open_tool(page, "export")
    svg = ElementTree.fromstring(download(page, "#save-svg"))
    nodes = sum("data-id" in it.attrib for it in svg.iter())
    return int(svg.get("width")), int(svg.get("height")), nodes, "".join(svg.itertext())


def png_size(page):
    return struct.unpack(">II", download(page, "#save-png")[16:24])


@pytest.mark.parametrize(
    "text", [sample("wide.csv"), survey(12, 40, 0), long_words()], ids=["wide", "forty", "long"]
)
def test_every_column_is_on_the_printed_page(printer, text):
    paste(printer, "#data", text)
    print_solution(printer)
    assert set(text.splitlines()[0].split(",")) <= set(texts(printer, "#sheet th"))
    edges = printer.eval_on_selector_all(
        "#sheet :is(th, td, math, svg)", "all => all.map(it => it.getBoundingClientRect().right)"
    )
    assert 0 < max(edges) <= A4_TEXT
    assert printer.evaluate("document.documentElement.scrollWidth") <= A4_TEXT


@needs("pdftotext")
def test_a_pruned_tree_is_printed_as_it_ends_up(printer, tmp_path):
    pick(printer, "#examples", "noisy")
    open_tool(printer, "options")
    pick(printer, "#prune", "pessimistic")
    print_solution(printer)
    assert (printer.locator("#sheet svg [data-id]").count(), picture_scale(printer)) == (5, 1)
    printer.pdf(path=tmp_path / "sheet.pdf", format="A4")
    printed = pdf_text(tmp_path / "sheet.pdf")
    assert "too many to print" in printed
    assert printed.count("\f") <= 8


def test_the_solution_ends_in_words_beside_the_diagram_and_in_a_picture_on_paper(printer):
    open_tool(printer, "solution")
    assert [printer.is_visible(f"#solution {it}") for it in ("svg", "pre")] == [False, True]
    print_solution(printer)
    assert [printer.is_visible(f"#sheet {it}") for it in ("svg", "pre")] == [True, False]


def test_a_big_tree_is_printed_readably_and_says_what_is_left_out(printer):
    paste(printer, "#data", lookup(8, 8, 8))
    print_solution(printer)
    shown = printer.locator("#sheet svg [data-id]").count()
    assert picture_scale(printer) >= 0.6
    assert f"{shown} of its 585 nodes" in printer.text_content("#sheet svg")


@needs("pdftotext")
def test_the_browsers_own_print_gives_the_sheet_while_the_solution_is_on_show(page, tmp_path):
    def printed():
        page.pdf(path=tmp_path / "page.pdf")
        return squeezed(pdf_text(tmp_path / "page.pdf"))

    page.emulate_media(media="null")
    open_tool(page, "solution")
    assert printed().startswith("AdecisiontreeforPlay")
    assert page.locator("#sheet svg [data-id]").count() == 8
    open_tool(page, "working")
    assert "PredictsPlayTennis5leaves" in printed()


@pytest.mark.parametrize(
    ("text", "nodes"),
    [
        pytest.param(lookup(8, 8, 8), 585, id="585 nodes"),
        pytest.param(None, 1159, id="nursery", marks=needs_cases),
    ],
)
def test_a_big_tree_is_whole_and_readable_as_svg_and_png(page, text, nodes):
    paste(page, "#data", text or (CASES / "uci/nursery.csv").read_text(encoding="utf-8"))
    width, height, drawn, words = svg_of(page)
    assert (drawn, "Not the whole" in words) == (nodes, False)
    assert width < 2500
    across, down = png_size(page)
    assert across * down <= 16_777_216
    assert across / width == pytest.approx(down / height, abs=0.01)
    assert across / width >= 0.6


def test_a_png_is_scaled_to_what_ios_allows(page):
    names = [f"{letter * 50}" for letter in "abc"]
    text = lookup(6, 6, 6).replace("v", "w" * 30).replace("c0,c1,c2", ",".join(names))
    paste(page, "#data", text)
    width, height, _, _ = svg_of(page)
    across, down = png_size(page)
    assert 4 * width * height > 16_777_216 >= across * down > 16_000_000


def test_a_huge_tree_says_what_its_svg_leaves_out(page):
    paste(page, "#data", lookup(18, 18, 18))
    _, _, drawn, words = svg_of(page)
    assert f"{drawn:,} of its 6,175 nodes" in words  # 1 + 18 + 324 + 5832
    assert drawn + sum(map(int, re.findall("… ([0-9]+) more", words))) == 6175


def test_the_pages_svg_is_the_one_that_python_gives(page):
    open_tool(page, "export")
    assert download(page, "#save-svg").decode() == id3py.render(
        id3py.fit(example("play-tennis")), "svg"
    )
    assert "svg" not in page.text_content("#format").lower()


# The texts that cross a box's border, another text or the picture's edge, as the browser sets them.
MISFITS = """() => {
  const svg = document.querySelector("svg");
  const within = (a, b) => a.x >= b.x && a.x + a.width <= b.x + b.width
    && a.y >= b.y - 1 && a.y + a.height <= b.y + b.height + 1;
  const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width
    && a.y + 3 < b.y + b.height && b.y + 3 < a.y + a.height; // a line has blank room around its ink
  const texts = [...svg.querySelectorAll("text")].map((it) => [it, it.getBBox()]);
  const boxes = [...svg.querySelectorAll("[data-id] > rect:first-child")].map((it) => it.getBBox());
  return texts.filter(([text, place]) => !within(place, svg.viewBox.baseVal)
    || boxes.some((box) => meet(place, box) && !within(place, box))
    || texts.some(([other, there]) => other !== text && meet(place, there))
    || (text.matches("g > [font-weight]") && !within(place, text.parentNode.firstChild.getBBox()))
  ).map(([text]) => text.textContent);
}"""


def wordy(copies):
    """Long English and Chinese labels. Many copies make a tree too broad to stand upright."""
    words = [
        "不浮出水面是否可以生存，以及（在冬天）是否有脚蹼" * 2,
        "MAXIMUM WOMBAT",
        "dependable bandhound",
        "含糖率 ≥ 0.126 的 watermelon",
        "0000000000000000",
    ]
    rows = [[f"{at}{word}", word] for at in range(copies) for word in words]
    return csv_of([["今天下午的天气 and the humidity", "好瓜"], *rows, *rows, *rows])


@pytest.mark.parametrize("font", [None, "Liberation Sans", "Noto Sans CJK SC"])
@pytest.mark.parametrize(
    ("text", "lang"),
    [
        pytest.param(example_text("play-tennis"), "en", id="tennis"),
        pytest.param(example_text("watermelon-2.0a"), "zh", id="melons with gaps"),
        pytest.param(long_words(), "en", id="long words"),
        pytest.param(awkward_csv(), "en", id="awkward"),
        pytest.param(wordy(1), "zh", id="upright"),
        pytest.param(wordy(8), "zh", id="sideways"),
    ],
)
def test_labels_fit_their_boxes(browser, text, lang, font):
    page = browser.new_page()
    page.set_content(id3py.render(id3py.fit(id3py.parse_table(text)), "svg", lang))
    if font:
        page.add_style_tag(content=f"svg {{ font-family: '{font}' }}")
    count, misfits = page.locator("[data-id] text").count(), page.evaluate(MISFITS)
    page.close()
    assert (count > 5, misfits) == (True, [])


def test_the_picture_in_an_html_solution_shrinks_to_a_narrow_window(browser):
    page = browser.new_page(viewport={"width": 320, "height": 600})
    page.set_content(id3py.solution(example("watermelon-2.0"), "html", "zh"))
    box, has_outline = page.locator("svg").bounding_box(), page.is_visible("pre")
    page.close()
    assert 250 < box["x"] + box["width"] <= 320
    assert not has_outline


@pytest.mark.host_python
def test_a_png_that_the_browser_cannot_make_is_spoken_of(visit):
    page = visit(script="HTMLCanvasElement.prototype.toBlob = (done) => done(null)")
    open_tool(page, "export")
    click(page, "#save-png")
    expect(page.get_by_role("alert")).to_contain_text("could not make the PNG")


def test_mermaid_draws_the_top_of_a_big_tree_with_its_note(browser):
    source = id3py.render(id3py.fit(id3py.parse_table(lookup(8, 8, 8))), "mermaid")
    page = browser.new_page()
    page.add_script_tag(path=ROOT / "web/node_modules/mermaid/dist/mermaid.min.js")
    page.evaluate(
        "async it => { document.body.innerHTML = (await mermaid.render('a', it)).svg; }", source
    )
    boxes = texts(page, ".node")
    page.close()
    assert any(f"shows{len(boxes) - 1}ofthe585nodes" in squeezed(box) for box in boxes)
