"""What the check found, as plain data that can leave the process in which her code ran."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from ..display import Displayed, html_of
from ..messages import DataError, Message
from ..teach.blocks import Block
from ..teach.document import to_plain
from ..teach.notebook import blocks_html, framed
from ..teach.writer import Writer
from .cases import Case, frozen
from .forms import Form
from .judging import TreeFault
from .source import Note


@dataclass
class Finding:
    role: str
    function: str  # her name for it
    kind: str  # "wrong", "syntax", or what else names a sentence under "code.kind."
    case: Case | None = None  # None if Python cannot read the function
    parts: tuple[str, ...] = ()  # of its form
    answer: str = ""  # as Python prints it
    crash: Note | None = None
    slip: str | None = None
    fault: TreeFault | None = None

    @property
    def arguments(self) -> tuple[Any, ...]:
        """The smallest input on which it fails, in the order in which her function takes it."""
        return tuple(Form(self.parts).arguments(self.case)) if self.case else ()

    @property
    def line(self) -> int | None:
        return self.crash.line if self.crash else None


@dataclass
class Call:
    """One call in a run."""

    depth: int
    function: str
    arguments: list[str | int]  # as Python prints them, or a number of rows
    rows: list[str]  # the first few
    answer: str | None = None  # None if it never returned
    departs: bool = False


@dataclass
class Run:
    """Her program on a whole table."""

    printed: str
    is_cut: bool
    calls: list[Call] = field(default_factory=list)
    left_out: int = 0  # calls
    tree: str | None = None
    is_right: bool = False
    crash: Note | None = None
    departure: Finding | None = None


@dataclass(repr=False)
class Report(Displayed):
    functions: dict[str, str] = field(default_factory=dict)  # her name for each role that was found
    errors: dict[str, Finding] = field(default_factory=dict)
    weaknesses: list[Finding] = field(default_factory=list)
    unchecked: dict[str, Message] = field(default_factory=dict)  # why, by role
    notes: list[Note] = field(default_factory=list)
    defined: list[str] = field(default_factory=list)  # all of her functions
    adapter: str | None = None  # names the lines that would let her tree be checked
    run: Run | None = None

    @property
    def checked(self) -> list[str]:
        return [role for role in self.functions if role not in self.unchecked]

    @property
    def correct(self) -> bool:
        """Something was checked, and no function has an error. Weaknesses do not count."""
        return bool(self.checked) and not self.errors

    def text(self, lang: str = "en") -> str:
        return to_plain(self.blocks(lang))

    def blocks(self, lang: str = "en", digits: int = 3) -> list[Block]:
        from .telling import report_blocks  # which imports this module

        return report_blocks(self, Writer(lang=lang, digits=digits))

    def __bool__(self) -> bool:
        return self.correct

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Report: {self.blocks()[0]}>"


@html_of.register
def _report_html(report: Report, lang: str, digits: int) -> str:
    return framed(blocks_html(report.blocks(lang, digits)))


KINDS = {kind.__name__: kind for kind in (Report, Finding, Run, Call, Note, TreeFault)}


def to_json(report: Report) -> str:
    return json.dumps(report, default=lambda value: {"is": type(value).__name__, **vars(value)})


def from_json(text: str) -> Report:
    """Her code could have written this, so it is only ever read as data."""
    try:
        report = json.loads(text, object_hook=_rebuilt)
    except (ValueError, TypeError, KeyError, RecursionError):
        report = None
    if not isinstance(report, Report):
        raise DataError("code_died")
    return report


@contextmanager
def distrusting() -> Iterator[None]:
    """For the use of such a report, which may have anything in any field."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError, ArithmeticError):
        raise DataError("code_died") from None


def _rebuilt(fields: dict[str, Any]) -> Any:
    match fields.pop("is", None):
        case None:
            return fields
        case "Message":
            return Message(fields["key"], **fields["slots"])
        case "Case":
            rows, names = frozen(fields["rows"]), tuple(fields["names"])
            return Case(rows, names, fields["column"], fields["value"])
        case kind:
            return KINDS[kind](**fields)
