"""Silences one library's warnings for a while, and no one else's."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any


@contextmanager
def warnings_ignored(module: str) -> Iterator[None]:
    """`warnings.catch_warnings` swaps the whole list of filters, which is not safe with threads."""
    filters: Any = warnings.filters
    ours = ("ignore", None, Warning, re.compile(module), 0)
    filters.insert(0, ours)
    try:
        yield
    finally:
        with suppress(ValueError):  # another thread may have reset the filters
            filters.remove(ours)
