"""How a table, a tree, a working, a score and an explanation look in a notebook.

An untrusted notebook drops style sheets, scripts, MathML and inline SVG. So styles stand on each
tag, formulas are text, and the picture is an image.
"""

from base64 import b64encode
from collections.abc import Iterable
from html import escape

from ..data.columns import Column
from ..data.table import Table
from ..data.values import GAP
from ..display import html_of
from ..export import render
from ..learn.evaluate import Score
from ..messages import clip_text
from ..tree.explain import Explanation
from ..tree.model import Tree
from ..tree.outline import to_html
from .arithmetic import Arithmetic
from .blocks import Block, Grid, Heading, Lines
from .document import to_plain
from .report import report
from .solution import MOST_COLUMNS, MOST_RANKED, row_list
from .working import Working
from .writer import Writer

ROWS_SHOWN, COLUMNS_SHOWN, NOTICES_SHOWN = 20, 30, 10
LONGEST_CELL = 80
LONGEST_BAR = 200  # pixels
CELL = "padding:2px 8px;text-align:left"


def framed(*parts: str) -> str:
    """The classes keep a notebook from taking a user's $ for the start of a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def blocks_html(blocks: Iterable[Block]) -> str:
    return "".join(map(_block, blocks))


def ranking_html(working: Working, writer: Writer) -> str:
    """A bar for each column, best first."""
    ranking, leaders = writer.ranking(working), writer.leaders(working)
    if not ranking:
        return ""
    longest = max(value for _, value in ranking)
    rows = []
    for column, value in ranking[:MOST_RANKED]:
        is_best = column.name in leaders
        length = round(LONGEST_BAR * max(value, 0) / longest) if longest > 1e-9 else 0
        color = "#2451b8" if is_best else "#8b95a7"
        bar = f'<div style="width:{length}px;height:10px;background-color:{color}"></div>'
        name, figure = escape(writer.title(column)), writer.figure(value)
        rows.append(_row("td", [name, figure + (" ✓" if is_best else ""), bar]))
    header = [writer.say("work.column"), writer.say(f"measure.{writer.measure(working)}"), ""]
    return _table(header, rows)


@html_of.register
def _table_html(table: Table, lang: str, digits: int) -> str:
    writer, columns = Writer(lang=lang), table.columns[:COLUMNS_SHOWN]
    if table.class_index >= COLUMNS_SHOWN:
        columns.append(table.classes)
    roles = [f"<i>{writer.say(f'page.role.{column.role}')}</i>" for column in columns]
    rows = [_row("td", ["", *roles])]
    for at, number in enumerate(table.row_numbers[:ROWS_SHOWN]):
        rows.append(_row("td", [str(number), *(_cell(column, at) for column in columns)]))
    size = "table.size" if table.times is None else "table.counted_size"
    summary = [
        writer.say(size, rows=len(table), total=table.total, columns=len(table.columns)),
        writer.say("tree.predicts", target=table.target),
    ]
    below = [notice.text(lang) for notice in table.notices[:NOTICES_SHOWN]]
    if len(table) > ROWS_SHOWN or len(columns) < len(table.columns):
        below.insert(0, writer.say("table.part", rows=len(rows) - 1, columns=len(columns)))
    grid = _table(["", *(column.name for column in columns)], rows)
    return framed(_block(" · ".join(summary)), grid, blocks_html(below))


@html_of.register
def _tree_html(tree: Tree, lang: str, digits: int) -> str:
    writer = Writer(lang=lang)
    summary = [
        writer.say("tree.predicts", target=tree.target.name),
        writer.say("tree.size", leaves=tree.leaves, depth=tree.depth),
    ]
    for role in ("ignored", "count"):
        if names := [column.name for column in tree.features if column.role == role]:
            summary.append(writer.say(f"tree.{role}", columns=writer.names(names)))
    data = b64encode(render(tree, "svg", lang).encode()).decode()
    picture = f'<img src="data:image/svg+xml;base64,{data}" alt="{writer.say("page.diagram")}"/>'
    return framed(
        _block(" · ".join(summary)),
        f'<div style="max-height:640px;overflow:auto">{picture}</div>',
        _folded(writer.say("tree.as_lists"), to_html(tree.root, lang)),
    )


@html_of.register
def _working_html(working: Working, lang: str, digits: int) -> str:
    writer = Writer(working.training.criterion, lang, digits)
    opening: list[Block] = [
        Heading(2, writer.rule(working)),
        " ".join([writer.class_counts(working), *row_list(working, writer)]),
    ]
    if working.node.counts:
        opening += writer.impurity(working.node.counts.values())
    arithmetic = [
        _folded(column.name, blocks_html(Arithmetic(column, writer).blocks()))
        for column, _ in writer.ranking(working)[:MOST_COLUMNS]
    ]
    closing = [" ".join(writer.outcome(working)), *writer.remarks(working)]
    if arithmetic:
        arithmetic.append(_block(writer.say("work.rounding", digits=digits)))
    return framed(
        blocks_html(opening), ranking_html(working, writer), blocks_html(closing), *arithmetic
    )


@html_of.register
def _score_html(score: Score, lang: str, digits: int) -> str:
    notices = [notice.text(lang) for notice in score.notices]
    return framed(blocks_html([*report(score, Writer(lang=lang)), *notices]))


@html_of.register
def _explanation_html(explanation: Explanation, lang: str, digits: int) -> str:
    """Its sentences are already in the language that `explain` was given."""
    return framed(blocks_html(sentence for _, sentence in explanation.steps))


def _cell(column: Column, row: int) -> str:
    code = column.codes[row]
    value = column.values[code] if code < len(column.values) else GAP
    return escape(clip_text(str(value), LONGEST_CELL))


def _block(block: Block) -> str:
    match block:
        case Heading(_, text):
            return f"<p><b>{escape(text)}</b></p>"
        case Grid(header, rows, marked):
            lines = [
                _row("th" if at in marked else "td", map(escape, row))
                for at, row in enumerate(rows)
            ]
            return _table(header, lines)
        case Lines(text):
            return f'<pre style="margin:0 0 1em 1em">{escape(text)}</pre>'
        case _:
            return f"<p>{escape(to_plain([block]))}</p>" if block else ""


def _folded(title: str, content: str) -> str:
    summary = f'<summary style="cursor:pointer;display:list-item">{escape(title)}</summary>'
    return f"<details>{summary}{content}</details>"


def _table(header: list[str], rows: list[str]) -> str:
    head, body = _row("th", map(escape, header)), "".join(rows)
    return f'<table style="margin-left:0"><thead>{head}</thead><tbody>{body}</tbody></table>'


def _row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f'<{tag} style="{CELL}">{cell}</{tag}>' for cell in cells) + "</tr>"
