"""Where a program stopped, and why, in a beginner's words."""

import ast
import os
import re
from collections import Counter
from traceback import walk_tb

from ..messages import Message
from .python2 import modern
from .source import FILE, Note, Source, old_spelling

DEEP = 50  # calls of the program's own, one inside another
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
# These come from where the program is run, and say nothing about whether it is right.
NO_FAULT = {"lacks", "skipped", "no_file", "file", "input", "library", "slow"}
# Each of these takes long to stop.
ENDLESS = {"loop", "printing", "memory", "slow"}
# What NumPy and pandas once had. A program that uses one of them was right when it was written.
REMOVED = {"append", "ix", "as_matrix", "iteritems", "get_values", "get_value", "set_value", "mat"}
REMOVED |= {"float", "int", "object", "bool", "str", "math", "NaN", "NAN", "Inf", "NINF", "infty"}
REMOVED |= {"asscalar", "float_", "product", "in1d", "alltrue", "row_stack", "applymap", "swapaxes"}


class Stopped(BaseException):
    """Ends a program from outside. It is no Exception, so that `except Exception` lets it by."""

    def __init__(self, kind: str, **slots: object) -> None:
        self.kind, self.message = kind, Message(f"code.crash.{kind}", **slots)


def kind_of(crash: Note | None) -> str:
    return crash.message.key.removeprefix("code.crash.") if crash else ""


def is_fault(crash: Note | None) -> bool:
    """Whether there was a crash, and the program itself is its cause."""
    return crash is not None and kind_of(crash) not in NO_FAULT


def explain(error: BaseException, source: Source) -> Note:
    frames = walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == FILE] or [0]
    is_endless = isinstance(error, Stopped) and error.kind in ("recursion", "loop", "printing")
    if isinstance(error, RecursionError) or (is_endless and len(lines) > DEEP):
        return source.note(Counter(lines).most_common(1)[0][0], Message("code.crash.recursion"))
    if isinstance(error, Stopped):
        line = _loop_line(lines, source) if error.kind == "loop" else lines[-1]
        return source.note(line, error.message)
    if _library_has_changed(error):
        return source.note(lines[-1], Message("code.crash.library", other=_text(error)))
    if isinstance(error, FileNotFoundError):
        return source.note(lines[-1], _missing_file(error, source))
    return source.note(lines[-1], _old_idiom(error, lines[-1], source) or _reason(error))


def _old_idiom(error: BaseException, line: int, source: Source) -> Message | None:
    """The line in Python 3, if it failed for being Python 2."""
    if line and isinstance(error, AttributeError) and "'iteritems'" in _text(error):
        # Only the error can tell a dict's iteritems() from the one that pandas had.
        spelling = modern(source.lines[line - 1])
        return old_spelling(spelling) if spelling else None
    is_idiom = isinstance(error, AttributeError | TypeError | NameError | ImportError)
    return source.old_lines.get(line) if is_idiom else None


def _missing_file(error: FileNotFoundError, source: Source) -> Message:
    """The file is named only as the student wrote it. The rest of its path may well be ours."""
    if isinstance(error.filename, str | os.PathLike):
        path = str(error.filename)
        for name in (path, os.path.basename(path)):
            if name and any(name in line for line in source.lines):
                return Message("code.crash.no_file", name=name)
    return Message("code.crash.file")


def _reason(error: BaseException) -> Message:
    if isinstance(error, ImportError) and error.name not in (None, "math", "collections"):
        return Message("code.crash.lacks", name=error.name)
    for kind, pattern, key in EXPLANATIONS:
        if isinstance(error, kind) and (found := re.search(pattern, _text(error))):
            return Message(f"code.crash.{key}", **dict(zip(("name", "other"), found.groups())))
    return Message("code.crash.other", name=type(error).__name__, other=_text(error))


def _text(error: BaseException) -> str:
    try:
        # The program runs in a temporary folder, whose path means nothing to the student.
        return str(error).replace(os.getcwd() + os.sep, "")
    except BaseException:  # The error may hold one of the program's objects, which can do anything.
        return ""


def _library_has_changed(error: BaseException) -> bool:
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    raised_in = [frame.f_globals.get("__name__", "") for frame in frames]
    if isinstance(error, AttributeError):
        found = re.search(r"(DataFrame|Series|numpy|pandas)'.* no attribute '(\w+)'", _text(error))
        return found[2] in REMOVED if found else "was removed in" in _text(error)
    if isinstance(error, KeyError):  # A Series once took a position where it had no such label.
        is_position = bool(error.args) and type(error.args[0]) is int
        return is_position and "pandas.core.series" in raised_in
    # Arguments such as the axis in `drop(name, 1)` must now be given by name.
    wrong_call = r"(DataFrame|Series|NDFrame|concat)\b.* (takes|got an unexpected)"
    return isinstance(error, TypeError) and bool(re.match(wrong_call, _text(error)))


def _loop_line(lines: list[int], source: Source) -> int:
    """The time may run out in a harmless loop, which an endless `while` keeps coming to."""
    loops = [node for node in ast.walk(source.tree) if isinstance(node, ast.While)]
    for line in reversed(lines):
        for loop in loops:
            if loop.lineno <= line <= (loop.end_lineno or 0):
                return loop.lineno
    return lines[-1]
