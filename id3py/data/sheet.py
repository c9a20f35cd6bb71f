"""What every format's reader hands back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ..messages import Message

Row = list[str]

SAMPLE_ROWS = 30  # enough to tell one of a file's tables from another


def _own_line(index: int) -> int:
    return index + 1


@dataclass
class Declared:
    """What a file says about one of its columns."""

    role: str
    values: list[str] = field(default_factory=list)  # if it lists them, there are no others


@dataclass
class Sheet:
    """Rows of text, top to bottom, still with any title, header and empty rows."""

    rows: Iterable[Row]
    form: str  # "text", "markdown", "list", "arff", "orange", "xlsx" or "frame"
    names: list[str] | None = None  # set when the format itself names the columns
    header: bool | None = None  # set when the format says whether the first row is a header
    keyed: bool = False  # whether each row names its own cells, as a dict does
    separator: str | None = None
    text: str = ""  # for the form "text": what was cut into rows
    commented: bool = False  # whether a line starts like a comment, and not within quotes
    line_of: Callable[[int], int] = _own_line  # where a row stands in the source
    declared: dict[int, Declared] = field(default_factory=dict)  # by the column's place
    tabs: list[str] = field(default_factory=list)  # a workbook's sheets, or a document's tables
    tab: str | None = None  # the one that was read
    rivals: list[str] = field(default_factory=list)  # if it was a guess: the others with a table
    notices: list[Message] = field(default_factory=list)

    def __getstate__(self) -> dict[str, object]:
        """A table's copy needs to know how it was read, but not the reader, which is used up."""
        return vars(self) | {"rows": (), "text": "", "line_of": _own_line}


def has_classes(rows: list[Row]) -> bool:
    """Whether the last cells recur, which tells a table to learn from among several."""
    return len({row[-1].strip() for row in rows}) < len(rows)
