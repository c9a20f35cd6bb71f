"""Checks a program in a child process, so that nothing that it does can end or change ours."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from ..limits import CODE_SECONDS, check_program
from ..messages import DataError
from .cases import ROLES
from .report import Report, from_json


def check_in_child(source: str, functions: Mapping[str, str]) -> Report:
    check_program(source)
    for role in functions:
        if role not in ROLES:
            raise DataError("bad_option", option="functions", value=role, allowed=ROLES)
    request = json.dumps({"source": source, "functions": dict(functions)})
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        reply = Path(folder, "reply.json")
        reply.touch()
        try:
            subprocess.run(
                [sys.executable, "-m", f"{__package__}.session", reply],
                input=request.encode(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd=folder,
                env=_environment(folder),
                timeout=CODE_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise DataError("code_too_slow", seconds=CODE_SECONDS) from None
        report = from_json(reply.read_text(encoding="utf-8"))
    for name in filter(None, functions.values()):
        if name not in report.defined:
            raise DataError("bad_option", option="functions", value=name, allowed=report.defined)
    return report


def _environment(folder: str) -> dict[str, str]:
    """It finds this very id3py, orders sets the same way every time, and opens no window."""
    paths = [str(Path(__file__).resolve().parents[2]), os.environ.get("PYTHONPATH")]
    return os.environ | {
        "PYTHONPATH": os.pathsep.join(filter(None, paths)),
        "PYTHONHASHSEED": "0",
        "MPLBACKEND": "Agg",
        "TMPDIR": folder,
    }
