"""What leaves the page: the solution, the picture and the exports."""

from ..export import FORMATS, render
from ..export.spreadsheet import to_csv
from ..messages import say
from ..teach import solution as solutions
from ..teach.document import to_html
from ..teach.question import question
from .lesson import Lesson
from .replies import PictureReply
from .snippet import snippet


def solution(lesson: Lesson, worked: bool = True) -> str:
    """The solution as HTML or, if not `worked`, the question alone."""
    training, writer = lesson.training, lesson.writer
    blocks = solutions.solution(training, writer) if worked else question(training, writer)
    return to_html(blocks, top=3)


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
