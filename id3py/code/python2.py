"""Python 2's idioms, which the classic tutorials are written in, and their modern spelling."""

import re

NAME = r"[\w.]+(?:\[[\w'\"-]+\])*"
STRING = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
CODE = re.compile(rf"""(?:{STRING}|[^#'"])*""")  # a line, up to its comment
BEFORE_PRINT = r"""^(\s*(?:(?:if|elif|else|for|while)\b[^'"]*?:\s*)?)"""
IDIOMS = [
    (BEFORE_PRINT + r"print(?:\s+(?=[^\s(=])|(?=['\"]))(.*?),?\s*$", r"\1print(\2)"),
    (r"^(\s*except\s+[\w.]+)\s*,\s*(\w+)\s*:", r"\1 as \2:"),
    (r"^(\s*raise\s+\w+)\s*,\s*(.+?)\s*$", r"\1(\2)"),
    (r"(?<=[\w\s)\]])<>(?=[\w\s(])", "!="),
    (r"\.iter(items|keys|values)\(\)", r".\1()"),
    (rf"(?<![\w.\])])({NAME}\.(?:keys|values|items)\(\))\[", r"list(\1)["),
    (rf"\bnot ({NAME})\.has_key\(([^()]*)\)", r"\2 not in \1"),
    (rf"({NAME})\.has_key\(([^()]*)\)", r"\2 in \1"),
    (r"\bxrange\(", "range("),
    (r"\braw_input\(", "input("),
    (r"\bcPickle\b(?: as pickle)?", "pickle"),
    (r"\bbasestring\b", "str"),
]
LONGEST_LINE = 500


def modern(line: str) -> str | None:
    """The line as Python 3 has it, without its comment; None if there is nothing to change."""
    found = CODE.match(line[:LONGEST_LINE])
    old = new = found[0].rstrip() if found else ""
    for idiom, spelling in IDIOMS:
        new = re.sub(idiom, spelling, new)
    return None if new == old else new
