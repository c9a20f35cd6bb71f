"""Weka's ARFF format."""

import re
from collections.abc import Iterable, Iterator

from ...messages import DataError
from ..sheet import Declared, Row, Sheet
from ..values import GAPS
from .counting import check_lines
from .lines import lines_of

QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
START = re.compile(r"(?:\s*+%.*+)*+\s*+@(?:relation|attribute)\s", re.IGNORECASE)
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(\S.*)", re.IGNORECASE)
DATA = re.compile(r"^[ \t]*@data\b", re.IGNORECASE | re.MULTILINE)
CELL = re.compile(rf"[ \t]*+({QUOTED}|[^,\t]*+) *+(?:[,\t]|$)")
WORD = re.compile(rf"{QUOTED}|[^\s,]+")
CODE = re.compile(rf"(?:{QUOTED}|[^%])*+")
# A row's line, after any empty lines and comments.
ROW_LINE = r"(?:[\s,]++|(?:[%#]|//).*+)*+.++"
ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


def is_arff(text: str) -> bool:
    return bool(START.match(text))


def read_arff(text: str) -> Sheet:
    """The rows with their declared types."""
    data = DATA.search(text)
    if not data:
        raise DataError("arff_no_data")
    head = text[: data.start()].split("\n")
    names: list[str] = []
    declared: dict[int, Declared] = {}
    blank: Row = []  # a sparse row lists only the cells that differ from these
    for number, line in enumerate(map(_without_comment, head), 1):
        if not line.lower().startswith("@attribute"):
            continue
        match = ATTRIBUTE.match(line)
        if not match:
            raise DataError("arff_line", line=number, text=line)
        values = _listed_values(match[2])
        if values:
            declared[len(names)] = Declared("category", values)
        elif match[2].lower().startswith(("numeric", "real", "integer")):
            declared[len(names)] = Declared("number")
        names.append(_unquote(match[1]))
        blank.append(values[0] if values else "0")
    check_lines(ROW_LINE, text, data.end())
    rows = _rows(lines_of(text, data.end()), blank, len(head))
    return Sheet(rows, "arff", names, declared=declared, line_of=lambda at: len(head) + at)


def _listed_values(kind: str) -> Row:
    """The values in a type such as {yes, no}; none for any other type."""
    if not kind.startswith("{"):
        return []
    listed = kind[1:].removesuffix("}").strip()
    cells = _at_commas(listed)
    return cells if len(cells) > 1 else _at_spaces(listed)


def _rows(lines: Iterable[str], blank: Row, first_line: int) -> Iterator[Row]:
    for number, line in enumerate(map(_without_comment, lines), first_line):
        if not line.startswith("{"):
            row = _at_commas(line)
            if len(row) != len(blank) and len(words := _at_spaces(line)) == len(blank):
                row = words
            yield row
            continue
        row = list(blank)
        for at, cell in re.findall(rf"([0-9]{{1,9}})\s+({QUOTED}|[^,}}]*)", line):
            if int(at) >= len(row):
                raise DataError("arff_line", line=number, text=line)
            row[int(at)] = _value(cell)
        yield row


def _without_comment(line: str) -> str:
    code = CODE.match(line) if "%" in line else None
    return (code[0] if code else line).strip()


def _at_commas(line: str) -> Row:
    """The cells as most files part them. Unlike Weka, this lets a bare value hold a space."""
    if "'" not in line and '"' not in line:
        return line.split(",")
    return [_value(match[1]) for match in CELL.finditer(line) if match[0]]


def _at_spaces(line: str) -> Row:
    """The cells as Weka parts them: at any run of commas and spaces."""
    return list(map(_value, WORD.findall(line)))


def _value(cell: str) -> str:
    """In quotes, ? is a value like any other. It keeps them, which tells it from a gap."""
    text = _unquote(cell)
    return f"'{text}'" if text in GAPS and text != cell.strip() else text


def _unquote(cell: str) -> str:
    cell = cell.strip()
    if not re.fullmatch(QUOTED, cell):
        return cell
    return re.sub(r"\\(.)", lambda match: ESCAPES.get(match[1], match[1]), cell[1:-1])
