"""Finds the hand-in codes in a text, or in the rows of a table."""

import csv
import html
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..messages import DataError, clip_text
from .hand_in import CODE, hand_in_of

START = re.compile(r"(?=id3py-[\s>]*[0-9]+[\s>]*:)", re.IGNORECASE)
HEADLESS = re.compile(r"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{100,}+\.")  # a code that lost its start
# The separator between a code and the cell before it or after it.
BEFORE_CODE = re.compile(r'\S\t*([\t,;|]) ?"?id3py-[0-9]', re.IGNORECASE)
AFTER_CODE = re.compile(r'id3py-[0-9]+:[A-Za-z0-9+/]++\."?([\t,;])', re.IGNORECASE)
TAG = re.compile(r"<[^<>]*>")
END_OF_CELL = re.compile(r"</(?:si|c|td|th|p|w:p|text:p)>")
END_OF_ROW = re.compile(r"</(?:tr|w:tr|table:table-row)>", re.IGNORECASE)
PERSONAL = re.compile(r"[0-9]{3}|@")  # A row with an ID, a date or an address is no heading.
LONGEST_LEAD, LEADING_WORDS = 50, 3

HEADING = "heading"  # the reason of a table's first row, which nobody is expected to have sent


class Found(NamedTuple):
    """A code, or else a file or a row that gave none."""

    source: str  # where it was found
    code: str = ""
    reason: str = ""  # why there is no code, if there is more to say than that: see reasons.py


def codes_in_text(source: str, text: str) -> list[Found]:
    """Every code in a text. If the text is a table, every row without a code is named too."""
    in_lines = _codes_in_lines(source, text)
    if in_lines and (separator := _separator(source, text, len(in_lines))):
        in_rows = codes_in_rows(source, _rows_of(text, separator))
        # A code that mail has wrapped would be cut up by reading each line as a row.
        if _count_whole(in_rows) >= _count_whole(in_lines):
            return in_rows
    return _named_if_several(source, in_lines)


def codes_in_rows(source: str, rows: Iterable[Sequence[str]]) -> list[Found]:
    """Each filled row is somebody's answer, so each gives a code or is named."""
    found: list[Found] = []
    for number, row in enumerate(rows, 1):
        place = f"{source}:{number}"
        line = ",".join(cell for cell in row if cell.strip(" \t\r\n:-"))  # Markdown rules a line
        codes = [Found(_named(place, line[:start]), code) for start, code in _codes_at(line)]
        if codes:
            found += codes
        elif line:
            is_heading = not found and not PERSONAL.search(line)
            found.append(Found(_named(place, line), reason=HEADING if is_heading else ""))
    return found if any(item.code for item in found) else [Found(source)]


def codes_in_markup(source: str, markup: str, is_spreadsheet: bool = False) -> list[Found]:
    """Every code in a web page, or in the XML of a document."""
    *rows, after_rows = map(_without_markup, END_OF_ROW.split(markup))
    # One student's document may have tables too, but only a class's table has codes in many rows.
    if is_spreadsheet or sum(bool(START.search(row)) for row in rows) > 1:
        in_rows = codes_in_rows(source, [[" ".join(row.split())] for row in rows])
        return in_rows + _codes_after_words(source, after_rows)
    return _named_if_several(source, _codes_after_words(source, " ".join([*rows, after_rows])))


def _codes_in_lines(source: str, text: str) -> list[Found]:
    found = []
    line, counted = 1, 0
    for start, code in _codes_at(text):
        line += text.count("\n", counted, start)
        before, counted = text[counted:start], start
        found.append(Found(_named(f"{source}:{line}", before.rpartition("\n")[2]), code))
    return found


def _codes_after_words(source: str, text: str) -> list[Found]:
    """In a text that has no lines, each code is named by the words before it."""
    found = []
    counted = 0
    for start, code in _codes_at(text):
        before, counted = text[counted:start], start
        words = [word for word in before.split()[-LEADING_WORDS:] if not _is_codelike(word)]
        found.append(Found(_named(source, " ".join(words)), code))
    return found


def _named_if_several(source: str, found: list[Found]) -> list[Found]:
    """A file's only code needs no other name than the file's."""
    if len(found) > 1:
        return found
    return [Found(source, found[0].code if found else "")]


def _separator(source: str, text: str, codes: int) -> str:
    """What sets the cells apart, if the text is a table of answers; or else ""."""
    marks = BEFORE_CODE.findall(text) + AFTER_CODE.findall(text)
    if "\t" in marks or source.lower().endswith(".tsv"):
        return "\t"
    if source.lower().endswith(".csv"):
        return marks[0] if marks else ","
    if codes < 2:
        return ""
    if marks:
        return str(marks[0])
    # One column of a spreadsheet has no separator, but most of its lines are codes.
    filled_lines = sum(bool(line.strip()) for line in text.split("\n"))
    return "\t" if 2 * codes > filled_lines else ""


def _rows_of(text: str, separator: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))
    except csv.Error:
        # One student's stray quotation mark must not swallow the rows below it.
        return [line.split(separator) for line in text.splitlines()]


def _count_whole(found: list[Found]) -> int:
    count = 0
    for item in found:
        try:
            hand_in_of(item.code)
        except DataError:
            continue
        count += 1
    return count


def _named(place: str, line: str) -> str:
    """The start of its line tells the teacher whose a damaged code is."""
    lead = clip_text(START.split(line)[0].strip(' \t,;"'), LONGEST_LEAD)
    return f"{place} ({lead})" if lead else place


def _is_codelike(word: str) -> bool:
    return len(word) > LONGEST_LEAD or bool(START.match(word))


def _codes_at(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    for part in START.split(text):
        match = CODE.match(part)
        if match:
            yield start, match[0]
        for rest in HEADLESS.finditer(part, match.end() if match else 0):
            yield start + rest.start(), rest[0]
        start += len(part)


def _without_markup(text: str) -> str:
    """A word processor may break a code into several runs."""
    return html.unescape(TAG.sub("", END_OF_CELL.sub(" ", text)))
