"""Tries the built site once before it is published: Python starts, grows a tree and classifies.

`python3 build.py smoke` runs this. It needs only Playwright and Chrome.
"""

from playwright.sync_api import sync_playwright

from tests.site import Site, launch

# Harrington, Machine Learning in Action, table 3.1 and section 3.1.3.
TABLE = "no surfacing,flippers,fish\n1,1,yes\n1,1,yes\n1,0,no\n0,1,no\n0,1,no\n"
TREE = "{'no surfacing': {0: 'no', 1: {'flippers': {0: 'no', 1: 'yes'}}}}"


def wait_for_python(page):
    finished = "html[data-state=ready], html[data-state=failed]"
    page.wait_for_selector(finished, state="attached", timeout=120_000)
    assert page.get_attribute("html", "data-state") == "ready", page.inner_text("[role=alert]")


def try_site(page, url):
    page.goto(url)
    wait_for_python(page)
    page.fill("#data", TABLE)
    page.fill("#rows", "1,1")
    wait_for_python(page)
    assert page.text_content("#dict") == TREE
    assert page.inner_text("#results .chip").strip() == "yes"


if __name__ == "__main__":
    with sync_playwright() as playwright:
        try_site(launch(playwright).new_page(), Site().url)
    print("The site works.")
