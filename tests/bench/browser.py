"""The built site in Chromium, against its peers."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import geometric_mean, median

import id3py
from building.runtime import source_wheels
from building.steps import PYODIDE, WEB
from tests.bench.driving import chromium, fresh_page
from tests.bench.page import checking_code, clicks, motion
from tests.bench.timing import heading, row, times, verdict
from tests.site import Site, settle, wait_until_kept

HERE = Path(__file__).parent


def stock_site(folder):
    """Pyodide as npm ships it, with the wheels as source, and the two workers of this folder."""
    shutil.copytree(PYODIDE, folder, dirs_exist_ok=True)
    wheels = {it.name.split("-")[0]: Path(shutil.copy(it, folder)).name for it in source_wheels()}
    shutil.copy(HERE / "stock_worker.js", folder)
    esbuild = [shutil.which("npm"), "exec", "--", "esbuild", HERE / "race_worker.js", "--bundle"]
    flags = ["--format=esm", "--log-level=error", f"--outdir={folder}"]
    environment = os.environ | {"NODE_PATH": str(WEB / "node_modules")}
    subprocess.run(esbuild + flags, cwd=WEB, env=environment, check=True)
    worker = f"stock_worker.js?wheel={wheels['micropip']}&wheel={wheels['id3py']}"
    script = f"new Worker('{worker}', {{type: 'module'}})"
    script += ".onmessage = () => { window.readyAt = performance.now(); }"
    (folder / "index.html").write_text(f"<!doctype html><script>{script}</script>")
    (folder / "blank.html").write_text("<!doctype html>")
    return Site(folder), wheels["id3py"]


def run(tables):
    with chromium() as (browser, site), tempfile.TemporaryDirectory() as folder:
        stock, wheel = stock_site(Path(folder))
        heading(f"Start-up in Chromium {browser.version}")
        start_up(browser, site, stock)
        downloads(browser)
        growing(browser, stock, wheel, tables)
        stock.close()
        clicks(browser, site)
        motion(browser, site)
        checking_code(browser, site)


def start_up(browser, site, stock):
    def ready(url):
        with fresh_page(browser, url, wait=False) as page:
            return page.wait_for_function("() => window.readyAt", polling=250).json_value()

    ours, theirs = map(median, zip(*((ready(site.url), ready(stock.url)) for _ in range(7))))
    verdict(f"Ready in {ours:.0f} ms against {theirs:.0f} ms, times as fast", theirs / ours, 2.5)


def first_visit(browser, cache_control):
    """What a compressing host sends: for the first tree, until Python is ready, and in all."""
    site = Site()
    site.gzips, site.headers = True, {"Cache-Control": cache_control}
    site.rules["sw.js"] = "hold"  # to tell the page's downloads from the service worker's
    with browser.new_context(locale="en") as context:
        page = context.new_page()
        page.goto(site.url)
        settle(page)
        until_ready = list(site.sent)
        site.released.set()
        wait_until_kept(page)
    site.close()
    first_tree = [(path, size) for path, size in until_ready if "/python/" not in path]
    return [sum(size for _, size in sent) for sent in (first_tree, until_ready, site.sent)]


def downloads(browser):
    heading("A first visit, gzipped, with the service worker on")
    row("host's Cache-Control", "kB for the first tree", "kB until ready", "kB in all", header=True)
    sizes = {it: first_visit(browser, it) for it in ("max-age=600", "no-store")}
    for cache_control, figures in sizes.items():
        row(cache_control, *(size / 1000 for size in figures))
    first_tree, _, in_all = sizes["max-age=600"]  # as GitHub Pages sends
    verdict("Gzipped kB for the first tree", first_tree / 1000, 100, at_least=False)
    verdict("Gzipped MB for a first visit", in_all / 10**6, 6.35, at_least=False)


def downloads_alone():
    with chromium() as (browser, _):
        downloads(browser)


def growing(browser, stock, wheel, tables):
    heading("Rows of strings to a tree in Chromium, in ms")
    row("table", "id3py", "decision-tree", "as fast", header=True)
    race = """([wheel, text]) => new Promise((done, fail) => {
      const [names, ...rows] = JSON.parse(text);
      const worker = new Worker("race_worker.js", { type: "module" });
      Object.assign(worker, { onmessage: ({ data }) => done(data), onerror: fail });
      worker.postMessage({ wheel, names, rows });
    })"""
    ratios = []
    for name, table in tables.items():
        if "number" not in id3py.make_table(table[1:], table[0]).roles.values():
            with fresh_page(browser, stock.url + "blank.html", wait=False) as page:
                ours, theirs = page.evaluate(race, [wheel, json.dumps(table)])
            ratios.append(theirs / ours)
            row(name, ours, theirs, times(ratios[-1]))
    if ratios:
        verdict("Geometric mean", geometric_mean(ratios), 2)
        verdict("Lowest", min(ratios), 1)
