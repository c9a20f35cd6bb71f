"""Things that a user does, each followed by a wait for the answer."""

import ast

from tests.site import settle


def fill(page, selector, text):
    page.fill(selector, text)
    settle(page)


def paste(page, selector, text):
    """Replace a box's text in one edit. `fill` takes minutes over thousands of lines."""
    page.eval_on_selector(
        selector,
        "(box, text) => { box.value = text; box.dispatchEvent(new Event('input')); }",
        text,
    )
    settle(page)


def click(page, selector):
    page.click(selector)
    settle(page)


def pick(page, selector, value):
    page.select_option(selector, value)
    settle(page)


def open_file(page, name, content, field="data", wait=True):
    page.set_input_files(
        f"#{field}-file", {"name": name, "mimeType": "text/plain", "buffer": content}
    )
    if wait:
        settle(page, 120)


def download(page, selector):
    with page.expect_download() as started:
        page.click(selector)
    return started.value.path().read_bytes()


def tree_on(page):
    return ast.literal_eval(page.text_content("#dict"))


def texts(page, selector):
    return [" ".join(it.split()) for it in page.locator(selector).all_text_contents()]


def select_node(page, name, nth=0):
    page.locator("#tree .chip", has_text=name).nth(nth).click()
    settle(page)
