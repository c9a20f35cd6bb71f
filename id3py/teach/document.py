"""A worked text as plain blocks, and its three renderings. All escaping of that text is here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from unicodedata import east_asian_width

from ..tree.outline import one_line
from .formula import NOTHING, Math


@dataclass
class Heading:
    level: int
    text: str


@dataclass
class Formula:
    name: str  # the left-hand side
    terms: list[Math]  # a line may break between any two


@dataclass
class Grid:
    header: list[str]
    rows: list[list[str]]
    marked: Sequence[int] = ()  # the rows that won


@dataclass
class Lines:
    """Text whose line breaks and indents matter."""

    text: str


Block = str | Heading | Formula | Grid | Lines

PAGE_STYLE = (
    "body{font:16px/1.5 system-ui,sans-serif;max-width:50em;margin:2em auto;padding:0 1em}"
    "table{border-collapse:collapse;margin:.5em 0}td,th{border:1px solid #999;padding:.1em .6em}"
    ".best{font-weight:700}"
)
LATEX_SPECIALS = {
    **{letter: "\\" + letter for letter in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    **{letter: f"{{{letter}}}" for letter in "[]*-"},  # not an option of \\, nor part of a dash
    **{"≤": r"$\le$", "→": r"$\to$", "∈": r"$\in$", "ρ": r"$\rho$", "≠": r"$\ne$"},
    **{"≥": r"$\ge$", "✓": r"$\surd$", "−": "$-$", "×": r"$\times$"},
}


def to_html(blocks: Sequence[Block], top: int = 1) -> str:
    """An HTML fragment, in which a heading of level 1 becomes <h{top}>."""
    return "\n".join(_html(block, top) for block in blocks)


def to_page(blocks: Sequence[Block], lang: str) -> str:
    title = next((block.text for block in blocks if isinstance(block, Heading)), "")
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{PAGE_STYLE}</style>'
    return f'<!doctype html>\n<html lang="{escape(lang)}">{head}\n{to_html(blocks)}</html>\n'


def to_markdown(blocks: Sequence[Block]) -> str:
    return "\n\n".join(map(_markdown, blocks)) + "\n"


def to_latex(blocks: Sequence[Block]) -> str:
    """A whole document for XeLaTeX or LuaLaTeX; it loads ctex only if there is Chinese in it."""
    body = "\n\n".join(map(_latex, blocks))
    package = (
        r"\usepackage{ctex}" if re.search("[\u2e80-\uffef]", body) else r"\usepackage{fontspec}"
    )
    preamble = [
        "% !TEX program = xelatex",
        r"\documentclass{article}",
        r"\usepackage[margin=2cm]{geometry}",
        r"\usepackage{amsmath,longtable}",
        package,
        r"\setlength{\parindent}{0pt}\setlength{\parskip}{1ex}\raggedright",
    ]
    return "\n".join([*preamble, r"\begin{document}", body, r"\end{document}", ""])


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
            head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in header)
            body = "".join(
                ('<tr class="best">' if at in marked else "<tr>")
                + "".join(f"<td>{escape(cell)}</td>" for cell in row)
                + "</tr>"
                for at, row in enumerate(rows)
            )
            table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
            return f'<div class="scroll" tabindex="0">{table}</div>'
        case Lines(text):
            return f'<pre tabindex="0">{escape(text)}</pre>'
        case _:
            return f"<p>{escape(block)}</p>"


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
                        text(cell) + " ✓" * (at in marked and not place)
                        for place, cell in enumerate(row)
                    ]
                )
            return "\n".join(f"| {' | '.join(line)} |" for line in lines)
        case Lines(lines_text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", lines_text))])
            return f"{fence}text\n{lines_text}\n{fence}"
        case _:
            return text(block)


def _latex(block: Block) -> str:
    def text(words: str) -> str:
        return "".join(LATEX_SPECIALS.get(letter, letter) for letter in one_line(words))

    match block:
        case Heading(level, title):
            return rf"\{'sub' * (level - 1)}section*{{{text(title)}}}"
        case Formula(name, terms):
            return rf"{text(name)} $\displaystyle {sum(terms, NOTHING).latex}$"
        case Grid(header, rows, marked):
            lines = [" & ".join(map(text, header)) + r" \\ \hline"]
            for at, row in enumerate(rows):
                cells = (r"\bfseries " * (at in marked) + text(cell) for cell in row)
                lines.append(" & ".join(cells) + r" \\")
            start = rf"{{\{'footnotesize' if len(header) > 7 else 'small'}\begin{{longtable}}[l]"
            return "\n".join([f"{start}{{{'l' * len(header)}}}", *lines, r"\end{longtable}}"])
        case Lines(lines_text):
            lines = [text(line).replace("   ", r"\quad{}") for line in lines_text.split("\n")]
            return " \\\\\n".join(lines)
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
            marks = [" ✓" * (at - 1 in marked) for at in range(len(lines))]
            return "\n".join(f"  {line.rstrip()}{mark}" for line, mark in zip(lines, marks))
        case Lines(text):
            return text
        case _:
            return one_line(block)


def _width(text: str) -> int:
    """How many places the text takes in a terminal, where a Chinese character takes two."""
    return sum(1 + (east_asian_width(letter) in "WF") for letter in text)
