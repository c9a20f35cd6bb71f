"""What runs beside her code, in the page's sandbox or in a child process: JSON in, JSON out."""

import io
import json
import os
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from typing import Any

from .cases import Case, frozen
from .checking import Checker
from .program import CHECK_STEPS, RUN_STEPS, Program
from .report import to_json
from .source import FILE, Source
from .tracing import run_on

STEPS_A_SECOND = 100_000
MOST_MEMORY = 4 * 2**30


def needs_numpy(request_json: str) -> bool:
    with warnings.catch_warnings(action="ignore"):
        return "numpy" in Source(json.loads(request_json)["source"]).imports


def answer(request_json: str, alive: Callable[[], object] = lambda: None) -> str:
    """The request has her `source`, her word on the `functions` and, for a run, a `table`."""
    request = json.loads(request_json)
    table = request.get("table")
    with warnings.catch_warnings(action="ignore"):
        program = Program(Source(request["source"]), alive)
        with _apart(program):
            program.load(RUN_STEPS if table else CHECK_STEPS)
            checker = Checker(program, request["functions"])
            report = checker.check()
            if table:
                report.run = run_on(checker, Case(frozen(table["rows"]), tuple(table["names"])))
    return to_json(report)


@contextmanager
def _apart(program: Program) -> Iterator[None]:
    """An empty folder, no keyboard, and sleep that uses up steps in place of time."""

    def sleep(seconds: Any, /) -> None:
        program.tick(seconds * STEPS_A_SECOND)

    before = sys.stdin, sys.argv, time.sleep
    sys.stdin, sys.argv = io.StringIO(), [FILE]
    time.sleep = sleep
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
            yield
    finally:
        sys.stdin, sys.argv, time.sleep = before


if __name__ == "__main__":
    with suppress(ImportError, ValueError, OSError):  # not every system can limit memory
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    path = sys.argv[1]
    with open(path, "w", encoding="utf-8") as reply:
        reply.write(answer(sys.stdin.read(), lambda: os.utime(path)))
    os._exit(0)  # without waiting for any thread that she started
