"""Setting, doing, handing in and marking homework."""

from binascii import a2b_base64, b2a_base64
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..data.formats import sheet_of_text
from ..data.table import Table
from ..learn.training import Training
from ..limits import CODE_SECONDS
from ..messages import DataError, Message
from ..teach.blocks import Block, Grid
from ..teach.document import to_html
from ..teach.question import own_grid, rules
from ..teach.record import summary
from ..teach.writer import Writer
from .classroom import practice_reply
from .lesson import Lesson
from .replies import HandInReply, HomeworkReply, MarksReply, ProgramToRun, TaskReply
from .sharing import as_text

# The homework's modules are imported inside each function, as they would slow every start.
if TYPE_CHECKING:
    from ..code.report import Report
    from ..homework.marking import Marks
    from ..homework.task import Task

SAMPLE_STUDENT = "1"


def task(lesson: Lesson, title: str, instructions: str, kind: str, table: str) -> TaskReply:
    """The task for the form as it stands. `table` is "own", or the size of each student's."""
    from ..homework.task import SIZES, Task, recorded, task_of

    own = None if table in SIZES else recorded(lesson.table, lesson.options, kind)
    made = Task(title.strip(), instructions.strip(), kind, SIZES.get(table), own)
    saved = made.as_json()
    sample = task_of(saved).table_for(SAMPLE_STUDENT, lesson.lang)
    training = Training(sample, made.options)
    writer = Writer(training.criterion, lesson.lang)
    if own is None:
        return {"task": saved, "sample": to_html(own_grid(training, None, writer))}
    return {"task": saved, "sample": _rules(made, training, writer)}


def homework(lesson: Lesson, task: Any, student: str, lang: str, steps: list[Any]) -> HomeworkReply:
    """The student's table and its rules; for work by hand, the open node or the result."""
    from ..homework.marking import by_hand, share_of
    from ..homework.sheet import percent_of

    given = _task(lesson, task)
    table = given.table_for(student, lang)
    run = lesson.continued("homework", [given, table], lambda: by_hand(given, table), steps)
    writer = Writer(run.training.criterion, lesson.lang)
    rows = run.open.working if run.open and given.kind == "hand" else None
    reply: HomeworkReply = {
        "rows": to_html(
            [_class_last(block, table) for block in own_grid(run.training, rows, writer)]
        ),
        "roles": list(table.roles.items()),
        "rules": _rules(given, run.training, writer),
        "csv": as_text([table.names, *([_cell(cell) for cell in row] for row in table.rows)], ","),
        "practice": practice_reply(run, writer) if given.kind == "hand" else None,
        "chosen": run.finished[-1].chosen if run.finished else "",
        "mark": "",
        "summary": [],
    }
    if given.kind == "hand":
        outcomes = run.outcomes()
        reply["mark"] = percent_of(share_of(outcomes))
        reply["summary"] = [sentence.text(lesson.lang) for sentence in summary(outcomes)]
    return reply


def hand_in(lesson: Lesson, task: Any, work: Any) -> HandInReply:
    """The hand-in code and, for a tree, whether it can be read. The teacher gets the verdict."""
    from ..homework.hand_in import HandIn
    from ..homework.marking import program_request, verdict_on

    given = _task(lesson, task)
    made, problem = HandIn(given.fingerprint, **work), ""
    if given.kind == "tree":
        try:
            verdict_on(given, made)
        except DataError as error:
            problem = error.message.text(lesson.lang)
    wishes = program_request(made) if given.kind == "program" else {}
    return {"code": made.code(), "problem": problem, "wishes": wishes}


def codes(lesson: Lesson, files: list[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    """What these files hold. Each has a name, its bytes in base64, and any reason why not."""
    from ..homework.finding import codes_in_file, without_clutter

    found: list[tuple[str, str, str]] = []
    for done, (name, data, reason) in enumerate(files, 1):
        if reason:
            found.append((name, "", reason))
        else:
            found += without_clutter(name, codes_in_file(name, a2b_base64(data)))
        if lesson.progress:
            lesson.progress(done / len(files))
    return found


def marks(lesson: Lesson, task: Any, pile: dict[str, Any]) -> MarksReply:
    """`task` may be its link. `pile` holds the hand-ins, as web/homework/pile.js describes."""
    from ..homework.sheet import marks_grid, to_csv

    given, lang = _task(lesson, task), lesson.lang
    result, waiting = _marked(lesson, given, pile)
    grid = marks_grid(result, lang)
    return {
        "title": given.title,
        "kind": given.kind,
        "header": grid.header,
        "rows": grid.rows,
        "rivals": [entry.code if entry.has_rival else "" for entry, _ in result.marked],
        "slips": result.commonest_slips(lang),
        "problems": [problem.text(lang) for problem in result.problems],
        "notes": [note.text(lang) for note in result.notes],
        "missing": [student.label for student in result.missing],
        "waiting": waiting,
        "csv": to_csv(result, lang),
    }


def marks_workbook(lesson: Lesson, task: Any, pile: dict[str, Any]) -> str:
    """The same marks as an Excel workbook, in base64."""
    from ..homework.workbook import to_workbook

    result, _ = _marked(lesson, _task(lesson, task), pile)
    return b2a_base64(to_workbook(result, lesson.lang), newline=False).decode()


def _marked(
    lesson: Lesson, task: "Task", pile: dict[str, Any]
) -> tuple["Marks", list[ProgramToRun]]:
    """The marks, and the programs that have yet to be run."""
    from ..homework.class_list import with_class_list

    # Typing the class list must not mark everything again.
    sources = [task, lesson.lang, *(pile[part] for part in ("found", "pasted", "leftOut", "runs"))]
    result, waiting = lesson.keep("marks", sources, lambda: _mark_pile(lesson, task, pile))
    if pile["classList"].strip():
        try:
            result = with_class_list(result, sheet_of_text(pile["classList"]))
        except DataError as error:
            source = Message("mark.class_list")
            problem = Message("mark.problem", source=source, problem=error.message)
            result = replace(result, problems=[problem, *result.problems])
    return result, waiting


def _mark_pile(
    lesson: Lesson, task: "Task", pile: dict[str, Any]
) -> tuple["Marks", list[ProgramToRun]]:
    from ..code.report import from_json
    from ..homework.marking import mark_all
    from ..homework.texts import Found, codes_in_text

    answers = {code: (answer, fault) for code, answer, fault in pile["runs"]}
    waiting: list[ProgramToRun] = []

    def run(code: str, request: dict[str, Any]) -> "Report | None":
        if code not in answers:
            waiting.append({"code": code, "wishes": request})
            return None
        answer, fault = answers[code]
        if fault == "too_slow":
            raise DataError("code_too_slow", seconds=CODE_SECONDS)
        return from_json(answer)

    found = [Found(*item) for item in pile["found"]]
    if pile["pasted"].strip():
        found += codes_in_text(Message("mark.pasted").text(lesson.lang), pile["pasted"])
    wanted = [item for item in found if item.code not in pile["leftOut"]]
    return mark_all(task, wanted, run, lesson.progress), waiting


def _task(lesson: Lesson, saved: Any) -> "Task":
    from ..homework.task import read_task, task_of

    read = read_task if isinstance(saved, str) else task_of
    return lesson.keep("task", [saved], lambda: read(saved))


def _rules(task: "Task", training: Training, writer: Writer) -> str:
    if task.kind == "program":
        return to_html([writer.say("homework.program_rules", target=training.table.target)])
    return to_html(rules(training, writer))


def _class_last(block: Block, table: Table) -> Block:
    """A phone keeps the last column in view, so any weights move to the front."""
    if not isinstance(block, Grid) or block.header[-1] == table.target:
        return block
    header, *rows = ([row[0], row[-1], *row[1:-1]] for row in (block.header, *block.rows))
    return Grid(header, rows)


def _cell(cell: object) -> str:
    return "?" if cell is None else str(cell)
