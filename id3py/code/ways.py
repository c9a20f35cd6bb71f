"""Finds the ways in which a builder can be called. A way is accepted if it grows two easy trees."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, permutations
from time import monotonic
from typing import Any

from .arguments import Argument, Layout
from .crashes import is_fault
from .entries import Entry
from .own_calls import OwnTable
from .parameters import combinations, likeliest_first
from .plans import Sizes, easy_plans
from .source import Note
from .traits import is_named
from .trials import Runner, Trial, Way
from .walker import Reading, Walker, routes_from
from .words import BITS, CODES, PLAIN, Words

USUAL_WIDTH = 4
SEARCH_SECONDS = 2.5  # for one builder; a way that works is nearly always among the first few
MOST_TRIED = 700
OF_FRAMES = {"iloc", "loc", "columns", "value_counts", "groupby", "nunique", "iterrows", "drop"}
OF_ARRAYS = {"shape", "T", "astype", "flatten"}
FILE_READERS = {"open", "read_csv", "read_excel", "read_table", "loadtxt", "genfromtxt"}
OPPOSITES = [("yes", "no"), ("Yes", "No"), ("YES", "NO"), ("是", "否"), ("Y", "N"), ("+", "-")]


def sizes_for(words: Words, width: int) -> Sizes:
    """Columns with three values and with two take turns, as far as the words go."""
    return tuple(min(len(words.values[at]), 2 if at % 2 else 3) for at in range(width))


class Search:
    """The search for the ways to call one builder."""

    def __init__(self, runner: Runner, entry: Entry, own_tables: list[OwnTable]) -> None:
        self.runner, self.entry, self.own_tables = runner, entry, own_tables
        self.outline = runner.program.outline
        self.texts = self.outline.literals(entry.name)
        self.obstacle: Note | None = None  # the first stop that was no fault of the program
        self.needs_pandas = False

    def general_ways(self) -> Iterator[Way]:
        """The accepted ways that take tables in our words."""
        spent = 0.0
        for way in islice(self._proposals(), MOST_TRIED):
            if spent > SEARCH_SECONDS or self.runner.program.is_late:
                return
            start = monotonic()
            accepted = self.accepted(way, USUAL_WIDTH)
            spent += monotonic() - start
            if accepted:
                yield accepted

    def way_in_own_words(self) -> tuple[Way, OwnTable] | None:
        """A program that is tied to its table's names and values can still be given other rows."""
        for table in self.own_tables:
            for arguments in islice(
                likeliest_first(table.choices), 4 if table.has_categories else 0
            ):
                way = Way(self.entry, arguments, table.words, table.layout)
                if accepted := self.accepted(way, len(table.words.names)):
                    return accepted, table
        return None

    def accepted(self, way: Way, width: int) -> Way | None:
        """The way with how its trees are read, if it grows both easy trees."""
        cases = [way.words.spell(plan) for plan in easy_plans(sizes_for(way.words, width))]
        if len(cases) < 2:
            return None
        trials = []
        for case in cases:
            trials.append(self.runner.grow(way, case, is_fresh=False))
            if crash := trials[-1].crash:
                self.obstacle = self.obstacle or (None if is_fault(crash) else crash)
                return None
            if len(trials) == 1 and not any(self.readings(trials[0])):
                return None
        first, second = trials
        fitting = [one for one in self.readings(first) if self.runner.judged(first, one).is_right]
        for reading in fitting:
            # A wrong name on a right split is a bug to report, and no sign of a wrong call.
            lenient = [reading, replace(reading, column_by="values")]
            for one in lenient if reading.column_by == "name" else lenient[:1]:
                if self.runner.judged(second, one).is_right:
                    return replace(way, reading=_with_leaves_of(second, reading, one))
        return None

    def readings(self, trial: Trial) -> Iterator[Reading]:
        """The readings under which the trial left a fork behind."""
        walker = Walker(trial.way.words.of(trial.case), Reading())

        def forks() -> list[tuple[tuple[Any, ...], bool]]:
            found: list[tuple[tuple[Any, ...], bool]] = []
            for route in routes_from(trial.left):
                root = replace(trial, way=replace(trial.way, reading=Reading(route))).root
                # A part of a tree that names its columns is no tree of its own.
                is_inside = any(named and route[: len(above)] == above for above, named in found)
                if not is_inside and (branches := walker.branches(root)):
                    found.append((route, bool(walker.names_in(root, branches))))
            return found

        for route, has_names in (self.runner.program.attempt(forks).answer or [])[:3]:
            for column_by in (
                ["name"] if has_names else ["place", "place among those left", "values"]
            ):
                yield Reading(route, column_by)

    def _proposals(self) -> Iterator[Way]:
        """A call that the program made is the best guide. Without one, the names have to do."""
        for table in self.own_tables:
            options = list(islice(likeliest_first(table.choices), 4))
            for words in self._words([table.words.target], table.words):
                for arguments in options:
                    yield Way(self.entry, arguments, words, table.layout)
        if any(table.is_exact for table in self.own_tables):
            return
        styles = self._styles()
        options_of = {style: self._options(style) for style in styles}
        # The likeliest few calls are tried in all kinds of words before any unlikely call is.
        for some in (slice(0, 3), slice(3, None)):
            for layout in self._layouts():
                for words in self._words(self._targets(), None):
                    for style, options in options_of.items():
                        if style in ("records", "frame") or words.target == PLAIN.target:
                            fitting = [one for one in options[some] if _suits(one, layout)]
                            yield from (Way(self.entry, one, words, layout) for one in fitting)
                if some.start:
                    break

    def _options(self, style: str) -> list[tuple[Argument, ...]]:
        """A program that takes a used name out with `-` needs its names as a set."""
        may_want_sets = self.outline.subtracts_sets(self.entry.name)
        options = []
        for arguments in combinations(self.entry, style, self.texts):
            options.append(arguments)
            if may_want_sets and Argument("names") in arguments:
                options.append(_with_set_of_names(arguments))
        return options

    def _styles(self) -> list[str]:
        source, mentioned = self.runner.program.source, self.outline.reach(self.entry.name)
        styles = ["list", "records"]
        if "numpy" in source.imports and self.runner.program.has_package("numpy"):
            styles.insert(0 if mentioned & OF_ARRAYS else 1, "array")
        if "pandas" in source.imports or mentioned & OF_FRAMES:
            self.needs_pandas = not self.runner.program.has_package("pandas")
            if not self.needs_pandas:
                styles.insert(0 if mentioned & OF_FRAMES else len(styles), "frame")
        return styles

    def _layouts(self) -> list[Layout]:
        # A data file that we cannot see may well start with a column of row numbers.
        mentioned = set().union(*self.outline.mentions.values(), self.outline.top_level_names)
        with_id = [Layout(id_name="id")] if mentioned & FILE_READERS else []
        return [Layout(), Layout(class_first=True), *with_id]

    def _targets(self) -> list[Any]:
        """Many programs have the name of their class column written into them."""
        outer = sorted(self.outline.outer_names(self.entry.name))
        texts = [*(self.runner.program.find(name) for name in outer), *self.texts]
        names = [text for text in texts if type(text) is str and text not in PLAIN.names]
        return list(dict.fromkeys([PLAIN.target, *names]))[:6]

    def _words(self, targets: list[Any], own: Words | None) -> Iterator[Words]:
        """Our own words come first. Then come classes that the program expects, and numbers."""
        for target in targets:
            yield replace(PLAIN, target=target)
        pairs = [own.classes[:3]] if own and own.is_text else self._class_words()
        for classes in pairs:
            for target in targets:
                if target not in classes and len(classes) > 1:
                    yield replace(PLAIN, classes=classes, target=target)
        has_numbers = own is None or not all(isinstance(cell, str) for cell in own.values[0])
        if own is None or not own.is_text:
            yield from (replace(PLAIN, classes=(0, 1), target=target) for target in targets[:2])
        for words in (CODES, BITS) if has_numbers else ():
            yield from (replace(words, target=target) for target in targets[:2])

    def _class_words(self) -> list[tuple[str, ...]]:
        known = [pair for pair in OPPOSITES if set(pair) & set(self.texts)]
        short = [text for text in self.texts if len(text) < 12 and not is_named(text, "dict|leaf")]
        pairs = [pair for pair in permutations(short[:4], 2) if pair[0] < pair[1]]
        likely: list[tuple[str, ...]] = [*known, *pairs]
        return likely[:5]


def _with_set_of_names(arguments: tuple[Argument, ...]) -> tuple[Argument, ...]:
    as_set = Argument("names", "set")
    return tuple(as_set if argument == Argument("names") else argument for argument in arguments)


def _suits(arguments: tuple[Argument, ...], layout: Layout) -> bool:
    """Where the classes come apart from the cells, they are neither first nor last."""
    return not layout.class_first or all(argument.kind != "cells" for argument in arguments)


def _with_leaves_of(trial: Trial, reading: Reading, working: Reading) -> Reading:
    """If the easy tree's leaves are bare classes, a leaf such as ("red", 3) is a mistake."""
    trial = replace(trial, way=replace(trial.way, reading=working))
    walker = Walker(trial.way.words.of(trial.case), working, trial.way.layout.offset)
    walker.read(trial.root)
    return replace(reading, has_bare_leaves=not walker.has_wrapped_leaves)
