"""Serves a built site as a static host would, under a sub-path, and drives it in a browser."""

import functools
import gzip
import http.server
import json
import os
import threading
import traceback
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlsplit

from building.server import Handler
from building.steps import DIST
from id3py.workbench import Workbench

PREFIX = "/course/id3py/"
QUIET = ["--disable-background-networking", "--disable-component-update"]
# A test's page is closed before optimised WebAssembly would pay for the time it takes to compile.
SHORT_LIVED = ["--js-flags=--liftoff-only", "--disable-gpu"]
HOST_WORKER = Path(__file__).parent / "browser/host_worker.js"
SLOW_SECONDS = 5


class Site:
    """A host whose ways can be changed while it runs.

    folder     what it serves under PREFIX; switch it to publish a new release
    root       what it serves at every other path, if anything
    headers    sent with every file
    gzips      whether it compresses what it sends
    redirects  whether it sends x.html on to x, and index.html to its folder
    rules      for paths that contain a key: "fail" is a 404, "hold" waits for `released`,
               "slow" takes SLOW_SECONDS over the body, and "page" answers with index.html
    has_python whether it answers the page's questions itself, so that no Pyodide has to start
    requests   every path that was asked for
    sent       the path and the size of every body that was sent
    """

    def __init__(self, folder=DIST):
        self.folder, self.root = Path(folder), None
        self.headers, self.gzips, self.redirects, self.rules = {}, False, False, {}
        self.has_python, self.workbenches = False, defaultdict(Workbench)
        self.requests, self.sent = [], []
        self.released = threading.Event()
        self.server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(_Handler, self)
        )
        self.root_url = f"http://127.0.0.1:{self.server.server_port}/"
        self.url = self.root_url + PREFIX[1:]
        # The server looks this often, in seconds, for a request to shut down.
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()

    def file_at(self, path):
        if self.has_python and path.startswith(PREFIX + "worker-"):
            return HOST_WORKER
        if path.endswith("/"):
            path += "index.html"
        elif self.redirects and not Path(path).suffix:
            path += ".html"
        if path.startswith(PREFIX):
            return self.folder / path.removeprefix(PREFIX)
        return self.root and self.root / path.removeprefix("/")

    def close(self):
        self.released.set()
        self.server.shutdown()
        self.server.server_close()


class _Handler(Handler):
    def __init__(self, site, *arguments):
        self.site = site
        super().__init__(*arguments)

    def do_GET(self):
        site, path = self.site, urlsplit(self.path).path
        site.requests.append(self.path)
        file = site.file_at(path)
        names = f"{path} {file.name if file else ''}"
        rule = next((it for part, it in site.rules.items() if part in names), None)
        if rule == "hold":
            site.released.wait(60)
        if rule == "page":
            file = site.folder / "index.html"
        if rule == "fail" or not file or not file.is_file():
            self.send_error(404)
        elif site.redirects and path.endswith(".html"):
            self.send_head_of(308, {"Location": path.removesuffix(".html").removesuffix("index")})
        else:
            self.send_file(file, slowly=rule == "slow")

    def do_POST(self):
        """Passes a request from host_worker.js to the same Workbench that Pyodide would run."""
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        workbench = self.site.workbenches[request["worker"]]
        for field, name, content in request["files"]:
            workbench.open_file(field, name, bytes(content))
        try:
            status, body = 200, workbench.handle(request["json"]).encode()
        except Exception:
            status, body = 500, traceback.format_exc().encode()
        self.send_head_of(status, {"Content-Length": len(body)})
        self.wfile.write(body)

    def send_file(self, file, slowly):
        body = file.read_bytes()
        headers = {
            "Content-Type": self.guess_type(file),
            "Last-Modified": self.date_time_string(file.stat().st_mtime),
        }
        if self.site.gzips:
            body = compressed(body)
            headers["Content-Encoding"] = "gzip"
        self.send_head_of(200, headers | {"Content-Length": len(body)} | self.site.headers)
        self.site.sent.append((self.path, len(body)))
        self.wfile.write(body[:100])
        if slowly:
            self.site.released.wait(SLOW_SECONDS)
        self.wfile.write(body[100:])

    def send_head_of(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()


@functools.cache
def compressed(body):
    return gzip.compress(body, 6)


def launch(playwright, flags=()):
    path = os.environ.get("ID3PY_BROWSER")
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, *flags])


def settle(page, seconds=30):
    """Wait until the page has nothing left to ask Python."""
    page.wait_for_selector("html[data-state=ready]", state="attached", timeout=seconds * 1000)


def wait_until_kept(page):
    """Wait until this copy of the site has its own service worker, and so can work offline."""
    page.wait_for_function(
        """() => {
          const { state, scriptURL } = navigator.serviceWorker.controller ?? {};
          return state === "activated" && scriptURL === new URL("sw.js", location).href;
        }""",
        polling=100,
        timeout=30_000,
    )
