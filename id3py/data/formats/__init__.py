"""Tells the formats apart, and hands each to its reader."""

import inspect
import os
import re
from itertools import islice
from typing import Any, BinaryIO

from ...limits import MAX_BYTES, check_bytes, size_limit
from ...messages import DataError, Message
from ..sheet import Sheet
from .arff import is_arff, read_arff
from .delimited import is_csv, read_delimited
from .lists import has_lists, read_lists
from .markdown import has_table, read_markdown
from .orange import is_orange, read_orange
from .quotes import SAMPLE_CHARACTERS, SAMPLE_LINES, outside_quotes
from .unwrap import unwrap

# The encodings that spreadsheets and editors save in: Unicode, East Asian and Windows code pages.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp932", "cp949", "cp874"),
    *(f"cp{page}" for page in range(1250, 1259)),
)
NAMED_ENCODINGS = ("utf-8", "utf-16", *ENCODINGS[7:])  # what the page offers
ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
NUL = re.compile(r"\x00")  # the one character that no cell of a CSV file holds
LONGEST_HEAD = 3_000  # lines of titles, declarations or program above a table


def read_stream(stream: BinaryIO) -> bytes:
    """All of it or, if it is endless, just enough to be refused."""
    first = stream.read(1 << 20)
    megabytes = iter(lambda: stream.read(1 << 20), b"")
    return b"".join([first, *islice(megabytes, size_limit(first) >> 20)])


def read_file(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb") as file:
            return read_stream(file)
    except OSError as error:
        raise DataError("unreadable", path=os.fspath(path), reason=error.strerror) from None


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text in `data`, and the name of its encoding."""
    check_bytes(len(data), size_limit(data))
    if data.startswith(OLD_OFFICE):
        raise DataError("old_excel")
    if not encoding:
        import chardet  # the page installs it when a file is first opened

        wanted = {"max_bytes": MAX_BYTES, "include_encodings": ENCODINGS, "compat_names": False}
        accepted = inspect.signature(chardet.detect).parameters  # version 5 takes none of those
        options: Any = {name: value for name, value in wanted.items() if name in accepted}
        encoding = chardet.detect(data, **options)["encoding"]
    if not encoding:
        raise DataError("not_text")
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise DataError("wrong_encoding", encoding=encoding, line=line) from None
    except (LookupError, ValueError):
        raise DataError(
            "bad_option", option="encoding", value=encoding, allowed=ENCODINGS
        ) from None


def sheet_of_bytes(
    data: bytes, separator: str | None = None, encoding: str | None = None, tab: str | None = None
) -> Sheet:
    if not data.startswith(ZIP):
        text, found = decode(data, encoding)
        return sheet_of_text(text, separator, None if encoding else found, tab)
    check_bytes(len(data))
    from .workbook import read_workbook  # brings in openpyxl, which the page installs on demand

    return read_workbook(data, tab)


def sheet_of_text(
    text: str, separator: str | None = None, guessed: str | None = None, tab: str | None = None
) -> Sheet:
    """`guessed` is the encoding that the text was decoded with, unless the user named it."""
    check_bytes(len(text) if text.isascii() else len(text.encode(errors="replace")))
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    sheet = _read_text(text, separator, tab)
    if guessed and not guessed.lower().startswith(("utf", "ascii")):
        sheet.notices.append(Message("notice.encoding", encoding=guessed))
    return sheet


def _read_text(text: str, separator: str | None, tab: str | None) -> Sheet:
    """The format is decided here, and from the text outside quoted cells alone."""
    outside = outside_quotes(text)
    plain = is_csv(outside)
    if control := (NUL if plain else CONTROL).search(text, 0, 10_000):
        raise DataError("control_character", line=text.count("\n", 0, control.start()) + 1)
    if not separator and is_orange(outside):
        return read_orange(text)
    if plain:
        return read_delimited(text, separator)
    if not separator:
        if is_arff(text):
            return read_arff(text)
        # A table in a program or a document may stand further down than the first lines.
        is_short = text.count("\n", 0, SAMPLE_CHARACTERS) < SAMPLE_LINES
        document = outside if is_short else outside_quotes(text, LONGEST_HEAD)
        if has_lists(document) and (sheet := read_lists(text)):
            return sheet
        if has_table(document) and (sheet := read_markdown(text, tab)):
            return sheet
    return read_delimited(unwrap(text), separator)
