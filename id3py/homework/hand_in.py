"""A student's work as a code."""

import re
from base64 import b64decode, b64encode
from dataclasses import asdict, dataclass, field
from typing import Any

from ..data.table import Table
from ..limits import MAX_PROGRAM
from ..messages import LANGUAGES, DataError
from ..teach.calculator import LONGEST
from ..teach.practice import KINDS
from .packing import pack, unpack
from .task import Task, student_key

VERSION = 1
# Mail may wrap a code, and quote each of its lines.
CODE = re.compile(r"id3py-[\s>]*([0-9]{1,9})[\s>]*:([A-Za-z0-9+/\s>]*)", re.IGNORECASE | re.ASCII)
LONGEST_NAME = 100
MOST_STEPS = 5_000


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
        raise DataError("bad_hand_in" if code else "no_hand_in")
    if int(match[1]) > VERSION:
        raise DataError("newer_hand_in")
    letters = re.sub(r"[\s>]", "", match[2])
    try:
        hand_in = HandIn(**unpack(b64decode(letters + "AAA"[: -len(letters) % 4])))
        _check(hand_in)
    except (TypeError, ValueError, AttributeError):
        raise DataError("bad_hand_in") from None
    return hand_in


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
