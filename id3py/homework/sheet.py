"""A class's marks as a table, for the page, the command and a spreadsheet."""

from ..export.spreadsheet import spreadsheet_text
from ..messages import say
from ..rounding import rounded
from ..teach.blocks import Grid
from ..teach.record import POINTS
from ..tree.outline import one_line
from .marking import Entry, Mark, Marks

Cell = str | int


def percent_of(share: float | None) -> str:
    return "" if share is None else rounded(100 * share, 0)


def marks_grid(marks: Marks, lang: str) -> Grid:
    """One row for each hand-in that counts: ID, name, mark, first wrong step, slips, a note."""
    rows = [_row(entry, mark, lang) for entry, mark in marks.marked]
    return Grid(say(lang, "mark.columns").split("|"), rows)


def full_table(marks: Marks, lang: str) -> list[list[Cell]]:
    """The same under its header, with each source, how each step came out, and who is missing."""
    grid = marks_grid(marks, lang)
    counted = list(POINTS) if any(mark.outcomes for _, mark in marks.marked) else []
    headings = [say(lang, f"mark.column.{name}") for name in (*counted, "source")]
    table: list[list[Cell]] = [[*grid.header, *headings]]
    for (student, name, percent, *remarks), (entry, mark) in zip(grid.rows, marks.marked):
        counts = [mark.outcomes[outcome] for outcome in counted]
        number: Cell = int(percent) if percent else ""
        table.append([student, name, number, *remarks, *counts, _text(entry.source)])
    for missing in marks.missing:
        note = _text(f"{say(lang, 'mark.note.missing')} {missing.details}")
        table.append([_text(missing.student), "", "", "", "", note, *[""] * len(headings)])
    return table


def to_csv(marks: Marks, lang: str) -> str:
    return spreadsheet_text([list(map(str, row)) for row in full_table(marks, lang)])


def _row(entry: Entry, mark: Mark, lang: str) -> list[str]:
    fault = mark.first_fault.text(lang) if mark.first_fault else ""
    slips = " · ".join(slip.text(lang) for slip in mark.slips)
    notes = [say(lang, "mark.note.unfinished")] if mark.is_unfinished else []
    if entry.has_rival:
        notes.append(say(lang, "mark.note.rival", source=entry.source))
    if entry.is_unlisted:
        notes.append(say(lang, "mark.note.unlisted"))
    cells = [entry.hand_in.student, entry.hand_in.name, percent_of(mark.share), fault, slips]
    return [*map(_text, cells), _text(" ".join(notes))]


def _text(text: str) -> str:
    return one_line(text).strip()
