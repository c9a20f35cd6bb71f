"""Practice: the student works down the tree, and each figure and choice is marked."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ..data.table import Table
from ..learn.options import Options
from ..learn.training import Training
from ..tree.nodes import Path, flatten, paths_of
from .working import Explorer, Working

if TYPE_CHECKING:
    from .check.verdict import Verdict

Choice = Sequence[str]  # ("split", a column) or ("leaf", a class)


class Practice:
    """The unpruned tree as far as the student has got. Its ties go the student's way."""

    def __init__(self, table: Table, options: Options, choices: Sequence[Choice]) -> None:
        self.training = Training(table, replace(options, prune=None, force={}))
        self.done = 0  # how many of the choices were right
        self.reached = 0  # the place of the open node in the flat list
        self.working: Working | None = None
        self.mistake: Verdict | None = None
        self._advance()
        for choice in choices:
            if self.working is None or (mistake := self._mark(self.working, *choice)) is not None:
                self.mistake = mistake if self.working else None
                break
            self.done += 1
            self.reached += 1
            self._advance()

    def _advance(self) -> None:
        """Open the next node. A branch that no row takes needs no work."""
        flat = flatten(self.training.tree.root)
        while self.reached < len(flat) and not flat[self.reached][2].counts:
            self.reached += 1
        finished = self.reached == len(flat)
        path = () if finished else paths_of(flat[: self.reached + 1])[-1]
        self.explorer = Explorer(self.training)
        self.working = None if finished else self.explorer.at(path)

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
            self._follow(working.path, chosen.name)
        return None

    def _follow(self, path: Path, column: str) -> None:
        options = self.training.options
        self.training = Training(
            self.training.table, replace(options, force={**options.force, path: column})
        )


def mark_figure(typed: str, exact: float) -> str:
    """ "right" to the precision typed, "close" if only the last digit is out, else "wrong".

    Books and students round on the way, so Mitchell's 0.246 for 0.2467 is "close". A bare whole
    number has to be right to two places, or 0 and 1 would answer almost everything.
    """
    text = unicodedata.normalize("NFKC", typed).strip().replace("。", ".").replace(",", ".")
    if fraction := re.fullmatch(r"([0-9]{1,9}) ?/ ?([1-9][0-9]{0,8})", text):
        return "right" if abs(int(fraction[1]) / int(fraction[2]) - exact) < 1e-9 else "wrong"
    if text.endswith("%"):
        text, exact = text.removesuffix("%").strip(), 100 * exact
    if not re.fullmatch(r"-?(?:[0-9]{1,9}\.?[0-9]{0,20}|\.[0-9]{1,20})", text):
        return "not_number"
    places = len(text.partition(".")[2]) or 2
    miss, unit = abs(float(text) - exact) - 1e-12, 10.0**-places
    if miss <= unit / 2:
        return "right"
    return "close" if places >= 2 and "." in text and miss <= unit else "wrong"
