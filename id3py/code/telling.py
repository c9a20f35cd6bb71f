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
from .cases import ROLES, Case
from .findings import shown
from .judging import best_columns, commonest, is_flat, right_answer, tree_of
from .report import Finding, Report
from .source import Note

ROWS_SHOWN = 20
LONGEST_LINE = 200


@dataclass
class Told:
    """A finding, in the order in which it is read."""

    opening: str
    evidence: list[Block]  # the input, her answer and the right one
    causes: list[str]
    working: list[Block]


def headline(report: Report, writer: Writer) -> str:
    if not report.checked:
        return writer.say("code.nothing")
    if report.errors:
        names = [error.function for error in report.errors.values()]
        return writer.say("code.wrong", count=len(names), names=names)
    count = len(report.checked)
    return writer.say("code.right" if count == len(ROLES) else "code.partly", count=count)


def status(report: Report, role: str) -> str:
    if role in report.errors:
        return "error"
    if role in report.unchecked:
        return "unchecked"
    return "right" if role in report.functions else "missing"


def note_text(note: Note, writer: Writer) -> str:
    return writer.say("code.at_line", line=note.line, text=note.message.text(writer.lang))


def adapter(report: Report, writer: Writer) -> list[Block]:
    if report.adapter is None:
        return []
    key = f"code.adapter.{report.adapter}"
    return [writer.say(key), Lines(writer.say(f"{key}_lines"))]


def tell(finding: Finding, writer: Writer, is_smallest: bool = True) -> Told:
    kind = finding.kind if is_smallest or finding.kind != "wrong" else "departs"
    told = Told(writer.say(f"code.kind.{kind}", name=finding.function), [], [], [])
    if finding.case:
        told.evidence = _input(finding, finding.case, writer)
    if finding.crash:
        told.evidence += [writer.say("code.stops", line=finding.crash.line), _quoted(finding.crash)]
        told.causes.append(finding.crash.message.text(writer.lang))
    if finding.case and finding.kind in ("wrong", "zero_gain", "lone_leaf"):
        told.evidence += _answers(finding, finding.case, writer)
    if finding.case and finding.kind == "wrong" and not finding.crash:
        node = finding.fault.node if finding.fault else finding.case
        told.working = _working(finding.role, node, writer)
    if finding.fault and finding.kind == "wrong":
        where = writer.say("rule.and").join(finding.fault.path) or writer.say("place.root")
        told.causes.append(writer.say(f"code.fault.{finding.fault.kind}", where=where))
    if finding.slip:
        told.causes.append(writer.say(f"code.slip.{finding.slip}"))
    return told


def report_blocks(report: Report, writer: Writer) -> list[Block]:
    lang = writer.lang
    blocks: list[Block] = [headline(report, writer)]
    rows = [
        [role, report.functions.get(role, "–"), writer.say(f"code.status.{status(report, role)}")]
        for role in ROLES
    ]
    blocks.append(Grid(writer.say("code.columns").split("|"), rows))
    for role, reason in report.unchecked.items():
        blocks.append(Message("code.about", name=report.functions[role], text=reason).text(lang))
    for error in report.errors.values():
        told = tell(error, writer)
        blocks += [Heading(2, told.opening), *told.evidence, *told.causes, *told.working]
    if report.weaknesses:
        blocks.append(Heading(2, writer.say("code.weaknesses")))
    for weakness in report.weaknesses:
        blocks += [tell(weakness, writer).opening, Lines(f"  {_call(weakness)}")]
    if report.notes:
        blocks.append(Heading(2, writer.say("code.notes")))
    blocks += [note_text(note, writer) for note in report.notes]
    if report.adapter:
        blocks += ["", *adapter(report, writer)]
    return blocks


def _quoted(note: Note) -> Lines:
    return Lines(one_line(clip_text(note.text, LONGEST_LINE)))


def _call(finding: Finding) -> str:
    return f"{finding.function}({', '.join(map(shown, finding.arguments))})"


def _input(finding: Finding, case: Case, writer: Writer) -> list[Block]:
    call = Lines(_call(finding))
    if finding.role == "classify":
        return [call]
    rows = [list(map(str, row)) for row in case.rows[:ROWS_SHOWN]]
    if finding.kind == "arguments":  # its names may not fit its columns, so it has no header
        return [call]
    if not {"rows", "cells", "records"} & set(finding.parts):
        return [Grid([writer.say("code.class")], [row[-1:] for row in rows]), call]
    return [Grid([*case.names, writer.say("code.class")], rows), call]


def _answers(finding: Finding, case: Case, writer: Writer) -> list[Block]:
    role, right = finding.role, shown(right_answer(finding.role, case))
    columns = case.names if role == "best_feature" else ()
    named = {str(at): f"{at} ({name})" for at, name in enumerate(columns)}
    if role in ("best_feature", "majority"):
        ties = best_columns(case.rows) if role == "best_feature" else commonest(case.labels)
        right = writer.say("code.or").join(named.get(text, text) for text in map(shown, ties))
    answer = named.get(finding.answer, finding.answer)
    hers: list[Block] = [] if finding.crash else [writer.say("code.yours"), Lines(answer)]
    return [*hers, writer.say("code.ours"), Lines(right)]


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
        return [writer.say("code.working.classify", steps=_route(case))]
    if role == "majority" or is_flat(case.rows):
        return [classes]
    here = Explorer(Training(plain_table(case.rows, list(case.names)), Options())).at(())
    return [classes, *comparison(here, writer)]


def _route(case: Case) -> list[str]:
    tree, cells, steps = tree_of(case), dict(zip(case.names, case.rows[-1])), []
    while isinstance(tree, dict):
        ((name, below),) = tree.items()
        steps.append(f"{name} = {cells[name]}")
        tree = below[cells[name]]
    return steps
