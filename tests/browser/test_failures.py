"""Whatever goes wrong, there is a plain message, a working page and no lost text."""

import shutil

import pytest
from playwright.sync_api import expect

from building.steps import DIST
from id3py.examples import example_text
from tests.bench.tables import as_csv, generated
from tests.browser.actions import (
    click,
    fill,
    open_as_printed,
    open_file,
    open_tool,
    texts,
    tree_on,
)
from tests.site import settle
from tests.support import FISH_DICT

FISH = example_text("fish")


@pytest.mark.parametrize(
    "file", [".wasm", "python_stdlib", "pyodide.asm.mjs", "/id3py-1", "worker-"]
)
def test_a_runtime_file_that_fails_can_be_retried(site, visit, file):
    site.rules[file] = "fail"
    page = visit(wait=False)
    page.fill("#data", FISH)
    expect(page.get_by_role("alert")).to_contain_text("Python could not be loaded", timeout=15_000)
    assert page.get_attribute("html", "data-state") == "failed"
    site.rules.clear()
    click(page, "button:text('Try again')")
    assert page.text_content("#dict") == FISH_DICT


def test_a_download_that_stalls_is_given_up(site, visit):
    site.rules[".wasm"] = "hold"
    page = visit("about:blank", wait=False)
    page.clock.install()
    page.goto(site.url)
    page.wait_for_timeout(1000)
    page.clock.fast_forward(25_000)
    expect(page.get_by_role("alert")).to_contain_text("Python could not be loaded")


@pytest.mark.parametrize("file", ["micropip", "chardet"])
def test_a_reader_that_fails_to_load_can_be_retried(site, visit, file):
    page = visit()
    site.rules[file] = "fail"
    open_file(page, "fish.csv", FISH.encode())
    site.rules.clear()
    click(page, "button:text('Try again')")
    assert page.text_content("#dict") == FISH_DICT


def test_an_old_browser_a_page_on_disk_and_a_lost_script_are_told_why(site, visit):
    old = visit(wait=False, script="delete window.WebAssembly")
    expect(old.get_by_role("alert")).to_contain_text("too old")
    on_disk = visit((DIST / "index.html").as_uri(), wait=False)
    expect(on_disk.get_by_role("alert")).to_contain_text("build.py serve")
    site.rules["main-"] = "fail"
    expect(visit(wait=False).get_by_role("alert")).to_contain_text("did not load")


def test_a_browser_without_newer_webassembly_is_told_before_any_download(site, visit):
    # Such a browser takes a module with nothing in it but the eight bytes of its header.
    page = visit(wait=False, script="WebAssembly.validate = (bytes) => bytes.length === 8")
    expect(page.get_by_role("alert")).to_contain_text("too old")
    page.wait_for_load_state("networkidle")
    assert not any("python/" in path for path in site.requests)


def site_with_wasm(folder, change):
    shutil.copytree(DIST, folder)
    wasm = next(folder.rglob("*.wasm"))
    wasm.write_bytes(change(wasm.read_bytes()))
    return folder


def test_a_browser_that_cannot_compile_python_is_told_that_it_is_too_old(site, visit, tmp_path):
    # No browser knows a section of kind 99, just as an old one does not know a newer feature.
    site.folder = site_with_wasm(tmp_path / "site", lambda wasm: wasm[:8] + bytes([99]) + wasm[9:])
    page = visit(wait=False)
    expect(page.get_by_role("alert")).to_contain_text("too old", timeout=10_000)
    assert page.get_attribute("html", "data-state") == "failed"
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)


def test_a_damaged_download_is_not_blamed_on_the_browser(site, visit, tmp_path):
    site.folder = site_with_wasm(tmp_path / "site", lambda wasm: b"Please sign in" + wasm)
    page = visit(wait=False)
    expect(page.get_by_role("alert")).to_contain_text("Check the connection", timeout=10_000)


def start_long_job(page):
    open_file(page, "big.csv", as_csv(generated(5000, 10)).encode())
    open_tool(page, "test")
    page.select_option("#method", "leave_one_out")
    expect(page.locator("#cancel")).to_be_visible()


def test_a_long_job_shows_progress_and_can_be_cancelled_or_superseded(visit):
    page = visit()
    start_long_job(page)
    page.wait_for_function("() => document.querySelector('progress').value > 0")
    click(page, "#cancel")
    expect(page.get_by_role("alert")).to_contain_text("Cancelled")
    page.click("button:text('Try again')")
    expect(page.locator("#cancel")).to_be_visible()
    fill(page, "#data", FISH)
    assert page.text_content("#dict") == FISH_DICT
    expect(page.locator("#score")).to_contain_text("of 5 right")


# Makes the worker end without a word when it is next asked for a tree, as a crash would.
DIE = """() => {
  const answer = self.onmessage;
  self.onmessage = (event) =>
    event.data.json.includes('"op":"tree"') ? self.close() : answer(event);
}"""


def test_a_worker_killed_in_mid_job_is_replaced(visit):
    page = visit()
    page.fill("#rows", "1,1")
    page.workers[0].evaluate(DIE)
    fill(page, "#data", FISH)
    assert (page.text_content("#dict"), texts(page, "#results .chip")) == (FISH_DICT, ["yes"])
    expect(page.locator(".messages")).to_contain_text("started again")


def test_running_out_of_memory_brings_a_fresh_worker(site, visit, tmp_path):
    page = visit()
    # From here on the heap cannot grow, which is how a full one fails.
    page.workers[0].evaluate(
        "() => { WebAssembly.Memory.prototype.grow = () => { throw new RangeError(); }; }"
    )
    page.eval_on_selector(
        "#data",
        "(box, text) => { box.value = text; box.dispatchEvent(new Event('input')); }",
        as_csv(generated(60_000, 20)),
    )
    settle(page, 120)
    expect(page.locator("#app")).to_contain_text("started again")
    assert list(tree_on(page)) == ["c0"]


def test_a_job_that_kills_every_worker_gets_a_message_and_a_working_page(visit):
    page = visit(
        script="""const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message) {
          if (message.json?.includes("deadly")) this.terminate();
          else post.call(this, message);
        };"""
    )
    fill(page, "#data", "deadly,y\np,no\nq,yes")
    expect(page.get_by_role("alert")).to_contain_text("lack of memory")
    open_as_printed(page, "fish")
    assert page.text_content("#dict") == FISH_DICT


def test_a_tree_past_the_depth_limit_gives_a_message_and_the_deepest_tree_works(page):
    fill(page, "#data", "x,y\n" + "".join(f"{x}.5,{'ab'[x % 2]}\n" for x in range(600)))
    expect(page.get_by_role("alert")).to_contain_text("250 levels")
    open_tool(page, "options")
    fill(page, "#max_depth", "250")
    fill(page, "#rows", "249.5")
    assert (page.text_content("#tree-size"), texts(page, "#results .chip")) == (
        "251 leaves, depth 250",
        ["b"],
    )
    deepest = page.text_content("#dict")
    for button in (
        "#step-grow",
        "#step-last",
        "#tab-export",
        "#tab-solution",
        "#place-practise",
        "#tab-check",
    ):
        click(page, button)
    fill(page, "#answer-tree", deepest)
    expect(page.locator("#verdict")).to_contain_text("Correct")
    fill(page, "#data", deepest)
    assert page.text_content("#dict") == deepest


def test_a_file_past_the_size_limit_is_refused(page, tmp_path):
    (tmp_path / "huge.csv").write_bytes(b"a,y\n" + b"p,q\n" * 14_000_000)
    page.set_input_files("#data-file", tmp_path / "huge.csv")
    expect(page.get_by_role("alert")).to_contain_text("50 MB")


def test_500_edits_leave_the_last_tree_and_flat_memory(visit):
    page = visit()
    edits = """async ([from, to]) => {
      const box = document.getElementById("data");
      for (let at = from; at < to; at++) {
        box.value = box.value.replace(/Sunny\\d*/g, "Sunny" + at);
        box.dispatchEvent(new Event("input"));
        do await new Promise((done) => setTimeout(done));
        while (at % 2 && document.documentElement.dataset.state !== "ready");
      }
    }"""
    # Python's heap is the worker's one WebAssembly memory, and it only ever grows by this call.
    page.workers[0].evaluate(
        "() => { const grow = WebAssembly.Memory.prototype.grow; self.grown = 0;"
        " WebAssembly.Memory.prototype.grow = function (pages) {"
        " self.grown += pages; return grow.call(this, pages); }; }"
    )
    tools, sizes = page.context.new_cdp_session(page), []
    for span in ([0, 100], [100, 600]):
        page.evaluate(edits, span)
        tools.send("HeapProfiler.collectGarbage")
        sizes.append(
            (tools.send("Runtime.getHeapUsage")["usedSize"], page.workers[0].evaluate("self.grown"))
        )
    assert "Sunny599" in tree_on(page)["Outlook"]
    assert sizes[1][0] < sizes[0][0] + 2**20
    assert sizes[1][1] == sizes[0][1]


def test_a_big_table_and_tree_are_drawn_only_where_they_are_in_view(page):
    rows = generated(100_000, 12)
    open_file(page, "big.csv", as_csv(rows).encode())
    assert int(page.text_content("#tree-size").split()[0]) > 15_000
    assert page.input_value("#data") == ""
    assert page.locator("#app *").count() < 3000
    page.eval_on_selector("#grid", "it => { it.scrollTop = it.scrollHeight; }")
    expect(page.locator("#grid .row-line th").last).to_have_text("100000")
    settle(page)
    assert texts(page, "#grid .row-line:nth-last-child(2) td") == rows[-1]
    click(page, "#expand-all")
    page.wait_for_timeout(1500)
    assert 1000 < page.locator("#tree .node").count() < 2000
