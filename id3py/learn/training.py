"""From a table and options to a finished tree: hold rows back, grow, prune."""

from dataclasses import dataclass
from functools import cached_property
from typing import Unpack

from ..collector import collector_paused
from ..data.feature import Feature
from ..data.frames import DataFrame
from ..data.table import Table, as_table
from ..limits import MAX_CLASSES
from ..messages import DataError, Message
from ..rows import Rows
from ..rows.sheets import rows_for
from ..tree.model import Tree
from ..tree.nodes import Path, find, path_text
from ..tree.walk import GapRule
from .criteria import CRITERIA
from .fast.frame import Frame
from .fast.root import root_of
from .fast.search import search_for
from .grow import Grower, Progress
from .inputs import Input, prepare
from .keywords import Keywords, Reading, table_and_options
from .labelled import own_rows, validation_doubts
from .options import ForcedSplit, Options, column_and_threshold, forced_text
from .sampling import Sample


class Training:
    """One run of the learner, on all of a table's rows or on some."""

    features: list[Feature]
    inputs: list[Input]
    frame: Frame

    def __init__(
        self,
        table: Table,
        options: Options,
        rows: Sample | None = None,
        progress: Progress | None = None,
        like: "Training | None" = None,
    ) -> None:
        """`like` is an earlier run on the same table and options, whose masks can be used again."""
        classes = table.classes
        if len(classes.values) > MAX_CLASSES:
            raise DataError("too_many_classes", column=table.target, limit=f"{MAX_CLASSES:,}")
        self.table, self.options, self.progress = table, options, progress
        self.criterion = CRITERIA[options.criterion]
        self.rows = rows or Sample.of(table)
        self.held: Sample | None = None
        if options.validates and options.validation is None:
            share = options.validation_share
            self.rows, self.held = self.rows.hold_back(classes.codes, share, options.seed)
        if like and (not options.ranges or like.rows == self.rows):
            self.features, self.inputs, self.frame = like.features, like.inputs, like.frame
        else:
            self.features, self.inputs = prepare(table, options, self.rows)
            self.frame = Frame(range(len(table)), self.inputs)
        self.root = root_of(self.frame, classes, self.rows)
        self.search = search_for(self.criterion, self.root, len(classes.values), options.min_share)
        self.grower = Grower(options, self.search, self.rows.lightest)

    @cached_property
    def tree(self) -> Tree:
        if self.progress:
            self.grower.on_leaf = _Meter(self.root.weight, self.progress).add
        gap_rule = GapRule(self.options.missing == "weights", self.options.min_share)
        with collector_paused():
            tree = Tree(self.grower.grow(self.root), self.features, gap_rule)
        if self.progress:
            self.progress(1)
        if self.options.prune:
            from .prune import prune_by  # loads `statistics`, which would slow every start

            prune_by(tree, self.options, lambda: self.validation)
        return tree

    @cached_property
    def validation(self) -> Rows:
        """The rows that pruning is judged on."""
        given = self.options.validation
        if given is None:
            return own_rows(self.table, self.held or Sample([]))
        return rows_for(given, self.features)

    def validation_doubts(self) -> list[Message]:
        """Notices about the validation rows, if the user gave them."""
        if not self.options.validates or self.options.validation is None:
            return []
        return validation_doubts(self.tree, self.validation)

    def checked(self) -> "Training":
        """This run, unless a forced split could not be made."""
        for path in self.stale_forces():
            split = forced_text(self.options.force[path])
            raise DataError("cannot_force", column=split, path=path_text(path))
        return self

    def stale_forces(self) -> list[Path]:
        """The forced splits that could not be made: no such node, or no such candidate there."""

        root = self.tree.root

        def is_made(path: Path, wanted: ForcedSplit) -> bool:
            try:
                _, node = find(root, path)[-1]
            except DataError:
                return False
            column, threshold = column_and_threshold(wanted)
            if node.grown is None or node.grown.feature.name != column:
                return False
            return threshold is None or threshold == node.grown.threshold

        return [path for path, wanted in self.options.force.items() if not is_made(path, wanted)]


def fit(
    table: Table | DataFrame, *, progress: Progress | None = None, **options: Unpack[Keywords]
) -> Tree:
    """The tree for a table, a DataFrame or an array."""
    return Training(*table_and_options(table, options), progress=progress).checked().tree


def check_forces(table: Table, options: Options) -> None:
    """Refuse a forced split that the whole table's tree cannot make. A part of it may lack one."""
    if options.force:
        Training(table, options).checked()


def gains(table: Table | DataFrame, **reading: Unpack[Reading]) -> dict[str, float]:
    """The information gain of each usable column at the root; 0 for a column of one value."""
    if unknown := sorted(reading.keys() - Reading.__annotations__.keys()):
        raise DataError("unknown_option", option=unknown[0], allowed=list(Reading.__annotations__))
    table = as_table(table, **reading)
    training = Training(table, Options())
    found = {column.name: column.score for column in training.search.candidates(training.root)}
    usable = [name for name, role in table.roles.items() if role in ("category", "number")]
    return {name: gain if (gain := found.get(name, 0)) > 1e-13 else 0.0 for name in usable}


def features_of(like: Tree | Table | DataFrame) -> list[Feature]:
    """The columns that further rows have to match."""
    if isinstance(like, Tree):
        return like.features
    return prepare(as_table(like), Options(), Sample([]))[0]


@dataclass
class _Meter:
    """Reports progress as the share of the rows that have reached a leaf."""

    total: float
    report: Progress
    done: float = 0
    reported: float = 0

    def add(self, weight: float) -> None:
        self.done += weight
        if self.done - self.reported > self.total / 100:
            self.reported = self.done
            self.report(min(1, self.done / self.total))
