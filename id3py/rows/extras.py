"""The cells of a row that no tree asks about: its class, and how many rows it stands for."""

from collections.abc import Sequence

from ..data.counts import count_in, is_count_name
from ..data.feature import Feature
from ..data.ignored import is_identifier_name
from ..data.roles import CLASS_NAMES
from ..data.values import cell_text, fold
from ..messages import DataError, Message
from . import Rows


def class_cells(rows: Rows, target: Feature) -> tuple[Sequence[object], list[Message]]:
    """Each row's class as it is written, and a notice if its column had to be guessed."""
    if target.name not in rows.absent:
        return [row[target.index] for row in rows.cells], []
    # A nested dict does not name its class column, but it does list the classes.
    others = _other_columns(rows) if target.unnamed else {}
    fits = [name for name, cells in others.items() if any(map(target.has_value, set(cells)))]
    if not fits:
        raise DataError("lacks_class", column=target.name, found=rows.names)
    named = [name for name in fits if name == rows.class_name]
    named = named or [name for name in fits if fold(name) in CLASS_NAMES]
    name = (named or fits)[-1]
    return others[name], [Message("notice.class_column", column=name)]


def times_of(rows: Rows, columns: Sequence[Feature]) -> tuple[Sequence[float], list[Message]]:
    """How many rows each stands for, and a notice if the column that says so was guessed."""
    if rows.times is not None:
        return rows.times, []
    for column in columns:
        if column.role == "count" and column.name not in rows.absent:
            return _counts([row[column.index] for row in rows.cells], rows, column.name), []
    unused = []
    for name, cells in _other_columns(rows).items():
        if None in map(count_in, map(cell_text, set(cells))):
            continue
        if is_count_name(name):
            return _counts(cells, rows, name), [Message("notice.count", column=name)]
        if max(_counts(cells, rows, name)) > 1 and not is_identifier_name(name):
            unused.append(name)
    notices = [Message("notice.count_unused", columns=unused)] if unused else []
    return [1] * len(rows.cells), notices


def _counts(cells: Sequence[object], rows: Rows, name: str) -> list[int]:
    counts = []
    for number, cell in zip(rows.numbers, cells):
        count = count_in(cell_text(cell))
        if count is None:
            place = Message("place.row", row=number)
            raise DataError("not_count", place=place, column=name, value=cell_text(cell))
        counts.append(count)
    return counts


def _other_columns(rows: Rows) -> dict[str, list[object]]:
    """The cells under each heading that is none of the tree's columns."""
    others: dict[str, list[object]] = {}
    for at, (reading, row) in enumerate(zip(rows.readings, rows.given)):
        for place in reading.unread_places if reading else ():
            assert reading is not None
            heading = reading.headings[place]
            if heading not in others:
                others[heading] = [""] * len(rows.cells)
            others[heading][at] = row[place]
    return others
