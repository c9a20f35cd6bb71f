"""DataFrames and NumPy arrays as columns. No library is loaded until one of those is given."""

import sys
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, Protocol

from ..limits import check_columns, check_rows
from ..messages import DataError
from .cells import Cells, TextColumn, name_columns
from .coding import Codes, code_cells, pick, recode
from .given import NUMBER_TYPES, GivenNumbers, GivenValues, code_numbers, plain_value
from .sheet import Sheet
from .values import Value, cell_text

FRAME_LIBRARIES = ("pandas", "polars", "pyarrow")


class DataFrame(Protocol):
    """A pandas or Polars DataFrame, an Arrow table, or a NumPy array."""

    @property
    def shape(self) -> tuple[int, ...]: ...


@dataclass
class Series:
    """One column of a DataFrame or an array."""

    name: str
    kind: str  # "numbers", "categories" or "text" if its type says so; else "objects"
    source: Any  # a narwhals Series, or an array

    def cells(self) -> Sequence[Value | None]:
        """Each row's value, with None or NaN for a gap."""
        if self.kind == "numbers" and NUMBER_TYPES.issuperset(map(type, cells := self._listed())):
            return cells
        return pick(*self._coded())

    def column(self) -> TextColumn:
        if self.kind == "numbers" and (found := code_numbers(self._listed())):
            return self._of_numbers(*found)
        values, codes = self._coded()
        if self.kind == "text":
            return TextColumn(self.name, list(map(cell_text, values)), codes)
        column = TextColumn(self.name, GivenValues(values), codes, role="category")
        for code, value in enumerate(values):
            if value in (inf, -inf):
                raise DataError("not_finite", place=column.first_row(code), column=self.name)
        if self.kind != "categories" and (found := code_numbers(values)):
            return self._of_numbers(found[0], recode(codes, found[1]))
        return column

    def _of_numbers(self, numbers: GivenNumbers, codes: Codes) -> TextColumn:
        """Whole numbers may be measurements or codes, so their role is left to the usual guess."""
        has_floats = float in map(type, numbers.numbers)
        return TextColumn(self.name, numbers, codes, role="number" if has_floats else None)

    def _listed(self) -> list[Any]:
        cells: list[Any] = self.source.to_list() if self._is_narwhals else self.source.tolist()
        return cells

    @property
    def _is_narwhals(self) -> bool:
        return hasattr(self.source, "to_native")

    def _coded(self) -> tuple[list[Value | None], Codes]:
        """The distinct values as first met, and each row's index among them."""
        try:
            distinct, codes = self._distinct()
        except TypeError:  # a cell such as a list, which only its text can tell from another
            distinct, codes = code_cells(list(map(plain_value, self._listed())))
        return list(map(plain_value, distinct)), codes

    def _distinct(self) -> tuple[list[Any], Codes]:
        if not (self._is_narwhals and self.source.implementation.is_pandas()):
            return code_cells(self._listed())
        # pandas can do this without making a Python object of each cell, but narwhals cannot ask.
        codes, distinct = self.source.to_native().array.factorize(use_na_sentinel=False)
        if len(distinct) > 255:
            return distinct.tolist(), array("I", codes.astype("uint32").tobytes())
        return distinct.tolist(), codes.astype("uint8").tobytes()


def is_frame(given: object) -> bool:
    """Whether it is a DataFrame or an Arrow table."""
    kinds = type(given).__mro__
    is_theirs = any(kind.__module__.partition(".")[0] in FRAME_LIBRARIES for kind in kinds)
    return is_theirs and hasattr(type(given), "columns")


def is_array(given: object) -> bool:
    numpy = sys.modules.get("numpy")
    return numpy is not None and isinstance(given, numpy.ndarray)


def has_columns(given: object) -> bool:
    return is_array(given) or is_frame(given)


def series_in(given: Any) -> list[Series]:
    """The columns of a DataFrame or an array. A plain array's have no names."""
    found = _of_array(given) if is_array(given) else _of_frame(given)
    check_rows(len(given))
    check_columns(len(found))
    return found


def cells_of(columns: Sequence[Series]) -> Cells:
    """These columns, ready to be given their roles."""
    if not columns or not len(columns[0].source):
        raise DataError("no_rows")
    has_names = any(column.name for column in columns)
    texts = name_columns([column.column() for column in columns])
    return Cells(texts, Sheet([], "frame"), has_names, [])


def _of_frame(native: Any) -> list[Series]:
    import narwhals  # slow to load, and not on the page

    try:
        frame = narwhals.from_native(native, eager_only=True)
    except narwhals.exceptions.DuplicateError:
        name_columns([TextColumn(cell_text(name), [], b"") for name in native.columns])
        raise  # unless that has named the two columns
    except TypeError:
        raise DataError("lazy_frame") from None
    return [
        Series(cell_text(column.name), _kind(column, narwhals), column)
        for column in frame.iter_columns()
    ]


def _kind(column: Any, narwhals: Any) -> str:
    if column.dtype in (narwhals.Categorical, narwhals.Enum):
        return "categories"
    return "numbers" if column.dtype.is_float() or column.dtype.is_integer() else "objects"


def _of_array(cells: Any) -> list[Series]:
    if cells.dtype.names and cells.ndim == 1:
        return [series_of_array(name, cells[name]) for name in cells.dtype.names]
    if cells.ndim != 2:
        raise DataError("bad_shape", shape=str(cells.shape))
    if not hasattr(cells, "mask"):
        cells = sys.modules["numpy"].asarray(cells)  # a matrix's columns would be matrices
    return [series_of_array("", column) for column in cells.T]


def series_of_array(name: str, cells: Any) -> Series:
    """NumPy turns a mix of numbers and words into text, so that type tells nothing."""
    kinds = {"f": "numbers", "i": "numbers", "u": "numbers", "U": "text", "S": "text"}
    kind = kinds.get(cells.dtype.kind, "objects")
    return Series(name, kind, cells.astype(str) if cells.dtype.kind == "S" else cells)
