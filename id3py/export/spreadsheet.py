"""Classified rows as a CSV file that Excel opens."""

import csv
import io
import re

from ..data.rows import Rows
from ..messages import say
from ..tree.model import Tree

PLAIN_NUMBER = re.compile(r"[-+]?(?:[0-9]+[.,]?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?%?")


def to_csv(tree: Tree, rows: Rows, lang: str = "en") -> str:
    """Each row as it was given, with its class or the reason why it has none."""
    (labels, problems), width = tree.answers(rows), len(rows.names)
    out = io.StringIO()
    writer = csv.writer(out)
    header = [*rows.names, say(lang, "csv.answer", target=tree.target.name), say(lang, "csv.note")]
    writer.writerow(map(_harmless, header))
    for at, (row, label) in enumerate(zip(rows.given, labels)):
        problem = problems.get(at)
        ending = ["", problem.message.text(lang)] if problem else [str(label), ""]
        cells = [*row[:width], *[""] * (width - len(row)), *ending, *row[width:] * bool(problem)]
        writer.writerow(map(_harmless, cells))
    return "\ufeff" + out.getvalue()  # without the mark, Excel misreads Chinese


def _harmless(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe makes it text."""
    cell = cell.strip()
    formula = cell.startswith(tuple("=+-@＝＋－＠")) and len(cell) > 1
    return "'" + cell if formula and not PLAIN_NUMBER.fullmatch(cell) else cell
