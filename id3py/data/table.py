"""The table that the learner sees, and the ways to get one."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..display import Displayed
from ..messages import DataError, Message, warn_of
from .cells import Cells, name_columns, read_cells
from .coding import pick, recode
from .columns import Column, missing_words, typed_column
from .counts import count_column, is_summary, likely_count, times_in
from .doubts import class_doubts, is_continuous, numbers_as_text, odd_end_rows
from .formats import read_file, sheet_of_bytes, sheet_of_text
from .frames import DataFrame, cells_of, has_columns, series_in
from .given import GivenNumbers, GivenValues, columns_of
from .ignored import ignore_useless
from .roles import ByColumn, by_position, find_column, find_in, guess_class, stated_roles
from .sheet import Sheet
from .spellings import SPELLINGS
from .values import GAP, Value, cell_text, decimal_marks

HINTING_SPELLINGS = 20  # of each column, to find the table's decimal mark


@dataclass(repr=False, eq=False)
class Table(Displayed):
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
    def times(self) -> Sequence[int] | None:
        """How many rows each stands for, if there is a count column."""
        return times_in(self.columns)

    @property
    def total(self) -> int:
        """How many rows the table stands for."""
        return len(self) if self.times is None else sum(self.times)

    @cached_property
    def rows(self) -> list[tuple[Value | None, ...]]:
        """Every row's values, with None for a missing cell."""
        return list(zip(*(column.cells() for column in self.columns)))

    def find(self, column: str | int) -> int:
        """The position of a column that is given by name or by position."""
        return find_in(self.cells, column) if self.cells else find_column(self.names, column)


def read_table(
    path: str | os.PathLike[str],
    target: str | int | None = None,
    *,
    roles: ByColumn = None,
    spellings: ByColumn = None,
    separator: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    names: Sequence[str] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Table:
    """The table in a file. Whatever is not given is guessed, and told in `notices`."""
    cells = read_cells(sheet_of_bytes(read_file(path), separator, encoding, sheet), header, names)
    return table_of_cells(cells, target, roles, decimal, spellings)


def parse_table(
    text: str,
    target: str | int | None = None,
    *,
    roles: ByColumn = None,
    spellings: ByColumn = None,
    separator: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    names: Sequence[str] | None = None,
    sheet: str | None = None,
) -> Table:
    """The table in pasted text; see `read_table`."""
    cells = read_cells(sheet_of_text(text, separator, tab=sheet), header, names)
    return table_of_cells(cells, target, roles, decimal, spellings)


def make_table(
    rows: Iterable[Sequence[object]] | DataFrame,
    names: Iterable[object] | None = None,
    target: str | int | None = None,
    *,
    roles: ByColumn = None,
    spellings: ByColumn = None,
) -> Table:
    """The table for a DataFrame, an array or a list of rows. `names` has one for each column."""
    headings = None if names is None else list(map(cell_text, names))
    if has_columns(rows):
        return _table_of_frame(rows, headings, target, roles, spellings)
    if headings is None or not isinstance(rows, Iterable):
        raise DataError("not_table", kind=type(rows).__name__)
    cells = Cells(name_columns(columns_of(list(rows), headings)), Sheet([], "list"), True, [])
    return table_of_cells(cells, target, roles, None, spellings)


def as_table(
    given: Table | DataFrame,
    target: str | int | None = None,
    roles: ByColumn = None,
    spellings: ByColumn = None,
) -> Table:
    """A table as it is, or the table for a DataFrame or an array."""
    if not isinstance(given, Table):
        return make_table(given, None, target, roles=roles, spellings=spellings)
    is_its_class = target is None or given.find(target) == given.class_index
    if roles or spellings or not is_its_class:
        raise DataError("table_is_read", target=given.target)
    return given


def _table_of_frame(
    frame: object,
    names: list[str] | None,
    target: str | int | None,
    roles: ByColumn,
    spellings: ByColumn,
) -> Table:
    columns = series_in(frame)
    if names is not None and len(names) != len(columns):
        raise DataError("names_length", count=len(names), width=len(columns))
    for column, name in zip(columns, names or []):
        column.name = name
    cells = cells_of(columns)
    if len(columns) < 2:
        raise DataError("one_column", column=cells.columns[0].name)
    table = table_of_cells(cells, target, roles, None, spellings)
    given = cells.columns[table.class_index].spellings
    if isinstance(given, GivenNumbers) and is_continuous(table.classes, table.total):
        raise DataError("continuous_class", column=table.target, count=len(given.numbers))
    warn_of(table.notices, about_class=isinstance(given, GivenNumbers))
    return table


def table_of_cells(
    cells: Cells,
    target: str | int | None = None,
    roles: ByColumn = None,
    decimal: str | None = None,
    spellings: ByColumn = None,
) -> Table:
    """Give each column its role and its values."""
    if decimal not in (None, ".", ","):
        raise DataError("bad_option", option="decimal", value=decimal, allowed=["'.'", "','"])
    texts = cells.columns
    stated = stated_roles(cells, target, roles)
    spelt = by_position(cells, spellings, "spellings", SPELLINGS)
    at = likely_count(texts, stated) if "count" not in stated.values() else None
    if at is not None and cells.sheet.form != "frame":  # there, only `roles` makes a count
        with suppress(DataError):  # then it is no count column, and any other fault comes again
            columns, notices = _columns(cells, stated | {at: "count"}, decimal, spelt)
            if is_summary(columns):
                notices.append(Message("notice.count", column=texts[at].name))
                return _table(cells, columns, notices)
    columns, notices = _columns(cells, stated, decimal, spelt)
    if at is not None:
        notices.append(Message("notice.maybe_count", column=texts[at].name))
    return _table(cells, columns, notices)


def _columns(
    cells: Cells, stated: dict[int, str], decimal: str | None, spelt: dict[int, str]
) -> tuple[list[Column], list[Message]]:
    texts, notices = cells.columns, list(cells.notices)
    if "class" not in stated.values():
        at, remarks = guess_class(texts, stated)
        stated = stated | {at: "class"}
        notices += remarks
    notices += numbers_as_text([text for at, text in enumerate(texts) if at not in stated])
    hint = _decimal_hint(cells)
    typed: list[tuple[Column, list[Message]]] = []
    for at, text in enumerate(texts):
        if stated.get(at) == "count":
            typed.append((count_column(text, decimal), []))
        else:
            typed.append(typed_column(text, stated.get(at), spelt.get(at), decimal, hint))
    for at, words in missing_words(texts, [column for column, _ in typed]).items():
        blanked = [GAP if cell in words else cell for cell in texts[at].spellings]
        text = replace(texts[at], spellings=blanked)
        column, remarks = typed_column(text, stated.get(at), spelt.get(at), decimal, hint)
        column.missing = words
        typed[at] = column, [*remarks, Message("notice.missing", column=column.name, words=words)]
    columns = [column for column, _ in typed]
    notices += ignore_useless(cells, columns, stated.keys())
    for column, remarks in typed:
        if column.role != "ignored":
            notices += remarks
    return columns, notices + odd_end_rows(columns)


def _table(cells: Cells, columns: list[Column], notices: list[Message]) -> Table:
    class_index = [column.role for column in columns].index("class")
    table = Table(columns, class_index, range(1, len(columns[0].codes) + 1), notices, cells)
    if table.classes.gaps or 0 in (table.times or ()):
        table = _without_unused_rows(table)
    notices += class_doubts(table.classes, table.columns, table.total)
    return table


def _decimal_hint(cells: Cells) -> str | None:
    """The decimal mark that the table as a whole points to."""
    spelt = [text for text in cells.columns if not isinstance(text.spellings, GivenValues)]
    sample = [cell for text in spelt for cell in text.spellings[:HINTING_SPELLINGS]]
    with_commas = [cell for cell in sample if "," in cell]
    marks = decimal_marks(with_commas)
    if len(marks) == 1:
        return marks.pop()
    if cells.sheet.separator == "semicolon" and with_commas:
        return ","
    return "." if cells.sheet.separator == "comma" else None


def _without_unused_rows(table: Table) -> Table:
    """Without the rows that have no class, or that count for none."""
    gap, times = len(table.classes.values), table.times or [1] * len(table)
    kept = [row for row, code in enumerate(table.classes.codes) if code != gap and times[row]]
    if not kept:
        raise DataError("no_classes", column=table.target)
    if aside := [row for row, code in enumerate(table.classes.codes, 1) if code == gap]:
        table.notices.append(Message("notice.no_class", count=len(aside), rows=aside))
    columns = [_keep_rows(column, kept) for column in table.columns]
    return replace(table, columns=columns, row_numbers=[row + 1 for row in kept])


def _keep_rows(column: Column, rows: list[int]) -> Column:
    """The column for these rows alone, without the values that only other rows had."""
    codes = pick(column.codes, rows)
    gap = len(column.values)
    lost = set(column.codes) - set(codes) - {gap}
    order = [code for code in range(gap + 1) if code not in lost]
    if gap and isinstance(column.values[0], str) and not column.declared:
        order = [*(code for code in dict.fromkeys(codes) if code != gap), gap]  # as first met
    new_code = {code: at for at, code in enumerate(order)}
    values = [column.values[code] for code in order[:-1]]
    return replace(
        column, values=values, codes=recode(codes, [new_code.get(c, 0) for c in range(gap + 1)])
    )
