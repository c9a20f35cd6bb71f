"""What every format's reader hands back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ..messages import Message

Row = list[str]


@dataclass
class Sheet:
    """Rows of text, top to bottom, still with any title, header and empty rows."""

    rows: Iterable[Row]
    form: str  # "text", "markdown", "list", "arff" or "xlsx"
    names: list[str] | None = None  # set when the format itself names the columns
    header: bool | None = None  # set when the format says whether the first row is a header
    separator: str | None = None
    text: str = ""  # for the form "text": what was cut into rows
    line_of: Callable[[int], int] = lambda index: index + 1  # where a row stands in the source
    declared: dict[int, list[str] | None] = field(default_factory=dict)  # values; None: numeric
    tabs: list[str] = field(default_factory=list)  # the sheets of a workbook
    tab: str | None = None
    notices: list[Message] = field(default_factory=list)
