"""A program as one text, from a Python file, a notebook or several files."""

import ast
import json
import re
from collections.abc import Iterable, Mapping

from ..data.formats import decode
from ..limits import check_program
from ..messages import DataError

NOTEBOOK = re.compile(r'\s*\{\s*"(cells|metadata|nbformat)"')
CODING_LINE = re.compile(rb"(?:.*\n)?[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")
# In a program of several files, a line like this starts each of them.
FILE_MARK = re.compile(r"# file: *(\S.*\.(?:py|ipynb)) *")


def program_in(data: bytes, encoding: str | None = None) -> str:
    # A line such as "# coding: gbk" tells Python the encoding, so it tells us too.
    declared = CODING_LINE.match(data)
    encoding = encoding or (declared[1].decode() if declared else None)
    text = decode(data, encoding)[0].replace("\r\n", "\n")
    if NOTEBOOK.match(text):
        try:
            cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
            text = "\n\n".join("".join(cell["source"]) for cell in cells)
        except (ValueError, LookupError, TypeError):
            raise DataError("code_notebook") from None
    check_program(text)
    return text


def imported_names(text: str) -> list[str]:
    """The modules that a file imports. This works even if Python cannot read the file."""
    names = re.findall(r"^[ \t]*from +\.?(\w+) +import", text, re.MULTILINE)
    for listed in re.findall(r"^[ \t]*import +(.+)", text, re.MULTILINE):
        names += re.findall(r"(?:^|,) *(\w+)", listed)
    return names


def joined(files: Mapping[str, str]) -> str:
    """Several files, by their names, as one text."""
    if len(files) == 1:
        return next(iter(files.values()))
    parts = []
    for name, text in files.items():
        ending = "" if name.endswith((".py", ".ipynb")) else ".py"
        parts.append(f"# file: {name}{ending}\n{text.rstrip()}\n")
    return "\n".join(parts)


def from_history(cells: Iterable[str]) -> str:
    """The program that a notebook has now, from `In`, the list of all the cells that it has run.

    A cell may have been run many times, so only the last definition of each name counts. Those
    come first, so that no call meets an older one.
    """
    imports: list[str] = []
    definitions: dict[str, str] = {}
    others: list[str] = []
    for cell in cells:
        try:
            statements = ast.parse(cell).body
        except SyntaxError:  # That cell never ran.
            continue
        for statement in statements:
            text = ast.unparse(statement)
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                definitions[statement.name] = text
            elif re.search(r"\b(id3py|get_ipython)\b", text):
                continue
            elif isinstance(statement, ast.Import | ast.ImportFrom):
                imports.append(text)
            else:
                others.append(text)
    last_runs = reversed(dict.fromkeys(reversed(others)))
    return "\n\n".join([*dict.fromkeys(imports), *definitions.values(), *last_runs])
