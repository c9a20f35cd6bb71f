"""The names, values and classes in which a table is written for a program."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from .cases import Case, Rows
from .values import is_single, text_of

Plan = Rows  # a table of numbers that count from 0, which any words can spell


@dataclass(frozen=True)
class Words:
    names: tuple[Any, ...]
    values: tuple[tuple[Any, ...], ...]  # of each column
    classes: tuple[Any, ...]
    target: Any = "class"  # the name of the class column

    def spell(self, plan: Plan) -> Case:
        rows = [
            (*(values[code] for values, code in zip(self.values, row[:-1])), self.classes[row[-1]])
            for row in plan
        ]
        return Case(tuple(rows), self.names[: len(plan[0]) - 1])

    def of(self, case: Case) -> "Words":
        """The words for just the columns that this case has."""
        values = dict(zip(self.names, self.values))
        return replace(self, names=case.names, values=tuple(values[name] for name in case.names))

    def name_of(self, word: Any) -> Any:
        """The column that this word names, or None."""
        return self._names.get(text_of(word)) if _is_word(word) else None

    def class_of(self, word: Any) -> Any:
        """The class that this word is, or None."""
        return self._classes.get(text_of(word)) if _is_word(word) else None

    def columns_with(self, word: Any) -> list[Any]:
        """The names of the columns that have this word as a value."""
        return self._columns.get(text_of(word), []) if _is_word(word) else []

    @property
    def is_text(self) -> bool:
        return isinstance(self.classes[0], str)

    @cached_property
    def _names(self) -> dict[str, Any]:
        return {text_of(name): name for name in self.names}

    @cached_property
    def _classes(self) -> dict[str, Any]:
        return {text_of(label): label for label in self.classes}

    @cached_property
    def _columns(self) -> dict[str, list[Any]]:
        columns: dict[str, list[Any]] = {}
        for name, values in zip(self.names, self.values):
            for value in values:
                columns.setdefault(text_of(value), []).append(name)
        return columns


def _is_word(word: Any) -> bool:
    return word is not None and (
        is_single(word) or getattr(type(word), "__module__", "") == "numpy"
    )


def words_of(case: Case, target: Any = "class") -> Words:
    """The words that a table has."""
    *values, classes = (tuple(dict.fromkeys(column)) for column in zip(*case.rows))
    return Words(case.names, tuple(values), classes, target)


# Each value belongs to one column alone, so a tree can be read even if it names no column.
COLUMNS = {
    "weight": ("light", "heavy", "medium"),
    "form": ("round", "square", "long"),
    "skin": ("smooth", "rough", "hairy"),
    "taste": ("sweet", "sour", "bitter"),
    "smell": ("faint", "strong", "fresh"),
    "stalk": ("thin", "thick", "bent"),
    "season": ("summer", "winter", "spring"),
}
PLAIN = Words(tuple(COLUMNS), tuple(COLUMNS.values()), ("red", "blue", "green"))
# One value is a part of another, which shows a program that compares them with `in`.
SHARED_VALUES = (("low", "lower", "high"),) * len(COLUMNS)
# Some programs take only small whole numbers, and some only 0 and 1.
CODES = replace(PLAIN, values=((0, 1, 2),) * len(COLUMNS), classes=(0, 1, 2))
BITS = replace(PLAIN, values=((0, 1),) * len(COLUMNS), classes=(0, 1))
