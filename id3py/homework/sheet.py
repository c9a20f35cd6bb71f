"""A class's marks as a table, for the page, the command and a spreadsheet."""

from ..export.spreadsheet import spreadsheet_text
from ..messages import say
from ..rounding import rounded
from ..teach.blocks import Grid
from ..teach.record import POINTS
from ..tree.outline import one_line
from .marking import Entry, Mark, Marks


def percent_of(share: float | None) -> str:
    return "" if share is None else rounded(100 * share, 0)


def marks_grid(marks: Marks, lang: str) -> Grid:
    """One row for each hand-in that counts: ID, name, mark, first wrong step, slips, a note."""
    rows = [_row(entry, mark, lang) for entry, mark in marks.marked]
    return Grid(say(lang, "mark.columns").split("|"), rows)


def to_csv(marks: Marks, lang: str) -> str:
    """The same with the source of each and, for work by hand, how each step came out."""
    grid = marks_grid(marks, lang)
    counted = list(POINTS) if any(mark.outcomes for _, mark in marks.marked) else []
    headings = [say(lang, f"mark.column.{name}") for name in (*counted, "source")]
    lines = [[*grid.header, *headings]]
    for row, (entry, mark) in zip(grid.rows, marks.marked):
        counts = [str(mark.outcomes[outcome]) for outcome in counted]
        lines.append([*row, *counts, _text(entry.source)])
    return spreadsheet_text(lines)


def _row(entry: Entry, mark: Mark, lang: str) -> list[str]:
    fault = mark.first_fault.text(lang) if mark.first_fault else ""
    slips = " · ".join(slip.text(lang) for slip in mark.slips)
    notes = [say(lang, "mark.note.unfinished")] if mark.is_unfinished else []
    if entry.has_rival:
        notes.append(say(lang, "mark.note.rival", source=entry.source))
    cells = [entry.hand_in.student, entry.hand_in.name, percent_of(mark.share), fault, slips]
    return [*map(_text, cells), _text(" ".join(notes))]


def _text(text: str) -> str:
    return one_line(text).strip()
