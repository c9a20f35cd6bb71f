"""A worked text as HTML, Markdown or plain text, with all of its escaping."""

import re
from collections.abc import Sequence
from html import escape

from ..picture.measure import is_wide, text_width
from ..tree.outline import one_line
from .blocks import Block, Formula, Grid, Heading, Lines, Picture
from .formula import NOTHING
from .widths import LONGEST_WORD

__all__ = ["Block", "Grid", "to_html", "to_markdown", "to_page", "to_plain"]

PAGE_STYLE = (
    "body{font:16px/1.5 system-ui,sans-serif;max-width:50em;margin:2em auto;padding:0 1em}"
    "table{border-collapse:collapse;margin:.5em 0}td,th{border:1px solid #999;padding:.1em .6em}"
    ".best{font-weight:700}p,h1,h2,h3,.long{overflow-wrap:anywhere}pre{white-space:pre-wrap}"
    "@media screen{.scroll{overflow-x:auto}}"
    "svg{max-width:100%;height:auto;break-inside:avoid}.repeated{display:none}"
    "@media print{body{font-size:12px;max-width:none;margin:0}h2,h3{break-after:avoid}}"
)


def to_html(blocks: Sequence[Block], top: int = 1) -> str:
    """An HTML fragment, in which a heading of level 1 becomes <h{top}>."""
    return "\n".join(_html(block, top) for block in blocks)


def to_page(blocks: Sequence[Block], lang: str) -> str:
    title = next((block.text for block in blocks if isinstance(block, Heading)), "")
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{PAGE_STYLE}</style>'
    return f'<!doctype html>\n<html lang="{escape(lang)}">{head}\n{to_html(blocks)}</html>\n'


def to_markdown(blocks: Sequence[Block]) -> str:
    return "\n\n".join(map(_markdown, blocks)) + "\n"


def to_plain(blocks: Sequence[Block]) -> str:
    return "\n".join(map(_plain, blocks))


def _html(block: Block, top: int) -> str:
    match block:
        case Heading(level, text):
            return f"<h{level + top - 1}>{escape(text)}</h{level + top - 1}>"
        case Formula(name, terms):
            # Browsers do not wrap MathML, so each term is a formula of its own.
            parts = " ".join(f'<math displaystyle="true">{term.mathml}</math>' for term in terms)
            return f'<p class="formula"><span>{escape(name)}</span> {parts}</p>'
        case Grid(header, rows, marked):
            head = "".join(f'<th scope="col"{_mark(cell)}>{escape(cell)}</th>' for cell in header)
            body = "".join(
                ('<tr class="best">' if at in marked else "<tr>")
                + "".join(f"<td{_mark(cell)}>{escape(cell)}</td>" for cell in row)
                + "</tr>"
                for at, row in enumerate(rows)
            )
            table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
            return f'<div class="scroll" tabindex="0">{table}</div>'
        case Lines(text):
            return f'<pre tabindex="0">{escape(text)}</pre>'
        case Picture():
            return _picture(block, top)
        case _:
            return f"<p>{escape(block)}</p>"


def _picture(picture: Picture, top: int) -> str:
    from ..picture.draw import PAGE, draw  # large, and would slow every start
    from ..picture.svg import to_svg

    drawing = draw(picture.tree, picture.lang, PAGE)
    # Words that add nothing are hidden, not dropped: the page's narrow panel shows them instead.
    kind = ' class="repeated"' if drawing.says_all else ""
    words = f"<div{kind}>{to_html(picture.in_words, top)}</div>"
    return f'<div class="still">{to_svg(drawing)}</div>\n{words}'


def _mark(cell: str) -> str:
    """On paper a long cell may break anywhere, so that it pushes no column off the page."""
    return ' class="long"' if text_width(cell) > LONGEST_WORD else ""


def _markdown(block: Block) -> str:
    def text(words: str) -> str:
        escaped = re.sub(r"[\\`*_\[\]<>&|$#~!]|:(?=//)", r"\\\g<0>", one_line(words))
        return re.sub(r"^([0-9]*)([-+=]|(?<=[0-9])[.)](?= ))", r"\1\\\2", escaped)

    match block:
        case Heading(level, title):
            return f"{'#' * level} {text(title)}"
        case Formula(name, terms):
            return f"{text(name)} ${sum(terms, NOTHING).latex.removeprefix('{}').strip()}$"
        case Grid(header, rows, marked):
            lines = [list(map(text, header)), ["---"] * len(header)]
            for at, row in enumerate(rows):
                lines.append(
                    [
                        f"{text(cell)} ✓" if at in marked and place == 0 else text(cell)
                        for place, cell in enumerate(row)
                    ]
                )
            return "\n".join(f"| {' | '.join(line)} |" for line in lines)
        case Lines(lines_text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", lines_text))])
            return f"{fence}text\n{lines_text}\n{fence}"
        case Picture(in_words=blocks):
            return "\n\n".join(map(_markdown, blocks))
        case _:
            return text(block)


def _plain(block: Block) -> str:
    match block:
        case Heading(_, text):
            return "\n" + one_line(text)
        case Formula(name, terms):
            return one_line(name) + re.sub(" +", " ", sum(terms, NOTHING).text)
        case Grid(header, rows, marked):
            table = [list(map(one_line, row)) for row in (header, *rows)]
            widths = [max(map(_width, column)) for column in zip(*table)]
            lines = [
                "  ".join(c + " " * (w - _width(c)) for c, w in zip(row, widths)) for row in table
            ]
            marks = [" ✓" if at - 1 in marked else "" for at in range(len(lines))]
            return "\n".join(f"  {line.rstrip()}{mark}" for line, mark in zip(lines, marks))
        case Lines(text):
            return text
        case Picture(in_words=blocks):
            return to_plain(blocks)
        case _:
            return one_line(block)


def _width(text: str) -> int:
    """How many places the text takes in a terminal, where a Chinese character takes two."""
    return sum(1 + is_wide(letter) for letter in text)
