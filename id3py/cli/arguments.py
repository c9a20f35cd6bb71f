"""The command's flags."""

import argparse
from collections.abc import Iterable
from typing import Any, NoReturn

from ..data.values import parse_number
from ..export import FORMATS
from ..learn.options import BOOKS, CHOICES, ForcedSplit
from ..messages import LANGUAGES, DataError

LEARNER_FLAGS = (
    *("book", "criterion", "majority_tie", "empty_branches", "missing", "max_depth", "min_rows"),
    *("min_gain", "min_share", "prune", "validation_share", "confidence", "seed"),
)
EXERCISE_FLAGS = ("rows", "columns", "depth", "ties", "traps")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise DataError("usage", problem=message)

    def print_help(self, file: Any = None) -> None:
        print(self.format_help(), end="", file=file)  # argparse's own hides a failure to write


def parser() -> Parser:
    top = Parser(prog="id3py", description="Grow an ID3 decision tree from a table.")
    add = top.add_argument
    add("file", metavar="FILE", nargs="?", help="a table, saved tree or nested dict; - for stdin")
    add("--example", metavar="NAME", help="use a built-in table, such as play-tennis")
    formats = [*FORMATS, "markdown", "latex", "html", "solution", "csv", "xlsx"]
    add(
        "--format",
        choices=formats,
        default="text",
        help="markdown, latex, html and solution give the working; csv, classes or marks;"
        " xlsx, marks",
    )
    add("--output", metavar="FILE", help="write the result to this file, in UTF-8")
    add("--lang", choices=LANGUAGES, default="en")
    add("--digits", type=int, default=3, help="decimal places in the working")

    add = (
        top.add_argument_group("what to do instead of printing the tree")
        .add_mutually_exclusive_group()
        .add_argument
    )
    add("--classify", metavar="ROWS", help="print the class of each row of this file")
    add("--test", metavar="TABLE", help="score the tree on a second table")
    add("--hold-out", metavar="SHARE", type=float, help="score on a held-out share, such as 0.3")
    add("--folds", metavar="K", type=int, help="score by k-fold cross-validation")
    add("--leave-one-out", action="store_true", default=None)
    add(
        "--check",
        metavar="TREE",
        nargs="+",
        help="mark printed trees; exit status 1 if any is wrong",
    )
    add(
        "--check-code",
        metavar="PROGRAM",
        nargs="+",
        help="run and check ID3 programs, with your own rights; exit status 1 if wrong, "
        "2 if not checked",
    )
    add("--test-tables", metavar="FOLDER", help="write the test tables there, as NAME.csv")
    add(
        "--check-test-trees",
        metavar="FOLDER",
        help="check the trees that a program printed for the test tables, saved as NAME.txt",
    )
    add(
        "--mark",
        metavar="HAND_IN",
        nargs="+",
        help="mark files, folders or zips for the homework whose file or link is FILE",
    )
    add(
        "--exercise",
        metavar="SEED",
        type=int,
        help="print a fresh table, or with --format its solution",
    )

    add = top.add_argument_group("details of those").add_argument
    add(
        "--explain",
        action="store_true",
        default=None,
        help="with --classify: print each row's path",
    )
    add(
        "--by-depth",
        action="store_true",
        default=None,
        help="with a test: print the accuracy at each depth",
    )
    add(
        "--function",
        metavar="JOB=NAME",
        action="append",
        default=[],
        help="with --check-code: which function does a job, such as entropy=calc_h",
    )
    add(
        "--run-programs",
        action="store_true",
        default=None,
        help="with --mark: run the programs that were handed in, with your own rights",
    )
    add(
        "--class-list", metavar="FILE", help="with --mark: the students' IDs, to see who is missing"
    )
    add("--rows-sheet", metavar="SHEET", help="of the workbook after --classify or --test")
    add("--rows", type=int, help="of an exercise (12)")
    add("--columns", type=int, help="of an exercise (4)")
    add("--depth", type=int, help="of an exercise (2)")
    add("--ties", action="store_true", default=None, help="make an exercise that has a tie")
    add(
        "--traps",
        action="store_true",
        default=None,
        help="make one that the usual mistakes get wrong",
    )

    add = top.add_argument_group("reading (guessed if not given)").add_argument
    add("--target", metavar="COLUMN", help="the class column, by name or by position from 0")
    add(
        "--role",
        metavar="COLUMN=ROLE",
        action="append",
        default=[],
        help="category, number, count or ignored",
    )
    add(
        "--spellings",
        metavar="COLUMN=CHOICE",
        action="append",
        default=[],
        help="merge, or keep apart, values such as Aa and AA",
    )
    add("--separator", help="comma, tab, semicolon, bar, spaces, aligned, or one character")
    add("--header", action=argparse.BooleanOptionalAction)
    add("--names", metavar="NAME", nargs="+", help="the columns' names, for a file without them")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add("--encoding")
    add("--sheet", help="of a workbook, or the number of a Markdown table")

    add = top.add_argument_group("learning").add_argument
    add("--book", choices=list(BOOKS), help="take this book's conventions")
    for name in ("criterion", "majority_tie", "missing", "prune"):
        add("--" + name.replace("_", "-"), choices=[choice for choice in CHOICES[name] if choice])
    add("--empty-branches", action=argparse.BooleanOptionalAction)
    add(
        "--ranges",
        metavar="COLUMN=RULE",
        action="append",
        default=[],
        help="width:3, count:3 or 60,70",
    )
    add(
        "--force",
        metavar="STEP",
        nargs="+",
        action="append",
        default=[],
        help="COLUMN=BRANCH ... COLUMN, or COLUMN<=THRESHOLD at the end",
    )
    add("--max-depth", type=int)
    add("--min-rows", type=float)
    add("--min-gain", type=float)
    add("--min-share", type=float, help="less of a row with a gap is not sent down a branch")
    add("--training", metavar="TABLE", help="to prune a nested dict: the rows that give its counts")
    add("--validation", metavar="TABLE", help="the rows to prune against")
    add("--validation-sheet", metavar="SHEET", help="of that workbook")
    add("--validation-share", type=float, help="without --validation: the share to hold back")
    add("--confidence", type=float, help="for pessimistic pruning")
    add("--seed", type=int)
    return top


def given(args: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    """Those of these flags that the command has, with their values."""
    return {name: getattr(args, name) for name in names if getattr(args, name) is not None}


def learner_options(args: argparse.Namespace, names: list[str]) -> dict[str, Any]:
    """The keyword arguments for the learner. `names` are the table's columns."""
    force = {
        tuple(_step(step, names) for step in path): _split(last, names)
        for *path, last in args.force
    }
    return given(args, LEARNER_FLAGS) | {"ranges": pairs(args.ranges), "force": force}


def pairs(flags: list[str]) -> dict[str, str]:
    """COLUMN=VALUE flags as a dict; the column's name may itself hold an equals sign."""
    if bare := [flag for flag in flags if "=" not in flag]:
        raise DataError("usage", problem=f"{bare[0]}: COLUMN=VALUE")
    found: dict[str, str] = {}
    for flag in flags:
        column, _, value = flag.rpartition("=")
        if found.setdefault(column, value) != value:
            raise DataError("two_choices", column=column, first=found[column], second=value)
    return found


def _split(text: str, names: list[str]) -> ForcedSplit:
    """A column's name, or a name and a threshold, as in Humidity<=80."""
    column, _, threshold = text.replace("≤", "<=").rpartition("<=")
    number = parse_number(threshold.strip())
    if text in names or not column or number is None:
        return text
    return column.strip(), number[0]


def _step(step: str, names: list[str]) -> tuple[str, str]:
    """A column and a branch, from Outlook=Sunny or Humidity>77.5."""
    fitting = [name for name in names if step.startswith((f"{name}=", f"{name}<=", f"{name}>"))]
    name = max(fitting, key=len, default=step.partition("=")[0])
    return name, step[len(name) :].removeprefix("=")
