"""The table that the learner sees, and the ways to get one."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..limits import check_columns, check_rows
from ..messages import DataError, Message
from .cells import Cells, TextColumn, name_columns, read_cells
from .coding import BATCH, code_columns, pick, recode
from .columns import Column, read_numbers
from .formats import read_file, sheet_of_bytes, sheet_of_text
from .roles import (
    ROLES,
    class_doubts,
    counts_up,
    find_column,
    guess_target,
    is_identifier,
    odd_end_rows,
    typed_column,
)
from .sheet import Sheet
from .values import GAPS, Value, cell_text, decimal_marks

Roles = Mapping[str, str] | Mapping[int, str] | None


@dataclass(repr=False, eq=False)
class Table:
    """Typed columns, one of which is the class. Rows without a class are not in it."""

    columns: list[Column]
    class_index: int
    row_numbers: Sequence[int]  # each row's number, from 1, among the rows that were read
    notices: list[Message] = field(default_factory=list)
    cells: Cells | None = None  # the text it was read from

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __repr__(self) -> str:
        return f"<Table of {len(self)} rows: {self.names}, class {self.target!r}>"

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def classes(self) -> Column:
        return self.columns[self.class_index]

    @property
    def target(self) -> str:
        return self.classes.name

    @property
    def roles(self) -> dict[str, str]:
        return {column.name: column.role for column in self.columns}

    @cached_property
    def rows(self) -> list[tuple[Value | None, ...]]:
        """Every row's values, with None for a missing cell."""
        return list(zip(*(column.cells() for column in self.columns)))


def read_table(
    path: str | os.PathLike[str],
    target: str | int | None = None,
    *,
    roles: Roles = None,
    separator: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    names: Sequence[str] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Table:
    """The table in a file. Whatever is not given is guessed, and told in `notices`."""
    cells = read_cells(sheet_of_bytes(read_file(path), separator, encoding, sheet), header, names)
    return table_of_cells(cells, target, roles, decimal)


def parse_table(
    text: str,
    target: str | int | None = None,
    *,
    roles: Roles = None,
    separator: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    names: Sequence[str] | None = None,
) -> Table:
    """The table in pasted text; see `read_table`."""
    cells = read_cells(sheet_of_text(text, separator), header, names)
    return table_of_cells(cells, target, roles, decimal)


def make_table(
    rows: Iterable[Sequence[object]],
    names: Iterable[object],
    target: str | int | None = None,
    *,
    roles: Roles = None,
) -> Table:
    """The table for rows that are already in Python. `names` has one name for each column."""
    names = list(map(cell_text, names))
    columns = [
        TextColumn(cell_text(name), list(map(cell_text, seen)), codes)
        for name, (seen, codes) in zip(names, code_rows(list(rows), len(names)))
    ]
    cells = Cells(name_columns(columns), Sheet([], "list"), True, [])
    return table_of_cells(cells, target, roles, None)


def code_rows(
    rows: Sequence[Sequence[object]], width: int
) -> list[tuple[list[object], Sequence[int]]]:
    """Each column's distinct cells and codes, for rows that must all have `width` cells."""
    check_rows(len(rows))
    check_columns(width)
    if not rows or not width:
        raise DataError("no_rows")
    if isinstance(rows[0], str):  # a DataFrame, for one, yields its column names
        raise DataError("not_rows")
    if set(map(len, rows)) != {width}:
        number, row = next((at, row) for at, row in enumerate(rows, 1) if len(row) != width)
        place = Message("place.row", row=number)
        raise DataError("row_width", place=place, count=len(row), width=width)
    return code_columns((rows[at : at + BATCH] for at in range(0, len(rows), BATCH)), width)


def table_of_cells(
    cells: Cells, target: str | int | None, roles: Roles, decimal: str | None
) -> Table:
    """Give each column its role and its values."""
    if decimal not in (None, ".", ","):
        raise DataError("bad_option", option="decimal", value=decimal, allowed=["'.'", "','"])
    texts, notices = cells.columns, list(cells.notices)
    chosen = _chosen_roles(texts, target, roles)
    hint = _decimal_hint(cells)
    columns = [
        typed_column(text, read_numbers(text, decimal, hint), chosen.get(at), notices)
        for at, text in enumerate(texts)
    ]
    _ignore_identifiers(cells, columns, chosen, notices)
    if (
        0 not in chosen
        and len(columns[0].codes) > 3
        and columns[0].role != "ignored"
        and counts_up(columns[0])
    ):
        notices.append(Message("notice.counter", column=columns[0].name))
    notices.extend(odd_end_rows(columns))
    class_index = next(at for at, role in chosen.items() if role == "class")
    if target is None and class_index != len(columns) - 1 and not roles:
        notices.append(Message("notice.class_guessed", column=texts[class_index].name))
    table = Table(columns, class_index, range(1, len(texts[0].codes) + 1), notices, cells)
    if table.classes.gaps:
        table = _without_unlabelled_rows(table)
    notices.extend(class_doubts(table.classes))
    return table


def _chosen_roles(
    texts: list[TextColumn], target: str | int | None, roles: Roles
) -> dict[int, str]:
    """The roles that need no guess from the values, with exactly one class."""
    names = [text.name for text in texts]
    chosen = {find_column(names, column): role for column, role in (roles or {}).items()}
    for role in chosen.values():
        if role not in ROLES:
            raise DataError("bad_option", option="roles", value=role, allowed=ROLES)
    if target is None:
        target = next((at for at, role in chosen.items() if role == "class"), None)
    if target is None:
        usable = [at for at in range(len(texts)) if chosen.get(at) != "ignored"]
        usable = usable or list(range(len(texts)))
        target = usable[guess_target([texts[at] for at in usable])]
    others = {at: role for at, role in chosen.items() if role != "class"}
    return others | {find_column(names, target): "class"}


def _decimal_hint(cells: Cells) -> str | None:
    """The decimal mark that the table as a whole points to."""
    sample = (cell for text in cells.columns for cell in text.spellings[:20] if "," in cell)
    marks = decimal_marks(sample)
    if len(marks) == 1:
        return marks.pop()
    commas = any("," in cell for text in cells.columns for cell in text.spellings[:20])
    if cells.sheet.separator == "semicolon" and commas:
        return ","
    return "." if cells.sheet.separator == "comma" else None


def _ignore_identifiers(
    cells: Cells, columns: list[Column], chosen: dict[int, str], notices: list[Message]
) -> None:
    found = []
    for at, (text, column) in enumerate(zip(cells.columns, columns)):
        if at not in chosen and not set(text.spellings[:9]) - GAPS:
            column.role = "ignored"
            notices.append(Message("notice.empty_column", column=column.name))
        elif at not in chosen and is_identifier(text, column, at == 0, cells.header):
            found.append(column)
    if sum(column.role in ("category", "number") for column in columns) > len(found):
        for column in found:
            column.role = "ignored"
            notices.append(Message("notice.identifier", column=column.name))


def _without_unlabelled_rows(table: Table) -> Table:
    gap = len(table.classes.values)
    kept = [row for row, code in enumerate(table.classes.codes) if code != gap]
    if not kept:
        raise DataError("no_classes", column=table.target)
    aside = [row for row, code in enumerate(table.classes.codes, 1) if code == gap]
    table.notices.append(Message("notice.no_class", count=len(aside), rows=aside))
    columns = [_keep_rows(column, kept) for column in table.columns]
    return replace(table, columns=columns, row_numbers=[row + 1 for row in kept])


def _keep_rows(column: Column, rows: list[int]) -> Column:
    """The column for these rows alone, without the values that only other rows had."""
    codes = pick(column.codes, rows)
    gap = len(column.values)
    lost = set(column.codes) - set(codes) - {gap}
    order = [code for code in range(gap + 1) if code not in lost]
    new_code = {code: at for at, code in enumerate(order)}
    values = [column.values[code] for code in order[:-1]]
    return replace(
        column, values=values, codes=recode(codes, [new_code.get(c, 0) for c in range(gap + 1)])
    )
