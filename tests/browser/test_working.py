"""The working, the steps, what-ifs, testing and pruning, read off the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    click,
    fill,
    open_as_printed,
    open_tool,
    pick,
    select_node,
    shared,
    show_roles,
    texts,
    tree_on,
)
from tests.site import settle
from tests.support import FISH_DICT, KEY, TENNIS


def bars(page):
    names = [name.split(" ")[0] for name in texts(page, ".bar .name")]
    return dict(zip(names, map(float, texts(page, ".bar .value"))))


@pytest.mark.parametrize(
    ("name", "criterion", "what"),
    [
        *(
            (it, "gain", "gain")
            for it in ("play-tennis", "loan", "restaurant", "watermelon-3.0", "watermelon-2.0a")
        ),
        ("watermelon-2.0", "gain_ratio", "gain_ratio"),
        ("watermelon-2.0", "gini", "gini_index"),
    ],
)
def test_the_roots_figures_are_the_books(page, name, criterion, what):
    open_as_printed(page, name)
    open_tool(page, "options")
    pick(page, "#criterion", criterion)
    open_tool(page, "working")
    expected = {
        it["column"]: it["exact"]
        for it in KEY["tables"][name]["figures"]
        if it["what"] == what and not it["at"]
    }
    assert bars(page) == pytest.approx(expected, abs=0.0005)
    assert list(bars(page).values()) == sorted(bars(page).values(), reverse=criterion != "gini")


def test_a_selected_node_lights_its_rows_and_shows_its_arithmetic(page):
    click(page, "#diagram [data-id='1'] >> text=Humidity")
    assert texts(page, "#grid .lit th") == ["1", "2", "8", "9", "11"]
    assert texts(page, "#tree .selected .chip") == ["Humidity"]
    assert texts(page, "#working .formula")[0].replace(" ", "") == "H=−35log235−25log225=0.971"
    click(page, ".bar summary:has-text('Wind')")
    expect(page.locator("#working")).to_contain_text("Gain(Wind) =0.971−0.951 =0.020")
    click(page, "#diagram [data-id='1'] .fold")
    assert page.locator("#tree .node").count() == 6


def test_a_tie_can_be_taken_and_reset_and_follows_its_column(page):
    open_as_printed(page, "watermelon-2.0")
    book = KEY["tables"]["watermelon-2.0"]["trees"][0]["tree"]
    assert tree_on(page) == book
    expect(page.locator("#tree-count")).to_contain_text("10 different correct trees")
    assert texts(page, "#tree .badge") == ["tie with 脐部, 触感", "tie with 触感"]
    select_node(page, "根蒂")
    click(page, "text=Take 触感")
    assert list(tree_on(page)["纹理"]["清晰"]) == ["触感"]
    assert page.locator("#tree .forced").count() == 1
    click(page, "#unforce")
    assert tree_on(page) == book
    click(page, ".bar summary:has-text('敲声')")
    click(page, "text=What if: split on 敲声")
    assert list(tree_on(page)["纹理"]["清晰"]) == ["敲声"]
    fill(page, "#data", page.input_value("#data").replace("敲声", "声音"))
    assert list(tree_on(page)["纹理"]["清晰"]) == ["声音"]
    show_roles(page)
    pick(page, "[aria-label='Role of 声音']", "ignored")
    expect(page.locator("#waiting")).to_contain_text("声音 at 纹理 = 清晰")
    assert tree_on(page) == book


def test_steps_build_the_dict_from_the_leaves_up(page):
    open_as_printed(page, "fish")
    click(page, "#step-grow")
    returns, boxes = [], []
    for _ in range(12):
        returns += [it for it in texts(page, "#step-returned") if it != "–"]
        boxes.append(page.locator("#diagram [data-id]").count())
        assert page.locator(".pseudocode [aria-current]").count() == 1
        page.keyboard.press("ArrowRight")
        settle(page)
    assert returns == ["'no'", "'no'", "'yes'", "{'是否有脚蹼': {0: 'no', 1: 'yes'}}", FISH_DICT]
    assert boxes == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5]
    click(page, "#step-first")
    click(page, "#step-play")
    expect(page.locator("#step-number")).to_have_text("Step 3 of 12")
    click(page, "#step-last")
    expect(page.locator("#step-play")).to_have_text("Play")


def test_classifying_can_be_stepped(page):
    click(page, "#answer .way")
    click(page, "#answer >> text=Step through")
    expect(page.locator("#step-sentence")).to_contain_text("Outlook is Sunny")
    click(page, "#step-last")
    expect(page.locator("#step-sentence")).to_contain_text("the class is “No”")


def test_entropy_by_hand(page):
    click(page, ".bar summary")
    click(page, "#by-hand summary")
    expect(page.locator("#by-hand .plot .note")).to_have_text("0.971")
    fill(page, "#labels", "maybe yes no no no")
    expect(page.locator("#by-hand")).to_contain_text("1.371")
    assert page.locator("#by-hand .plot").count() == 0


def test_thresholds_and_ranges(page):
    open_as_printed(page, "watermelon-3.0")
    select_node(page, "密度")
    click(page, ".bar summary")
    expect(page.locator(".bar .plot .note")).to_have_text("0.3815")
    fill(page, "#form-2", "heavy")
    expect(page.locator("#answer")).to_contain_text("Column “密度” holds numbers")
    open_tool(page, "options")
    pick(page, "#ranges-0", "own")
    fill(page, "#cuts-0", "0.38, 0.5")
    branches = tree_on(page)["密度"]
    assert list(branches) == ["<=0.38", "(0.38, 0.5]", ">0.5"]
    assert list(branches.values())[:2] == ["否", "是"]


@pytest.mark.parametrize(
    ("method", "case"), [("pre", KEY["pruning"][1]), ("reduced_error", KEY["pruning"][2])]
)
def test_zhous_pruning_step_by_step(page, method, case):
    open_as_printed(page, "watermelon-2.0-train")
    open_tool(page, "options")
    pick(page, "#prune", method)
    rows = page.input_value("#validation")
    assert tree_on(page) == case["tree"]
    assert page.locator("#tree .grey").count() > 0
    click(page, "#step-prune")
    for step in case["steps"]:
        before, after = (
            f"{step[it]['exact']}/7 ({step[it]['printed']}%)" for it in ("before", "after")
        )
        expect(page.locator("#step-sentence")).to_contain_text(f"from {before} to {after}")
        click(page, "#step-next")
    open_tool(page, "test")
    pick(page, "#method", "table")
    fill(page, "#testRows", rows)
    expect(page.locator("#score")).to_contain_text("used to prune, so this is not a test")
    click(page, "#matrix .wrong button")
    expect(page.locator("#cell-rows")).to_contain_text("Class 否, predicted 是: row")


def test_a_click_on_the_depth_chart_picks_that_depth(page):
    pick(page, "#examples", "noisy")
    open_tool(page, "test")
    unlimited = float(texts(page, ".tiles dd")[0].partition("%")[0])
    click(page, "#depths .depth >> nth=2")
    expect(page.locator("#tree-size")).to_contain_text("depth 2")
    assert float(texts(page, ".tiles dd")[0].partition("%")[0]) > unlimited + 5
    pick(page, "#method", "training")
    expect(page.locator("#score")).to_contain_text("Training accuracy")


@pytest.mark.host_python
def test_a_threshold_can_be_forced_shared_and_reset(page, site, visit):
    pick(page, "#examples", "weather-numeric")
    select_node(page, "humidity")
    click(page, ".bar summary")
    box = page.locator(".own-threshold input")
    box.fill("95")
    box.press("Enter")
    assert "from 70 to just under 95" in box.evaluate("box => box.validationMessage")
    box.fill("87")
    box.press("Enter")
    settle(page)
    assert list(tree_on(page)["outlook"]["sunny"]["humidity"]) == ["<=87", ">87"]
    assert tree_on(visit(site.url + "#" + shared(page).split("#")[1])) == tree_on(page)
    click(page, "#unforce")
    assert list(tree_on(page)["outlook"]["sunny"]["humidity"]) == ["<=77.5", ">77.5"]


def test_counts_and_errors(page):
    pick(page, "#examples", "employees")
    assert bars(page) == {"salary": 0.538, "age": 0.425, "department": 0.049}
    open_tool(page, "options")
    pick(page, "#criterion", "error")
    open_tool(page, "working")
    assert "Errors=165−113=52" in [text.replace(" ", "") for text in texts(page, ".formula")]


def test_a_pasted_tree_is_pruned_and_the_steps_show_how(page):
    fill(page, "#data", repr(TENNIS))
    open_tool(page, "options")
    expect(page.locator("#criterion")).to_have_count(0)
    pick(page, "#prune", "reduced_error")
    fill(
        page, "#validation", "Outlook,Humidity,Wind,Play\nSunny,Normal,Weak,No\nRain,High,Weak,Yes"
    )
    assert tree_on(page)["Outlook"]["Sunny"] == "No"
    page.get_by_role("button", name="Step the pruning").click()
    expect(page.locator(".tree")).to_contain_text("from 1/2 (50.0%) to 2/2 (100.0%)")
