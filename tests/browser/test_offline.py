"""Working offline, on any host, and across releases."""

import re
import shutil
import time
from collections import Counter

import pytest
from playwright.sync_api import expect

from building.server import Handler
from building.site import add_service_worker, write_named
from building.steps import DIST
from id3py.examples import example_text
from tests.browser.actions import fill, new_tab, open_file, open_tool, reload, tree_on
from tests.site import PREFIX, SLOW_SECONDS, settle, wait_until_kept
from tests.support import FIXTURES, TENNIS
from tests.unit.test_formats import workbook

OWN = "a,y\np,mine\nq,yours"
NO_STORE = {"Cache-Control": "no-store"}


@pytest.fixture(autouse=True)
def no_help_from_the_browsers_cache(site):
    site.headers = NO_STORE


@pytest.fixture
def first_visit(visit):
    def first_visit(url=None):
        page = visit(url, service_workers="allow")
        wait_until_kept(page)
        return page

    return first_visit


def caches_of(page):
    return page.evaluate("caches.keys()")


def wait_until(page, condition):
    deadline = time.monotonic() + 15
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(100)


def update_service_worker(page):
    """Have the browser look for a new worker now, and wait until that has worked or failed."""
    page.evaluate(
        """async () => {
          const registration = await navigator.serviceWorker.ready;
          await registration.update();
          const isChanging = () => registration.installing || registration.waiting
            || registration.active.state !== "activated";
          while (isChanging()) await new Promise((done) => setTimeout(done, 50));
        }"""
    )


def use_what_loads_late(page):
    """Opens a workbook and a panel, whose code the page does not fetch when it starts."""
    open_file(page, "book.xlsx", workbook([["a", "y"], ["p", "no"], ["q", "yes"]]))
    open_tool(page, "export")
    expect(page.locator("#export")).to_contain_text("IF a = p THEN y = no")


def read_licences(page):
    page.click("footer a[href^=notices]")
    expect(page.locator("h1")).to_have_text("Software in this site")


def release(folder, name):
    """The site with every script renamed and `name` as its tagline, as another build would be."""
    folder = folder / name
    shutil.copytree(DIST, folder, ignore=shutil.ignore_patterns("page-*", "sw.js", ".nojekyll"))
    renamed = {it.name: f"{it.stem}{name}.js" for it in folder.glob("*-*.js")}
    for file in [*folder.glob("*-*.js"), folder / "index.html"]:
        text = file.read_text(encoding="utf-8").replace("with the working shown", name)
        for old, new in renamed.items():
            text = text.replace(old, new)
        file.unlink()
        (folder / renamed.get(file.name, file.name)).write_text(text, encoding="utf-8")
    page = write_named(folder, "page", (folder / "index.html").read_text(encoding="utf-8"))
    add_service_worker(folder, page)
    return folder


@pytest.mark.parametrize(
    ("headers", "redirects"),
    [
        pytest.param({"Cache-Control": "max-age=600", "Vary": "Accept"}, False, id="caching"),
        pytest.param(NO_STORE, False, id="no-store"),
        pytest.param({"Cache-Control": "no-cache"}, True, id="redirecting"),
    ],
)
def test_after_one_visit_everything_works_offline(site, first_visit, headers, redirects):
    site.headers, site.redirects, site.gzips = headers, redirects, True
    page = first_visit()
    read_licences(page)
    page.goto(site.url + "index.html")
    expect(page.locator("#data")).to_be_visible()
    assert page.url == site.url + ("" if redirects else "index.html")
    site.close()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(site.url + "index.html?from=mail")
    settle(page)
    assert tree_on(page) == TENNIS
    open_file(page, "loan.csv", example_text("loan").encode("gbk"))
    assert list(tree_on(page)) == ["有自己的房子"]
    use_what_loads_late(page)
    files = [it.relative_to(DIST).as_posix() for it in DIST.rglob("?*.*") if it.name != "sw.js"]
    files = [it for it in files if "/numpy-" not in it]  # kept from its first use; see test_code.py
    statuses = "files => Promise.all(files.map(async (it) => (await fetch(it)).status))"
    assert set(page.evaluate(statuses, files)) == {200}
    read_licences(page)


def test_python_is_downloaded_and_stored_only_once(site, first_visit):
    page = first_visit()
    archives = Counter(it for it in site.requests if it.endswith((".wasm", ".zip", ".whl")))
    assert (len(archives), set(archives.values())) == (7, {1})
    assert len(caches_of(page)) == 1


def test_a_host_that_does_not_know_webassembly_will_do(site, visit, monkeypatch):
    monkeypatch.setitem(Handler.extensions_map, ".wasm", "application/octet-stream")
    page = visit()
    fill(page, "#data", OWN)
    assert tree_on(page) == {"a": {"p": "mine", "q": "yours"}}


@pytest.mark.parametrize("rule", ["slow", "hold", "fail"])
def test_a_second_visit_does_not_wait_for_a_slow_or_broken_host(site, first_visit, rule):
    page = first_visit()
    site.rules["index.html"] = rule
    page.reload(wait_until="domcontentloaded")
    arrived_ms = page.evaluate("performance.getEntriesByType('navigation')[0].responseEnd")
    assert arrived_ms < SLOW_SECONDS * 1000
    settle(page)
    assert tree_on(page) == TENNIS


def test_a_lost_cache_leaves_a_slow_page_working_and_is_filled_again(site, first_visit):
    page = first_visit()
    [name] = caches_of(page)
    count = "async (name) => (await (await caches.open(name)).keys()).length"
    files = page.evaluate(count, name)
    page.evaluate("name => caches.delete(name)", name)
    site.rules["index.html"] = "slow"
    reload(page)
    assert tree_on(page) == TENNIS
    wait_until(page, lambda: caches_of(page) == [name] and page.evaluate(count, name) == files)
    site.close()
    reload(page)
    use_what_loads_late(page)


@pytest.mark.parametrize("rule", ["fail", "page"])
def test_an_offline_copy_that_was_cut_short_is_finished_on_the_next_visit(site, visit, rule):
    site.rules["openpyxl"] = rule
    page = visit(service_workers="allow")
    wait_until(page, lambda: any("openpyxl" in path for path in site.requests))
    wait_until(page, lambda: not page.evaluate("navigator.serviceWorker.getRegistration()"))
    site.rules.clear()
    reload(page)
    wait_until_kept(page)
    assert sum("styles-" in path for path in site.requests) == 3  # each visit, and one copy
    site.close()
    reload(page)
    use_what_loads_late(page)


def test_copies_at_the_root_and_in_a_folder_leave_each_other_alone(site, first_visit, tmp_path):
    site.root = release(tmp_path, "root1")
    inner = first_visit()
    root = new_tab(inner, site.root_url)
    wait_until_kept(root)
    inner_cache, first_cache = caches_of(root)
    site.root = release(tmp_path, "root2")
    update_service_worker(root)
    reload(root)
    wait_until(root, lambda: first_cache not in caches_of(root))
    assert inner_cache in caches_of(root)
    site.close()
    for page, tagline in ((root, "root2"), (inner, "with the working shown")):
        reload(page)
        expect(page).to_have_title(re.compile(tagline))


def test_the_roots_worker_does_not_answer_for_a_copy_in_a_folder(site, first_visit, tmp_path):
    site.root = release(tmp_path, "root")
    page = first_visit(site.root_url)
    answers = []
    page.on("response", lambda it: answers.append((it.url, it.from_service_worker)))
    site.rules[PREFIX + "sw.js"] = "hold"
    page.goto(site.url)
    settle(page)
    assert (site.url, False) in answers
    assert [url for url, from_worker in answers if from_worker] == []
    site.released.set()
    wait_until_kept(page)
    site.close()
    use_what_loads_late(page)


def test_a_tab_keeps_its_own_release_while_others_come_and_go(site, first_visit, tmp_path):
    old = first_visit()
    fill(old, "#data", OWN)
    for name in ("second", "third"):
        site.folder = release(tmp_path, name)
        new = new_tab(old, site.url)
        expect(new).to_have_title(re.compile(name))
        assert new.input_value("#data") == OWN
        update_service_worker(new)
        new.close()
    site.close()
    new = new_tab(old, site.url)
    expect(new).to_have_title(re.compile("third"))

    # The old tab now needs a panel of its own release, which only the cache still has.
    open_tool(old, "export")
    expect(old.locator("#export")).to_contain_text("y = mine")
    expect(old).to_have_title(re.compile("with the working shown"))

    new.close()
    reload(old)
    wait_until(old, lambda: len(caches_of(old)) == 1)
    expect(old).to_have_title(re.compile("third"))
    assert old.input_value("#data") == OWN
    use_what_loads_late(old)


def test_a_release_that_is_half_uploaded_does_not_replace_a_whole_one(site, first_visit, tmp_path):
    page = first_visit()
    site.folder = release(tmp_path, "second")
    site.rules["export-"] = "fail"
    update_service_worker(page)
    assert any("export-" in path and "second" in path for path in site.requests)
    site.close()
    reload(page)
    expect(page).to_have_title(re.compile("with the working shown"))
    use_what_loads_late(page)


def test_the_first_releases_worker_hands_over(site, first_visit, tmp_path):
    site.folder = release(tmp_path, "first")
    script = site.folder / "sw.js"
    list_of_files = script.read_bytes().splitlines(keepends=True)[0]
    script.write_bytes(list_of_files + (FIXTURES / "sw-v1.js").read_bytes())
    # That worker can install only from a host that lets the browser cache its files.
    site.headers, site.gzips, site.redirects = {"Cache-Control": "max-age=600"}, True, True
    old = first_visit()
    fill(old, "#data", OWN)
    [first_cache, *_] = [name for name in caches_of(old) if "downloads" not in name]

    site.folder = DIST
    new = new_tab(old, site.url)
    expect(new).to_have_title(re.compile("with the working shown"))
    update_service_worker(new)
    site.close()
    new.context.new_cdp_session(new).send("Network.clearBrowserCache")
    open_tool(old, "export")
    expect(old.locator("#export")).to_contain_text("y = mine")
    read_licences(old)

    old.close()
    reload(new)
    assert new.input_value("#data") == OWN
    wait_until(new, lambda: first_cache not in caches_of(new))
    assert len(caches_of(new)) == 1
    use_what_loads_late(new)
