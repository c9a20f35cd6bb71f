"""A student who comes back to a homework: under the same ID, or with a saved hand-in."""

from binascii import a2b_base64
from typing import Any, TypedDict

from ..data.formats import decode
from ..messages import DataError
from .lesson import Lesson

# The homework's modules are imported inside each function, as they would slow every start.


class SameStudent(TypedDict):
    student: str
    matches: list[bool]


class SavedWork(TypedDict):
    student: str
    name: str
    lang: str
    steps: list[tuple[int, str, str, str]]
    answer: str
    functions: list[tuple[str, str]]


def same_student(lesson: Lesson, student: str, others: list[str]) -> SameStudent:
    """The ID to work under, and for each of the other IDs whether it is this student's."""
    from ..homework.task import student_key, visible_id

    matches = [student_key(other) == student_key(student) for other in others]
    return {"student": visible_id(student), "matches": matches}


def saved_work(lesson: Lesson, task: Any, data: str) -> SavedWork:
    """The work in a hand-in file, whose bytes are in base64."""
    from ..homework.hand_in import CODE, hand_in_of
    from ..homework.task import task_of

    text, _ = decode(a2b_base64(data))
    code = CODE.search(text)
    if code is None:
        raise DataError("no_saved_work")
    try:
        hand_in = hand_in_of(code[0])
    except DataError:
        raise DataError("no_saved_work") from None
    if hand_in.task != task_of(task).fingerprint:
        raise DataError("other_homework")
    return {
        "student": hand_in.student,
        "name": hand_in.name,
        "lang": hand_in.lang,
        "steps": hand_in.steps,
        "answer": hand_in.text,
        "functions": list(hand_in.functions.items()),
    }
