"""A report in words, for the page, Python and the command line alike."""

from collections import Counter
from dataclasses import dataclass

from ..basics import plain_table
from ..learn.options import Options
from ..learn.training import Training
from ..messages import Message, clip_text
from ..teach.blocks import Block, Grid, Heading, Lines
from ..teach.solution import comparison
from ..teach.working import Explorer
from ..teach.writer import Writer
from ..tree.outline import counts_text, one_line
from .answers import is_flat
from .cases import ROLES, Case
from .report import Finding, Report, Run
from .source import Note
from .values import shown

ROWS_SHOWN = 20
LONGEST_LINE = 200


@dataclass
class Told:
    """A finding, in the order in which it is read."""

    opening: str
    evidence: list[Block]  # the input, the answer and the right one
    causes: list[str]
    working: list[Block]


def main_error(report: Report) -> Finding | None:
    """The one thing to fix first."""
    return next(iter(report.errors.values()), None)


def headline(report: Report, writer: Writer) -> str:
    if error := main_error(report):
        if error.kind == "syntax" or not error.function or error.role == "program":
            line = error.crash.place if error.crash else int(error.line or 0)
            return writer.say("code.wrong_at", line=line)
        key = (
            "code.wrong_classifier"
            if report.tree_verdict == "right" and error.role == "classify"
            else "code.wrong"
        )
        return writer.say(key, name=error.function)
    if report.verdict == "right":
        return writer.say("code.right" if "classify" in report.functions else "code.right_tree")
    reason = report.reason.text(writer.lang) if report.reason else ""
    return writer.say("code.unchecked", reason=reason).strip()


def details(report: Report, writer: Writer) -> list[str]:
    """How the program was called, and what the verdict does not cover."""
    sentences = [writer.say("code.how", call=report.how)] if report.how else []
    if report.verdict == "right":
        sentences += [limit.text(writer.lang) for limit in report.limits]
        sentences.append(writer.say("code.limit.always"))
    return sentences


def run_verdict(report: Report, run: Run, writer: Writer) -> tuple[str, str]:
    """The verdict on a run, and its sentence. One right tree does not make a program right."""
    if run.verdict == "wrong":
        return "wrong", writer.say("code.run.crashed" if run.crash else "code.run.wrong")
    if run.verdict != "right":
        reason = run.reason.text(writer.lang) if run.reason else ""
        return "unchecked", writer.say("code.run.none", reason=reason).strip()
    if report.correct:
        return "right", writer.say("code.run.right")
    return "unchecked", writer.say("code.run.right_here", report=headline(report, writer))


def offers_test_tables(report: Report) -> bool:
    return report.tree_verdict == "unchecked" and not report.follows_steps and not report.errors


def status(report: Report, role: str) -> str:
    if role in report.errors:
        return "error"
    if role in report.unchecked:
        return "unchecked"
    if role in report.functions:
        return "right"
    if role in report.unfinished:
        return "unfinished"
    return "missing" if report.follows_steps else "not_found"


def note_text(note: Note, writer: Writer) -> str:
    return writer.say("code.at_line", line=note.place, text=note.message.text(writer.lang))


def tell(finding: Finding, writer: Writer) -> Told:
    kind = finding.kind
    if kind == "wrong" and finding.crash:
        kind = "crashes"
    elif kind in ("syntax", "own_call") and not finding.function:
        kind += "_outside"
    told = Told(writer.say(f"code.kind.{kind}", name=finding.function), [], [], [])
    told.evidence = _input(finding, writer)
    if finding.crash:
        told.evidence += [
            writer.say("code.stops", line=finding.crash.place),
            _quoted(finding.crash),
        ]
        told.causes.append(finding.crash.message.text(writer.lang))
    if finding.right and kind not in ("changes", "spoils", "unseen", "in_tree"):
        if not finding.crash:
            told.evidence += [writer.say("code.yours"), Lines(str(finding.answer))]
        told.evidence += [writer.say("code.ours"), Lines(str(finding.right))]
    if finding.fault and kind in ("wrong", "in_tree"):
        where = writer.say("rule.and").join(finding.fault.path) or writer.say("place.root")
        told.causes.append(writer.say(f"code.fault.{finding.fault.kind}", where=where))
    node = finding.fault.node if finding.fault else finding.case
    if node and node.rows and kind in ("wrong", "wrong_call", "in_tree"):
        told.working = _working(finding.role, node, writer)
        if finding.fault and finding.fault.path:
            path = writer.say("rule.and").join(finding.fault.path)
            told.working.insert(0, writer.say("code.working.node", where=path))
    if finding.slip:
        told.causes.append(writer.say(f"code.slip.{finding.slip}"))
    if finding.helpers:
        told.causes.append(writer.say("code.or_helpers", names=finding.helpers))
    if finding.caller:
        told.causes.append(writer.say("code.or_caller", name=finding.caller))
    return told


def report_blocks(report: Report, writer: Writer) -> list[Block]:
    lang = writer.lang
    blocks: list[Block] = [headline(report, writer)]
    if error := main_error(report):
        told = tell(error, writer)
        blocks += [Heading(2, told.opening), *told.causes, *told.evidence, *told.working, ""]
    blocks += details(report, writer)
    if offers_test_tables(report):
        blocks.append(writer.say("code.use_test_tables"))
    rows = [
        [role, report.functions.get(role, "–"), writer.say(f"code.status.{status(report, role)}")]
        for role in ROLES
        if status(report, role) != "not_found"
    ]
    if rows:
        blocks.append(Grid(writer.say("code.columns").split("|"), rows))
    for role, reason in report.unchecked.items():
        blocks.append(Message("code.about", name=report.functions[role], text=reason).text(lang))
    if report.weaknesses:
        blocks.append(Heading(2, writer.say("code.weaknesses")))
    for weakness in report.weaknesses:
        blocks += [tell(weakness, writer).opening, Lines(f"  {weakness.call}")]
    if report.notes:
        blocks.append(Heading(2, writer.say("code.notes")))
    return blocks + [note_text(note, writer) for note in report.notes]


def _quoted(note: Note) -> Lines:
    return Lines(one_line(clip_text(note.text, LONGEST_LINE)))


def _input(finding: Finding, writer: Writer) -> list[Block]:
    blocks: list[Block] = []
    case = finding.case
    if case and finding.role != "classify":
        rows = [list(map(str, row)) for row in case.rows[:ROWS_SHOWN]]
        header = [*map(str, case.names), writer.say("code.class")]
        if finding.role in ("entropy", "majority"):
            header, rows = header[-1:], [row[-1:] for row in rows]
        blocks.append(Grid(header, rows))
        if len(case.rows) > ROWS_SHOWN:
            blocks.append(writer.say("code.more_rows", count=len(case.rows) - ROWS_SHOWN))
    if finding.tree and finding.tree not in finding.call:
        blocks += [writer.say("code.its_tree"), Lines(str(finding.tree))]
    return [*blocks, Lines(str(finding.call))] if finding.call else blocks


def _working(role: str, case: Case, writer: Writer) -> list[Block]:
    counts = Counter(case.labels)
    classes = writer.say("work.rows", count=len(case.rows), classes=counts_text(dict(counts)))
    if role == "entropy":
        return [classes, *writer.impurity(counts.values())]
    if role == "split":
        numbers = [at for at, row in enumerate(case.rows, 1) if row[case.column] == case.value]
        slots = {"column": case.column, "value": shown(case.value), "count": len(numbers)}
        return [writer.say("code.working.split", rows=numbers[:ROWS_SHOWN], **slots)]
    if role == "classify":
        return []
    if role == "majority" or is_flat(case.rows):
        return [classes]
    here = Explorer(Training(plain_table(case.rows, list(map(str, case.names))), Options())).at(())
    return [classes, *comparison(here, writer)]
