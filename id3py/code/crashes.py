"""Where her program stopped, and why, in a beginner's words."""

import ast
import re
from collections import Counter
from traceback import walk_tb

from ..messages import Message
from .source import FILE, Note, Source

DEEP = 50  # calls of her own, one inside another
# An error and a pattern in its text, with the sentence for them. The first that fits is taken.
EXPLANATIONS: list[tuple[type[BaseException], str, str]] = [
    (SystemExit, "", "exit"),
    (EOFError, "", "input"),
    (MemoryError, "", "memory"),
    (OSError, "", "file"),
    (UnboundLocalError, "'(.*?)'", "unset"),
    (NameError, "'(.*?)'", "name"),
    (ZeroDivisionError, "", "zero"),
    (KeyError, "(.*)", "key"),
    (IndexError, "", "index"),
    (ValueError, "math domain|expected a positive", "logarithm"),
    (ValueError, "not in list", "not_in_list"),
    (ValueError, "empty", "empty"),
    (TypeError, r"'dict_(\w+)' object is not subscriptable", "view"),
    (TypeError, r"unhashable type: '(\w+)'", "unhashable"),
    (Exception, "NoneType", "none"),
    (AttributeError, r"'(\w+)' object has no attribute '(\w+)'", "attribute"),
    (TypeError, "(.*)", "type"),
]
# No other shape of argument could have caused these, so they are faults in her own code.
SURELY_HERS = {"python2", "view", "name", "unset", "key", "loop", "recursion", "printing", "exit"}
SURELY_HERS |= {"input", "logarithm"}


class Stopped(BaseException):
    """Ends her code from outside. It is no Exception, so that her `except` does not swallow it."""

    def __init__(self, kind: str, **slots: object) -> None:
        self.message = Message(f"code.crash.{kind}", **slots)


def kind_of(crash: Note | None) -> str:
    return crash.message.key.removeprefix("code.crash.") if crash else ""


def explain(error: BaseException, source: Source) -> Note:
    frames = walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == FILE] or [0]
    if isinstance(error, RecursionError) or (isinstance(error, Stopped) and len(lines) > DEEP):
        return source.note(Counter(lines).most_common(1)[0][0], Message("code.crash.recursion"))
    if isinstance(error, Stopped):
        is_loop = error.message.key == "code.crash.loop"
        return source.note(_loop_line(lines, source) if is_loop else lines[-1], error.message)
    is_idiom = isinstance(error, AttributeError | TypeError | NameError | ImportError)
    old = source.old_lines.get(lines[-1]) if is_idiom else None
    return source.note(lines[-1], old or _reason(error))


def _reason(error: BaseException) -> Message:
    if isinstance(error, ImportError) and error.name not in (None, "math", "collections"):
        return Message("code.crash.lacks", name=error.name)
    if isinstance(error, FileNotFoundError):
        return Message("code.crash.no_file", name=str(error.filename))
    for kind, pattern, key in EXPLANATIONS:
        if isinstance(error, kind) and (found := re.search(pattern, str(error))):
            return Message(f"code.crash.{key}", **dict(zip(("name", "other"), found.groups())))
    return Message("code.crash.other", name=type(error).__name__, other=str(error))


def _loop_line(lines: list[int], source: Source) -> int:
    """The time may run out in a harmless loop, which an endless `while` keeps coming to."""
    loops = [node for node in ast.walk(source.tree) if isinstance(node, ast.While)]
    for line in reversed(lines):
        for loop in loops:
            if loop.lineno <= line <= (loop.end_lineno or 0):
                return loop.lineno
    return lines[-1]
