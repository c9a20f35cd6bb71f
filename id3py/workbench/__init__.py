"""What the page may ask: JSON in, JSON out.

A request is {"op": a name in OPERATIONS, "args": {...}, "changes": the lesson's changed fields}.
The reply is {"value": ...}, {"error": a sentence}, or {"install": a package that must come first}.
"""

import json
from collections.abc import Callable
from typing import Any

from ..learn.grow import Progress
from ..messages import DataError
from . import (
    classifying,
    classroom,
    coding,
    explaining,
    homework,
    mending,
    paper,
    regions,
    sharing,
    showing,
    stage,
    student,
    testing,
)
from .lesson import Lesson
from .wording import on_page

OPERATIONS: dict[str, Callable[..., object]] = {
    "tree": showing.tree,
    "grid": showing.grid,
    "text": showing.text,
    "sheets": showing.sheets,
    "mended": mending.mended,
    "regions": regions.regions,
    "stage": stage.stage,
    "working": explaining.working,
    "count": explaining.count,
    "step": explaining.step,
    "solution": paper.solution,
    "entropy": explaining.entropy,
    "classify": classifying.classify,
    "form": classifying.form,
    "score": testing.score,
    "cell": testing.cell,
    "depths": testing.depths,
    "check": classroom.check,
    "practice": classroom.practice,
    "exercise": classroom.exercise,
    "task": homework.task,
    "homework": homework.homework,
    "hand_in": homework.hand_in,
    "same_student": student.same_student,
    "saved_work": student.saved_work,
    "codes": homework.codes,
    "marks": homework.marks,
    "marks_workbook": homework.marks_workbook,
    "export": paper.export,
    "picture": paper.picture,
    "share": sharing.as_read,
    "code_text": coding.text,
    "code_table": coding.table,
    "code_report": coding.report,
    "code_run": coding.run,
    "code_test_trees": coding.test_trees,
    "code_mark": coding.mark,
}
ON_DEMAND = ("chardet", "openpyxl")


class Workbench:
    def __init__(self, progress: Progress | None = None) -> None:
        self.lesson = Lesson(progress)

    def warm_up(self) -> None:
        """The browser compiles code when it is first used. Do that now, not at the first click."""
        lesson = Lesson(None)
        lesson.fields["data"] = "a,b,y\np,1.5,no\nq,2,yes\nq,9,no"
        showing.tree(lesson)
        explaining.working(lesson, [], None)

    def open_file(self, field: str, name: str, buffer: Any) -> None:
        """Put a file's bytes where the lesson would have pasted text."""
        self.lesson.fields[field] = buffer.to_bytes() if hasattr(buffer, "to_bytes") else buffer
        self.lesson.file_names[field] = name

    def handle(self, request_json: str) -> str:
        request = json.loads(request_json)
        self.lesson.fields.update(request.get("changes", {}))
        lang = self.lesson.lang
        try:
            value = OPERATIONS[request["op"]](self.lesson, **request.get("args", {}))
            return json.dumps({"value": value}, separators=(",", ":"))
        except DataError as error:
            return json.dumps({"error": on_page(error.message, lang)})
        except ModuleNotFoundError as error:
            if error.name not in ON_DEMAND:
                raise
            return json.dumps({"install": error.name})
