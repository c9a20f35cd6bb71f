"""Present and Learn."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import click, fill, pick, press, texts
from tests.browser.test_appearance import faults
from tests.papers import survey
from tests.site import settle

SMALLEST_TEXT = """() => {
  const sizes = [];
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  for (let text; (text = walker.nextNode()); ) {
    const holder = text.parentElement;
    if (!text.data.trim() || holder.closest("title, .unseen")) continue;
    const scale = holder.getScreenCTM?.()?.a ?? 1;
    sizes.push(parseFloat(getComputedStyle(holder).fontSize) * scale);
  }
  return Math.min(...sizes);
}"""


@pytest.fixture
def stage(page):
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.emulate_media(reduced_motion="reduce")
    yield page
    page.emulate_media(reduced_motion="no-preference")


def headline(page):
    return page.inner_text(".say h1")


def test_present_asks_before_it_answers(stage):
    click(stage, "#present")
    assert headline(stage) == "Which column would you ask about?"
    assert "0.247" not in stage.inner_text("main")
    press(stage, "4")
    assert texts(stage, ".piles .names b") == ["Weak", "Strong"]
    assert texts(stage, ".gauges b") == ["0.811", "1.000"]  # Mitchell, section 3.4.1.2
    assert "0.048" in stage.inner_text(".sum") and "0.247" not in stage.inner_text("main")
    middle = stage.locator(".bins").bounding_box()
    middle = middle["x"] + middle["width"] / 2
    strong = [dot for dot in stage.locator(".dot").all() if dot.bounding_box()["x"] > middle]
    assert sorted(int(dot.text_content()) for dot in strong) == [2, 6, 7, 11, 12, 14]
    press(stage, "a")
    assert "Gain(Wind)" in stage.inner_text(".side")
    press(stage, "PageDown")
    assert headline(stage) == "Outlook has the highest gain, 0.247, so split on it."
    assert "Humidity" not in stage.text_content(".poster")


def test_every_slide_reads_from_the_back_row(stage):
    click(stage, "#present")
    seen = []
    while stage.get_attribute("#mode-prune", "aria-current") is None:
        picture = stage.locator("#picture").bounding_box()
        assert picture["width"] * picture["height"] >= 1920 * 1080 / 2
        assert stage.evaluate(SMALLEST_TEXT) >= 28, headline(stage)
        seen.append(headline(stage))
        press(stage, "ArrowRight")
    assert sum("the leaf" in sentence for sentence in seen) == 5
    assert seen[-1] == "This is a leaf, so the class is “No”."
    press(stage, "PageDown")
    assert headline(stage).startswith("Would the leaf “No” do better than Humidity?")
    press(stage, "Escape")
    expect(stage.locator("#working")).to_be_visible()


def test_pruning_is_put_to_the_hall_first(stage):
    pick(stage, "#examples", "watermelon-2.0-train")
    for button in ("#present", "#mode-prune", "text=Pre-pruning"):
        click(stage, button)
    assert headline(stage) == "Is it worth asking about Navel here?"
    press(stage, "ArrowRight")
    assert "from 3/7 (42.9%) to 5/7 (71.4%)" in headline(stage)  # Zhou, figure 4.6


@pytest.mark.parametrize(
    "table",
    [survey(400, 14, 0.2), "a,y\np,no", "{'a': {'p': 'no', 'q': 'yes'}}", "no table"],
    ids=["large with gaps", "one leaf", "a dict", "refused"],
)
def test_present_takes_any_table(stage, table):
    fill(stage, "#data", table)
    click(stage, "#present")
    for keys in (["ArrowRight"], ["a", "w", "ArrowRight"], ["End"], ["ArrowRight", "ArrowLeft"]):
        press(stage, *keys)
        assert stage.locator("#picture svg").count() or stage.is_visible("[role=alert]")


@pytest.mark.host_python
def test_a_swipe_turns_the_slide(site, visit):
    page = visit(site.url + "#present", viewport={"width": 390, "height": 844}, has_touch=True)
    for kind, x in (("pointerdown", 300), ("pointerup", 100)):
        page.dispatch_event(
            "#picture", kind, {"clientX": x, "clientY": 400, "pointerType": "touch"}
        )
    expect(page.locator(".say h1")).to_have_text("What if we ask about Outlook?")


def test_learn_runs_from_start_to_end_before_python_has_loaded(site, visit):
    site.rules["/python/"] = "hold"
    page = visit(site.url + "#learn", wait=False, viewport={"width": 390, "height": 844})
    reply = page.locator("#learn-reply")

    def choose(*names):
        for name in names:
            page.locator(".choices").get_by_role("button", name=name).click()

    def done(*phrases):
        for phrase in phrases:
            expect(reply).to_contain_text(phrase)
        page.click("#learn-next.primary")

    choose("Show me a day")
    done("Outlook: Sunny", "No")
    choose("Wind")
    expect(reply).to_contain_text("still be guessing")
    choose("Outlook")
    done("“Overcast” days are alike")
    expect(page.locator("main")).not_to_contain_text("ntropy")
    page.fill("#mix", "5")
    done("entropy", "1.00")
    choose("Outlook", "Temperature", "Humidity", "Wind")
    done("8/14 × 0.81 + 6/14 × 1.00 = 0.89", "You guessed right: Outlook")
    choose("Temperature", "Ask this one")
    while page.locator("#keep-question").count():
        page.locator(".choices .column").first.click()
        choose("Ask this one")
    assert [text.split()[1] for text in texts(page, "figcaption")] == ["8", "3"]
    done("ID3's is smaller")
    choose("Rain")
    expect(reply).to_contain_text("Not that one")
    choose("Sunny", "High")
    done("The tree says: No")
    page.fill("#depth", "2")
    early = [int(text[:-1]) for text in texts(page, ".scores .value")]
    page.fill("#depth", "11")
    late = [int(text[:-1]) for text in texts(page, ".scores .value")]
    assert late[0] > early[0] + 10 and late[1] < early[1] - 10
    done("overfitting")
    assert page.get_attribute("html", "data-state") == "loading"
    site.released.set()
    page.click("#to-explore")
    settle(page)
    expect(page.locator("#data")).to_be_focused()


@pytest.mark.parametrize(
    ("width", "scheme", "lang"), [(1440, "light", "en"), (390, "dark", "zh"), (390, "light", "en")]
)
def test_no_slide_or_page_has_an_accessibility_or_layout_fault(stage, width, scheme, lang):
    stage.set_viewport_size({"width": width, "height": 900})
    stage.emulate_media(color_scheme=scheme)
    if lang == "zh":
        click(stage, "#language")
    click(stage, "#place-learn")
    while stage.is_visible("#learn-back"):
        click(stage, "#learn-back")
    while stage.is_visible("#learn-next"):
        assert faults(stage) == []
        click(stage, "#learn-next")
    click(stage, "#place-explore")
    click(stage, "#present")
    for key in ("1", "a", "w", "End", "ArrowRight"):
        press(stage, key)
        assert faults(stage) == [], key
    press(stage, "Escape")
    pick(stage, "#examples", "orchard")
    assert faults(stage) == []
