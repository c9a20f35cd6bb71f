"""How much input we take. Past a limit the answer is a quick refusal, never a hang."""

from .messages import DataError

MAX_BYTES = 50 * 1024 * 1024
MAX_TREE_BYTES = 400 * 1024 * 1024  # a saved tree can be much larger than its table
SAVED_TREE = '"id3py-tree"'  # what such a file says of itself, within its first bytes
MAX_ROWS = 1_000_000
SPARE_ROWS = 1_000  # a rough count may take this many headers, titles and notes for rows
MAX_COLUMNS = 2_000
MAX_CLASSES = 1_000
MAX_COUNT = 1_000_000_000  # the rows that one row may stand for
MAX_DEPTH = 250
MAX_PROGRAM = 100_000  # characters
MAX_RUN = 2_000, 40  # the rows and columns on which a program is run
CODE_SECONDS = 13  # for the whole check of a program that cannot be stopped from within


def size_limit(data: bytes) -> int:
    """How many bytes a file may have that starts with `data`."""
    return MAX_TREE_BYTES if SAVED_TREE.encode() in data[:200] else MAX_BYTES


def check_bytes(count: int, limit: int = MAX_BYTES) -> None:
    if count > limit:
        raise DataError("too_big", limit=limit >> 20)


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise DataError("too_many_rows", limit=f"{MAX_ROWS:,}")


def surely_too_many_rows() -> int:
    """The rough count of rows at which a table is past the limit, whatever is skipped in it."""
    return MAX_ROWS + SPARE_ROWS + 1


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise DataError("too_many_columns", limit=f"{MAX_COLUMNS:,}")


def check_program(source: str) -> None:
    if len(source) > MAX_PROGRAM:
        raise DataError("code_too_long", limit=f"{MAX_PROGRAM:,}")


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise DataError("too_deep", limit=MAX_DEPTH)
