"""A lesson as it is shared: with its guesses recorded, and nothing that its sender cannot see."""

import csv
import io
from collections.abc import Iterable, Sequence
from contextlib import suppress

from ..data.coding import pick
from ..data.values import cell_text
from ..messages import LANGUAGES, DataError
from ..rows.extras import class_cells, times_of
from ..tree.nodes import path_key
from .lesson import Lesson
from .replies import AsRead, Setting


def as_read(lesson: Lesson, fields: list[str], example: str = "") -> AsRead:
    """The choices that apply, and each workbook as the one table in use. `fields` hold rows."""
    shared: AsRead = {
        "reading": dict(lesson.fields["reading"], target=None, sheet=None),
        "roles": [],
        "spellings": [],
        "recorded": {},
        "sheets": [],
        "options": lesson.chosen_options,
        "ranges": [],
        "force": [],
    }
    if lesson.has_table:
        _record_table(lesson, shared)
    elif lesson.is_workbook("data"):
        shared["data"] = ""
    if not lesson.uses_validation:
        shared["validation"] = "" if lesson.prunes_on_rows else _books_validation(lesson, example)
    elif lesson.is_workbook("validation"):
        shared["validation"] = _scored_rows(lesson, "validation")
    if "testRows" in fields and lesson.is_workbook("testRows"):
        shared["testRows"] = _scored_rows(lesson, "testRows")
    if "rows" in fields and lesson.is_workbook("rows"):
        shared["rows"] = _rows_to_classify(lesson)
    chosen = dict(lesson.fields["sheets"])
    texts = [field for field in [*fields, "validation"] if field not in shared]
    shared["sheets"] = [(field, chosen[field]) for field in texts if field in chosen]
    return shared


def _record_table(lesson: Lesson, shared: AsRead) -> None:
    """With every guess written down, a later reader cannot change a teacher's tree."""
    table, cells = lesson.table, lesson.cells
    reading: dict[str, Setting] = {
        "target": table.target,
        "header": cells.header,
        "sheet": cells.sheet.tab,
        "separator": cells.sheet.separator,
        "encoding": lesson.decoded("data")[1],
    }
    shared["recorded"] = {
        "reading": reading,
        "roles": [(name, role) for name, role in table.roles.items() if role != "class"],
        "spellings": [
            (column.name, "merge" if column.lookalikes.merged else "apart")
            for column in table.columns
            if column.lookalikes
        ],
    }
    # The sender's own choices go as choices, and so they outlive an edit of the text.
    for name in ("target", "sheet"):
        if lesson.fields["reading"].get(name) == reading[name]:
            shared["reading"][name] = reading[name]
    shared["roles"] = [pair for pair in lesson.fields["roles"] if pair[0] in table.names]
    shared["spellings"] = [pair for pair in lesson.fields["spellings"] if pair[0] in table.names]
    shared["ranges"] = list(lesson.ranges.items())
    try:
        shared["force"] = [(path_key(path), split) for path, split in lesson.options.force.items()]
    except DataError:  # there is no tree, so no split is on show
        shared["force"] = []
    if lesson.is_workbook("data"):
        rows = zip(*(pick(text.spellings, text.codes) for text in cells.columns))
        shared["data"] = as_text([table.names, *rows] if cells.header else rows)
        shared["reading"] |= {"sheet": None, "separator": None}
        reading |= {"sheet": None, "separator": "tab"}


def _books_validation(lesson: Lesson, example: str) -> str:
    """An example's own validation rows are public, so they go with it even while hidden."""
    from ..examples import BOOKS, example_lesson

    for lang in (None, *LANGUAGES) if example in BOOKS else ():
        original = example_lesson(example, lang)
        if original["data"] == lesson.fields["data"]:
            return str(original.get("validation", ""))
    return ""


def _scored_rows(lesson: Lesson, field: str) -> str:
    """The page never shows these rows, so only the columns that the tree uses go with them."""
    try:
        rows, columns = lesson.rows(field), lesson.features
    except DataError:
        return ""
    used = [column for column in columns if column.is_input and column.name not in rows.absent]
    cells: list[Sequence[object]] = [[row[column.index] for row in rows.cells] for column in used]
    names = [column.name for column in used]
    (target,) = (column for column in columns if column.role == "class")
    with suppress(DataError):  # the panel that uses the rows says what they lack
        cells.append(class_cells(rows, target)[0])
        names.append(target.name)
        if set(times := times_of(rows, columns)[0]) != {1}:
            cells.append(times)
            names.append(
                next((column.name for column in columns if column.role == "count"), "count")
            )
    return as_text([names, *(list(map(cell_text, line)) for line in zip(*cells))])


def _rows_to_classify(lesson: Lesson) -> str:
    try:
        rows = lesson.rows("rows")
    except DataError:
        return ""
    lines = [list(map(cell_text, row)) for row in rows.given]
    return as_text([rows.header, *lines] if rows.header else lines)


def as_text(rows: Iterable[Sequence[str]], mark: str = "\t") -> str:
    """By default with tabs between the cells, just as if the sheet had been copied and pasted."""
    out = io.StringIO()
    csv.writer(out, delimiter=mark, lineterminator="\n").writerows(rows)
    return out.getvalue()
