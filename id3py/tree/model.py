"""The fitted tree: what `fit` returns. It classifies without its table."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from ..collector import collector_paused
from ..data.coding import pick
from ..data.feature import Feature
from ..data.frames import DataFrame, has_columns, is_frame
from ..data.given import plain_value
from ..data.values import GAP, Value
from ..display import Displayed
from ..messages import DataError, Message, warn
from ..rows import Rows, line_up, refusal
from ..rows.frames import Columns, frame_columns, frame_rows
from ..rows.lineup import Lineup
from ..rows.reading import Reading
from ..rows.unseen import check_batch, judged_places
from .answers import Answers, fallback_reason, falls_back, misfit_reason, unseen_columns
from .explain import Explanation, explain
from .nested import Nested, from_nested, to_nested
from .nodes import Node, Path, flatten
from .outline import to_text
from .walk import GapRule, Row, answer, descend, find_ends, row_shares

if TYPE_CHECKING:
    from .bulk import Arrival, Steps

Given = Mapping[str, object] | Sequence[object]  # cells by column name, or in the table's order


@dataclass
class PruneStep:
    """One node that pruning looked at."""

    at: Path
    column: str
    node: Node = field(repr=False)  # its label is what it would answer as a leaf
    before: float  # validation rows right, or estimated errors, as things stood
    after: float  # the same with the change
    decision: str  # "split" or "stop" in pre-pruning; "prune" or "keep" otherwise


@dataclass(eq=False, repr=False)
class Tree(Displayed):
    root: Node
    features: list[Feature]  # every column of the table, the class among them
    gap_rule: GapRule
    pruning: list[PruneStep] = field(default_factory=list)
    validated_on: int | None = None  # how many rows pruning was judged on, if it needed any

    @classmethod
    def from_dict(cls, nested: Nested) -> "Tree":
        """A tree without counts, which therefore refuses a value that has no branch."""
        return cls(*from_nested(nested), GapRule(spread=False))

    def to_dict(self) -> Nested:
        """{column: {value: subtree or class}}, or just the class if the tree is one leaf."""
        return to_nested(self.root)

    def classify(self, row: Given | DataFrame) -> Value:
        """The row's class. If a node's majority has to answer, a DataWarning says so."""
        cells, misfit = self._line_up(row)
        node = descend(self.root, cells)
        label = answer(self.root, cells, self.gap_rule, node)
        if falls_back(node, cells, self.gap_rule, self._categories):
            warn(self._fallback_reason(cells))
        elif misfit:
            warn(misfit)
        return label

    def explain(self, row: Given | DataFrame, lang: str = "en") -> Explanation:
        """The class, the path to it and the class shares behind it. Print it to read it."""
        cells, misfit = self._line_up(row)
        return self.explain_cells(cells, lang, misfit)

    def explain_cells(
        self, cells: Row, lang: str = "en", misfit: Message | None = None
    ) -> Explanation:
        """The same for a row that has been lined up, with any doubt about that among the notes."""
        explanation = explain(self.root, cells, self.gap_rule, lang)
        if misfit:
            explanation.notes.insert(0, misfit.text(lang))
        return explanation

    def classify_all(self, rows: Iterable[Given] | DataFrame | Rows) -> list[Value]:
        """The class of each row. A bad row raises a DataError that gives its number.

        If a node's majority has to answer for some rows, one DataWarning counts them.
        """
        if has_columns(rows) and (columns := frame_columns(rows, self.features)) is not None:
            return list(pick(self.target.values, self.class_places(columns)))
        lined_up = self._rows_of(rows)
        answers = self.checked_answers(lined_up)
        self._warn_of(answers, lined_up.numbers, lined_up.cells)
        return answers.labels

    def answers(self, rows: Rows) -> tuple[list[Value], dict[int, DataError]]:
        """The class of each row, and by position why some have none. Those get "?"."""
        answers = self.full_answers(rows)
        self._warn_of(answers, rows.numbers, rows.cells)
        return answers.labels, answers.problems

    def _rows_of(self, rows: Any) -> Rows:
        if isinstance(rows, Rows):
            return rows
        if has_columns(rows):
            return frame_rows(rows, self.features)
        given: list[Any] = _cells_of(rows)
        numbers = range(1, len(given) + 1)
        if set(map(type, given)) <= {list, tuple}:
            return line_up(self._lineup, given, numbers)
        if all(self._by_name(row) is None for row in given):
            return line_up(self._lineup, list(map(_cells_of, given)), numbers)
        irregular = []
        for at, row in enumerate(given):
            try:
                given[at], misfit = self._line_up(row)
            except DataError as error:
                raise _in_row(at + 1, error) from None
            if misfit:
                irregular.append(at)
        return Rows(given, numbers, irregular=irregular)

    def class_places(self, columns: Columns) -> Sequence[int]:
        """For each row of a DataFrame, where its class stands in `target.values`."""
        if not (arrival := self._send(columns)):
            place = {label: at for at, label in enumerate(self.target.values)}
            return pick(place, self.classify_all(columns.rows()))
        places, fallbacks = arrival.class_places()
        if fallbacks:  # columns are matched by name, so without any the answers are sound
            judged = judged_places(len(columns))
            given = [column for column in self.inputs if column in columns.given]
            self._check_batch({column: columns.given[column].cells_at(judged) for column in given})
            answers = Answers([], fallbacks=list(fallbacks))
            self._warn_of(answers, range(1, len(columns) + 1), fallbacks)
        return places

    @collector_paused()
    def shares(self, columns: Columns) -> Any:
        """For each row of a DataFrame, the shares of the classes in the root's counts."""
        if arrival := self._send(columns):
            return arrival.shares()
        found = []
        at_leaf: dict[Node, list[float]] = {}
        for row in columns.rows().cells:
            node = descend(self.root, row)
            found.append(at_leaf.get(node) or row_shares(self.root, row, self.gap_rule))
            if node.split is None:
                at_leaf[node] = found[-1]
        return found

    def _send(self, columns: Columns) -> "Arrival | None":
        steps = self._steps if "numpy" in sys.modules else None
        return steps.send(columns, self.gap_rule) if steps else None

    @cached_property
    def _steps(self) -> "Steps | None":
        """The quick way for many rows, if the tree has counts to fall back on."""
        from .bulk import steps_for  # needs NumPy

        return steps_for(self.root, self.target.values) if self.root.counts else None

    def checked_answers(self, rows: Rows) -> Answers:
        """The answers, or a DataError for the first row that has no class."""
        answers = self.full_answers(rows)
        if answers.problems:
            raise answers.problems[min(answers.problems)]
        return answers

    @collector_paused()
    def full_answers(self, rows: Rows) -> Answers:
        """Each row's class or problem, and which answers are doubtful. The caller reports those."""
        absent = [feature.name for feature in self.inputs if feature.name in rows.absent]
        if lacking := [name for name in absent if name in self.used]:
            raise DataError("lacks_columns", columns=lacking, found=rows.names)
        problems = self._text_among_numbers(rows) | rows.refused
        for at in rows.misnamed:
            if at not in problems and (error := self._misspelt(rows.readings[at], rows.cells[at])):
                problems[at] = _in_row(rows.numbers[at], error)
        judged = [rows.cells[at] for at in judged_places(len(rows.cells)) if at not in rows.refused]
        given = [column for column in self.inputs if column.name not in absent]
        self._check_batch({column: [row[column.index] for row in judged] for column in given})

        root, rule, cells = self.root, self.gap_rule, rows.cells
        if problems:
            cells = [[GAP] * len(row) if at in problems else row for at, row in enumerate(cells)]
        nodes = [descend(root, row) for row in cells]
        answers = Answers([node.label for node in nodes], problems)
        for at in [at for at, node in enumerate(nodes) if node.split or node.reason == "no_rows"]:
            if at in problems:
                continue
            try:
                answers.labels[at] = answer(root, cells[at], rule, nodes[at])
            except DataError as error:
                problems[at] = _in_row(rows.numbers[at], error)
                continue
            if falls_back(nodes[at], cells[at], rule, self._categories):
                answers.fallbacks.append(at)
        for at in set(rows.irregular).difference(problems, answers.fallbacks):
            if misfit := self._misfit(cells[at]):
                answers.misfits[at] = misfit
        for at in problems:
            answers.labels[at] = GAP
        return answers

    def reasons(self, answers: Answers, rows: Rows) -> dict[int, Message]:
        """By position, why a row has no class, or why its class is doubtful."""
        reasons = {at: self._fallback_reason(rows.cells[at]) for at in answers.fallbacks}
        problems = {at: error.message for at, error in answers.problems.items()}
        return reasons | answers.misfits | problems

    def _fallback_reason(self, row: Row) -> Message:
        ends = find_ends(self.root, row, self.gap_rule)
        # Where a missing value sent the row several ways, a value never seen is the one to name.
        unseen = unseen_columns(row, self._categories)
        ends.sort(key=lambda end: not (end.node.split and end.node.split.feature in unseen))
        reason = fallback_reason(self.root, ends[0])
        assert reason is not None
        return reason

    def _warn_of(
        self, answers: Answers, numbers: Sequence[int], cells: Sequence[Row] | Mapping[int, Row]
    ) -> None:
        """One warning for the whole batch, with the reason for its first doubtful row."""
        if doubts := answers.doubts(numbers):
            at = min([*answers.fallbacks[:1], *answers.misfits])
            reason = answers.misfits.get(at) or self._fallback_reason(cells[at])
            first = Message("error.in_row", row=numbers[at], problem=reason)
            warn(*doubts, first)

    def _check_batch(self, columns: Mapping[Feature, Sequence[object]]) -> None:
        if not self.target.unnamed:  # a nested dict knows only the values that have a branch
            check_batch(columns)

    def _misfit(self, row: Row) -> Message | None:
        return None if self.target.unnamed else misfit_reason(row, self._categories)

    @cached_property
    def _categories(self) -> list[Feature]:
        return [column for column in self.inputs if not column.numeric]

    @cached_property
    def target(self) -> Feature:
        return next(feature for feature in self.features if feature.role == "class")

    @cached_property
    def inputs(self) -> list[Feature]:
        return [feature for feature in self.features if feature.is_input]

    @cached_property
    def used(self) -> set[str]:
        """The columns that the tree asks about."""
        return {node.split.feature.name for _, _, node in flatten(self.root) if node.split}

    @property
    def leaves(self) -> int:
        return sum(node.split is None for _, _, node in flatten(self.root))

    @property
    def depth(self) -> int:
        depth, level = 0, [self.root]
        while level := [
            child for node in level if node.split for child in node.split.branches.values()
        ]:
            depth += 1
        return depth

    def __getstate__(self) -> dict[str, object]:
        """`pickle` and `deepcopy` recurse, but not into a node that they have met: leaves first."""
        nodes = [node for _, _, node in reversed(flatten(self.root, with_pruned=True))]
        return {"nodes": nodes} | {part.name: getattr(self, part.name) for part in fields(self)}

    def __setstate__(self, state: dict[str, object]) -> None:
        for part in fields(self):
            setattr(self, part.name, state[part.name])

    def __str__(self) -> str:
        return to_text(self.root)

    def __repr__(self) -> str:
        size = Message("tree.size", leaves=self.leaves, depth=self.depth)
        return f"<Tree for {self.target.name!r}: {size}>"

    @cached_property
    def _lineup(self) -> Lineup:
        return Lineup(self.features)

    def _line_up(self, row: Given | DataFrame) -> tuple[Row, Message | None]:
        """The row with one cell for each column, and any reason to doubt that they are in place."""
        if is_frame(row):
            rows = frame_rows(row, self.features)
            if len(rows.cells) != 1:
                raise DataError("not_one_row", count=len(rows.cells))
            self.checked_answers(rows)  # refuses a column that is lacking
            return rows.cells[0], None
        if (named := self._by_name(row)) is not None:
            found = [self._lineup.by_names(list(named))]
            given = [cell if cell.__hash__ else plain_value(cell) for cell in named.values()]
        else:
            given = _cells_of(row)
            found = self._lineup.best_for_row(given)
        if len(found) != 1:
            raise refusal(self._lineup, given, found, None)
        cells = found[0].arrange(given)
        for feature in self.inputs:
            if feature.numeric:
                feature.value_of[cells[feature.index]]  # refuses text among numbers
        if error := self._misspelt(found[0], cells):
            raise error
        return cells, self._misfit(cells) if found[0].unusual else None

    def _by_name(self, row: Any) -> dict[object, Any] | None:
        """The row's cells, if it names them. A named tuple has to name every input for that."""
        if hasattr(row, "items"):
            return dict(row.items())
        if hasattr(row, "_asdict"):
            absent = self._lineup.by_names(row._fields).absent
            return None if any(column.is_input for column in absent) else row._asdict()
        return None

    def _misspelt(self, reading: Reading | None, cells: Row) -> DataError | None:
        """A column left out is missing, unless an unknown name suggests that it was misspelt."""
        if reading is None or not reading.may_be_misspelt:
            return None
        ends = find_ends(self.root, cells, self.gap_rule)
        asked = {name for end in ends for name, _ in end.path}
        asked |= {end.node.split.feature.name for end in ends if end.node.split}
        lacking = [column.name for column in reading.absent if column.name in asked]
        return (
            DataError("lacks_columns", columns=lacking, found=reading.headings) if lacking else None
        )

    def _text_among_numbers(self, rows: Rows) -> dict[int, DataError]:
        """Text in a numeric column is a mistake even where the row's path never asks for it."""
        problems: dict[int, DataError] = {}
        for feature in self.inputs:
            cell_of = itemgetter(feature.index)
            refused = {}
            cells = set(map(cell_of, rows.cells)) if feature.numeric else set()
            for cell in cells.difference(feature.value_of):
                try:
                    feature.value_of[cell]
                except DataError as error:
                    refused[cell] = error
            for at, cell in enumerate(map(cell_of, rows.cells) if refused else ()):
                if cell in refused:
                    problems.setdefault(at, _in_row(rows.numbers[at], refused[cell]))
        return problems


def as_tree(given: object) -> Tree:
    """A tree as it is, or a nested dict as a tree."""
    if isinstance(given, Mapping):
        return Tree.from_dict(given)
    if not isinstance(given, Tree):
        raise DataError("not_tree", kind=type(given).__name__)
    return given


def _cells_of(row: object) -> list[object]:
    if not isinstance(row, Iterable):
        raise DataError("not_rows")
    return [row] if isinstance(row, str) else list(row)


def _in_row(number: int, error: DataError) -> DataError:
    return DataError("in_row", row=number, problem=error.message)
