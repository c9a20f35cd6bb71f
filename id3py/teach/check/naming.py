"""Which of the table's columns each fork of a student's tree asks about."""

import re
from collections.abc import Iterator

from ...data.feature import Feature
from ...data.values import fold
from ...messages import DataError
from .answer import Answer, Fork, fits, nodes_of
from .spelling import are_akin, letters

Matching = dict[Fork, Feature]

NUMBERED = re.compile(r"(\D*)([0-9]{1,4})\D*")  # 0, x1, feature_2 or F3-HOME


class Namer:
    """Matches forks to columns by name, else by position, else by the values on their branches."""

    def __init__(self, answer: Answer, columns: list[Feature]) -> None:
        self.answer, self.columns = answer, columns
        self.forks: dict[str, list[Fork]] = {}
        for node in nodes_of(answer):
            if isinstance(node, Fork):
                self.forks.setdefault(node.name, []).append(node)
        self.named = {name: column for name in self.forks if (column := self._column_named(name))}
        self._fitting: dict[str, list[Feature]] = {}

    def starts(self) -> list[Matching]:
        """The matchings to try. A fork that is left out has to be matched by its values."""
        if by_position := list(self._by_position()):
            return by_position
        matching: Matching = {}
        for name, column in self.named.items():
            matching |= dict.fromkeys(self.forks[name], column)
        for name in self.forks:
            if name in self.named:
                continue
            free = self.free_columns(name, matching)
            if not free:
                known = [column.name for column in self.columns if column.is_input]
                raise DataError("unknown_column", column=name, known=known)
            akin = [column for column in free if are_akin(name, column.name)]
            if len(akin) == 1:
                matching |= dict.fromkeys(self.forks[name], akin[0])
        return [matching]

    def free_columns(self, name: str, matching: Matching) -> list[Feature]:
        """The columns that have the values of this name's branches, and no other name yet."""
        if name not in self._fitting:
            inputs = [column for column in self.columns if column.is_input]
            forks = self.forks[name]
            self._fitting[name] = [
                column for column in inputs if all(fits(fork, column) for fork in forks)
            ]
        taken = set(matching.values())
        return [column for column in self._fitting[name] if column not in taken]

    def guesses(self, matching: Matching) -> list[str]:
        """How the names that are not the table's were read."""
        pairs = {
            (fork.name, column.name)
            for fork, column in matching.items()
            if fork.name not in self.named
        }
        return [f"{name} → {column}" for name, column in sorted(pairs)]

    def is_sure(self, matching: Matching) -> bool:
        """Whether no name was matched by values that another column has too."""
        return all(
            len(self._fitting.get(fork.name, ())) < 2 or are_akin(fork.name, column.name)
            for fork, column in matching.items()
        )

    def _column_named(self, name: str) -> Feature | None:
        for spell in (str, fold, letters):
            found = [column for column in self.columns if spell(column.name) == spell(name)]
            if len(found) == 1 and spell(name):
                return found[0]
        return None

    def _by_position(self) -> Iterator[Matching]:
        """Each way of counting the columns under which numbered names all fit."""
        matches = [NUMBERED.fullmatch(name) for name in self.forks]
        if self.named or not all(matches) or len({match[1] for match in matches if match}) != 1:
            return
        numbers = {match[0]: int(match[2]) for match in matches if match}
        inputs = [column for column in self.columns if column.is_input]
        # A program that deletes each column once it is used counts among those that are left.
        ways = [(self.columns, 0, False), (inputs, 0, False), (inputs, 1, False), (inputs, 0, True)]
        for columns, first, deletes in ways:
            places = {name: number - first for name, number in numbers.items()}
            if matching := _counted(self.answer, columns, places, deletes):
                yield matching


def _counted(
    answer: Answer, columns: list[Feature], places: dict[str, int], deletes: bool
) -> Matching | None:
    matching: Matching = {}
    pending = [(answer, columns)]
    for fork, left in pending:
        if not isinstance(fork, Fork):
            continue
        place = places[fork.name]
        if not (0 <= place < len(left) and left[place].is_input and fits(fork, left[place])):
            return None
        matching[fork] = left[place]
        below = left[:place] + left[place + 1 :] if deletes else left
        pending += [(child, below) for child in fork.branches.values()]
    return matching
