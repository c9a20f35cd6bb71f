"""Goes down a student's tree with the rows, and asks at each node what the algorithm allows."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ...data.feature import Feature
from ...data.values import GAP, Value
from ...learn.fast.subset import Subset
from ...learn.grow import Decision
from ...learn.search import Candidate
from ...learn.training import Training
from ...messages import DataError, Message
from ...tree.nodes import TOLERANCE, Node, Path, heaviest, path_text
from ...tree.outline import counts_text
from ..slips import likely_slips
from ..working import Working
from .answer import Answer, Fork, cut_of, is_understood
from .naming import Matching
from .spelling import value_of
from .verdict import Verdict

# A branch for the values that have none of their own. It is no part of the algorithm's tree.
FALLBACK = re.compile(r"_*(?:default|majority|others?|else|unknown|none|\*)_*", re.IGNORECASE)


class Unmatched(Exception):
    """The walk has come to a fork whose column is not yet known."""

    def __init__(self, fork: Fork, right: list[Feature]) -> None:
        self.fork, self.right = fork, right  # the columns that would be right there


class Checker:
    """Any way of settling a tie is right, with or without branches that no row takes."""

    def __init__(
        self, training: Training, matching: Matching | None = None, may_stop_at_zero: bool = False
    ) -> None:
        """With `may_stop_at_zero`, a leaf is as right as a split where no column gains anything."""
        self.may_stop_at_zero = may_stop_at_zero
        self.training, self.grower, self.matching = training, training.grower, matching or {}
        self.target = training.features[training.table.class_index]
        self.pruned: set[Path] = set()  # where pruning leaves a leaf
        self.choices: dict[Path, Candidate] = {}  # the student's right splits, so far
        self.remarks: dict[str, Message] = {}  # one of each kind
        self.respelt: dict[tuple[str, Value], None] = {}  # her words, and the table's for them

    def faults(self, answer: Answer, rows: Subset, path: Path = ()) -> Iterator[Verdict]:
        """The wrong nodes, each parent before its children."""
        if not isinstance(answer, Fork):
            yield from self.leaf_faults(answer, rows, path)
            return
        if answer not in self.matching:
            right = [candidate.column.feature for candidate in self._allowed(rows, path)]
            raise Unmatched(answer, right + self._idle_columns(rows, path))
        column = self.matching[answer]
        if self._is_harringtons_slip(answer, column, rows, path):
            self._remark("harrington", column, path)
            return
        chosen = self.choose(column, rows, path)
        is_idle = isinstance(chosen, Verdict) and column in self._idle_columns(rows, path)
        if isinstance(chosen, Verdict) and not is_idle:
            yield chosen
        elif not is_understood(answer, column):
            key = "unknown_threshold" if column.numeric else "unknown_branches"
            found = list(map(str, answer.branches))
            raise DataError(key, column=column.name, found=found, known=column.values)
        elif isinstance(chosen, Candidate):
            yield from self._split_faults(answer, chosen, rows, path)
        else:
            self._remark("idle", column, path)
            given = self._by_value(answer, column)
            parts = {self._only_value(column, rows): rows}
            yield from self._branch_faults(column, given, parts, [*column.values, GAP], rows, path)

    def leaf_faults(self, label: Value, rows: Subset, path: Path) -> Iterator[Verdict]:
        best = self._allowed(rows, path)
        gains_nothing = bool(best) and best[0].score < TOLERANCE
        if best and not (gains_nothing and self.may_stop_at_zero):
            slips = ["stopped_at_zero"] if gains_nothing else []
            yield self._wrong(rows, path, "not_leaf", ["stopped_early", *slips], best=_names(best))
        elif not self._is_class(label):
            slots = {"found": [label], "column": self.target.name, "known": self.target.values}
            raise DataError("unknown_leaves", **slots)
        elif not self._is_majority(label, rows):
            right = heaviest(rows.counts)
            yield self._wrong(
                rows, path, "wrong_class", ["minority_leaf"], label=label, labels=right
            )

    def choose(self, column: Feature, rows: Subset, path: Path) -> Candidate | Verdict:
        """The split on this column if it is a right one here, or else why it is not."""
        best = self._allowed(rows, path)
        if column is self.target:
            return self._wrong(rows, path, "class_column", column=column.name)
        if not best:
            slips = ["split_pure"] if len(rows.counts) == 1 else []
            return self._wrong(rows, path, "not_fork", slips, labels=heaviest(rows.counts))
        if chosen := next((candidate for candidate in best if candidate.name == column.name), None):
            return chosen
        verdict = self._wrong(rows, path, "wrong_column", column=column.name, best=_names(best))
        assert verdict.working is not None
        verdict.slips = likely_slips(column, verdict.working)
        return verdict

    def _split_faults(
        self, fork: Fork, chosen: Candidate, rows: Subset, path: Path
    ) -> Iterator[Verdict]:
        column = chosen.column.feature
        sides: dict[Any, Value] = {}
        if chosen.cuts:
            cut = cut_of(fork, column)
            same = cut and self._at_threshold(column, cut.threshold, rows, path)
            if not cut or not same:
                yield self._wrong(
                    rows, path, "threshold", column=column.name, value=chosen.threshold
                )
                return
            chosen, sides = same, dict(zip((cut.low, cut.high), same.branch_keys()))
        self.choices[path] = chosen
        given, parts = self._by_value(fork, column, sides), chosen.divide()
        yield from self._branch_faults(column, given, parts, chosen.branch_keys(), rows, path)

    def _branch_faults(
        self,
        column: Feature,
        given: dict[Value, Answer],
        parts: dict[Value, Subset],
        keys: list[Value],
        rows: Subset,
        path: Path,
    ) -> Iterator[Verdict]:
        """`given` are the student's branches, `parts` those with rows, and `keys` all possible."""
        possible = set(keys)
        strange = [key for key in given if key not in possible and not FALLBACK.fullmatch(str(key))]
        absent = [key for key in parts if key not in given]
        if strange and absent:  # the one may well be her word for the other
            slots = {"column": column.name, "found": strange, "known": keys}
            raise DataError("unknown_branches", **slots)
        if strange:
            yield self._wrong(rows, path, "strange_branch", column=column.name, value=strange[0])
        elif absent:
            yield self._wrong(rows, path, "no_branch", ["missing_branch"], value=absent[0])
        for key in keys:
            child, below = given.get(key), (*path, (column.name, key))
            if child is None:
                continue
            if key in parts:
                yield from self.faults(child, parts[key], below)
            # Where no row goes, a word such as "unknown" says just what Weka's null does.
            elif isinstance(child, Fork) or (
                self._is_class(child) and not self._is_majority(child, rows)
            ):
                yield self._wrong(None, below, "empty_branch", labels=heaviest(rows.counts))

    def _decide(self, rows: Subset, path: Path) -> Decision:
        if self.pruned and path in self.pruned:
            return Decision(self.grower.majority(rows), "pruned")
        return self.grower.decide(rows, path)

    def _allowed(self, rows: Subset, path: Path) -> Sequence[Candidate]:
        """Every split of these rows that divides them and is right; none if they may be a leaf."""
        return self._decide(rows, path).allowed

    def _at_threshold(
        self, column: Feature, threshold: float, rows: Subset, path: Path
    ) -> Candidate | None:
        """Any threshold is right that divides the rows as a right one does: 75 for 77.5."""
        for right in self._allowed(rows, path):
            if right.name == column.name and (same := right.cuts_like(threshold)):
                return same
        return None

    def _gains_nothing(self, rows: Subset, path: Path) -> bool:
        """Whether a textbook's ID3 would split these rows though every gain is zero."""
        options, decision = self.training.options, self._decide(rows, path)
        if options.min_gain or self.training.criterion.has_rules or decision.stop:
            return False
        best = decision.best
        # Pruning is judged on our own tree, so a fork that it lacks must not hide one that it has.
        return not best or (best[0].score < TOLERANCE and not options.prune)

    def _idle_columns(self, rows: Subset, path: Path) -> list[Feature]:
        """Unused columns with one value here. We skip them; the books let them tie at zero."""
        if not self._gains_nothing(rows, path):
            return []
        used = {name for name, _ in path}
        unused = [
            column
            for column in self.training.features
            if column.is_input and column.name not in used
        ]
        return [
            column
            for column in unused
            if column.role != "number" and self._only_value(column, rows) != GAP
        ]

    def _only_value(self, column: Feature, rows: Subset) -> Value:
        """The one value that these rows have in the column; GAP if they have several, or none."""
        (found,) = (coded for coded in self.training.inputs if coded.feature is column)
        codes = list(rows.tally(found).branches)
        return found.keys[codes[0]] if len(codes) == 1 else GAP

    def _is_harringtons_slip(self, fork: Fork, column: Feature, rows: Subset, path: Path) -> bool:
        """Where nothing gains, his code splits on the class, under the last column's name."""
        leaves = [child for child in fork.branches.values() if not isinstance(child, Fork)]
        keys = [self.target.value_of[key] for key in fork.branches]
        if keys != [self.target.value_of[leaf] for leaf in leaves] or set(keys) != set(rows.counts):
            return False
        if len(keys) < 2 or not self._gains_nothing(rows, path):
            return False
        # Where the classes are spelt as the column's values, this may be a real split on it.
        return not self._allowed(rows, path) or not any(map(column.has_value, fork.branches))

    def _is_class(self, label: Value) -> bool:
        return self._value(label, self.target) in self.target.values

    def _is_majority(self, label: Value, rows: Subset) -> bool:
        return self._value(label, self.target) in heaviest(rows.counts)

    def _value(self, key: object, column: Feature) -> Value:
        value = value_of(key, column)
        if not column.numeric and not column.knows(key) and value in column.values:
            self.respelt[str(key), value] = None
        return value

    def _by_value(
        self, fork: Fork, column: Feature, sides: dict[Any, Value] | None = None
    ) -> dict[Value, Answer]:
        """The student's branches under our keys, so that 0 is "0" and "≤ 75" is "<=77.5"."""
        given: dict[Value, Answer] = {}
        for key, child in fork.branches.items():
            value = sides[key] if sides and key in sides else self._value(key, column)
            given[repr(key) if value in given else value] = child  # a value given twice is strange
        return given

    def _remark(self, kind: str, column: Feature, path: Path) -> None:
        remark = Message(f"check.{kind}", column=column.name, path=path_text(path))
        self.remarks.setdefault(kind, remark)

    def _wrong(
        self,
        rows: Subset | None,
        path: Path,
        key: str,
        slips: list[str] | None = None,
        **slots: Any,
    ) -> Verdict:
        counts = rows.counts if rows else {}
        numeric = {column.name for column in self.training.features if column.numeric}
        conditions = [f"{name}{' ' if name in numeric else ' = '}{key}" for name, key in path]
        working = Working(self.training, path, Node(counts, GAP), conditions, rows)
        fault = Message(f"fault.{key}", classes=counts_text(counts), **slots)
        return Verdict(False, path, fault, slips or [], working)


def _names(candidates: Sequence[Candidate]) -> list[str]:
    return list(dict.fromkeys(candidate.name for candidate in candidates))
