"""Runs her program: its top-level lines one at a time, and then any function on demand."""

import __future__

import ast
import io
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, NoReturn

from ..messages import Message
from .counting import TICK, count_steps
from .crashes import Stopped, explain, kind_of
from .source import FILE, Note, Source

CALL_STEPS = 40_000  # the cases are tiny: a plain ID3 takes under a tenth of this
RUN_STEPS = 4_000_000
CHECK_STEPS = 600_000
MOST_PRINTED = 1_000_000
KEPT_OUTPUT = 20_000
RECURSION_LIMIT = 600  # the browser's Python dies at about 900
EMPTY_STORES = {"dict", "list", "set", "Counter", "defaultdict"}


@dataclass
class Outcome:
    answer: Any = None
    crash: Note | None = None


class Absent:
    """In the place of a package that is not here, or of the result of a line that could not run."""

    def __init__(self, kind: str, **slots: object) -> None:
        self.__dict__.update(_kind=kind, _slots=slots)

    def _refuse(self, *_arguments: object, **_keywords: object) -> NoReturn:
        raise Stopped(self.__dict__["_kind"], **self.__dict__["_slots"])

    __getattr__ = __setattr__ = __call__ = __getitem__ = __setitem__ = __iter__ = __len__ = _refuse
    __repr__ = __str__ = __format__ = _refuse


class Printed(io.TextIOBase):
    def __init__(self) -> None:
        self.text, self.count, self.is_kept = "", 0, True

    def write(self, text: str) -> int:
        if self.is_kept and len(self.text) <= KEPT_OUTPUT:
            self.text += text[: KEPT_OUTPUT + 1]
        self.count += len(text)
        if self.count > MOST_PRINTED:
            raise Stopped("printing")
        return len(text)


class Program:
    def __init__(self, source: Source, alive: Callable[[], object]) -> None:
        """`alive` is called before each piece of her code, so that slow is not taken for stuck."""
        self.alive = alive
        self.source, self.printed = source, Printed()
        self.steps = 0.0  # those that are left
        self.names: dict[str, Any] = {"__name__": "__main__", "__file__": FILE, TICK: self.tick}
        self.names |= {"exit": sys.exit, "quit": sys.exit}
        self.notes: list[Note] = []
        self.starred: str | None = None  # a package that `import *` could not find
        tree = deepcopy(source.tree)
        count_steps(tree)
        self.statements = list(_statements(tree.body))

    def tick(self, steps: float = 1) -> bool:
        self.steps -= steps
        if self.steps < 0:
            raise Stopped("loop")
        return True

    def load(self, steps: int) -> None:
        """Runs every top-level statement that can be run, and notes those that cannot."""
        random.seed(0)
        functions = {}
        for statement in self.statements:
            crash = self.attempt(lambda: self._execute(statement), steps).crash  # noqa: B023
            if crash:
                self._pass_over(statement, crash)
            if kind_of(crash) in ("loop", "printing"):
                steps = CALL_STEPS  # several endless lines must not add up to a long wait
            if isinstance(statement, ast.FunctionDef):
                functions[statement.name] = self.names[statement.name]
        self.names |= functions  # she may have written `entropy = entropy(rows)`
        self.printed.is_kept = False

    def call(self, name: str, arguments: Sequence[Any], steps: int = CALL_STEPS) -> Outcome:
        return self.attempt(lambda: plain(self.names[name](*arguments)), steps)

    def attempt(self, action: Callable[[], Any], steps: int) -> Outcome:
        self.alive()
        self.steps, self.printed.count = steps, 0
        sys.setrecursionlimit(RECURSION_LIMIT)
        try:
            with redirect_stdout(self.printed), redirect_stderr(self.printed):
                return Outcome(action())
        except BaseException as error:
            crash = explain(error, self.source)
        if kind_of(crash) == "name" and self.starred:
            crash.message = Message("code.crash.lacks", name=self.starred)
        return Outcome(crash=crash)

    @contextmanager
    def replacing(self, names: dict[str, Any]) -> Iterator[None]:
        """Gives some of her names other meanings for a while."""
        before = dict(self.names)
        self.names.update(names)
        try:
            yield
        finally:
            self.names.update(before)

    def empty_the_stores(self) -> None:
        """Starts her global counts afresh, and the default values of her functions."""
        for statement in self.statements:
            if isinstance(statement, ast.FunctionDef) or _starts_a_store(statement):
                self.attempt(lambda: self._execute(statement), CALL_STEPS)  # noqa: B023

    def _execute(self, statement: ast.stmt) -> None:
        # Annotations are left unread, as they may name a package that is not here.
        flags = __future__.annotations.compiler_flag
        module = ast.Module([statement], [])
        exec(compile(module, FILE, "exec", flags, dont_inherit=True, optimize=0), self.names)

    def _pass_over(self, statement: ast.stmt, crash: Note) -> None:
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        absent = Absent("skipped", line=statement.lineno)
        if kind_of(crash) == "lacks":
            absent = Absent("lacks", **crash.message.slots)
        if is_import or kind_of(crash) not in ("lacks", "skipped"):  # the cause has its own note
            inner = crash.line not in (0, statement.lineno)
            key = "code.note.skipped_at" if inner else "code.note.skipped"
            message = Message(key, reason=crash.message, line=crash.line)
            self.notes.append(self.source.note(statement.lineno, message))
        for name in _bound_by(statement):
            if name == "*":
                self.starred = getattr(statement, "module", None)
            self.names.setdefault(name, absent)


def plain(value: Any, depth: int = 0) -> Any:
    """Her answer as lists, dicts, text and numbers, even if it came from NumPy or holds itself."""
    if depth > 100:
        raise RecursionError
    if type(value) in (str, int, float) or value is None:
        return value
    if hasattr(value, "tolist"):
        return plain(value.tolist(), depth + 1)
    if isinstance(value, dict):
        return {plain(key): plain(inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, list | Iterator):
        return [plain(inner, depth + 1) for inner in value]
    return tuple(plain(inner, depth + 1) for inner in value) if isinstance(value, tuple) else value


def _statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Each import by itself, and the lines under `if __name__ == "__main__":` one by one."""
    for statement in body:
        match statement:
            case ast.Import(names=aliases):
                for alias in aliases:
                    yield ast.copy_location(ast.Import([alias]), statement)
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"), ops=[ast.Eq()])):
                yield from _statements(statement.body)
            case _:
                yield statement


def _bound_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name.partition(".")[0] for alias in statement.names]
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return [node.id for node in names if isinstance(node.ctx, ast.Store)]


def _starts_a_store(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign(value=ast.Constant(value=0) | ast.Dict(keys=[]) | ast.List(elts=[])):
            return True
        case ast.Assign(value=ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name))):
            return name in EMPTY_STORES
    return False
