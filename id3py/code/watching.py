"""Watches the calls that a program makes to its own functions."""

import functools
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from inspect import signature
from typing import Any

from .crashes import Stopped
from .values import plain

MOST_RECORDED = 4_000
DEEPEST = 120  # calls inside each other; a tree of our tables needs a fraction of this


@dataclass(eq=False)
class Watched:
    """One call. Its arguments and its answer are copies, as the program may change them later."""

    name: str
    arguments: dict[str, Any]  # by parameter, without `self`
    parent: "Watched | None"
    answer: Any = None
    has_returned: bool = False
    changed: bool = False  # whether the call changed its arguments

    @property
    def depth(self) -> int:
        return self.parent.depth + 1 if self.parent else 0


@dataclass
class Recording:
    wanted: Container[str] | None  # the functions to record; None for all
    started: list[Watched] = field(default_factory=list)
    finished: list[Watched] = field(default_factory=list)
    current: Watched | None = None
    crashed: Watched | None = None  # the innermost call that the latest error came out of
    error: BaseException | None = None
    left_out: int = 0


class Watcher:
    def __init__(self, tick: Callable[[], object]) -> None:
        self.tick = tick
        self.open: list[str] = []  # the calls that have not returned yet, the outermost first
        self.open_at_error: list[str] = []
        self._error: BaseException | None = None
        self.recording: Recording | None = None
        self.called: set[str] = set()
        self.functions: list[Any] = []
        # These take the place of the program's functions, by name.
        self.stand_ins: dict[str, Callable[..., Any]] = {}
        # This is told of every call, with the function and its real arguments.
        self.listener: Callable[[Any, tuple[Any, ...], dict[str, Any]], None] | None = None

    def watch(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The decorator that every function of the program gets."""
        name = name_of(function)
        if "<locals>" not in function.__qualname__:
            self.functions.append(function)

        @functools.wraps(function)
        def watched(*arguments: Any, **keywords: Any) -> Any:
            self.tick()
            self.called.add(name)
            if self.listener:
                self.listener(function, arguments, keywords)
            if len(self.open) > DEEPEST:
                raise Stopped("recursion")
            if name in self.stand_ins:
                return self.stand_ins[name](function, *arguments, **keywords)
            self.open.append(name)
            try:
                if self.recording:
                    return _record(self.recording, function, arguments, keywords)
                return function(*arguments, **keywords)
            except BaseException as error:
                if error is not self._error:
                    self._error, self.open_at_error = error, list(self.open)
                raise
            finally:
                self.open.pop()

        return watched

    @contextmanager
    def record(self, wanted: Container[str] | None = None) -> Iterator[Recording]:
        self.recording = recording = Recording(wanted)
        try:
            yield recording
        finally:
            self.recording = None


def name_of(function: Any) -> str:
    """A class's __init__ goes by the class's name, since that is how the program calls it."""
    *owners, name = function.__qualname__.split(".")
    return str(owners[-1] if name == "__init__" and owners else name)


def by_parameter(function: Any, arguments: Any, keywords: Any) -> dict[str, Any] | None:
    """The arguments of a call by their parameters' names; None if they do not fit."""
    try:
        given = dict(_signature(function).bind(*arguments, **keywords).arguments)
    except TypeError:
        return None
    given.pop("self", None)
    given.pop("cls", None)
    return given


_signature = functools.lru_cache(maxsize=200)(signature)


def _record(recording: Recording, function: Any, arguments: Any, keywords: Any) -> Any:
    if recording.wanted is not None and name_of(function) not in recording.wanted:
        return function(*arguments, **keywords)
    if len(recording.started) >= MOST_RECORDED:
        recording.left_out += 1
        return function(*arguments, **keywords)
    given = by_parameter(function, arguments, keywords)
    if given is None:  # The call is about to fail, and that is the caller's fault.
        return function(*arguments, **keywords)
    call = Watched(name_of(function), plain(given), recording.current)
    recording.started.append(call)
    recording.current = call
    try:
        answer = function(*arguments, **keywords)
    except BaseException as error:
        if error is not recording.error:
            recording.error, recording.crashed = error, call
        raise
    finally:
        recording.current = call.parent
    call.answer, call.has_returned = plain(answer), True
    call.changed = _cell_count(plain(given)) != _cell_count(call.arguments)
    recording.finished.append(call)
    return answer


def _cell_count(value: Any) -> int:
    """Sorting a list is harmless, so a change is seen by the number of cells alone."""
    if isinstance(value, dict):
        value = list(value.values())
    return sum(map(_cell_count, value)) if isinstance(value, list | tuple) else 1
