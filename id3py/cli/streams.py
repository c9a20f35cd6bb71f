"""The command's input and output, any of which may be closed, full or not UTF-8."""

import errno
import glob
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TextIO

from ..data.formats import read_file, read_stream
from ..messages import DataError


def use_utf8() -> None:
    """A Windows pipe would otherwise refuse Chinese."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def read_bytes(path: str) -> bytes:
    """The content of a file, or of standard input for "-"."""
    if path != "-":
        return read_file(path)
    try:
        return read_stream(_opened(sys.stdin).buffer)
    except OSError as error:
        raise DataError("unreadable", path="stdin", reason=error.strerror) from None


def expand_wildcards(paths: list[str]) -> list[str]:
    """The files that `*` and `?` stand for. Windows leaves that job to each program."""
    found: list[str] = []
    for path in paths:
        pattern = path.replace("[", "[[]")  # a bracket is an ordinary letter of a name
        matches = [] if os.path.exists(path) else sorted(glob.glob(pattern))
        found += matches or [path]
    return found


@contextmanager
def writing_results() -> Iterator[None]:
    """Sees that all that is printed inside it gets written, and raises OSError if it cannot be."""
    stdout = _opened(sys.stdout)
    try:
        try:
            yield
        finally:
            stdout.flush()
    except OSError:
        _discard(stdout)
        raise


@contextmanager
def writing_to_file(path: str) -> Iterator[None]:
    """What is printed inside it goes to the file. After a refusal, the file is as it was."""
    content = io.BytesIO()
    stream = io.TextIOWrapper(content, encoding="utf-8", errors="replace", newline="\n")
    with redirect_stdout(stream):
        yield
    stream.flush()
    if content.getvalue():
        with open(path, "wb") as file:
            file.write(content.getvalue())


def is_same_file(path: str, other: str) -> bool:
    try:
        return os.path.samefile(path, other)
    except (OSError, ValueError):  # One of them is not a file.
        return False


def tell(sentence: str) -> None:
    _write_aside(f"id3py: {sentence}\n")


def show_progress(share: float) -> None:
    """A percentage on a terminal, which the next output writes over."""
    if sys.stderr and sys.stderr.isatty():
        _write_aside(f"{share:4.0%}\r" if share < 1 else "    \r")


def _write_aside(text: str) -> None:
    """Writes to standard error. The results are still wanted if that cannot be done."""
    if sys.stderr:
        try:
            print(text, end="", file=sys.stderr, flush=True)
        except OSError:
            _discard(sys.stderr)


def _opened(stream: TextIO | None) -> TextIO:
    """Python gives None for a stream that was closed before it started."""
    if stream is None:
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))
    return stream


def _discard(stream: TextIO) -> None:
    """Python would try the unwritten text again as it exits, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
