"""The place Code. The program runs in a sandbox; here its answer is only put into words."""

from binascii import a2b_base64
from contextlib import suppress
from typing import TYPE_CHECKING

from ..export.saved import tree_in
from ..messages import DataError
from ..teach.document import to_html
from ..teach.writer import Writer
from .lesson import Lesson
from .replies import (
    CodeCall,
    CodeFinding,
    CodeJob,
    CodeMark,
    CodeReport,
    CodeRun,
    CodeTable,
    CodeTestTrees,
)
from .showing import drawing

# The checker is imported inside each function, as it is large and would slow every start.
if TYPE_CHECKING:
    from ..code.report import Call, Finding


def text(lesson: Lesson, files: list[tuple[str, str]]) -> str:
    """The program in one or more files. Each comes as its name, and its bytes in base64."""
    from ..code.files import joined, program_in

    texts = {name: program_in(a2b_base64(data)) for name, data in files}
    if not any(text.strip() for text in texts.values()):
        raise DataError("code_empty")
    return joined(texts)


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
        first = telling.main_error(found)
        return {
            "verdict": str(found.verdict),
            "headline": telling.headline(found, writer),
            "first": _finding(first, writer) if first else None,
            "details": telling.details(found, writer),
            "offersTables": telling.offers_test_tables(found),
            "jobs": jobs,
            "weaknesses": [_finding(weakness, writer) for weakness in found.weaknesses],
            "notes": [(int(note.line), telling.note_text(note, writer)) for note in found.notes],
            "defined": list(map(str, found.defined)),
        }


def run(lesson: Lesson, answer: str) -> CodeRun:
    from ..code.report import distrusting, from_json
    from ..code.telling import note_text, run_verdict

    found, writer = from_json(answer), Writer(lang=lesson.lang)
    with distrusting():
        made = found.run
        if made is None:
            raise DataError("code_died")
        verdict, headline = run_verdict(found, made, writer)
        notes = [*filter(None, [made.crash]), *found.notes]
        picture = None
        with suppress(DataError):  # a dict that is no tree is shown as text alone
            tree = tree_in(made.tree or "")
            picture = drawing(tree) if tree else None
        more = f"\n{writer.say('code.run.cut')}" if made.is_cut else ""
        return {
            "verdict": verdict,
            "headline": headline,
            "notes": [(int(note.line), note_text(note, writer)) for note in notes],
            "printed": made.printed + more,
            "dict": str(made.tree or ""),
            "tree": picture,
            "calls": [_call(call, writer) for call in made.calls],
            "leftOut": writer.say("code.run.left_out", count=made.left_out)
            if made.left_out
            else "",
            "departure": _finding(made.departure, writer) if made.departure else None,
        }


def test_trees(lesson: Lesson, trees: list[tuple[str, str]]) -> CodeTestTrees:
    from ..teach.check.table_set import NAMES, check_trees, table_text

    found = check_trees({name: tree for name, tree in trees if name in NAMES})
    writer = Writer(lang=lesson.lang)
    return {
        "verdict": found.verdict,
        "headline": found.headline(lesson.lang),
        "tables": [
            {
                "name": one.name,
                "csv": table_text(one.name),
                "status": one.status,
                "said": writer.say(f"test_trees.status.{one.status}"),
                "html": to_html(one.blocks(writer)),
            }
            for one in found.tables
        ],
    }


def mark(lesson: Lesson, answer: str) -> CodeMark:
    """What a program would earn as homework."""
    from ..code.report import distrusting, from_json
    from ..homework.marking import mark_program
    from ..homework.sheet import percent_of

    found, writer = from_json(answer), Writer(lang=lesson.lang)
    with distrusting():
        earned = mark_program(found)
        note = earned.first_fault.text(lesson.lang) if earned.first_fault else ""
        if earned.share is None:
            return {"isFull": False, "said": writer.say("code.would_get_no_mark", note=note)}
        sentences = [writer.say("code.would_earn", percent=percent_of(earned.share))]
        if 0 < earned.share < 1:
            sentences.append(writer.say("code.points_for", names=found.credited))
        if note:
            sentences.append(writer.say("code.teacher_sees", note=note))
    return {"isFull": earned.share == 1 and not note, "said": " ".join(sentences)}


def _finding(finding: "Finding", writer: Writer) -> CodeFinding:
    from ..code.telling import tell

    told = tell(finding, writer)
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
