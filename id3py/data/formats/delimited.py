"""Text whose cells are set apart by a separator or by aligned spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ...messages import DataError
from ..sheet import Row, Sheet
from .aligned import looks_aligned, split_at_gutters
from .counting import check_lines
from .lines import lines_of
from .quotes import QUOTED, outside_quotes
from .unwrap import as_plain_rows

# In order of preference, for when several cut the text equally well.
MARKS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
WIDE_MARKS = {"wide_comma": ",，", "wide_semicolon": ";；", "wide_list": "、"}
RUNS = {"tabs": r"[^\S\n]*\t\s*", "wide_spaces": r"\s{2,}|[\t\u3000]", "spaces": r"\s+"}
SEPARATORS = [*MARKS, *WIDE_MARKS, *RUNS, "aligned"]
SPACINGS = ("wide_spaces", "spaces", "aligned")
ALIASES = {mark: name for name, mark in MARKS.items()} | {
    "\\t": "tab",
    " ": "spaces",
    "space": "spaces",
    "，": "wide_comma",
    "；": "wide_semicolon",
    "、": "wide_list",
}

PADDED_SHARE = 0.8  # with this share of lines like "Sunny, Hot", the spaces are only padding
RULE_OR_EMPTY = re.compile(r"[-=+|: \t]*")
COMMENT_LINE = re.compile(r"^ *+(?:#|//|%)", re.MULTILINE)
# A filled line with no comment or open quote. Any other ends a count: test rows may follow a gap.
FILLED_LINE = r'(?![ \t"]*+(?:[#%]|//))(?=.*?\w)(?:[^"\n]++|"[^"\n]*+")++\n'
EXCEL_HINT = re.compile(r'\s*"?sep=(.)"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)


def is_csv(outside: str) -> bool:
    """Whether some separator cuts every line alike, and the lines are not code or Markdown."""
    lines = [line for line in outside.split("\n") if line.strip()]
    for mark in MARKS.values() if lines else ():
        names = [cell for cell in lines[0].split(mark) if cell.strip()]
        if len(names) < 2 or len({line.count(mark) for line in lines}) > 1:
            continue
        is_ruled = mark == "|" and any(map(RULE_OR_EMPTY.fullmatch, lines[:2]))
        return not (is_ruled or _opens_code(names[0]) or lines[0].rstrip().endswith("\\\\"))
    return False


def _opens_code(cell: str) -> bool:
    """Whether the cell starts a list, a call or a long string that goes on past it."""
    unclosed = len(re.findall(r"[\[({]", cell)) > len(re.findall(r"[\])}]", cell))
    return unclosed or '"""' in cell or "'''" in cell


def read_delimited(text: str, separator: str | None = None) -> Sheet:
    """The rows of `text`, cut at the named separator or at the one that fits best."""
    if hint := EXCEL_HINT.match(text):
        separator = separator or hint[1]
        text = "\n" * hint[0].count("\n") + text[hint.end() :]
    # Two lines count as one row, since a header may be repeated among the rows.
    check_lines(FILLED_LINE, text, per_row=2)
    outside = outside_quotes(text)
    plain, notices = as_plain_rows(text, outside)
    if plain is not text:
        text, outside = plain, outside_quotes(plain)
    name = ALIASES.get(separator, separator) if separator else guess_separator(outside)
    if name not in SEPARATORS and (len(name) != 1 or name in '"\n\r'):
        raise DataError("bad_option", option="separator", value=name, allowed=SEPARATORS)

    def line_of(index: int) -> int:
        # A quoted cell may hold line breaks, so rows and lines can drift apart.
        above = islice(split_rows(text, name), index)
        return 1 + index + sum(cell.count("\n") for row in above for cell in row)

    sheet = Sheet(split_rows(text, name), "text", separator=name, text=text, line_of=line_of)
    sheet.commented = bool(COMMENT_LINE.search(outside))
    sheet.notices += notices
    return sheet


def split_rows(text: str, separator: str) -> Iterator[Row]:
    if separator == "aligned":
        return split_at_gutters(text)
    if separator in RUNS:
        return _split_at_runs(text, RUNS[separator])
    marks = (MARKS | WIDE_MARKS).get(separator, separator)
    for other in marks[1:]:
        text = re.sub(f"({QUOTED})|{other}", lambda match: match[1] or marks[0], text)
    return _split_at_mark(text, marks[0])


def guess_separator(outside: str) -> str:
    """The separator that cuts the most lines into the same number of cells."""
    lines = [line for line in outside.replace('"', "x").split("\n") if line.strip()]
    uncommented = [line for line in lines if not line.startswith("#")]
    sample = "\n".join(uncommented if len(uncommented) > 1 else lines)
    best, best_fit = "comma", 0.0
    for name in SEPARATORS:
        if best_fit < 1 and (fit := _fit(sample, name)) > best_fit:
            best, best_fit = name, fit
    return best


def _fit(sample: str, separator: str) -> float:
    """The share of lines that `separator` cuts to one common width of two or more."""
    try:
        rows = list(split_rows(sample, separator))
    except DataError:
        return 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths or (separator == "aligned" and not looks_aligned(sample, rows)):
        return 0
    share = max(widths.values()) / len(rows)
    if "comma" in separator and not re.search(r"，|(?<![0-9]),|,(?![0-9]+(?:[ \n]|$))", sample):
        spaced = all(" " in line.strip() for line in sample.split("\n"))
        return share / 2 if spaced else share  # decimal commas, as in "1,5 2,5 a"
    # Spaces and tabs beside another separator are padding, as in "Sunny, Hot".
    padding = r"[,;|，；](?<![0-9],(?=[0-9]))" if separator in SPACINGS else r"[,;|，；] *\t"
    if separator in (*SPACINGS, "tab", "tabs"):
        padded = sum(bool(re.search(padding, line)) for line in sample.split("\n"))
        if padded > PADDED_SHARE * len(rows):
            return share / 2
    return share


def _split_at_mark(text: str, mark: str) -> Iterator[Row]:
    if '"' in text:
        text = _mend_quotes(text, mark)
    reader = csv.reader(lines_of(text), delimiter=mark, skipinitialspace=True, strict=True)
    done = 0
    try:
        for row in reader:
            yield row
            done = reader.line_num
    except csv.Error:
        rest = "".join(islice(lines_of(text), done, None))
        raise _unreadable_row(rest, mark, done + 1) from None


def _unreadable_row(rest: str, mark: str, line: int) -> DataError:
    """Why `csv` gave up on the row that `rest` starts with."""
    end = re.escape(mark) + r"\n"
    cell = rf'(?: *+{QUOTED}|(?! *+")[^{end}]*+)'
    if re.match(rf"{cell}(?:{re.escape(mark)}{cell})*+(?:\n|\Z)", rest):
        return DataError("long_cell", line=line, limit=f"{csv.field_size_limit():,}")
    return DataError("open_quote", line=line, text=rest.partition("\n")[0].strip())


def _mend_quotes(text: str, mark: str) -> str:
    """Allow what people type and `csv` refuses: `"a" ,b`, and a cell such as `"Big" apple`."""
    end = re.escape(mark) + r"\n"
    if re.fullmatch(rf'(?:[^"]++|{QUOTED}(?![^{end}]))*+', text):
        return text

    def mend(match: re.Match[str]) -> str:
        return match[1] or '"' + match[2].replace('"', '""') + '"'

    partly_quoted = rf'"[^"{end}]*"[^{end}]+'
    return re.sub(rf"(?<![^{end}]) *+(?:({QUOTED}) *+(?![^{end}])|({partly_quoted}))", mend, text)


def _split_at_runs(text: str, run: str) -> Iterator[Row]:
    gap = re.compile(run)
    cell = re.compile(rf"({QUOTED})(?:{run}|$)|(.+?)(?:{run}|$)")
    for line in map(str.strip, lines_of(text)):
        if '"' not in line:
            yield gap.split(line)
        else:
            yield [bare or quoted[1:-1].replace('""', '"') for quoted, bare in cell.findall(line)]
