"""An error keeps its control on screen, and speaks in the page's words."""

import contextlib
import io

import pytest
from playwright.sync_api import expect

from id3py.examples import example_text
from tests.browser.actions import (
    choose_class,
    click,
    download,
    drop,
    fill,
    open_file,
    open_tool,
    pick,
    select_node,
    texts,
    tree_on,
)
from tests.site import settle
from tests.support import TENNIS
from tests.unit.test_formats import workbook


@pytest.mark.host_python
def test_an_empty_class_column_can_be_unchosen_even_after_a_reload(visit):
    page = visit()
    fill(page, "#data", "a,blank,y\np,,no\nq,,yes")
    choose_class(page, "blank")
    page.reload()
    settle(page)
    expect(page.get_by_role("alert")).to_contain_text("No row has a class")
    choose_class(page, "y")
    assert tree_on(page) == {"a": {"p": "no", "q": "yes"}}


def test_the_sheet_menu_outlasts_a_faulty_or_empty_sheet(page):
    good = [["a", "y"], ["p", "no"], ["q", "yes"], ["p", "no"]]
    open_file(page, "book.xlsx", workbook([["a", "a"], *good[1:]], [], good))
    expect(page.get_by_role("alert")).to_contain_text("both named")
    pick(page, "#sheet-name", "S1")
    expect(page.get_by_role("alert")).to_contain_text("no table here")
    pick(page, "#sheet-name", "S2")
    assert tree_on(page) == {"a": {"p": "no", "q": "yes"}}


def test_a_hidden_box_never_blocks_and_keeps_its_value(page):
    open_tool(page, "options")
    pick(page, "#prune", "pessimistic")
    fill(page, "#confidence", "0.9")
    expect(page.get_by_role("alert")).to_contain_text("“Confidence (lower prunes more)” must be")
    assert page.is_visible("#grid")
    pick(page, "#prune", "none")
    assert (page.get_by_role("alert").count(), tree_on(page)) == (0, TENNIS)
    pick(page, "#prune", "pessimistic")
    assert page.input_value("#confidence") == "0.9"


def test_no_what_if_is_offered_at_the_depth_limit(page):
    open_tool(page, "options")
    fill(page, "#max_depth", "1")
    open_tool(page, "working")
    select_node(page, "No")
    click(page, ".bar summary:has-text('Humidity')")
    expect(page.locator("#working")).to_contain_text("Gain(Humidity)")
    assert page.locator("#working .force").count() == 0


def test_a_book_that_prunes_does_so_after_no_pruning(page):
    open_tool(page, "options")
    for method in ("pre", "none"):
        pick(page, "#prune", method)
    pick(page, "#book", "c45")
    assert page.input_value("#prune") == "pessimistic"


def test_the_seed_of_a_test_leaves_the_tree_alone(page):
    pick(page, "#examples", "noisy")
    open_tool(page, "options")
    pick(page, "#prune", "reduced_error")
    open_tool(page, "test")
    tree, matrix = tree_on(page), texts(page, "#matrix td")
    fill(page, "#test-seed", "5")
    assert (tree_on(page), texts(page, "#matrix td") != matrix) == (tree, True)


def test_a_file_dropped_on_classify_is_classified(page):
    drop(page, "#classify-title", "rows.csv", b"Rain,Hot,High,Weak")
    assert (tree_on(page), texts(page, "#results .chip")) == (TENNIS, ["Yes"])


def test_the_program_for_a_long_table_runs_by_itself(page, tmp_path):
    pick(page, "#examples", "tic-tac-toe")
    open_tool(page, "export")
    pick(page, "#format", "snippet")
    with contextlib.chdir(tmp_path), contextlib.redirect_stdout(io.StringIO()) as out:
        exec(download(page, "#save-export").decode(), {})
    assert out.getvalue().strip() == page.text_content("#dict")


def test_every_row_of_a_large_confusion_cell_can_be_reached(page):
    pick(page, "#examples", "tic-tac-toe")
    open_tool(page, "test")
    pick(page, "#method", "training")
    click(page, "#matrix button:text('626')")
    listed = []
    for turn in range(3):
        listed += page.text_content("#cell-rows").split("rows ")[1].split(", ")
        if turn < 2:
            click(page, "#score .pager >> text=Next")
    lines = example_text("tic-tac-toe").splitlines()
    assert listed == [str(at) for at, line in enumerate(lines) if line.endswith(",yes")]


@pytest.mark.parametrize(
    ("tool", "box", "typed", "said"),
    [
        ("options", "#max_depth", "-1", "“Maximum depth” must be"),
        ("options", "#min_gain", "-0.000001", "not -0.000001"),
        ("test", "#folds", "1", "“Folds” must be"),
    ],
)
def test_refusals_name_the_box(page, tool, box, typed, said):
    open_tool(page, tool)
    fill(page, box, typed)
    expect(page.get_by_role("alert")).to_contain_text(said)
    assert page.is_visible(box)


def test_a_refused_exercise_names_the_box_in_chinese(page):
    click(page, "#language")
    open_tool(page, "practice")
    fill(page, "#exercise-depth", "9")
    click(page, "#make-exercise")
    expect(page.get_by_role("alert")).to_contain_text("“深度”应是")
