"""A worked text as a document for XeLaTeX, which loses no character and overruns no margin."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

from ..picture.measure import is_wide, text_width
from ..tree.outline import one_line
from .blocks import Block, Formula, Grid, Heading, Lines, Picture
from .formula import NOTHING
from .widths import GUTTER, LONGEST_WORD, WORD, column_widths

SPECIALS = {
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
WESTERN = re.compile("[ -~À-ÿ“”‘’…–—]")  # the default font has these
CHINESE = re.compile("[\u3001\u3002\u4e00-\u9fff《》！（），：；？]")
UNBROKEN = 300  # characters; a longer cell or heading might not fit on what is left of a page
RIGHT_TO_LEFT = ("ARABIC", "HEBREW")
VARIATION = re.compile("[\ufe00-\ufe0f]")  # these only ask for a sign in colour, or without

# Tried in turn. The files come with a full TeX Live; the names, with Linux, Windows or macOS.
SPARE_FONTS = (
    "DejaVuSerif.ttf",
    "DejaVuSans.ttf",
    "Noto Serif CJK SC",
    "HaranoAjiMincho-Regular.otf",
    "bsmi00lp.ttf",
    "UnBatang.ttf",
    "FreeSerif.otf",
    "NotoEmoji-Regular.ttf",
    "Segoe UI Symbol",
    "Arial Unicode MS",
)
# TeX drops a character that the font lacks, and only the log tells.
ANY_FONT = r"""% \anyfont{text} takes the first font that has all of the text.
% Script=Default lets the text decide how its letters join.
% A character that no font has is shown by its code, in a box.
\ExplSyntaxOn
\seq_new:N \l_spare_families_seq
\bool_new:N \l_spare_lacks_bool
\NewDocumentCommand \sparefont {m} {
  \IfFontExistsTF {#1} {
    \fontspec_set_family:Nnn \l_tmpa_tl {AutoFakeBold, Script=Default} {#1}
    \seq_put_right:NV \l_spare_families_seq \l_tmpa_tl } {} }
\cs_new_protected:Npn \spare_try:n #1 {
  \bool_set_false:N \l_spare_lacks_bool
  \str_map_inline:nn {#1} { \iffontchar\font`##1 \else \bool_set_true:N \l_spare_lacks_bool \fi } }
\cs_new_protected:Npn \spare_set:nn #1#2 {
  \group_begin:
  \XeTeXinterchartokenstate=0 \scan_stop:
  \spare_try:n {#1}
  \seq_map_inline:Nn \l_spare_families_seq {
    \bool_if:NT \l_spare_lacks_bool { \fontfamily{##1} \selectfont \spare_try:n {#1} } }
  \bool_if:NTF \l_spare_lacks_bool { \group_end: #2 } { #1 \group_end: } }
\NewDocumentCommand \anyfont {m} {
  \leavevmode
  \spare_set:nn {#1} { \tl_map_inline:nn {#1} {
    \spare_set:nn {##1} { \allowbreak \fbox{\tiny\int_to_Hex:n{`##1}} \allowbreak } } } }
\ExplSyntaxOff
\TeXXeTstate=1 \setlength{\fboxsep}{1pt}"""
TIKZ = r"""\usepackage{tikz}
% \within{width}{text} squeezes a text that is wider than the room it was given.
\newsavebox{\withinbox}
\newcommand{\within}[2]{\sbox{\withinbox}{#2}%
  \ifdim\wd\withinbox>#1\resizebox{#1}{\height}{\usebox{\withinbox}}\else\usebox{\withinbox}\fi}"""


def to_latex(blocks: Sequence[Block]) -> str:
    """A whole document. It loads TikZ, ctex and spare fonts only if it needs them."""
    body = "\n\n".join(map(_block, blocks))
    preamble = [
        "% !TEX program = xelatex",
        r"\documentclass{article}",
        r"\usepackage[a4paper,margin=2cm]{geometry}",
        r"\usepackage{amsmath,array,longtable,fontspec}",
    ]
    if any(isinstance(block, Picture) for block in blocks):
        preamble.append(TIKZ)
    if CHINESE.search(body):
        # Without this setting, the spaces that set one Chinese value off from the next are lost.
        preamble += [r"\usepackage{ctex}", r"\xeCJKsetup{CJKspace=true}"]
    if r"\anyfont{" in body:
        preamble += [ANY_FONT, *(rf"\sparefont{{{font}}}" for font in SPARE_FONTS)]
    preamble += [
        r"\newcolumntype{L}[1]{>{\raggedright\arraybackslash}p{#1\tableem}}",
        rf"\newlength{{\tableem}}\setlength{{\tableem}}{{9pt}}\tabcolsep={GUTTER / 2}\tableem",
        r"\raggedright\setlength{\parskip}{1ex}\LTpre=1ex \LTpost=1ex",
    ]
    return "\n".join([*preamble, r"\begin{document}", body, r"\end{document}", ""])


def _block(block: Block) -> str:
    match block:
        case Heading(_, title) if len(title) > UNBROKEN:
            return rf"\bigskip\textbf{{{_text(title)}}}"
        case Heading(level, title):
            return rf"\{'sub' * (level - 1)}section*{{{_text(title)}}}"
        case Formula(name, terms):
            return rf"{_text(name)} $\displaystyle {sum(terms, NOTHING).latex}$"
        case Grid():
            return _table(block)
        case Lines(text):
            lines = [_text(line).replace("   ", r"\quad{}") for line in text.split("\n")]
            return "{\\parskip=0pt\n" + "\\par\n".join(lines) + "\\par}"
        case Picture():
            return _picture(block)
        case _:
            return _text(block)


def _picture(picture: Picture) -> str:
    from ..picture.draw import PAGE, draw  # large, and would slow every start
    from ..picture.tikz import to_tikz

    drawing = draw(picture.tree, picture.lang, PAGE)
    parts = [to_tikz(drawing, PAGE.scale(drawing), _text)]
    if not drawing.says_all:
        parts += map(_block, picture.in_words)
    return "\n\n".join(parts)


def _table(grid: Grid) -> str:
    widths = column_widths(grid.header, grid.rows)
    columns = "".join(f"L{{{width:.2f}}}" for width in widths)
    lines = [
        rf"{{\small\begin{{longtable}}[l]{{{columns}}}",
        " & ".join(map(_text, grid.header)) + r" \\ \hline \endhead",
    ]
    for at, row in enumerate(grid.rows):
        # A page can end only between rows, so very long cells go on in further rows.
        for start in range(0, max(map(len, row)), UNBROKEN):
            cells = [_text(cell[start : start + UNBROKEN]) for cell in row]
            if at in grid.marked:
                cells = [rf"\textbf{{{cell}}}" for cell in cells]
            lines.append(" & ".join(cells) + r" \\")
    return "\n".join([*lines, r"\end{longtable}}"])


def _text(text: str) -> str:
    """Users' text as LaTeX that prints just that."""
    text = VARIATION.sub("", unicodedata.normalize("NFC", one_line(text)))
    words = []
    for backwards, run in groupby(text.split(" "), _reads_backwards):
        latex = " ".join(map(_word, run))
        words.append(rf"\leavevmode\beginR{latex}\endR{{}}" if backwards else latex)
    return " ".join(words)


def _reads_backwards(word: str) -> bool:
    return bool(word) and all(_script(letter) in RIGHT_TO_LEFT for letter in _letters(word))


def _word(word: str) -> str:
    """A word in runs of one script each. One that may not fit its column can break anywhere."""
    is_long = any(text_width(part) > LONGEST_WORD for part in WORD.findall(word))
    parts = []
    for script, run in groupby(_letters(word), _script):
        letters = list(run)
        if script == "Chinese":  # ctex knows where these may break
            parts.append("".join(letters))
        elif script == "Western":
            escaped = [SPECIALS.get(letter, letter) for letter in letters]
            parts += escaped if is_long else ["".join(escaped)]
        elif is_long or is_wide(letters[0][0]):
            parts += [rf"\anyfont{{{letter}}}\allowbreak{{}}" for letter in letters]
        else:
            parts.append(rf"\anyfont{{{''.join(letters)}}}")
    return (r"\allowbreak{}" if is_long else "").join(parts)


def _letters(word: str) -> list[str]:
    """The word's letters, each with the accents that stand on it."""
    letters: list[str] = []
    for character in word:
        is_accent = unicodedata.category(character).startswith("M")
        if is_accent and letters and letters[-1][0].isalpha():
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _script(letter: str) -> str:
    """The letter's script: "Western" or "Chinese" where the document's own fonts have it."""
    if letter in SPECIALS or WESTERN.fullmatch(letter):
        return "Western"
    # Whichever fonts ctex picks, they have the characters of GB 2312.
    if CHINESE.fullmatch(letter) and letter.encode("gb2312", "ignore"):
        return "Chinese"
    return unicodedata.name(letter[0], "").partition(" ")[0]
