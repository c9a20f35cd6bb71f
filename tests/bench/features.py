"""Every feature, in Python and on the command line, on tables of many shapes."""

import json
import subprocess
import sys
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import openpyxl

import id3py
from id3py.examples import example_text
from id3py.export import FORMATS
from tests.bench.tables import as_csv, generated
from tests.bench.timing import heading, once, row


def shapes():
    return {
        "textbook": [line.split(",") for line in example_text("watermelon-2.0").splitlines()],
        "10,000 rows": generated(10_000, 20),
        "100,000 rows": generated(100_000, 20),
        "5,000 values": generated(20_000, 10, first_values=5000),
        "500 columns": generated(2000, 500),
        "50 classes": generated(10_000, 20, classes=50),
        "numbers": generated(10_000, 20, numeric=10),
        "⅓ missing": generated(2000, 10, gaps=1 / 3),
    }


def write_files(table, folder):
    """The table in each format, by file name."""
    lines = ["| " + " | ".join(cells) + " |" for cells in table]
    head = [f"@attribute {name} string" for name in table[0]]
    texts = {
        "csv": as_csv(table),
        "aligned": "\n".join("".join(cell.ljust(8) for cell in cells) for cells in table),
        "markdown": "\n".join([lines[0], "|---" * len(table[0]) + "|", *lines[1:]]),
        "json": json.dumps(table),
        "arff": "\n".join(["@relation r", *head, "@data", as_csv(table[1:])]),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for cells in table:
        sheet.append(cells)
    book.save(folder / "xlsx")
    return [*texts, "xlsx"]


def grid(title, measure):
    """One column for each shape, from `measure(table, folder)`, which yields (work, figure)."""
    columns = {}
    for name, table in shapes().items():
        with tempfile.TemporaryDirectory() as folder:
            columns[name] = dict(measure(table, Path(folder)))
    heading(title)
    row("", *columns, header=True)
    for work in next(iter(columns.values())):
        row(work, *(column.get(work, "") for column in columns.values()))


def in_python():
    def timed(action):
        try:
            first = once(action)
            return first if first > 200 else min(first, once(action), once(action))
        except id3py.DataError:
            return "refused"

    def measure(rows, folder):
        for name in write_files(rows, folder):
            yield f"read {name}", timed(partial(id3py.read_table, folder / name))
        table = id3py.read_table(folder / "csv")
        tree = id3py.fit(table)
        yield "(leaves)", tree.leaves
        yield "grow", timed(partial(id3py.fit, table))
        yield "grow by c45, and prune", timed(partial(id3py.fit, table, book="c45"))
        yield (
            "grow, and prune by reduced error",
            timed(partial(id3py.fit, table, prune="reduced_error")),
        )
        yield "classify every row", timed(partial(tree.classify_all, rows[1:]))
        yield "grow, and write the solution", timed(partial(id3py.solution, table))
        yield "check", timed(partial(id3py.check, table, id3py.render(tree, "dict")))
        for name in FORMATS:
            yield f"export {name}", timed(partial(id3py.render, tree, name))
        tracemalloc.start()
        id3py.fit(id3py.read_table(folder / "csv"))
        yield "(peak MB to read and grow)", tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()

    grid("Python, in ms", measure)


def on_the_command_line():
    def measure(rows, folder):
        file, answer = folder / "table.csv", folder / "answer.txt"
        file.write_text(as_csv(rows), encoding="utf-8")
        answer.write_text(id3py.render(id3py.fit(id3py.read_table(file)), "dict"), encoding="utf-8")
        for flags in (
            ["--format", "text"],
            ["--format", "json"],
            ["--format", "markdown"],
            ["--classify", file],
            ["--check", answer],
            ["--prune", "reduced_error"],
        ):
            command = [sys.executable, "-m", "id3py", file, *flags]
            run = partial(subprocess.run, command, capture_output=True, check=True)
            yield " ".join(it for it in flags if isinstance(it, str)), once(run)

    grid("Command line, from start to exit, in ms", measure)
