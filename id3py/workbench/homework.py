"""Setting, doing, handing in and marking homework."""

from binascii import a2b_base64
from typing import TYPE_CHECKING, Any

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
    """Her table and its rules; for work by hand, the open node with its rows, or her result."""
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
    """Her code and, for a tree, whether it can be read. Its verdict is for the teacher."""
    from ..homework.hand_in import HandIn
    from ..homework.marking import verdict_on

    given = _task(lesson, task)
    made, problem = HandIn(given.fingerprint, **work), ""
    if given.kind == "tree":
        try:
            verdict_on(given, made)
        except DataError as error:
            problem = error.message.text(lesson.lang)
    return {"code": made.code(), "problem": problem}


def codes(lesson: Lesson, files: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The codes in these files, whose bytes are in base64."""
    from ..homework.finding import codes_in_file

    return [found for name, data in files for found in codes_in_file(name, a2b_base64(data))]


def marks(
    lesson: Lesson,
    task: Any,
    found: list[tuple[str, str]],
    pasted: str,
    left_out: list[str],
    runs: list[list[str]],
) -> MarksReply:
    """`task` may be its link. `runs` has each program's code, with its answer or a fault."""
    from ..code.report import from_json
    from ..homework.finding import codes_in_text
    from ..homework.marking import mark_all
    from ..homework.sheet import marks_grid, to_csv

    given, lang = _task(lesson, task), lesson.lang
    answers = {code: (answer, fault) for code, answer, fault in runs}
    waiting: list[ProgramToRun] = []

    def run(code: str, request: dict[str, Any]) -> "Report | None":
        if code not in answers:
            waiting.append({"code": code, "wishes": request})
            return None
        answer, fault = answers[code]
        if fault == "too_slow":
            raise DataError("code_too_slow", seconds=CODE_SECONDS)
        return from_json(answer)

    typed = codes_in_text(Message("mark.pasted").text(lang), pasted) if pasted.strip() else []
    wanted = [(source, code) for source, code in (*found, *typed) if code not in left_out]
    result = mark_all(given, wanted, run, lesson.progress)
    grid = marks_grid(result, lang)
    return {
        "title": given.title,
        "kind": given.kind,
        "header": grid.header,
        "rows": grid.rows,
        "rivals": [entry.code if entry.has_rival else "" for entry, _ in result.marked],
        "slips": result.commonest_slips(lang),
        "problems": [problem.text(lang) for problem in result.problems],
        "waiting": waiting,
        "csv": to_csv(result, lang),
    }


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
