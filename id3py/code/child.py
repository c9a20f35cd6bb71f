"""Checks a program in a child process, so that nothing that it does can end or change ours."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ..limits import CODE_SECONDS, check_program
from ..messages import DataError, Message
from .cases import ROLES
from .files import from_history, joined
from .report import Report, from_json


def check_in_child(
    program: str | Mapping[str, str] | Sequence[str], functions: Mapping[str, str]
) -> Report:
    is_history = not isinstance(program, str | Mapping)
    if isinstance(program, Mapping):
        program = joined(program)
    source = program if isinstance(program, str) else from_history(program)
    check_program(source)
    for role in functions:
        if role not in ROLES:
            raise DataError("bad_option", option="functions", value=role, allowed=ROLES)
    report = ask_child({"source": source, "functions": dict(functions), "is_history": is_history})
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
                start_new_session=True,  # so that whatever it starts can be ended with it
            )
        try:
            process.wait(CODE_SECONDS)
            return from_json(reply.read_text(encoding="utf-8"))
        except subprocess.TimeoutExpired:
            return Report(reason=Message("error.code_too_slow", seconds=CODE_SECONDS))
        except (OSError, UnicodeError):
            return Report(reason=Message("error.result_lost"))
        except DataError:
            return Report(reason=Message("error.code_died"))
        finally:
            _end(process)


def _end(process: subprocess.Popen[bytes]) -> None:
    """Ends the child, and every process that the program started."""
    if sys.platform == "win32":
        command = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
        subprocess.run(command, capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _environment(folder: str) -> dict[str, str]:
    """The child orders sets the same way every time, and opens no window."""
    return os.environ | {
        "PYTHONHASHSEED": "0",
        "MPLBACKEND": "Agg",
        "OPENBLAS_NUM_THREADS": "1",  # Each thread would reserve memory, which is limited.
        "TMPDIR": folder,
    }
