"""What runs beside the student's code, in the page's sandbox or in a child process.

A request and its answer are both JSON.
"""

import io
import json
import os
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress

from .cases import Case, frozen
from .checking import Checker, Wishes
from .program import Program
from .report import to_json
from .running import run_on
from .source import FILE, Source

MOST_MEMORY = 1500 * 2**20


def needs_numpy(request_json: str) -> bool:
    with warnings.catch_warnings(action="ignore"):
        return "numpy" in Source(json.loads(request_json)["source"]).imports


def answer(request_json: str) -> str:
    """The request has the `source`, the fields of `Wishes` and, for a run, a `table`."""
    request = json.loads(request_json)
    source, table = request.pop("source"), request.pop("table", None)
    with warnings.catch_warnings(action="ignore"), _apart():
        checker = Checker(Program(Source(source)), Wishes(**request))
        report = checker.check()
        if table:
            report.run = run_on(checker, Case(frozen(table["rows"]), tuple(table["names"])))
        return to_json(report)


@contextmanager
def _apart() -> Iterator[None]:
    """An empty folder, no keyboard, and no waiting in `sleep`."""
    before = sys.stdin, sys.argv, time.sleep, sys.modules["__main__"], sys.getrecursionlimit()
    sys.stdin, sys.argv = io.StringIO(), [FILE]
    time.sleep = lambda _seconds: None
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
            yield
    finally:
        sys.stdin, sys.argv, time.sleep, sys.modules["__main__"], limit = before
        sys.setrecursionlimit(limit)


if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):  # Not every system can limit memory.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    path, text = sys.argv[1], answer(sys.stdin.read())
    # The file is opened only now, so that the program cannot close it by mistake.
    with open(path, "w", encoding="utf-8") as reply:
        reply.write(text)
    os._exit(0)  # This does not wait for any thread that the program started.
