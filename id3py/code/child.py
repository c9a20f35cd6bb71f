"""Checks a program in a child process, so that nothing that it does can end or change ours."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

from ..limits import CODE_SECONDS, check_program
from ..messages import DataError
from .cases import ROLES
from .report import Report, from_json

LONGEST_CHECK = 120  # seconds


def check_in_child(source: str, functions: Mapping[str, str]) -> Report:
    check_program(source)
    for role in functions:
        if role not in ROLES:
            raise DataError("bad_option", option="functions", value=role, allowed=ROLES)
    report = ask_child({"source": source, "functions": dict(functions)})
    for name in filter(None, functions.values()):
        if name not in report.defined:
            raise DataError("bad_option", option="functions", value=name, allowed=report.defined)
    return report


def ask_child(request: Mapping[str, object]) -> Report:
    """The answer of session.py, from a process of its own."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        reply = Path(folder, "reply.json")
        reply.touch()
        question = Path(folder, "request.json")
        question.write_text(json.dumps(request), encoding="utf-8")
        with question.open() as given:
            process = subprocess.Popen(
                [sys.executable, "-P", Path(__file__).with_name("child_start.py"), reply],
                stdin=given,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd=folder,
                env=_environment(folder),
            )
        try:
            _wait(process, reply)
        finally:
            process.kill()
            process.wait()
        return from_json(reply.read_text(encoding="utf-8"))


def _wait(process: subprocess.Popen[bytes], reply: Path) -> None:
    """The child touches `reply` whenever it gets on, so a slow machine is given its time."""
    start = time.time()
    while process.poll() is None:
        if time.time() - reply.stat().st_mtime > CODE_SECONDS:
            raise DataError("code_too_slow", seconds=CODE_SECONDS)
        if time.time() - start > LONGEST_CHECK:
            raise DataError("code_too_slow", seconds=LONGEST_CHECK)
        time.sleep(0.01)


def _environment(folder: str) -> dict[str, str]:
    """The child orders sets the same way every time, and opens no window."""
    return os.environ | {
        "PYTHONHASHSEED": "0",
        "MPLBACKEND": "Agg",
        "TMPDIR": folder,
    }
