"""The heading that changes the class, and where the page puts what it says about rows."""

from tests.browser.actions import click, fill, pick, texts


def test_the_heading_is_the_menu_that_changes_the_class(page):
    fill(page, "#rows", "Sunny,Hot,High,Weak\nFoggy,Cool,Normal,Weak")
    assert "majority class of a node: row 2" in page.text_content("#results-summary")

    box = page.locator("#tree-target").bounding_box()
    at_heading = "([x, y]) => document.elementFromPoint(x, y).id"
    assert page.evaluate(at_heading, [box["x"] + 5, box["y"] + 5]) == "tree-class"
    pick(page, "#tree-class", "Outlook")
    assert page.text_content("#tree-target") == "Predicts Outlook"
    assert "do not fit this tree" in page.text_content(".classify [role=alert]")
    assert not page.is_visible("#save-csv")


def test_a_bad_validation_row_is_named_beside_its_box(page):
    click(page, "#tab-options")
    pick(page, "#prune", "reduced_error")
    fill(page, "#validation", "Sunny,Hot")
    (said,) = texts(page, "[role=alert]")
    assert said.startswith("Validation rows: Row 1")
    assert texts(page, ".tools [role=alert]") == [said]
    click(page, "#tab-working")
    assert texts(page, ".tree [role=alert]") == [said]
