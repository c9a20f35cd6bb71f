"""A student's work as a code, and the finding of codes in whatever a course sends on."""

import io
import re
import zipfile
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any

from ..data.formats import ZIP, decode
from ..data.table import Table
from ..limits import MAX_PROGRAM, check_bytes
from ..messages import LANGUAGES, DataError
from ..teach.calculator import LONGEST
from ..teach.practice import KINDS
from .packing import pack, unpack
from .task import Task, student_key

VERSION = 1
START = re.compile(r"(?=id3py-[0-9]+:)", re.IGNORECASE)
# Mail may wrap a code, and quote each of its lines.
CODE = re.compile(r"id3py-([0-9]{1,9}):([A-Za-z0-9+/\s>]*)", re.IGNORECASE | re.ASCII)
LONGEST_NAME = 100
MOST_STEPS = 5_000
MOST_FILES = 5_000  # in one archive

Found = tuple[str, str]  # where a code was found, and the code; "" for a file that holds none


@dataclass
class HandIn:
    task: str  # the fingerprint of the task
    student: str
    name: str = ""
    lang: str = "en"  # of the words in her table
    steps: list[Any] = field(default_factory=list)  # of work by hand: see teach/practice.py
    text: str = ""  # a pasted tree, or a program
    functions: dict[str, str] = field(default_factory=dict)  # the program's, if she matched them

    def code(self) -> str:
        _check(self)
        filled = {name: value for name, value in asdict(self).items() if value}
        return f"id3py-{VERSION}:{b64encode(pack(filled)).decode().rstrip('=')}."

    def table_in(self, task: Task) -> Table:
        return task.table_for(self.student, self.lang)

    def goes_on_from(self, other: "HandIn") -> bool:
        """Whether this is the same work as the other, or that with further steps."""
        same_start = self.steps[: len(other.steps)] == other.steps
        return same_start and (self.text, self.functions) == (other.text, other.functions)


def hand_in_of(code: str) -> HandIn:
    match = CODE.match(code)
    if match is None:
        raise DataError("no_hand_in")
    if int(match[1]) > VERSION:
        raise DataError("newer_hand_in")
    letters = re.sub(r"[\s>]", "", match[2])
    try:
        hand_in = HandIn(**unpack(b64decode(letters + "AAA"[: -len(letters) % 4])))
        _check(hand_in)
    except (TypeError, ValueError, AttributeError):
        raise DataError("bad_hand_in") from None
    return hand_in


def codes_in_text(source: str, text: str) -> list[Found]:
    """Every code in a text, such as a mail or a spreadsheet of answers."""
    codes = [match[0] for part in START.split(text) if (match := CODE.match(part))]
    if len(codes) < 2:
        return [(source, "".join(codes))]
    return [(f"{source} ({number})", code) for number, code in enumerate(codes, 1)]


def codes_in_file(source: str, data: bytes) -> list[Found]:
    """The same for a file, or for each file in a zip archive."""
    found: list[Found] = []
    for name, content in _files_in(source, data):
        try:
            found += codes_in_text(name, decode(content)[0])
        except DataError:
            found.append((name, ""))
    return found or [(source, "")]


def _files_in(source: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    if not data.startswith(ZIP):
        yield source, data
        return
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        parts = [part for part in archive.infolist() if not part.is_dir()]
        check_bytes(sum(part.file_size for part in parts))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return
    for part in parts[:MOST_FILES]:
        if not part.filename.startswith("__MACOSX/"):
            content = b""
            with suppress(Exception):  # a damaged or locked part can raise almost anything
                content = archive.read(part)
            yield f"{source}/{part.filename}", content


def _check(hand_in: HandIn) -> None:
    """Anyone can write a code, so each part has to be of its kind and within its limit."""
    names = [hand_in.task, hand_in.student, hand_in.name, *hand_in.functions.values()]
    if not all(_is_text(name, LONGEST_NAME) for name in names) or not student_key(hand_in.student):
        raise DataError("bad_hand_in")
    if not _is_text(hand_in.text, MAX_PROGRAM) or len(hand_in.steps) > MOST_STEPS:
        raise DataError("hand_in_too_long", limit=f"{MAX_PROGRAM:,}", steps=f"{MOST_STEPS:,}")
    if not isinstance(hand_in.steps, list) or hand_in.lang not in LANGUAGES:
        raise DataError("bad_hand_in")
    for at, kind, name, typed in hand_in.steps:
        if not (
            type(at) is int and kind in KINDS and type(name) is str and _is_text(typed, LONGEST)
        ):
            raise DataError("bad_hand_in")


def _is_text(value: object, longest: int) -> bool:
    return isinstance(value, str) and len(value) <= longest
