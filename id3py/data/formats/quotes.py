"""The text outside quoted cells. A cell may hold anything, so it gets no say in the format."""

import re

from .lines import blocks_of

QUOTED = r'"(?:[^"]++|"")*+"'
EDGE = r"\n\t,;|，；、"  # what stands on either side of a cell
OPENING_QUOTE = rf'"(?:(?<![^{EDGE}]")|(?<=[{EDGE}] "))'
QUOTED_CELL = re.compile(
    rf'{OPENING_QUOTE}(?:[^"]++|"")*+"(?= *+(?![^{EDGE}]))'
    r'|"(?<!\S")(?:[^"\n]++|"")*+"(?!\S)'  # between spaces, a cell keeps to one line
)
QUOTED_BREAK = re.compile(rf'{OPENING_QUOTE}(?:[^"\n]++|"")*+\n')
CLOSING_QUOTE = re.compile(r'(?:[^"]++|"")*+"[^"\n]*+')  # and the rest of its line
SAMPLE_LINES = 200
SAMPLE_CHARACTERS = 200_000
WIDEST_CELL = 200  # a blotted cell keeps its width up to this, so that aligned columns stay so


def outside_quotes(text: str, lines: int = SAMPLE_LINES) -> str:
    """The first lines of `text`, with each quoted cell blotted out as "x"."""
    end = len("\n".join(text[:SAMPLE_CHARACTERS].split("\n", lines)[:lines]))
    if text.count('"', 0, end) % 2 and (closing := CLOSING_QUOTE.match(text, end)):
        end = closing.end()  # the sample would have stopped within a cell
    # Spaces that line columns up must stay lined up; otherwise the width is of no account.
    outside = QUOTED_CELL.sub(_blot if "  " in text[:end] else '"x"', text[:end])
    whole_lines, _, last = outside.rpartition("\n")
    if text[end : end + 1] not in ("", "\n") and len(last) < len(whole_lines):
        outside = whole_lines  # a line that was cut short would look ragged
    return outside[:SAMPLE_CHARACTERS]


def _blot(cell: re.Match[str]) -> str:
    return '"' + "x" * min(len(cell[0]) - 2, WIDEST_CELL) + '"'


def remove_outside_quotes(pattern: re.Pattern[str], text: str) -> str:
    """The text without the ends of lines that `pattern` matches, but with quoted cells whole."""
    if not QUOTED_BREAK.search(text):  # no line ends within a cell, which saves visiting each
        return "".join(pattern.sub("", block) for block in blocks_of(text))
    either = re.compile(f"({QUOTED_CELL.pattern})|{pattern.pattern}", pattern.flags)
    return either.sub(r"\1", text)
