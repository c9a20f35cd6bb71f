"""The worked solution for a whole tree."""

from collections.abc import Callable, Sequence

from ..data.table import Table
from ..learn.training import Training
from ..messages import DataError
from ..tree.nodes import flatten, paths_of
from ..tree.outline import to_text, weight_text
from .document import Block, Grid, Heading, Lines, to_latex, to_markdown, to_page, to_plain
from .steps import prune_sentence
from .working import Explorer, Working
from .writer import Writer

# Nobody reads a solution longer than this, so it stops and says so.
MOST_ROWS = 60
MOST_NODES = 150
MOST_COLUMNS = 15
MOST_LINES = 400

RENDERERS: dict[str, Callable[[Sequence[Block], str], str]] = {
    "markdown": lambda blocks, _: to_markdown(blocks),
    "latex": lambda blocks, _: to_latex(blocks),
    "html": to_page,
    "text": lambda blocks, _: to_plain(blocks).strip() + "\n",
}


def render_document(blocks: Sequence[Block], form: str, lang: str) -> str:
    if form not in RENDERERS:
        raise DataError("bad_option", option="format", value=form, allowed=list(RENDERERS))
    return RENDERERS[form](blocks, lang)


def question(table: Table, writer: Writer) -> list[Block]:
    """The task, and the table that it is set on."""
    criterion = writer.say(f"criterion.{writer.criterion}")
    blocks: list[Block] = [
        Heading(1, writer.say("solution.title", target=table.target)),
        writer.say("solution.task", count=len(table), target=table.target, criterion=criterion),
    ]
    columns = [column for column in table.columns if column.role != "ignored"]
    if len(table) <= MOST_ROWS and len(columns) <= MOST_COLUMNS:
        rows = zip(table.row_numbers, *(column.cells() for column in columns))
        cells = [["?" if cell is None else str(cell) for cell in row] for row in rows]
        blocks.append(Grid(["#", *(column.name for column in columns)], cells))
    return blocks


def solution(training: Training, writer: Writer) -> list[Block]:
    """The question, the working at each node in the order of the recursion, and the tree."""
    tree, explorer = training.tree, Explorer(training)
    blocks = [*question(training.table, writer), writer.say("work.rounding", digits=writer.digits)]
    flat = flatten(tree.root, with_cut=True)
    for number, path in enumerate(paths_of(flat[:MOST_NODES]), 1):
        blocks += _node(explorer.at(path), number, writer)
    if len(flat) > MOST_NODES:
        blocks.append(writer.say("solution.cut_short", shown=MOST_NODES, count=len(flat)))
    if tree.pruning:
        blocks.append(Heading(2, writer.say("solution.pruning")))
        for step in tree.pruning[:MOST_NODES]:
            sentence = prune_sentence(step, training.validation_count, writer)
            blocks.append(
                writer.say("solution.at", rule=writer.rule(explorer.at(step.at)), text=sentence)
            )
    lines = to_text(tree.root).split("\n")
    outline = "\n".join(lines[:MOST_LINES] + ["…"] * (len(lines) > MOST_LINES))
    return [*blocks, Heading(2, writer.say("solution.tree")), Lines(outline)]


def node_working(working: Working, writer: Writer) -> list[Block]:
    """All the arithmetic at one node, without its outcome."""
    if not working.columns:
        return []
    blocks: list[Block] = [writer.impurity(working.node.counts.values())]
    ranking = writer.ranking(working)
    leading = {column.name for column, _ in ranking[:MOST_COLUMNS]}
    for column in working.columns.values():
        if column.name in leading:
            blocks += [Heading(3, column.name), *writer.column(column)]
    return [*blocks, Heading(3, writer.say("solution.compare")), *comparison(working, writer)]


def comparison(working: Working, writer: Writer) -> list[Block]:
    """The columns side by side, best first."""
    rows = [[writer.title(it), writer.figure(value)] for it, value in writer.ranking(working)[:100]]
    header = [writer.say("work.column"), writer.say(f"measure.{writer.measure(working)}")]
    return [Grid(header, rows, range(len(working.best))), *writer.remarks(working)] if rows else []


def row_list(working: Working, writer: Writer) -> list[str]:
    """Which rows are here, if they are few enough to list."""
    if not 0 < working.node.weight <= MOST_ROWS or len(working.weights) > MOST_ROWS:
        return []
    rows = [
        f"{row}" if it == 1 else f"{row} (×{weight_text(it)})"
        for row, it in working.weights.items()
    ]
    return [writer.say("work.row_list", rows=rows, count=len(rows))]


def _node(working: Working, number: int, writer: Writer) -> list[Block]:
    return [
        Heading(2, f"{number}. {writer.rule(working)}"),
        " ".join([writer.census(working), *row_list(working, writer)]),
        *node_working(working, writer),
        " ".join(writer.outcome(working)),
    ]
