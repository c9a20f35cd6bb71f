"""A way to call a builder, and one trial of it on one case."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Any

from .arguments import Argument, Given, Layout
from .cases import Case
from .crashes import is_fault
from .entries import Entry
from .judge import TreeFault, tree_fault
from .program import CALL_STEPS, Program
from .source import Note
from .state import State
from .values import plain, shown
from .walker import Reading, Walker, follow
from .watching import Recording
from .words import Words

STEPS_FOR_A_ROW = 3_000


@dataclass(frozen=True)
class Way:
    entry: Entry
    arguments: tuple[Argument, ...]  # one for each of the entry's parameters
    words: Words
    layout: Layout = field(default_factory=Layout)
    reading: Reading = field(default_factory=Reading)

    @property
    def is_slow(self) -> bool:
        """A tree from a DataFrame takes about fifty times as long as one from lists."""
        return any(
            argument.holder == "frame" or argument.kind == "file" for argument in self.arguments
        )

    def in_words(self, words: Words) -> "Way":
        return replace(self, words=words)

    @property
    def text(self) -> str:
        """The call, with the kind of each argument."""
        return self.call_text(None)

    def call_text(self, given: Given | None) -> str:
        parts: dict[str, list[str]] = {"__init__": [], self.entry.name: []}
        for slot, argument in zip(self.entry.slots, self.arguments):
            if argument.kind == "left_out":
                continue
            text = slot.name
            if argument.kind == "constant" or (given and argument.kind not in TABLE_KINDS):
                text += "=" + shown(plain(given.make(argument) if given else argument.value), 120)
            parts[slot.function].append(text)
        first, own = (", ".join(texts) for texts in parts.values())
        if self.entry.owner:
            return f"{self.entry.owner}({first}).{self.entry.name}({own})"
        return f"{self.entry.name}({first or own})"


TABLE_KINDS = ("rows", "cells", "labels", "row_numbers")


@dataclass
class Trial:
    way: Way
    case: Case
    left: dict[str, Any]  # the call's "result", the "model" object, and the arguments by name
    crash: Note | None = None
    tree: Any = None  # as the walker read it
    fault: TreeFault | None = None
    called: set[str] = field(default_factory=set)
    recording: Recording | None = None

    @property
    def is_right(self) -> bool:
        return self.crash is None and self.fault is None

    @property
    def is_wrong(self) -> bool:
        """A trial that was stopped for a reason outside the program is neither right nor wrong."""
        return is_fault(self.crash) or self.fault is not None

    @property
    def root(self) -> Any:
        return follow(self.left, self.way.reading.route)


class Runner:
    def __init__(self, program: Program, state: State) -> None:
        self.program, self.state = program, state

    def grow(self, way: Way, case: Case, is_fresh: bool = True) -> Trial:
        """Calls the builder. The tree is not read yet."""
        self.state.restore()
        called: set[str] = set()
        self.program.watcher.called = called
        left: dict[str, Any] = {"result": None, "model": None}

        def call() -> None:
            given = Given(case, way.words, way.layout, is_fresh)
            keywords: dict[str, dict[str, Any]] = {"__init__": {}, way.entry.name: {}}
            for slot, argument in zip(way.entry.slots, way.arguments):
                if argument.kind != "left_out":
                    keywords[slot.function][slot.name] = given.make(argument)
            first, own = keywords.values()
            left.update({f"argument {name}": value for name, value in (first | own).items()})
            if way.entry.owner:
                left["model"] = self.program.find(way.entry.owner)(**first)
                left["result"] = getattr(left["model"], way.entry.name)(**own)
            else:
                left["result"] = self.program.find(way.entry.name)(**first, **own)

        steps = CALL_STEPS + STEPS_FOR_A_ROW * len(case.rows)
        return Trial(way, case, left, self.program.attempt(call, steps).crash, called=called)

    def judged(self, trial: Trial, reading: Reading | None = None) -> Trial:
        """The same trial with its tree read and marked."""
        way = replace(trial.way, reading=reading or trial.way.reading)
        trial = replace(trial, way=way)
        if trial.crash is None:
            walker = Walker(way.words.of(trial.case), way.reading, way.layout.offset)
            # Reading a node can run the program's own code, such as a property.
            outcome = self.program.attempt(lambda: walker.read(trial.root))
            trial.tree, trial.crash = outcome.answer, outcome.crash
        if trial.crash is None:
            trial.fault = tree_fault(trial.tree, trial.case, way.words)
        return trial

    def run(self, way: Way, case: Case, is_fresh: bool = True) -> Trial:
        return self.judged(self.grow(way, case, is_fresh))

    def watched(self, way: Way, case: Case, wanted: Container[str] | None = None) -> Trial:
        """A trial with a record of the calls that the program made."""
        with self.program.watcher.record(wanted) as recording:
            trial = self.grow(way, case)
        trial.recording = recording
        return self.judged(trial)
