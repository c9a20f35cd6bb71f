"""Users' text, broken into lines that fit a width."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from unicodedata import category

from ..tree.outline import one_line
from .measure import text_width
from .shapes import Label, Style

LINE_HEIGHT = 18
BASELINE = 14  # from the top of a line
LONGEST_TEXT = 1000  # characters; no label has room for as many
CHINESE = "\u2e80-\u9fff\uf900-\uffef"
# A line may end after a word, a hyphen or a Chinese character, but not before closing punctuation.
PIECE = re.compile(f"(?:[^ _/{CHINESE}-]+[_/-]*|.)[，。、；：！？）》”]* *")


class Text(NamedTuple):
    lines: tuple[str, ...]  # each keeps the space that it ends in, so that they add up to the text
    style: Style
    width: float
    is_cut: bool = False

    @property
    def height(self) -> int:
        return len(self.lines) * LINE_HEIGHT

    def labels(self, x: float, top: float, centred: bool = True) -> list[Label]:
        return [
            Label(x, top + at * LINE_HEIGHT + BASELINE, line, self.style, centred)
            for at, line in enumerate(self.lines)
        ]


def width_of(line: str, style: Style) -> float:
    return text_width(line.rstrip(), style.bold) * style.size


@lru_cache(maxsize=4096)
def wrap(text: str, style: Style, widest: float, most_lines: int = 1) -> Text:
    """The text in lines of at most `widest` pixels. It ends in "…" if it needs more lines."""
    text = one_line(text[:LONGEST_TEXT]).strip()
    # A single line has no later line to give a word to, so it is filled to the last letter.
    pieces = _pieces(text, style, widest) if most_lines > 1 else _letters(text)
    return fill(pieces, style, widest, most_lines)


def fill(pieces: Iterable[str], style: Style, widest: float, most_lines: int) -> Text:
    """Lines with as many of these unbreakable pieces on each as fit."""
    lines: list[str] = []
    is_cut = False
    for piece in pieces:
        if lines and width_of(lines[-1] + piece, style) <= widest:
            lines[-1] += piece
        elif len(lines) < most_lines:
            lines.append(piece)
        else:
            lines[-1] = lines[-1].rstrip() + "…"
            is_cut = True
            break
    width = max((width_of(line, style) for line in lines), default=0)
    return Text(tuple(lines), style, width, is_cut)


def _pieces(text: str, style: Style, widest: float) -> Iterator[str]:
    """The words, and the letters of any word that is far too long for a line."""
    for piece in PIECE.findall(text):
        # A word that is only a little too long reads better whole, in a wider box.
        if width_of(piece, style) <= 1.4 * widest:
            yield piece
        else:
            yield from _letters(piece)


def _letters(text: str) -> list[str]:
    """The letters, each with the first few accents that stand on it."""
    letters: list[str] = []
    for character in text:
        if letters and len(letters[-1]) < 4 and category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters
