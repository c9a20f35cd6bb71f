"""The worker's copy of the page's lesson, and everything worked out from it so far."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from ..data.cells import Cells, read_cells
from ..data.feature import Feature
from ..data.formats import ZIP, decode, sheet_of_bytes, sheet_of_text
from ..data.sheet import Sheet
from ..data.table import Table, table_of_cells
from ..export.saved import tree_in
from ..learn.criteria import CRITERIA
from ..learn.given import prune
from ..learn.grow import Progress
from ..learn.options import BOOKS, BOUNDS, CHOICES, VALIDATED_PRUNING, Forced, Options, make_options
from ..learn.training import Training, features_of
from ..messages import DataError
from ..rows import Rows
from ..rows.sheets import rows_in
from ..teach.practice import Practice, Step
from ..teach.working import Explorer
from ..teach.writer import Writer
from ..tree.model import Tree
from ..tree.nodes import Node, flatten, path_key
from .replies import Setting, Sheets

Result = TypeVar("Result")
Json = dict[str, Any]

BLANK: Json = {
    **dict.fromkeys(("data", "rows", "validation", "testRows"), ""),  # text, or a file's bytes
    **{"reading": {}, "roles": [], "spellings": [], "recorded": {}, "sheets": []},
    **{"book": "", "options": {}, "ranges": [], "force": []},
    **{"lang": "en", "digits": 3},
}
NOT_A_CLASS = ("ignored", "number", "count")
DEFAULTS = {name: getattr(Options(), name) for name in (*CHOICES, *BOUNDS)}


class Lesson:
    """Each result is kept until something that it was made from changes."""

    def __init__(self, progress: Progress | None) -> None:
        self.fields = dict(BLANK)
        self.file_names: dict[str, str] = {}
        self.sheets: dict[str, Sheets] = {}  # those of each field, as it was last read
        self.progress = progress
        self._kept: dict[str, tuple[list[object], Any]] = {}

    def keep(self, name: str, sources: list[object], make: Callable[[], Result]) -> Result:
        """What `make` returns or refuses, from the last call if `sources` are still the same."""
        if name not in self._kept or not _same(self._kept[name][0], sources):
            self._kept.pop(name, None)  # free the old result before building the new one
            try:
                self._kept[name] = (sources, make())
            except DataError as error:
                self._kept[name] = (sources, error.with_traceback(None))
        result: Result = self._kept[name][1]
        if isinstance(result, DataError):
            raise result.with_traceback(None)
        return result

    @property
    def lang(self) -> str:
        return str(self.fields["lang"])

    @property
    def writer(self) -> Writer:
        criterion = CRITERIA.get(str(self.settings["criterion"]), Writer.criterion)
        return Writer(criterion, self.lang, self.fields["digits"])

    def choice(self, name: str) -> Any:
        """How to read the table: the user's choice, else what a link recorded, else None."""
        chosen = self.fields["reading"].get(name)
        if chosen is not None:
            return chosen
        recorded = self.fields["recorded"].get("reading", {}).get(name)
        if name == "target" and dict(self.fields["roles"]).get(recorded) in NOT_A_CLASS:
            return None
        return recorded

    def is_workbook(self, field: str) -> bool:
        source = self.fields[field]
        return not isinstance(source, str) and source.startswith(ZIP)

    def decoded(self, field: str) -> tuple[str | None, str | None]:
        """The text in a field and its encoding; no text for a workbook, no encoding if pasted."""
        source = self.fields[field]
        if isinstance(source, str) or self.is_workbook(field):
            return source if isinstance(source, str) else None, None
        encoding = self.choice("encoding") if field == "data" else None
        return self.keep(f"{field} text", [source, encoding], lambda: decode(source, encoding))

    def sheet(self, field: str, separator: str | None = None, tab: str | None = None) -> Sheet:
        """A choice of sheet waits, unused, while there is no such sheet."""
        text, encoding = self.decoded(field)
        self.sheets[field] = {"names": [], "chosen": None}
        try:
            if text is None:
                sheet = sheet_of_bytes(self.fields[field], tab=tab)
            else:
                guessed = None if self.choice("encoding") else encoding
                sheet = sheet_of_text(text, separator, guessed, tab)
        except DataError as error:
            if error.message.key != "error.no_sheet":
                raise
            return self.sheet(field, separator)
        self.sheets[field] = {"names": sheet.tabs, "chosen": sheet.tab}
        return sheet

    @property
    def given(self) -> Tree | None:
        """The nested dict or saved tree that stands where a table would."""
        text, _ = self.decoded("data")
        return self.keep("given", [text], lambda: tree_in(text or ""))

    @property
    def cells(self) -> Cells:
        if self.given:
            raise DataError("needs_table")
        separator, header, tab, encoding = map(
            self.choice, ("separator", "header", "sheet", "encoding")
        )
        sources = [self.fields["data"], separator, header, tab, encoding]
        return self.keep(
            "cells", sources, lambda: read_cells(self.sheet("data", separator, tab), header)
        )

    @property
    def table(self) -> Table:
        """Choices about a column wait, unused, while no column has that name."""
        cells, decimal = self.cells, self.choice("decimal")
        names = [column.name for column in cells.columns]
        target = self.choice("target") if self.choice("target") in names else None
        roles, spellings = self.by_column("roles"), self.by_column("spellings")
        choices = (target, roles, decimal, spellings)
        return self.keep("table", [cells, *choices], lambda: table_of_cells(cells, *choices))

    @property
    def has_table(self) -> bool:
        try:
            return self.table is not None
        except DataError:
            return False

    @property
    def shown_table(self) -> Table:
        """The table or, if the user's roles are refused, the one that is guessed without them."""
        cells = self.cells
        if self.has_table:
            return self.table
        return self.keep("guessed table", [cells], lambda: table_of_cells(cells))

    def by_column(self, field: str) -> dict[str, str]:
        """The choices in this field that apply to the table's present columns."""
        names = {column.name for column in self.cells.columns}
        if field == "roles":
            names.discard(self.choice("target"))  # its role waits while it is the class
        choices = [*self.fields["recorded"].get(field, []), *self.fields[field]]
        return {name: choice for name, choice in choices if name in names}

    @property
    def settings(self) -> dict[str, Setting]:
        """What each control under Options shows, even where that is refused."""
        return DEFAULTS | BOOKS.get(self.fields["book"], {}) | dict(self.fields["options"])

    @property
    def prunes_on_rows(self) -> bool:
        """Whether pruning takes further rows. A nested dict needs them for its counts, too."""
        method = self.settings["prune"]
        if method in VALIDATED_PRUNING:
            return True
        return bool(method and self.given and not self.given.root.counts)

    @property
    def uses_validation(self) -> bool:
        return bool(self.fields["validation"].strip()) and self.prunes_on_rows

    @property
    def chosen_options(self) -> dict[str, Any]:
        """The user's options, without those whose box is hidden: these wait, and never block."""
        prune, waiting = self.settings["prune"], set()
        if prune != "pessimistic":
            waiting.add("confidence")
        if prune not in VALIDATED_PRUNING or self.uses_validation:
            waiting |= {"validation_share", "seed"}
        if self.settings["missing"] != "weights":
            waiting.add("min_share")
        return {
            name: value for name, value in self.fields["options"].items() if name not in waiting
        }

    @property
    def rules(self) -> Options:
        """The options that do not depend on the table."""
        return make_options(self.fields["book"] or None, **self.chosen_options)

    @property
    def ranges(self) -> dict[str, str]:
        roles = self.table.roles
        chosen = self.by_column("ranges").items()
        return {name: rule for name, rule in chosen if roles[name] == "number" and rule.strip()}

    @property
    def forces(self) -> Forced:
        """Every split that the user has forced, whether or not it applies just now."""
        return {
            path_key(path): split if isinstance(split, str) else (split[0], split[1])
            for path, split in self.fields["force"]
        }

    @property
    def training(self) -> Training:
        table = self.table
        options = replace(self.rules, ranges=self.ranges, force=self.forces)
        if self.uses_validation:
            options = replace(options, validation=self.rows("validation"))
        return self.keep("training", [table, options], lambda: self._train(table, options))

    @property
    def options(self) -> Options:
        """Those that the tree was grown with, and so without any forced split that is waiting."""
        return self.training.options

    @property
    def features(self) -> list[Feature]:
        like = self.given or self.table
        return self.keep("features", [like], lambda: features_of(like))

    @property
    def tree(self) -> Tree:
        given = self.given
        if given is None:
            return self.training.tree
        method = self.settings["prune"]
        if not method or (self.prunes_on_rows and not self.uses_validation):
            return given
        rows = self.rows("validation") if self.uses_validation else None
        choices: Json = {
            "method": method,
            "confidence": self.chosen_options.get("confidence", Options.confidence),
        }
        return self.keep("pruned", [given, rows, choices], lambda: prune(given, rows, **choices))

    @property
    def explorer(self) -> Explorer:
        training = self.training
        return self.keep("explorer", [training], lambda: Explorer(training))

    @property
    def ids(self) -> dict[Node, int]:
        """The number by which the page knows each node."""
        tree = self.tree
        return self.keep(
            "ids",
            [tree],
            lambda: {entry[2]: at for at, entry in enumerate(flatten(tree.root, True))},
        )

    def practice(self, steps: list[Step]) -> Practice:
        table, options = self.table, self.options
        return self.continued("practice", [table, options], lambda: Practice(table, options), steps)

    def continued(
        self, name: str, sources: list[object], start: Callable[[], Practice], steps: list[Step]
    ) -> Practice:
        """The practice after these steps. Those that were taken already are not taken again."""
        run = self.keep(name, sources, start)
        if steps[: len(run.steps)] != run.steps:
            del self._kept[name]
            run = self.keep(name, sources, start)
        return run.follow(steps[len(run.steps) :])

    def rows(self, field: str) -> Rows:
        columns, tab = self.features, dict(self.fields["sheets"]).get(field)

        def read() -> Rows:
            return rows_in(lambda sheet_name: self.sheet(field, tab=sheet_name), tab, columns)

        return self.keep(field, [self.fields[field], columns, tab], read)

    def _train(self, table: Table, options: Options) -> Training:
        training = Training(table, options, progress=self.progress)
        _ = training.tree  # grown now, so that a refusal is kept like any other result
        waiting = training.stale_forces()
        made = {path: name for path, name in options.force.items() if path not in waiting}
        training.options = replace(options, force=made)
        return training


def _same(these: list[object], those: list[object]) -> bool:
    """Plain values are compared by content, and big results by identity."""
    plain = (str, int, float, dict, list, Options)
    return all(a is b or (isinstance(a, plain) and a == b) for a, b in zip(these, those))
