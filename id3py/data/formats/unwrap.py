"""Takes off what code and printouts put around a table's cells. Lines keep their numbers."""

import re

from ...messages import DataError, Message
from .lines import blocks_of
from .quotes import outside_quotes, remove_outside_quotes

RULE = re.compile(r"^(?=.*(?:---|===|```))(?:[-=+|: ]+|```\w*)$", re.MULTILINE)
# R puts a title and a line of types above a tibble's rows, and numbers them.
TIBBLE_NOTES = re.compile(r"^(?:# A tibble.*| *(?:<\w+> *)+$| *[0-9]+ )", re.MULTILINE)
STRING_START = re.compile(r"""[=(]\s*+[rf]?(\"\"\"|''')\\?""")
IN_STRING = re.compile(STRING_START.pattern + r"(.*?\n.*?)\1", re.DOTALL)
MATRIX = re.compile(r"\s*+(?:\w++\s*+=\s*+)?[\[{](?![^\s,;]*[\]}])")  # but not a cell such as [a]
LATEX_ROW = re.compile(r"&.*\\\\")
LAST_SEMICOLON = re.compile(r"; *+$", re.MULTILINE)
SINGLE_QUOTED = re.compile(r"""(?<![^\s,;])'([^'"\n]*+)'(?![^\s,;])""")
SIZE_FOOTER = re.compile(r"^\[\d+ rows x \d+ columns\]$", re.MULTILINE)


def unwrap(text: str) -> str:
    """The table's own lines, out of a Python string, a printout, a matrix or LaTeX."""
    outside = outside_quotes(text)
    if "..." in outside and SIZE_FOOTER.search(text):
        raise DataError("cut_short")
    if STRING_START.search(outside) and (found := IN_STRING.search(text)):
        text = "\n" * text.count("\n", 0, found.start(2)) + found[2]
        outside = outside_quotes(text)
    if outside.startswith("# A tibble"):
        text = TIBBLE_NOTES.sub(lambda note: " " * len(note[0]), text)
    if RULE.search(outside):
        text = remove_outside_quotes(RULE, text)
    if _is_latex(outside):
        return _out_of_latex(text)
    return _out_of_matrix(text)


def as_plain_rows(text: str, outside: str) -> tuple[str, list[Message]]:
    """Rows that are all written as code writes them, `'a', 'b';`, in the way of a CSV file."""
    lines = [line for line in map(str.strip, outside.split("\n")) if line]
    notices = []
    if _end_in_semicolons(lines):
        text = remove_outside_quotes(LAST_SEMICOLON, text)
        notices.append(Message("notice.last_semicolon"))
    if _words_are_single_quoted(lines[1:] or lines):  # a header is often added without quotes
        text = "".join(map(_double_quoted, blocks_of(text)))
    return text, notices


def _double_quoted(text: str) -> str:
    """Splitting drops each single quote, and is several times as fast as substituting."""
    return '"'.join(SINGLE_QUOTED.split(text))


def _out_of_matrix(text: str) -> str:
    """MATLAB's `data = [1 0; 0 1];` and NumPy's `[[1 0] [0 1]]`."""
    opening = MATRIX.match(text)
    if not opening or not text.rstrip("; \n").endswith(("]", "}")):
        return text
    text = "\n" * opening[0].count("\n") + text[opening.end() :].rstrip("; \n")[:-1]
    if "\n" not in text.strip():
        text = text.replace(";", "\n")
    return re.sub(r"^ *+\[|\] *+$", "", text, flags=re.MULTILINE)


def _is_latex(outside: str) -> bool:
    """Whether a third of the lines or more are rows of a LaTeX table."""
    return "\\\\" in outside and len(LATEX_ROW.findall(outside)) > outside.count("\n") // 3 + 1


def _out_of_latex(text: str) -> str:
    text = re.sub(r"\\(?:begin|end)\{.*|\\(?:hline|\w+rule|centering)\b|\\\\", "", text)
    return re.sub(r"\\([&%$#_])", r"\1", re.sub(r"(?<!\\)&", "\t", text))


def _end_in_semicolons(lines: list[str]) -> bool:
    """Whether a semicolon ends each row, and stands nowhere else. The end rows may lack theirs."""
    rows = lines[1:-1] if len(lines) > 3 else lines[:-1] or lines
    return bool(rows) and all(row.count(";") == 1 and row.endswith(";") for row in rows)


def _words_are_single_quoted(lines: list[str]) -> bool:
    if not lines or not all("'" in line for line in lines):
        return False
    rest = SINGLE_QUOTED.sub("", "\n".join(lines))
    return not re.search(r"[^\s,;0-9.?-]", rest)
