import pytest
from playwright.sync_api import sync_playwright

from tests.site import SHORT_LIVED, Site, launch, settle


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, SHORT_LIVED)


@pytest.fixture
def site(request):
    served = Site()
    marker = request.node.get_closest_marker("host_python")
    served.has_python = marker is not None and marker.args != (False,)
    yield served
    served.close()


def is_crash(logged):
    return "Traceback" in logged and "MemoryError" not in logged


def new_page(browser, errors, **settings):
    settings = {"viewport": {"width": 1440, "height": 900}, "locale": "en-GB", **settings}
    context = browser.new_context(**{"service_workers": "block", **settings})
    context.on("weberror", lambda it: errors.append(str(it.error)))
    context.on("dialog", lambda it: errors.append(f"a dialog: {it.message}"))
    context.on("console", lambda it: is_crash(it.text) and errors.append(it.text))
    page = context.new_page()
    page.set_default_timeout(15_000)
    return page


@pytest.fixture
def visit(browser, site):
    """Opens the site in a fresh browser profile. A script error or a traceback fails the test."""
    pages, errors = [], []

    def visit(url=None, wait=True, script=None, **settings):
        pages.append(page := new_page(browser, errors, **settings))
        if script:
            page.add_init_script(script)
        page.goto(url or site.url, wait_until="commit")
        if wait:
            settle(page)
        return page

    yield visit
    for page in pages:
        page.context.close()
    assert errors == []


@pytest.fixture(scope="session")
def booted(browser):
    served, errors = Site(), []
    page = new_page(browser, errors)
    page.goto(served.url)
    settle(page)
    yield page, errors
    served.close()


@pytest.fixture
def page(booted):
    """One shared page, put back on the first example, since starting Python takes seconds."""
    page, errors = booted
    errors.clear()
    page.set_viewport_size({"width": 1440, "height": 900})
    page.emulate_media(color_scheme="light", media="screen")
    if page.is_visible("#leave-stage"):
        page.click("#leave-stage")
    page.click("#place-explore")
    if page.get_attribute("html", "lang") != "en":
        page.click("#language")
        settle(page)
    page.select_option("#examples", "play-tennis")
    settle(page)
    page.click("#tab-working")
    while page.locator(".messages button").count():
        page.locator(".messages button").last.click()
    settle(page)
    yield page
    assert errors == []
