"""The shape of every reply. `python -m web.tools.replies` writes the page's types from these."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

Pairs = Sequence[tuple[str, str]]
Path = Pairs  # (column, branch) from the root down, with each branch as text
Setting = str | float | bool | None
Point = tuple[float, float]

# Parent, key, branch text, column or -1, class or -1, and [class, weight, class, weight ...].
FlatLeaf = tuple[int, str, str, int, int, list[float]]
# The same, and then its marks (f: forced, p: pruned) and the columns that tie there.
FlatFork = tuple[int, str, str, int, int, list[float], str, Sequence[str]]


class FlatTree(TypedDict):
    nodes: list[FlatLeaf | FlatFork]
    columns: list[str]
    classes: list[str]


class FormField(TypedDict):
    name: str
    values: list[str]
    listed: bool
    start: str


class TreeReply(FlatTree):
    dict: str
    size: str
    predicts: str
    form: list[FormField]
    inputs: list[str]
    pruned: bool
    notices: list[str]
    waiting: str  # about forced splits that do not apply just now


class Notice(TypedDict):
    text: str
    flip: tuple[str, str] | None  # a column, and the other choice about its spellings


class ColumnRole(TypedDict):
    name: str
    role: str


class TableReply(TypedDict):
    columns: list[ColumnRole]
    target: str
    nextTarget: str | None
    rows: int
    size: str
    form: str
    separator: str | None
    header: bool
    notices: list[Notice]


class Sheets(TypedDict):
    names: list[str]
    chosen: str | None


class FirstScreen(TypedDict):
    rules: dict[str, Setting]
    sheets: Sheets
    isGiven: bool  # whether a tree stands where the table would
    prunesOnRows: bool
    table: NotRequired[TableReply]
    tree: NotRequired[TreeReply]
    problem: NotRequired[str]


class GridRow(TypedDict):
    number: int
    cells: list[str]
    gaps: list[int]
    label: int
    weight: str


class GridReply(TypedDict):
    start: int
    first: int
    total: int
    rows: list[GridRow]
    lit: int


class FileText(TypedDict):
    text: str
    encoding: str | None


class Plot(TypedDict):
    x: str
    y: str
    points: list[Point]
    marked: Point
    note: str


class Bar(TypedDict):
    name: str
    title: str
    value: str
    length: float
    best: bool
    chosen: bool
    barred: bool
    html: str | None
    plot: Plot | None
    span: Point | None  # of an opened numeric column: its lowest and highest value here
    threshold: float | None


class WorkingReply(TypedDict):
    path: Path
    rule: str
    classCounts: str
    impurity: str
    outcome: list[str]
    measure: str
    bars: list[Bar]
    remarks: list[str]
    forced: bool
    canForce: bool


class Recursing(TypedDict):
    line: int
    newest: int
    undecided: bool
    columns: list[str]
    remaining: str
    returned: str | None
    soFar: str


class StepReply(TypedDict):
    path: Path
    index: int
    total: int
    sentence: str
    recursion: NotRequired[Recursing]
    pruned: NotRequired[list[int]]
    lit: NotRequired[list[Path]]


class EntropyReply(TypedDict):
    html: str
    plot: Plot | None


class Answer(TypedDict):
    label: str
    color: int
    route: str
    notes: list[str]
    shares: str
    paths: list[Path]


class RowAnswer(TypedDict):
    at: int
    number: int
    cells: Pairs
    answer: Answer | None
    problem: str | None


class Classified(TypedDict):
    start: int
    total: int
    answers: list[RowAnswer]
    summary: str
    notices: list[str]


class ScoreReply(TypedDict):
    headline: list[str]
    notices: list[str]
    isTest: bool
    figures: list[str]
    classes: list[str]
    matrix: list[list[int]]
    perClass: str


class CellRows(TypedDict):
    start: int
    total: int
    text: str


class DepthPoint(TypedDict):
    depth: int
    training: float
    test: float
    text: str


class Depths(TypedDict):
    points: list[DepthPoint]
    test: str | None


class Marked(TypedDict):
    correct: bool
    sentences: list[str]
    html: str


class Question(TypedDict):
    id: str
    label: str
    mark: str


class OpenNode(TypedDict):
    path: Path
    rule: str
    rows: list[str]
    questions: list[Question]
    columns: list[str]
    classes: list[str]
    mistake: list[str]
    hint: str
    html: str


class PracticeReply(TypedDict):
    done: int
    tree: FlatTree
    node: OpenNode | None  # None once the tree is finished


class AsRead(TypedDict):
    """The lesson's fields that sharing replaces. A source that is left out goes as it is."""

    reading: dict[str, Setting]
    roles: Pairs
    spellings: Pairs
    sheets: Pairs
    options: dict[str, Setting]
    ranges: Pairs
    force: list[tuple[Path, str | tuple[str, float]]]
    data: NotRequired[str]
    rows: NotRequired[str]
    validation: NotRequired[str]
    testRows: NotRequired[str]
