"""Practice: the student works down the tree, and each figure and choice is marked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..data.table import Table
from ..learn.options import Options
from ..learn.training import Training
from ..tree.nodes import Path, flatten, paths_of
from .figures import figures_at, mark_figure
from .record import Fault, Marker, Visit, tally
from .working import Explorer, Working

if TYPE_CHECKING:
    from .check.verdict import Verdict

# One action of the student's: how many nodes were done by then, its kind, a name, and its text.
Step = Sequence[Any]
KINDS = ("figure", "split", "leaf", "help")


class Practice:
    """The unpruned tree as far as the student has got. Its ties go the student's way."""

    def __init__(self, table: Table, options: Options, marker: Marker = mark_figure) -> None:
        self.training = Training(table, replace(options, prune=None, force={}))
        self.explorer = Explorer(self.training)
        self.marker = marker
        self.steps: list[Step] = []
        self.finished: list[Visit] = []
        self.reached = 0  # the place of the open node in the flat list
        self.mistake: Verdict | None = None  # the last choice, if that was wrong
        self.needs_more_places = False  # whether rounding alone led to that choice
        self._root = self.explorer.at(())
        self.open = self._next_visit()

    @property
    def done(self) -> int:
        return len(self.finished)

    @property
    def faults(self) -> list[Fault]:
        visits = [*self.finished, *filter(None, [self.open])]
        return [fault for visit in visits for fault in visit.faults]

    def outcomes(self) -> Counter[str]:
        """Of every figure and choice in the tree. Those not yet reached are left out."""
        flat = flatten(self.training.tree.root)
        later = list(zip(paths_of(flat), flat))[self.reached + 1 :]
        ahead = [self._visit(path) for path, (_, _, node) in later if node.counts]
        return tally([*self.finished, *filter(None, [self.open]), *ahead])

    def follow(self, steps: Sequence[Step]) -> "Practice":
        """Take further steps. One that was made at another node than the open one does nothing."""
        for step in steps:
            self.steps.append(step)
            at, kind, name, typed = step
            if self.open is None or at != self.done:
                continue
            if kind == "figure":
                self.open.answer(name, typed)
            elif kind == "help":
                self.open.ask_for_help()
            elif kind in KINDS:
                self._choose(self.open, kind, name)
        return self

    def _choose(self, visit: Visit, kind: str, name: str) -> None:
        self.mistake = self._mark(visit.working, kind, name)
        self.needs_more_places = (
            self.mistake is not None and kind == "split" and visit.wins_by_rounding(name)
        )
        if self.needs_more_places:
            return  # The choice follows from accepted figures, so it does not count as a try.
        if self.mistake is not None:
            visit.choose_wrongly(kind, name, next(iter(self.mistake.slips), ""))
            return
        visit.choose_rightly(name)
        self.finished.append(visit)
        self.reached += 1
        self.open = self._next_visit()

    def _next_visit(self) -> Visit | None:
        """A branch that no row takes needs no work."""
        flat = flatten(self.training.tree.root)
        while self.reached < len(flat) and not flat[self.reached][2].counts:
            self.reached += 1
        if self.reached == len(flat):
            return None
        return self._visit(paths_of(flat[: self.reached + 1])[-1])

    def _visit(self, path: Path) -> Visit:
        working = self.explorer.at(path)
        return Visit(working, figures_at(working, self._root), self.marker)

    def _mark(self, working: Working, kind: str, name: str) -> "Verdict | None":
        from .check.checker import Checker  # large, and would slow every start
        from .check.verdict import Verdict

        assert working.rows is not None
        checker = Checker(self.training)
        if kind == "leaf" and checker.target.has_value(name):
            return next(checker.leaf_faults(name, working.rows, working.path), None)
        column = next((feature for feature in self.training.features if feature.name == name), None)
        if kind == "leaf" or column is None:  # the table was edited after this choice was made
            return Verdict(False)
        chosen = checker.choose(column, working.rows, working.path)
        if isinstance(chosen, Verdict):
            return chosen
        if chosen.name != working.best[0]:
            self._take_tie(working.path, chosen.name)
        return None

    def _take_tie(self, path: Path, column: str) -> None:
        options = self.training.options
        self.training = Training(
            self.training.table, replace(options, force={**options.force, path: column})
        )
        for _, _, node in flatten(self.training.tree.root):
            if node.split:
                node.split.forced = False  # it was the student's own choice
        self.explorer = Explorer(self.training)
