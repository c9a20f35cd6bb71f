"""How much input we take. Past a limit the answer is a quick refusal, never a hang."""

from .messages import DataError

MAX_BYTES = 50 * 1024 * 1024
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_CLASSES = 1_000
MAX_DEPTH = 250


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise DataError("too_big", limit=MAX_BYTES >> 20)


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise DataError("too_many_rows", limit=f"{MAX_ROWS:,}")


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise DataError("too_many_columns", limit=f"{MAX_COLUMNS:,}")


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise DataError("too_deep", limit=MAX_DEPTH)
