"""Reads a program as it was pasted. A part that is not Python 3 does not hide the rest."""

import ast
import re
import textwrap
from dataclasses import dataclass

from ..messages import Message
from .files import FILE_MARK
from .python2 import modern

FILE = "program.py"
MOST_FAULTS = 300
ODD_SPACES = str.maketrans({"\u00a0": " ", "\u3000": "  ", "\ufeff": "", "\u200b": "", "\0": ""})
# A line that begins a statement at the left edge.
STATEMENT = re.compile(r"(?![\s#)\]}]|$|(?:else|elif|except|finally)\b)")
NOTEBOOK_COMMAND = re.compile(r"(\s*)(?:[%!]|\w+ *= *[%!]|pip3? install )")
DEFINITION = re.compile(r"\s*def\s+(\w+)")


@dataclass
class Note:
    """Something to say about one line of the program."""

    line: int  # in the whole text, as the editor shows it
    text: str  # of that line
    message: Message
    file: str = ""  # if the program has several files
    file_line: int = 0

    @property
    def place(self) -> int | str:
        """The line as a sentence names it. Each of several files counts its own lines."""
        return _place(self.file, self.file_line) if self.file else self.line


@dataclass
class Unreadable:
    """A syntax error."""

    function: str  # that it is in, or ""
    note: Note


class Source:
    def __init__(self, text: str) -> None:
        # Pages that show code often fence it, or indent it with spaces that Python does not know.
        text = re.sub(r"\r\n?", "\n", text).translate(ODD_SPACES)
        text = re.sub(r"(?m)^```\w*$|^from __future__ import .*", "", text)
        self.lines = textwrap.dedent(text).split("\n")
        self.file_starts = {
            number: match[1]
            for number, line in enumerate(self.lines, 1)
            if (match := FILE_MARK.fullmatch(line))
        }
        self.notes: list[Note] = []
        self.unreadable: list[Unreadable] = []
        self.tree = self._parse()
        self.imports = imports_in(self.tree)
        self.functions = {
            node.name: node for node in self.tree.body if isinstance(node, ast.FunctionDef)
        }
        self.old_lines = self._old_lines()

    def file_at(self, line: int) -> tuple[str, int]:
        """The name of the file that holds this line, or "", and the line's number there."""
        start = max((number for number in self.file_starts if number <= line), default=0)
        return self.file_starts.get(start, ""), line - start

    def place(self, line: int) -> int | str:
        """The same as `Note.place`, for a line that has no note."""
        file, file_line = self.file_at(line)
        return _place(file, file_line) if file else line

    def note(self, line: int, message: Message) -> Note:
        text = self.lines[line - 1].strip() if 0 < line <= len(self.lines) else ""
        return Note(line, text, message, *self.file_at(line))

    def _parse(self) -> ast.Module:
        lines = list(self.lines)
        for _ in range(MOST_FAULTS):
            try:
                # Some faults, such as a `return` outside any function, show only in compiling.
                compile("\n".join(lines), FILE, "exec", dont_inherit=True)
                return ast.parse("\n".join(lines))
            except SyntaxError as error:
                at = min(error.lineno or 1, len(lines)) - 1
                if not self._fix(error, lines, at):
                    self._take_out(error, lines, at)
            except (RecursionError, MemoryError):  # The brackets go too deep for Python.
                break
        return ast.Module([], [])

    def _fix(self, error: SyntaxError, lines: list[str], at: int) -> bool:
        """Fixes a line whose meaning is clear. Every line keeps its number."""
        unfinished = re.match(r"expected .* after function definition on line (\d+)", error.msg)
        if isinstance(error, TabError):
            lines[:] = [line.expandtabs() for line in lines]
            self.notes.append(self.note(at + 1, Message("code.note.tabs")))
        elif command := NOTEBOOK_COMMAND.match(lines[at]):
            lines[at] = command[1] + "pass"
            self.notes.append(self.note(at + 1, Message("code.note.notebook")))
        elif spelling := modern(lines[at]):
            lines[at] = spelling
            self.notes.append(self.note(at + 1, old_spelling(spelling)))
        elif unfinished and _has_no_body(lines, int(unfinished[1]) - 1):
            header = int(unfinished[1]) - 1
            lines[header] = lines[header].partition("#")[0] + " pass"
        else:
            return False
        return True

    def _take_out(self, error: SyntaxError, lines: list[str], at: int) -> None:
        """Notes the syntax error, and blanks the whole statement that holds it."""
        starts = [place for place, line in enumerate(lines) if STATEMENT.match(line)]
        start = max((place for place in starts if place <= at), default=0)
        end = min((place for place in starts if place > at), default=len(lines))
        key = "indent" if isinstance(error, IndentationError) else "syntax"
        is_unindented = error.msg.startswith("expected an indented block") and start == at
        if is_unindented or error.msg == "'return' outside function":
            # The body of the function above was typed at the left edge.
            headers = [
                place for place in starts if place < start and DEFINITION.match(lines[place])
            ]
            if headers:
                start, key = headers[-1], "left_edge"
            elif is_unindented:
                start = max((place for place in starts if place < at), default=0)
        names = [match[1] for line in lines[start : at + 1] if (match := DEFINITION.match(line))]
        # Python's own message may name another line, which it counts in the whole text.
        reason = re.sub(r"(?<=line )\d+", lambda line: str(self.place(int(line[0]))), error.msg)
        note = self.note(at + 1, Message(f"code.crash.{key}", reason=reason))
        self.unreadable.append(Unreadable(names[-1] if names else "", note))
        lines[start:end] = [""] * (end - start)

    def _old_lines(self) -> dict[int, Message]:
        """The lines that Python 3 can read but not run."""
        found = {}
        for node in ast.walk(self.tree):
            is_suspect = isinstance(node, ast.Call | ast.Import | ast.Name)
            if is_suspect and (line := getattr(node, "lineno", 0)) not in found:
                found[line] = modern(self.lines[line - 1])
        return {
            line: old_spelling(spelling)
            for line, spelling in sorted(found.items())
            if spelling and not self._may_be_pandas(self.lines[line - 1], spelling)
        }

    def _may_be_pandas(self, line: str, spelling: str) -> bool:
        """A DataFrame's keys() can be indexed in any Python, and it once had iteritems() too."""
        return "pandas" in self.imports and (".keys())[" in spelling or ".iteritems()" in line)


def _place(file: str, file_line: int) -> str:
    return f"{file_line} ({file})"


def _has_no_body(lines: list[str], header: int) -> bool:
    """Whether only another definition, or nothing, follows this `def` line."""
    code = [line.strip() for line in lines[header + 1 :] if line.strip()[:1] not in ("", "#")]
    is_one_line = lines[header].partition("#")[0].rstrip().endswith(":")
    return is_one_line and (not code or code[0].startswith(("def ", "class ", "@", "if __name__")))


def old_spelling(modern_line: str) -> Message:
    return Message("code.crash.python2", modern=modern_line.strip())


def imports_in(tree: ast.AST) -> set[str]:
    """Every part of the name of every module that is imported."""
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names += [alias.name for alias in node.names]
        if isinstance(node, ast.ImportFrom):
            names.append(node.module or "")
    return {part for name in names for part in name.split(".")}
