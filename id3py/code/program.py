"""Runs a program: its top-level statements one at a time, and then any call on demand."""

import __future__

import ast
import builtins
import io
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from importlib import import_module
from time import monotonic
from types import ModuleType, SimpleNamespace
from typing import Any

from ..messages import Message
from .absent import Absent
from .crashes import Stopped, explain, kind_of
from .instrument import TICK, WATCH, instrument
from .source import FILE, Note, Source, imports_in
from .traits import Outline
from .watching import Watcher

CALL_STEPS = 100_000  # for one call on a tiny table; a plain ID3 takes under a twentieth of this
OWN_STEPS = 1_500_000  # for one top-level statement
OWN_SECONDS = 4  # for all of them together
CHECK_SECONDS = 10  # for everything
MOST_PRINTED = 1_000_000
KEPT_OUTPUT = 20_000
RECURSION_LIMIT = 600  # The browser's Python dies at about 900.


@dataclass
class Outcome:
    answer: Any = None
    crash: Note | None = None


class Printed(io.TextIOBase):
    def __init__(self) -> None:
        self.text, self.count, self.is_kept = "", 0, True
        self.latest = ""  # the end of what the latest call printed

    def write(self, text: str) -> int:
        if self.is_kept and len(self.text) <= KEPT_OUTPUT:
            self.text += text[: KEPT_OUTPUT + 1]
        self.latest = (self.latest + text)[-200:]
        self.count += len(text)
        if self.count > MOST_PRINTED:
            raise Stopped("printing")
        return len(text)


class Program:
    def __init__(self, source: Source) -> None:
        self.source, self.outline = source, Outline(source)
        self.printed, self.watcher = Printed(), Watcher(self.tick)
        self.steps = 0  # those that are left
        self.deadline = monotonic() + CHECK_SECONDS
        self.notes: list[Note] = []
        self.modules: dict[str, ModuleType] = {}  # those of its files that have been started
        self.crashed_in: set[str] = set()  # the functions that its own crashes came out of
        # This is told of each top-level statement that has crashed.
        self.on_crash: Callable[[ast.stmt, Note], None] = lambda _statement, _crash: None
        self._starred: str | None = None  # a package that `import *` could not find
        self._own_steps = OWN_STEPS
        tree = deepcopy(source.tree)
        instrument(tree)
        self._files: dict[str, list[ast.stmt]] = {}
        for statement in tree.body:
            path, _ = source.file_at(statement.lineno)
            name = path.replace("\\", "/").rpartition("/")[2].rpartition(".")[0]
            self._files.setdefault(name, []).append(statement)

    def tick(self) -> bool:
        self.steps -= 1
        if self.steps < 0:
            raise Stopped("loop")
        if self.steps % 16 == 0 and self.is_late:
            raise Stopped("slow")
        return True

    @property
    def is_late(self) -> bool:
        return monotonic() > self.deadline

    def load(self) -> None:
        """Runs every top-level statement that can be run, and notes those that cannot."""
        for name in sorted(self.source.imports & {"numpy", "pandas"}):
            self.has_package(name)  # They are slow to import, and that is not the program's time.
        self.seed()
        deadline, self.deadline = self.deadline, min(self.deadline, monotonic() + OWN_SECONDS)
        imported = {name for body in self._files.values() for name in _imported_by(body)}
        # The files that no other imports are the scripts, and they import the rest as they go.
        for name in sorted(self._files, key=lambda name: name in imported):
            self._module(name, is_script=name not in imported or len(self._files) == 1)
        self.deadline, self.printed.is_kept = deadline, False

    def has_package(self, name: str) -> bool:
        try:
            import_module(name)
        except ImportError:
            return False
        return True

    def seed(self) -> None:
        random.seed(0)
        if "numpy" in self.source.imports and "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(0)

    def find(self, name: str) -> Any:
        """What a name stands for at the top level, in whichever file has it."""
        found = [vars(module)[name] for module in self.modules.values() if name in vars(module)]
        return found[0] if found else None

    def attempt(self, action: Callable[[], Any], steps: int = CALL_STEPS) -> Outcome:
        self.steps, self.printed.count, self.printed.latest = steps, 0, ""
        self.watcher.open_at_error = []
        sys.setrecursionlimit(RECURSION_LIMIT)
        try:
            with redirect_stdout(self.printed), redirect_stderr(self.printed):
                return Outcome(action())
        except BaseException as error:
            self.steps = CALL_STEPS  # To describe the error may run the program's own code.
            crash = explain(error, self.source)
        if kind_of(crash) == "name" and self._starred:
            crash.message = Message("code.crash.lacks", name=self._starred)
        return Outcome(crash=crash)

    def _module(self, name: str, is_script: bool = False) -> ModuleType:
        """The module for one of the program's files, which is run when it is first asked for."""
        if name in self.modules:
            return self.modules[name]
        module = self.modules[name] = ModuleType("__main__" if is_script else f"program_{name}")
        sys.modules[module.__name__] = module  # pickle and dataclasses look for it there
        names = vars(module)
        own = {"__import__": self._import, "exit": sys.exit, "quit": sys.exit}
        names |= {"__file__": FILE, "__builtins__": vars(builtins) | own}
        names |= {TICK: self.tick, WATCH: self.watcher.watch}
        definitions = {}
        for statement in _statements(self._files[name], is_script):
            self._run(statement, names)
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                definitions[statement.name] = names[statement.name]
        names |= definitions  # A script may end with `entropy = entropy(rows)`.
        return module

    def _import(self, name: str, *place: Any, **keywords: Any) -> Any:
        """Like `__import__`, but the program's own files come first, whatever their folder."""
        _, _, wanted, *_ = (*place, None, None, None)
        last = name.rpartition(".")[2]
        if last and last in self._files:
            return self._module(last)
        if wanted and all(part in self._files for part in wanted):
            return SimpleNamespace(**{part: self._module(part) for part in wanted})
        return __import__(name, *place, **keywords)

    def _run(self, statement: ast.stmt, names: dict[str, Any]) -> None:
        # Annotations are left unread, as they may name a package that is not here.
        flags = __future__.annotations.compiler_flag
        module = ast.Module([statement], [])
        code = compile(module, FILE, "exec", flags, dont_inherit=True, optimize=0)
        crash = self.attempt(lambda: exec(code, names), self._own_steps).crash
        if crash is None:
            return
        if kind_of(crash) in ("loop", "printing"):
            self._own_steps = CALL_STEPS  # Several endless lines must not add up to a long wait.
        self.crashed_in |= set(self.watcher.open_at_error)
        self.on_crash(statement, crash)
        self._pass_over(statement, crash, names)

    def _pass_over(self, statement: ast.stmt, crash: Note, names: dict[str, Any]) -> None:
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        absent = Absent("skipped", line=self.source.place(statement.lineno))
        if kind_of(crash) == "lacks":
            absent = Absent("lacks", **crash.message.slots)
        if is_import or kind_of(crash) not in ("lacks", "skipped"):  # the cause has its own note
            self.notes.append(self._skip_note(statement, crash))
        for name in _bound_by(statement):
            if name == "*":
                self._starred = getattr(statement, "module", None)
            names.setdefault(name, absent)

    def _skip_note(self, statement: ast.stmt, crash: Note) -> Note:
        """The crash is on one of the statement's own lines, or in a function that it calls."""
        line = crash.line or statement.lineno
        if statement.lineno <= line <= (statement.end_lineno or statement.lineno):
            return self.source.note(line, Message("code.note.skipped", reason=crash.message))
        message = Message("code.note.skipped_at", reason=crash.message, line=crash.place)
        return self.source.note(statement.lineno, message)


def _imported_by(body: list[ast.stmt]) -> set[str]:
    return imports_in(ast.Module(body, []))


def _statements(body: list[ast.stmt], is_script: bool) -> Iterator[ast.stmt]:
    """Each import by itself, and the lines under `if __name__ == "__main__":` one by one."""
    for statement in body:
        match statement:
            case ast.Import(names=aliases):
                for alias in aliases:
                    yield ast.copy_location(ast.Import([alias]), statement)
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"), ops=[ast.Eq()])):
                yield from _statements(statement.body if is_script else [], is_script)
            case _:
                yield statement


def _bound_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name.partition(".")[0] for alias in statement.names]
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return [node.id for node in names if isinstance(node.ctx, ast.Store)]
