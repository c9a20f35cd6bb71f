"""Pauses Python's garbage collector, for work that makes many objects and no cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    was_on = gc.isenabled()
    if was_on:  # else another thread may have paused it, and be about to start it again
        gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
