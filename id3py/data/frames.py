"""DataFrames and NumPy arrays as columns. None of their libraries is loaded by us."""

import sys
from collections.abc import Sequence
from typing import Any, Protocol

from ..limits import check_columns, check_rows
from ..messages import DataError
from .cells import Cells, name_columns
from .series import NarwhalsSeries, PandasSeries, Series
from .sheet import Sheet
from .values import cell_text


class DataFrame(Protocol):
    """A pandas or Polars DataFrame, an Arrow table, or a NumPy array."""

    @property
    def shape(self) -> tuple[int, ...]: ...


def is_frame(given: object) -> bool:
    """Whether it is a DataFrame or an Arrow table."""
    return (
        _is_a(given, "pandas", "DataFrame")
        or _is_a(given, "polars", "DataFrame", "LazyFrame")
        or _is_a(given, "pyarrow", "Table")
    )


def has_columns(given: object) -> bool:
    """Whether it is a frame or an array."""
    return is_frame(given) or _is_a(given, "numpy", "ndarray")


def series_in(given: Any) -> list[Series]:
    """The columns of a frame or an array. A plain array's have no names."""
    found: list[Series]
    if _is_a(given, "pandas", "DataFrame"):
        found = [PandasSeries(cell_text(name), column) for name, column in given.items()]
    elif _is_a(given, "polars", "LazyFrame"):
        raise DataError("lazy_frame")
    elif is_frame(given):
        import narwhals  # slow to load, and not on the page

        frame = narwhals.from_native(given, eager_only=True)
        found = list(map(NarwhalsSeries, frame.iter_columns()))
    else:
        found = _of_array(given)
    check_rows(len(given))
    check_columns(len(found))
    return found


def cells_of(columns: Sequence[Series]) -> Cells:
    """These columns, ready to be given their roles."""
    if not columns or not len(columns[0]):
        raise DataError("no_rows")
    has_names = any(column.name for column in columns)
    texts = name_columns([column.column() for column in columns])
    return Cells(texts, Sheet([], "frame"), has_names, [])


def _is_a(given: object, library: str, *classes: str) -> bool:
    """An object cannot come from a library that has not been loaded."""
    module = sys.modules.get(library)
    return module is not None and any(isinstance(given, getattr(module, name)) for name in classes)


def _of_array(cells: Any) -> list[Series]:
    if cells.dtype.names and cells.ndim == 1:
        return [Series(name, _decoded(cells[name])) for name in cells.dtype.names]
    if cells.ndim != 2:
        raise DataError("bad_shape", shape=str(cells.shape))
    plain = getattr(cells, "A", cells)  # a matrix's columns would be matrices
    return [Series("", _decoded(column)) for column in plain.T]


def _decoded(cells: Any) -> Any:
    return cells.astype(str) if cells.dtype.kind == "S" else cells
