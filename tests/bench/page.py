"""The built site in Chromium, feature by feature."""

import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from id3py.homework.task import read_task
from tests.bench.driving import chromium, fresh_page
from tests.bench.features import grid
from tests.bench.tables import as_csv, generated
from tests.bench.timing import heading, row, verdict
from tests.browser.actions import hand_over, set_task
from tests.classmates import cells_of, code_of, right_steps
from tests.planted import program

HEAP = """() => {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    self.heap = this;
    return grow.call(this, pages);
  };
}"""


def act(page, selector, value=None):
    return page.evaluate("timed", [selector, value])


def tour(page):
    """Uses each feature once, and yields what it did and how long that took."""
    for name, selector, *value in [
        ("select a node", "#tree ul ul .chip"),
        ("select the root", "#tree .chip"),
        ("open a column", ".bar:not([open]) summary"),
        ("start the steps", "#step-grow"),
        ("next step", "#step-next"),
        ("last step", "#step-last"),
        ("end the steps", "#step-stop"),
        ("expand all", "#expand-all"),
        ("collapse all", "#collapse-all"),
        ("present", "#present"),
        ("try a column", "#slide-next"),
        ("show its arithmetic", "#arithmetic"),
        ("show the winner", "#reveal"),
        ("go down a branch", "#slide-next"),
        ("leave Present", "#leave-stage"),
        ("export rules", "#tab-export"),
        ("export a saved tree", "#format", "json"),
        ("export DOT", "#format", "dot"),
        ("solution", "#tab-solution"),
        ("open Practise", "#place-practise"),
        ("open Check", "#tab-check"),
        ("check", "#answer-tree", page.text_content("#dict")),
        ("open Explore", "#place-explore"),
        ("open another column", ".bar:not([open]) summary"),
        ("force a split", ".force"),
        ("open Options", "#tab-options"),
        ("prune", "#prune", "reduced_error"),
    ]:
        if page.locator(selector).count():  # some controls come only with a larger tree
            yield name, act(page, selector, *value)


def clicks(browser, site):
    heading("Clicks and edits on the textbook tables, from the event to the paint, in ms")
    took = {}
    with fresh_page(browser, site.url) as page:
        act(page, "#tab-test")
        for name in (
            "watermelon-2.0",
            "restaurant",
            "watermelon-3.0",
            "watermelon-2.0a",
            "lenses",
            "loan",
        ):
            steps = [("open an example, with Test open", act(page, "#examples", name))]
            steps.append(("open Working", act(page, "#tab-working")))
            act(page, "#examples", "xor")
            steps.append(("open an example", act(page, "#examples", name)))
            text = page.input_value("#data")
            steps.append(("edit", act(page, "#data", text + text.split("\n")[1])))
            steps.append(("classify rows", act(page, "#rows", text)))
            steps += [*tour(page), ("10-fold test and depth curve", act(page, "#tab-test"))]
            for step, ms in steps:
                took.setdefault(step, []).append(ms)
    row("action", "median", "slowest", header=True)
    for step in sorted(took, key=lambda it: -max(took[it]))[:10]:
        row(step, median(took[step]), max(took[step]))
    verdict("Slowest median", max(map(median, took.values())), 100, at_least=False)
    verdict("Slowest of all", max(map(max, took.values())), 100, at_least=False)


def motion(browser, site):
    """The time between frames while the dots move, on a screen for a projector."""
    frames = """() => new Promise((done) => {
      const times = [];
      document.querySelector("#slide-next").click();
      requestAnimationFrame(function note(now) {
        if (times.push(now) < 45) requestAnimationFrame(note);
        else done(times.slice(1).map((time, at) => time - times[at]));
      });
    })"""
    with fresh_page(browser, site.url + "#present") as page:
        page.set_viewport_size({"width": 1920, "height": 1080})
        gaps = [gap for _ in range(4) for gap in page.evaluate(frames)]
    verdict("Frames a second in Present", round(1000 * len(gaps) / sum(gaps)), 60)


def checking_code(browser, site):
    heading("Checking a program on the page, in seconds")
    row("program", "first check", "later checks", header=True)
    later = []
    for name in ("tutorial", "modern", "keeping", "arrays", "methods", "fitting"):
        with fresh_page(browser, site.url + "#code") as page:
            page.click("#program")
            page.keyboard.insert_text(program(name))
            took = []
            for _ in range(2):
                start = perf_counter()
                page.click("#check-code")
                page.wait_for_selector("html[data-state=ready] main[aria-busy=false] #code-verdict")
                took.append(perf_counter() - start)
        row(name, *took)
        later.append(took[1])
    verdict("Slowest later check", max(later), 2, at_least=False)


def marking():
    heading("Marking 120 hand-ins by hand on the page, in seconds")
    row("table", "from the files to the marks", header=True)
    with chromium() as (browser, site):
        for table in ("short", "long", "own"):
            with fresh_page(browser, site.url) as page:
                task, files = read_task(set_task(page, table=table)), {}
                for student in map(str, range(120)):
                    steps = right_steps(cells_of(task.table_for(student)))
                    code = code_of(task=task.fingerprint, student=student, steps=steps)
                    files[f"{student}.txt"] = code.encode()
                page.click("#tab-mark")
                start = perf_counter()
                hand_over(page, files)
                row(table, perf_counter() - start)


def open_file(page, field, path):
    start = page.evaluate("performance.now()")
    page.set_input_files(f"#{field}-file", path)
    return page.evaluate("settled().then(() => performance.now())") - start


def features():
    def measure(rows, folder):
        (folder / "table.csv").write_text(as_csv(rows), encoding="utf-8")
        with fresh_page(browser, site.url) as page:
            page.evaluate("longest = 0")
            yield "file to tree", open_file(page, "data", folder / "table.csv")
            yield "classify every row", open_file(page, "rows", folder / "table.csv")
            yield "(longest main-thread task so far)", page.evaluate("longest")
            page.click(".classify .file button")
            yield from tour(page)

    with chromium() as (browser, site):
        grid("The page, in ms", measure)


def numbers(tables):
    heading("Numeric tables on the page, from the paste to the paint, in ms")
    row("table", "rows", "ms", header=True)
    with chromium() as (browser, site), fresh_page(browser, site.url) as page:
        for name, table in tables.items():
            text = as_csv([list(map(str, cells)) for cells in table])
            row(name, len(table) - 1, act(page, "#data", text))


def largest():
    heading("Large tables in the page")
    row("table", "MB of CSV", "seconds to the tree", "result", "MB of Python heap", header=True)
    with chromium() as (browser, site), tempfile.TemporaryDirectory() as folder:
        for rows, columns in [(100_000, 20), (300_000, 20), (800_000, 20), (1_000_000, 15)]:
            path = Path(folder) / "table.csv"
            path.write_text(as_csv(generated(rows, columns)), encoding="utf-8")
            with fresh_page(browser, site.url) as page:
                page.workers[0].evaluate(HEAP)
                seconds = open_file(page, "data", path) / 1000
                result = page.locator("[role=alert], #tree-size").first.inner_text()
                heap = page.workers[-1].evaluate("self.heap?.buffer.byteLength ?? 0")
                row(
                    f"{rows:,} x {columns}",
                    path.stat().st_size / 2**20,
                    seconds,
                    result,
                    heap / 2**20,
                )
