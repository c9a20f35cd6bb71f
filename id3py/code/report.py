"""What the check found, as plain data that can leave the process in which the program ran."""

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
from .judge import TreeFault
from .source import Note
from .values import shown


@dataclass
class Finding:
    role: str  # one of ROLES, or "program" for what lies outside them
    function: str  # the program's name for it
    kind: str  # "wrong", "syntax", or what else names a sentence under "code.kind."
    case: Case | None = None  # the rows, if they are known
    call: str = ""  # as Python would print it
    given: list[Any] = field(default_factory=list)  # the call's arguments
    answer: str = ""
    right: str = ""  # a right answer
    crash: Note | None = None
    slip: str | None = None
    fault: TreeFault | None = None
    tree: str = ""  # that a classifier was given
    helpers: list[str] = field(default_factory=list)  # in which the bug may also be
    caller: str = ""  # the builder that we called, if the bug may also be there
    start: int = 0  # the line at which the function starts

    @property
    def arguments(self) -> tuple[Any, ...]:
        """The input on which it fails, in the order in which the function takes it."""
        return tuple(self.given)

    @property
    def line(self) -> int | None:
        """Where it stopped, or else where the function starts."""
        return self.crash.line if self.crash else self.start or None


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
    """The program on a whole table."""

    printed: str
    is_cut: bool
    calls: list[Call] = field(default_factory=list)
    left_out: int = 0  # calls
    tree: str | None = None
    verdict: str = "unchecked"
    reason: Message | None = None  # why it could not be run
    crash: Note | None = None
    departure: Finding | None = None


@dataclass(repr=False)
class Report(Displayed):
    verdict: str = "unchecked"  # or "right", or "wrong"
    reason: Message | None = None  # why it is unchecked
    tree_verdict: str = "unchecked"  # the same for its trees alone, without its classifier
    how: str = ""  # how its builder was called
    functions: dict[str, str] = field(default_factory=dict)  # the name for each role that was found
    errors: dict[str, Finding] = field(default_factory=dict)  # by role; the one to fix is first
    weaknesses: list[Finding] = field(default_factory=list)
    unchecked: dict[str, Message] = field(default_factory=dict)  # why, by role
    limits: list[Message] = field(default_factory=list)  # what a right verdict does not cover
    credited: list[str] = field(default_factory=list)  # the roles that are right with no stand-in
    follows_steps: bool = False
    unfinished: list[str] = field(default_factory=list)  # the steps that have no body yet
    notes: list[Note] = field(default_factory=list)
    defined: list[str] = field(default_factory=list)  # all of its functions
    run: Run | None = None

    @property
    def checked(self) -> list[str]:
        return [role for role in self.functions if role not in self.unchecked]

    @property
    def correct(self) -> bool:
        return self.verdict == "right"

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
    return json.dumps(report, default=_as_fields, skipkeys=True)


def _as_fields(value: object) -> object:
    """An object of the program's own leaves as its name alone."""
    if type(value) in (*KINDS.values(), Message, Case):
        return {"is": type(value).__name__, **vars(value)}
    return shown(value)


def from_json(text: str) -> Report:
    """The program could have written this, so it is only ever read as data."""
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
