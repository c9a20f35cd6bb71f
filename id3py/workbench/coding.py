"""The place Code. Her program runs in a sandbox; here its answer is only put into words."""

from binascii import a2b_base64
from contextlib import suppress
from typing import TYPE_CHECKING

from ..export.saved import tree_in
from ..messages import DataError
from ..teach.document import to_html
from ..teach.writer import Writer
from .lesson import Lesson
from .replies import CodeCall, CodeFinding, CodeJob, CodeReport, CodeRun, CodeTable
from .showing import drawing

# The checker is imported inside each function, as it is large and would slow every start.
if TYPE_CHECKING:
    from ..code.report import Call, Finding


def text(lesson: Lesson, data: str) -> str:
    """The program in a file, whose bytes are in base64."""
    from ..code.files import program_in

    program = program_in(a2b_base64(data))
    if not program.strip():
        raise DataError("code_empty")
    return program


def table(lesson: Lesson) -> CodeTable:
    from ..code.cases import plain_rows

    plain = plain_rows(lesson.table)
    return {"names": plain["names"], "rows": plain["rows"]}


def report(lesson: Lesson, answer: str) -> CodeReport:
    from ..code import telling
    from ..code.cases import ROLES
    from ..code.report import distrusting, from_json

    found, writer = from_json(answer), Writer(lang=lesson.lang)
    with distrusting():
        jobs: list[CodeJob] = []
        for role in ROLES:
            status, reason = telling.status(found, role), found.unchecked.get(role)
            jobs.append(
                {
                    "role": role,
                    "name": str(found.functions.get(role, "")),
                    "status": status,
                    "said": writer.say(f"code.status.{status}"),
                    "reason": reason.text(lesson.lang) if reason else "",
                    "error": _finding(found.errors[role], writer) if status == "error" else None,
                }
            )
        return {
            "correct": found.correct,
            "headline": telling.headline(found, writer),
            "jobs": jobs,
            "weaknesses": [_finding(weakness, writer) for weakness in found.weaknesses],
            "notes": [(int(note.line), telling.note_text(note, writer)) for note in found.notes],
            "defined": list(map(str, found.defined)),
            "adapter": to_html(telling.adapter(found, writer)),
        }


def run(lesson: Lesson, answer: str) -> CodeRun:
    from ..code.report import distrusting, from_json
    from ..code.telling import note_text

    found, writer = from_json(answer), Writer(lang=lesson.lang)
    with distrusting():
        made = found.run
        if made is None:
            raise DataError("code_died")
        verdict = "right" if made.is_right else "wrong" if made.tree else "none"
        notes = [*filter(None, [made.crash]), *found.notes]
        picture = None
        with suppress(DataError):  # a dict that is no tree is shown as text alone
            tree = tree_in(made.tree or "")
            picture = drawing(tree) if tree else None
        more = f"\n{writer.say('code.run.cut')}" if made.is_cut else ""
        return {
            "correct": bool(made.is_right),
            "headline": writer.say(f"code.run.{'crashed' if made.crash else verdict}"),
            "notes": [(int(note.line), note_text(note, writer)) for note in notes],
            "printed": made.printed + more,
            "dict": str(made.tree or ""),
            "tree": picture,
            "calls": [_call(call, writer) for call in made.calls],
            "leftOut": writer.say("code.run.left_out", count=made.left_out)
            if made.left_out
            else "",
            "departure": _finding(made.departure, writer, False) if made.departure else None,
        }


def _finding(finding: "Finding", writer: Writer, is_smallest: bool = True) -> CodeFinding:
    from ..code.telling import tell

    told = tell(finding, writer, is_smallest)
    return {
        "opening": told.opening,
        "html": to_html(told.evidence),
        "causes": told.causes,
        "line": int(finding.line or 0),
        "working": to_html(told.working),
    }


def _call(call: "Call", writer: Writer) -> CodeCall:
    arguments = [
        writer.say("code.run.rows", count=given) if isinstance(given, int) else given
        for given in call.arguments
    ]
    return {
        "depth": int(call.depth),
        "text": f"{call.function}({', '.join(arguments)})",
        "answer": str(call.answer or "…"),
        "rows": "\n".join(call.rows),
        "departs": bool(call.departs),
    }
