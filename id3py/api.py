"""The public functions that join the learner to the teaching and the exports."""

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Unpack

from .data.formats import decode, read_file, sheet_of_bytes, sheet_of_text
from .data.frames import DataFrame
from .data.table import Table
from .export.saved import from_json, to_json
from .learn.keywords import Keywords, table_and_options
from .learn.training import Training, check_forces, features_of
from .rows import Rows
from .rows.sheets import rows_in
from .teach import solution as solutions
from .teach.ties import TreeCount, count_correct_trees
from .teach.working import Explorer, Working
from .teach.writer import Writer
from .tree.model import Tree, as_tree
from .tree.nested import Nested

if TYPE_CHECKING:
    from .code.report import Report
    from .teach.check.table_set import TreesReport
    from .teach.check.verdict import Verdict


def read_rows(
    like: Tree | Table | DataFrame, path: str | os.PathLike[str], sheet: str | None = None
) -> Rows:
    """Rows to classify, test or prune on, matched to the columns of a tree or a table."""
    data = read_file(path)
    return rows_in(lambda tab: sheet_of_bytes(data, tab=tab), sheet, features_of(like))


def parse_rows(like: Tree | Table | DataFrame, text: str, sheet: str | None = None) -> Rows:
    """The same for pasted text."""
    return rows_in(lambda tab: sheet_of_text(text, tab=tab), sheet, features_of(like))


def working(
    table: Table | DataFrame, at: Sequence[Sequence[object]] = (), **options: Unpack[Keywords]
) -> Working:
    """Every figure at the node whose path is `at`, such as [("Outlook", "Sunny")]."""
    return Explorer(Training(*table_and_options(table, options)).checked()).at(at)


def solution(
    table: Table | DataFrame,
    format: str = "markdown",
    lang: str = "en",
    digits: int = 3,
    **options: Unpack[Keywords],
) -> str:
    """The worked solution for the whole tree, as markdown, latex, html or text."""
    training = Training(*table_and_options(table, options)).checked()
    blocks = solutions.solution(training, Writer(training.criterion, lang, digits))
    return solutions.render_document(blocks, format, lang)


def count_trees(table: Table | DataFrame, **options: Unpack[Keywords]) -> TreeCount:
    """How many different trees the ways of settling ties give."""
    return count_correct_trees(Training(*table_and_options(table, options)))


def check(table: Table | DataFrame, nested_dict: Nested, **options: Unpack[Keywords]) -> "Verdict":
    """Marks a student's nested dict, or the text that their program printed."""
    from .teach.check import check_tree  # large, and would slow every start

    if isinstance(nested_dict, Tree):
        nested_dict = nested_dict.to_dict()
    table, rules = table_and_options(table, options)
    check_forces(table, rules)
    return check_tree(table, nested_dict, rules)


def check_code(
    source: str | Mapping[str, str] | Sequence[str], functions: Mapping[str, str] | None = None
) -> "Report":
    """Checks a student's ID3 program. It runs in a child process, with your own rights.

    `source` is its text, a dict of its files by name, or a notebook's `In`.
    `functions` says which function has a role, as {"create_tree": "my_builder"}.
    """
    from .code.child import check_in_child  # large, and would slow every start

    return check_in_child(source, functions or {})


def test_tables() -> dict[str, str]:
    """Small tables on which the usual bugs of ID3 programs show, as CSV text by name."""
    from .teach.check.table_set import NAMES, table_text  # large, and would slow every start

    return {name: table_text(name) for name in NAMES}


# Without this, pytest would run it as a test in any file that imports it.
test_tables.__test__ = False  # type: ignore[attr-defined]


def check_test_trees(trees: Mapping[str, Nested]) -> "TreesReport":
    """Checks a program by its tree for each test table: a nested dict, or the printed text."""
    from .teach.check.table_set import check_trees

    return check_trees(trees)


def save_tree(tree: Tree, path: str | os.PathLike[str]) -> None:
    text = to_json(as_tree(tree))
    with open(path, "w", encoding="utf-8") as file:
        file.write(text + "\n")


def load_tree(path: str | os.PathLike[str]) -> Tree:
    return from_json(decode(read_file(path), "utf-8")[0])
