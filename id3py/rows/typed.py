"""Rows as people type them: <Sunny, Cool>, Outlook=Sunny, or one value on each line."""

import re
from collections.abc import Sequence

from ..data.feature import Feature
from ..data.formats.delimited import read_delimited, split_rows
from ..data.sheet import Row, Sheet
from ..data.values import fold
from ..messages import DataError

BRACKETS = ("()", "<>", "[]", "（）", "⟨⟩", "〈〉", "＜＞", "【】", "{}")
ENCLOSED = re.compile(r"\s*(?:\w+\s*=\s*)?([^\w\s])(.*)([^\w\s,，;；.。])[,，;；.。]?\s*")
FIRST_CELL = re.compile(r"[^,，;；、\t]*")
# What parts Outlook=Sunny from the next such pair. A comma before no name is a decimal one.
BETWEEN_PAIRS = re.compile(r"(?:[,，;；、\t∧]|\s(?:AND|and|且)\s)(?=[^=,，;；、\t]++=)")


def typed_rows(sheet: Sheet, columns: Sequence[Feature]) -> list[Row]:
    """One row for each line of the text. An unclosed quote spoils its own line and no more."""
    lines = sheet.text.split("\n")
    if _is_enclosed(_first_line(lines), columns):
        lines = [_without_brackets(line) for line in lines]
        sheet = read_delimited("\n".join(lines))
    try:
        rows = list(sheet.rows)
    except DataError:
        rows = [_split_line(line, sheet.separator or "comma") for line in lines]
    if sum(column.is_input for column in columns) == 1:
        for at, (line, row) in enumerate(zip(lines, rows)):
            if len(row) > 1 and '"' not in line and _is_one_value(line, row, columns):
                rows[at] = [line]
    return rows


def named_rows(text: str, columns: Sequence[Feature]) -> list[dict[str, str]] | None:
    """Rows such as Outlook=Sunny, Wind=Weak; None if the first row is not written so."""
    lines = text.split("\n")
    names = {fold(column.name) for column in columns}
    if names.isdisjoint(map(fold, _pairs(_first_line(lines), names))):
        return None
    return [_pairs(line, names) or ({"": line} if line.strip() else {}) for line in lines]


def _pairs(line: str, names: set[str]) -> dict[str, str]:
    """The cells by name, or none unless each has one."""
    if "=" not in line:
        return {}
    if fold(line.partition("=")[0]) not in names:
        line = _without_brackets(line)
    parts = BETWEEN_PAIRS.split(line.strip(" ,，"))
    if len(parts) == 1:
        parts = re.split(r"(?<![=\s])\s+(?=\w+\s*=)", parts[0]) if line.count("=") > 1 else parts
    pairs = [[side.strip(" '\"") for side in part.split("=", 1)] for part in parts]
    cells = {pair[0]: pair[1] for pair in pairs if len(pair) == 2}
    return cells if len(cells) == len(pairs) else {}


def _first_line(lines: list[str]) -> str:
    return next((line for line in lines if line.strip() and not line.startswith("#")), "")


def _is_enclosed(line: str, columns: Sequence[Feature]) -> bool:
    """Whether brackets stand round the row, and are not part of a value such as <30."""
    first = FIRST_CELL.findall(line)[0]
    return _without_brackets(line) != line and not any(
        column.has_value(first) for column in columns
    )


def _without_brackets(line: str) -> str:
    match = ENCLOSED.fullmatch(line)
    return match[2] if match and match[1] + match[3] in BRACKETS else line


def _split_line(line: str, separator: str) -> Row:
    try:
        return next(split_rows(line, separator), [])
    except DataError:
        return [line]


def _is_one_value(line: str, row: Row, columns: Sequence[Feature]) -> bool:
    """Whether a line such as "no lenses" or 1,000 is one cell, and not a cell and a class."""
    (only,) = (column for column in columns if column.is_input)
    (target,) = (column for column in columns if column.role == "class")
    return only.knows(line) and (only.decimal == "," or not target.knows(row[-1]))
