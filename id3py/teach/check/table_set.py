"""The test tables: a way to check an ID3 program in any language, by the trees that it prints.

No table has a tie or a gain of zero, so every right program grows the same tree for it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib.resources import files

from ...data.table import parse_table
from ...display import Displayed, html_of
from ...learn.options import Options
from ...messages import DataError, Message, say
from ...tree.nested import Nested
from ..blocks import Block, Grid
from ..document import to_plain
from ..notebook import blocks_html, framed
from ..solution import comparison
from ..writer import Writer
from . import check_tree
from .verdict import Verdict

# A bug may spoil later tables too, so the first table that fails says most about it.
NAMES = (
    "easy",
    "subsets",
    "weights",
    "deep",
    "contradictions",
    "three-classes",
    "close-gains",
    "rare-class",
)


def table_text(name: str) -> str:
    return files(__package__).joinpath("test_tables", f"{name}.csv").read_text(encoding="utf-8")


@dataclass
class TableResult:
    """What came of the tree for one test table."""

    name: str
    status: str  # "right", "wrong", "unreadable" or "missing"
    verdict: Verdict | None = None
    problem: Message | None = None  # why the tree could not be read

    def blocks(self, writer: Writer) -> list[Block]:
        if self.status in ("right", "missing"):
            return []
        lang = writer.lang
        bug = say(lang, f"test_table.{self.name}")
        if self.problem or self.verdict is None:
            problem = self.problem.text(lang) if self.problem else ""
            return [
                problem,
                say(lang, "test_trees.forms"),
                say(lang, "test_trees.if_crashed", bug=bug),
            ]
        if self.status == "unreadable":
            return [*self.verdict.sentences(lang), say(lang, "test_trees.use_names")]
        working = self.verdict.working
        gains = comparison(working, writer) if working and working.columns else []
        # The table says more about the bug than a guess from one wrong node does.
        sentences = replace(self.verdict, slips=[]).sentences(lang)
        return [" ".join(sentences), bug, *gains]


@dataclass(repr=False)
class TreesReport(Displayed):
    tables: list[TableResult]

    @property
    def verdict(self) -> str:
        statuses = {table.status for table in self.tables}
        if "wrong" in statuses:
            return "wrong"
        return "right" if statuses == {"right"} else "unchecked"

    @property
    def correct(self) -> bool:
        return self.verdict == "right"

    @property
    def first_failure(self) -> TableResult | None:
        failures = (table for table in self.tables if table.status in ("wrong", "unreadable"))
        return next(failures, None)

    def headline(self, lang: str) -> str:
        if failure := self.first_failure:
            return say(lang, f"test_trees.{failure.status}", name=failure.name)
        if missing := [table.name for table in self.tables if table.status == "missing"]:
            return say(lang, "test_trees.missing", names=missing)
        return say(lang, "test_trees.right")

    def blocks(self, lang: str = "en", digits: int = 3) -> list[Block]:
        failure = self.first_failure
        details = failure.blocks(Writer(lang=lang, digits=digits)) if failure else []
        rows = [[one.name, say(lang, f"test_trees.status.{one.status}")] for one in self.tables]
        header = say(lang, "test_trees.columns").split("|")
        return [self.headline(lang), *details, "", Grid(header, rows)]

    def text(self, lang: str = "en") -> str:
        return to_plain(self.blocks(lang))

    def __bool__(self) -> bool:
        return self.correct

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<TreesReport: {self.headline('en')}>"


@html_of.register
def _report_html(report: TreesReport, lang: str, digits: int) -> str:
    return framed(blocks_html(report.blocks(lang, digits)))


def check_trees(trees: Mapping[str, Nested]) -> TreesReport:
    for name in trees:
        if name not in NAMES:
            raise DataError("bad_option", option="trees", value=name, allowed=NAMES)
    return TreesReport([_result_for(name, trees.get(name, "")) for name in NAMES])


def _result_for(name: str, tree: Nested) -> TableResult:
    if isinstance(tree, str) and not tree.strip():
        return TableResult(name, "missing")
    try:
        verdict = check_tree(parse_table(table_text(name)), tree, Options())
    except DataError as error:
        return TableResult(name, "unreadable", problem=error.message)
    if not verdict.correct:
        return TableResult(name, "wrong", verdict)
    # With other names for the columns, a wrong tree could pass for the right one.
    return TableResult(name, "right" if verdict.sure else "unreadable", verdict)
