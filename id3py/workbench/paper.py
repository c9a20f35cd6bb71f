"""What leaves the page: the solution, the picture and the exports."""

from typing import Any

from ..data.table import parse_table
from ..export import FORMATS, render
from ..export.spreadsheet import to_csv
from ..learn.options import Options
from ..learn.training import Training
from ..messages import say
from ..teach import solution as solutions
from ..teach.document import to_html
from ..teach.exercise import exercise as make_exercise
from ..teach.question import question
from ..teach.writer import Writer
from .lesson import Lesson
from .replies import PictureReply
from .snippet import snippet


def solution(lesson: Lesson, worked: bool = True, exercise: dict[str, Any] | None = None) -> str:
    """The solution as HTML or, if not `worked`, the question alone.

    It is for the open table, unless `exercise` gives the seed and the sizes of another.
    """
    if exercise is None:
        training, writer = lesson.training, lesson.writer
    else:
        table = parse_table(make_exercise(lang=lesson.lang, **exercise), -1, header=True)
        training = Training(table, Options())
        writer = Writer(lang=lesson.lang, digits=lesson.fields["digits"])
    blocks = solutions.solution(training, writer) if worked else question(training, writer)
    if exercise is not None:
        blocks.insert(1, _seed_line(exercise, writer))  # The title stays first.
    return to_html(blocks, top=3)


def _seed_line(exercise: dict[str, Any], writer: Writer) -> str:
    """All that is needed to make the same table again."""
    sentences = [writer.say("question.exercise", **exercise)]
    sentences += [writer.say(f"question.with_{box}") for box in ("ties", "traps") if exercise[box]]
    return " ".join(sentences)


def picture(lesson: Lesson, for_png: bool = False) -> PictureReply:
    """The tree as SVG: to save as it is, or to paint on a canvas of the size that comes with it."""
    from ..picture.draw import CANVAS, FILE, draw  # large, and would slow every start
    from ..picture.svg import to_svg

    room = CANVAS if for_png else FILE
    drawing = draw(lesson.tree, lesson.lang, room)
    scale = room.scale(drawing)
    width, height = int(drawing.width * scale), int(drawing.height * scale)
    return {"svg": to_svg(drawing), "width": width, "height": height}


def export(lesson: Lesson, format: str, most: int | None = None) -> str:
    """The text of an export or, for a preview, its first `most` characters."""
    if format == "snippet":
        text = snippet(lesson)
    elif format == "csv":
        text = to_csv(lesson.tree, lesson.rows("rows"), lesson.lang)
    elif format in FORMATS:
        text = render(lesson.tree, format, lesson.lang)
    else:
        text = solutions.render_document(
            solutions.solution(lesson.training, lesson.writer), format, lesson.lang
        )
    if most is None or len(text) <= most:
        return text
    note = say(lesson.lang, "export.partial") + say(lesson.lang, "export.preview")
    return f"{text[:most]}\n… {note}"
