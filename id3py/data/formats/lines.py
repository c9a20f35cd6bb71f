"""A long text's lines, a few at a time. A list of them all is several times the text's size."""

import io
from collections.abc import Iterator
from itertools import chain

BLOCK = 1 << 16  # characters


def blocks_of(text: str, start: int = 0, stop: int | None = None) -> Iterator[str]:
    """The text from `start` to `stop`, in pieces that each hold whole lines."""
    stop = len(text) if stop is None else stop
    while start < stop:
        end = text.find("\n", start + BLOCK, stop) + 1 or stop
        yield text[start:end]
        start = end


def lines_of(text: str, start: int = 0, stop: int | None = None) -> Iterator[str]:
    """The lines from `start` to `stop`, each with its line break."""
    return chain.from_iterable(map(io.StringIO, blocks_of(text, start, stop)))
