"""Accessibility and layout, in both sizes, colour schemes and languages."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import click, fill, open_as_printed, open_tool, pick, select_node
from tests.support import ROOT

AXE = (ROOT / "web/node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")
SMALL_TEXT = """() => {
  const small = [];
  const walker = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
  for (let text; (text = walker.nextNode()); ) {
    const holder = text.parentElement;
    if (!text.data.trim() || !holder.checkVisibility() || holder.tagName === "title") continue;
    const { a, b } = holder.getScreenCTM?.() ?? { a: 1, b: 0 }, scale = Math.hypot(a, b);
    const size = parseFloat(getComputedStyle(holder).fontSize) * scale;
    if (size < 11.95) small.push(`${text.data.trim()}: ${size}`);
  }
  return small;
}"""


def faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    found = page.evaluate("axe.run()")["violations"]
    found = [f"{it['id']}: {node['html'][:150]}" for it in found for node in it["nodes"]]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append("the page scrolls sideways")
    return found + page.evaluate(SMALL_TEXT)


@pytest.mark.parametrize(
    ("width", "scheme", "lang"),
    [(1440, "light", "en"), (1440, "dark", "zh"), (390, "dark", "en"), (390, "light", "zh")],
)
def test_no_screen_has_an_accessibility_or_layout_fault(page, width, scheme, lang):
    page.set_viewport_size({"width": width, "height": 900})
    page.emulate_media(color_scheme=scheme)
    if lang == "zh":
        click(page, "#language")
    assert faults(page) == []
    open_as_printed(page, "watermelon-3.0")
    select_node(page, "密度")
    fill(page, "#rows", "纹理,密度,触感\n?,0.5,硬滑\n清晰")
    for button in (
        ".bar summary",
        "#by-hand summary",
        "#reading summary",
        "#share",
        "#step-grow",
        "#step-next",
    ):
        click(page, button)
    assert faults(page) == []
    click(page, "#share")
    open_as_printed(page, "watermelon-2.0-train")
    open_tool(page, "options")
    click(page, "#conventions summary")
    pick(page, "#prune", "pre")
    for tool in ("options", "test", "solution", "export", "check"):
        open_tool(page, tool)
        assert faults(page) == [], tool
    fill(page, "#answer-tree", "{'触感': {'硬滑': '是'}}")
    assert faults(page) == []
    for button in ("#tab-practice", "#start-practice", "#help", "#help"):
        click(page, button)
    assert faults(page) == []


def test_a_diagram_that_is_too_large_pans_zooms_and_fits(page):
    expect(page.locator("#fit")).to_have_count(0)
    pick(page, "#examples", "noisy")
    click(page, "#expand-all")
    root, frame = page.locator("#diagram [data-id='0']"), page.locator("#diagram").bounding_box()
    page.click("#fit")
    page.wait_for_timeout(100)
    before = root.bounding_box()
    page.get_by_label("Zoom in").click()
    page.mouse.move(frame["x"] + 10, frame["y"] + 100)
    page.mouse.down()
    page.mouse.move(frame["x"] + 110, frame["y"] + 100, steps=3)
    page.mouse.up()
    page.wait_for_timeout(100)
    assert root.bounding_box()["width"] > before["width"]
    assert root.bounding_box()["x"] > before["x"] + 50
    page.click("#fit")
    page.wait_for_timeout(100)
    assert root.bounding_box() == pytest.approx(before)
