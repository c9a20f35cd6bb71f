"""CSV files that Excel opens, such as that of classified rows."""

import csv
import io
import re
from collections import Counter

from ..data.values import cell_text
from ..messages import say
from ..rows import Rows
from ..rows.reading import Reading
from ..tree.model import Tree

PLAIN_NUMBER = re.compile(r"[-+]?(?:[0-9]+[.,]?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?%?")


Heading = tuple[str, int]  # a name, and how many of the row's cells before it have that name


def to_csv(tree: Tree, rows: Rows, lang: str = "en") -> str:
    """Each cell under its own heading, with the row's class and any reason to doubt it."""
    answers = tree.full_answers(rows)
    reasons = tree.reasons(answers, rows)
    used = sorted(filter(None, dict.fromkeys(rows.readings)), key=lambda way: -len(way.columns))
    own = {reading: _headings(reading, lang) for reading in used}
    columns = list(dict.fromkeys(heading for headings in own.values() for heading in headings))
    added = [say(lang, "csv.answer", target=tree.target.name), say(lang, "csv.note")]
    lines = [[name for name, _ in columns] + added]
    for at in rows.lines():
        if at is None:
            lines.append([""] * len(columns + added))
            continue
        cells, reading = list(map(cell_text, rows.given[at])), rows.readings[at]
        # A row with no reading stays as it was typed, and any cells left over follow its problem.
        headings = own[reading] if reading else columns
        placed, unplaced = dict(zip(headings, cells)), cells[len(headings) :]
        label = "" if at in answers.problems else str(answers.labels[at])
        reason = reasons[at].text(lang) if at in reasons else ""
        line = [placed.get(heading, "") for heading in columns]
        lines.append([*line, label, reason, *unplaced])
    return spreadsheet_text(lines)


def spreadsheet_text(lines: list[list[str]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(map(_harmless, line) for line in lines)
    return "\ufeff" + out.getvalue()  # without the mark, Excel misreads Chinese


def _headings(reading: Reading, lang: str) -> list[Heading]:
    headings = []
    before: Counter[str] = Counter()
    for name in reading.names_in(lang):
        headings.append((name, before[name]))
        before[name] += 1
    return headings


def _harmless(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe makes it text."""
    cell = cell.strip()
    formula = cell.startswith(tuple("=+-@＝＋－＠")) and len(cell) > 1
    return "'" + cell if formula and not PLAIN_NUMBER.fullmatch(cell) else cell
