"""One column of a DataFrame or an array. Its type is believed, and its values keep theirs."""

from array import array
from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import Any

from ..messages import DataError
from .cells import TextColumn
from .coding import Codes, code_cells, pick, recode
from .columns import are_plain_numbers
from .given import NUMBER_TYPES, GivenNumbers, GivenValues, code_numbers, plain_value
from .values import GAPS, Value, cell_text

NUMPY_KINDS = {"f": "numbers", "i": "numbers", "u": "numbers", "U": "text"}


class Series:
    """A column of a NumPy array, or of whatever else has `tolist`."""

    def __init__(self, name: str, source: Any, kind: str = "") -> None:
        """`kind` is "numbers", "categories", "objects", or "text" whose type was lost."""
        self.name, self.source = name, source
        self.kind = kind or NUMPY_KINDS.get(source.dtype.kind, "objects")

    def __len__(self) -> int:
        return len(self.source)

    def cells(self) -> Sequence[Value | None]:
        """Each row's value, with None or NaN for a gap."""
        if self.kind == "numbers" and NUMBER_TYPES.issuperset(map(type, cells := self._listed())):
            return cells
        return pick(*self.coded)

    def cells_at(self, places: Sequence[int]) -> Sequence[Value | None]:
        """The same for these rows alone."""
        if self.kind == "numbers":  # they may all differ, which makes coding slow
            return pick(self.cells(), places)
        values, codes = self.coded
        return pick(values, pick(codes, places))

    def for_numpy(self) -> Any:
        """The cells in a form that NumPy can take."""
        return self.source

    @cached_property
    def coded(self) -> tuple[list[Value | None], Codes]:
        """The distinct values as first met, and each row's index among them."""
        distinct, codes = self._as_given
        return list(map(plain_value, distinct)), codes

    @cached_property
    def _as_given(self) -> tuple[list[Any], Codes]:
        try:
            return self._distinct()
        except TypeError:  # a cell such as a list, which only its text can tell from another
            return code_cells(list(map(plain_value, self._listed())))

    def column(self) -> TextColumn:
        """The column, ready to be given its role."""
        if self.kind == "numbers" and (found := code_numbers(self._listed())):
            return self._of_numbers(*found)
        values, codes = self.coded
        if self._lost_its_type():
            return TextColumn(self.name, list(map(cell_text, values)), codes)
        column = TextColumn(self.name, GivenValues(values), codes, role="category")
        for code, value in enumerate(values):
            if value in (inf, -inf):
                raise DataError("not_finite", place=column.first_row(code), column=self.name)
        if self.kind != "categories" and (found := code_numbers(values)):
            return self._of_numbers(found[0], recode(codes, found[1]))
        return column

    def _lost_its_type(self) -> bool:
        """NumPy makes text of numbers beside words, and `read_csv` of numbers beside a "?"."""
        if self.kind != "objects":
            return self.kind == "text"
        strings = [cell_text(cell) for cell in self._as_given[0] if isinstance(cell, str)]
        others = [cell for cell in strings if cell not in GAPS]
        return len(others) < len(strings) and are_plain_numbers(others)

    def _of_numbers(self, numbers: GivenNumbers, codes: Codes) -> TextColumn:
        """Whole numbers may be measurements or codes, so their role is left to the usual guess."""
        has_floats = float in map(type, numbers.numbers)
        return TextColumn(self.name, numbers, codes, role="number" if has_floats else None)

    def _listed(self) -> list[Any]:
        cells: list[Any] = self.source.tolist()
        return cells

    def _distinct(self) -> tuple[list[Any], Codes]:
        return code_cells(self._listed())


class PandasSeries(Series):
    """pandas can code a column without making a Python object of each cell."""

    def __init__(self, name: str, source: Any) -> None:
        is_categorical = source.dtype.name.startswith(("category", "dictionary"))  # or Arrow's
        super().__init__(name, source, "categories" if is_categorical else "")
        if self.kind == "text":  # Arrow's strings are strings by choice
            self.kind = "objects"

    def _distinct(self) -> tuple[list[Any], Codes]:
        import pandas

        cells = self.source.array
        if isinstance(cells, pandas.Categorical):
            codes, met = pandas.factorize(cells.codes)
            distinct = list(pick([*cells.categories.tolist(), None], met.tolist()))  # a gap is -1
        else:
            codes, met = cells.factorize(use_na_sentinel=False)
            distinct = met.tolist()
        if len(distinct) > 255:
            return distinct, array("I", codes.astype("uint32").tobytes())
        return distinct, codes.astype("uint8").tobytes()


class NarwhalsSeries(Series):
    """A column of Polars, Arrow, or any other library that narwhals speaks for."""

    def __init__(self, source: Any) -> None:
        import narwhals

        if source.dtype in (narwhals.Categorical, narwhals.Enum):
            kind = "categories"
        else:
            kind = "numbers" if source.dtype.is_numeric() else "objects"
        super().__init__(cell_text(source.name), source, kind)

    def for_numpy(self) -> Any:
        import narwhals

        is_whole = self.source.dtype.is_integer()  # NumPy has no type for the longest of these
        return self.source.cast(narwhals.Float64) if is_whole else self.source

    def _listed(self) -> list[Any]:
        cells: list[Any] = self.source.to_list()
        return cells
