"""Reads a program as it was pasted. A part that is not Python 3 does not spoil the rest."""

import ast
import re
import textwrap
from dataclasses import dataclass

from ..messages import Message
from .python2 import modern

FILE = "program.py"
MOST_FAULTS = 300
ODD_SPACES = str.maketrans({"\u00a0": " ", "\u3000": "  ", "\ufeff": "", "\u200b": "", "\0": ""})
# A line that begins a statement at the left edge.
STATEMENT = re.compile(r"(?![\s#)\]}]|$|(?:else|elif|except|finally)\b)")


@dataclass
class Note:
    """Something to say about one line of her program."""

    line: int
    text: str  # of that line
    message: Message


class Source:
    def __init__(self, text: str) -> None:
        # Pages that show code often fence it, or indent it with spaces that Python does not know.
        text = re.sub(r"\r\n?", "\n", text).translate(ODD_SPACES)
        text = re.sub(r"(?m)^```\w*$", "", text)
        self.lines = textwrap.dedent(text).split("\n")
        self.notes: list[Note] = []
        self.broken: dict[str, Note] = {}  # functions that Python cannot read, by name
        self.tree = self._parse()
        self.imports = _imports(self.tree)
        self.functions = {
            node.name: node for node in self.tree.body if isinstance(node, ast.FunctionDef)
        }
        self.old_lines = self._old_lines()

    def note(self, line: int, message: Message) -> Note:
        text = self.lines[line - 1].strip() if 0 < line <= len(self.lines) else ""
        return Note(line, text, message)

    def _parse(self) -> ast.Module:
        lines = list(self.lines)
        for _ in range(MOST_FAULTS):
            try:
                # Some faults, such as a `return` outside any function, show only in compiling.
                compile("\n".join(lines), FILE, "exec", dont_inherit=True)
                return ast.parse("\n".join(lines))
            except SyntaxError as error:
                self._get_round(error, lines)
        return ast.Module([], [])

    def _get_round(self, error: SyntaxError, lines: list[str]) -> None:
        """Mends the line, or else blanks its whole statement. Every line keeps its number."""
        at = min(error.lineno or 1, len(lines)) - 1
        if isinstance(error, TabError):
            lines[:] = [line.expandtabs() for line in lines]
            self.notes.append(self.note(at + 1, Message("code.note.tabs")))
            return
        if spelling := modern(lines[at]):
            lines[at] = spelling
            self.notes.append(self.note(at + 1, old_spelling(spelling)))
            return
        starts = [place for place, line in enumerate(lines) if STATEMENT.match(line)]
        start = max((place for place in starts if place <= at), default=0)
        if start and error.msg.startswith("expected an indented block") and start == at:
            start = max((place for place in starts if place < at), default=0)
            at = start
        end = min((place for place in starts if place > at), default=len(lines))
        key = "indent" if isinstance(error, IndentationError) else "syntax"
        note = self.note(at + 1, Message(f"code.crash.{key}", reason=error.msg))
        if function := re.match(r"def\s+(\w+)", lines[start]):
            self.broken[function[1]] = note
        self.notes.append(note)
        lines[start:end] = [""] * (end - start)

    def _old_lines(self) -> dict[int, Message]:
        """The lines that Python 3 can read but not run."""
        found = {}
        for node in ast.walk(self.tree):
            is_suspect = isinstance(node, ast.Call | ast.Import | ast.Name)
            if is_suspect and (line := getattr(node, "lineno", 0)) not in found:
                found[line] = modern(self.lines[line - 1])
        # A DataFrame's keys() can be indexed in any Python.
        return {
            line: old_spelling(spelling)
            for line, spelling in sorted(found.items())
            if spelling and not ("pandas" in self.imports and ".keys())[" in spelling)
        }


def old_spelling(modern_line: str) -> Message:
    return Message("code.crash.python2", modern=modern_line.strip())


def _imports(tree: ast.Module) -> set[str]:
    """The packages that are imported anywhere."""
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names.append(node.module or "")
    return {name.partition(".")[0] for name in names}
