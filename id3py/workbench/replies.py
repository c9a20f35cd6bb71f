"""The shape of every reply. `python -m web.tools.replies` writes the page's types from these."""

from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict

Pairs = Sequence[tuple[str, str]]
Path = Pairs  # (column, branch) from the root down, with each branch as text
Setting = str | float | bool | None
Point = tuple[float, float]
Dot = tuple[int, int, float]  # a row's number, its class, and how much of it is there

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
    inValidation: NotRequired[bool]  # whether the problem is in the validation rows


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
    aboutImpurity: str  # what the term means, in a sentence
    outcome: list[str]
    growing: list[str]  # the outcome before any pruning
    measure: str
    aboutMeasure: str
    bars: list[Bar]
    remarks: list[str]
    forced: bool
    canForce: bool


class Pile(TypedDict):
    name: str
    counts: str
    figure: str  # its impurity
    level: float  # the same from 0 to 1, for a gauge
    words: str


class Sorting(TypedDict):
    """What one column does to a node's dots."""

    name: str
    title: str
    piles: list[Pile]
    places: list[int]  # each dot's pile
    after: str  # the piles' average impurity
    figure: str
    length: float
    best: bool
    sum: str


class StageRows(TypedDict):
    names: list[str]  # with the class last
    lines: list[tuple[int, str, int, list[str]]]  # number, weight if not 1, class, and cells


class Stage(TypedDict):
    path: Path
    rule: str
    dots: list[Dot]
    perDot: str
    heap: Pile
    rows: StageRows | None
    sortings: list[Sorting]
    chosen: str | None
    outcome: list[str]
    impurity: str
    measure: str


class Axis(TypedDict):
    name: str
    low: float
    high: float
    ticks: Point
    places: int  # the decimal places of its numbers


class Region(TypedDict):
    id: int
    box: list[float]  # the lowest x and y, and then the highest
    # The axis (0 or 1), the threshold, and the lowest and highest number that it lies between.
    divide: tuple[int, float, float, float] | None


class Regions(TypedDict):
    axes: list[Axis]
    points: list[tuple[float, float, int]]
    held: list[tuple[float, float, int]]  # the rows that are held back for pruning
    regions: list[Region]
    note: str  # which rows these are, unless they are all
    isWhole: bool  # whether a point is a whole row, so that one can be added


class Recorded(TypedDict, total=False):
    """How one text was read. It holds until that text is replaced."""

    reading: dict[str, Setting]
    roles: Pairs
    spellings: Pairs


class Mended(TypedDict):
    data: str
    isPlain: bool  # whether nothing but the cell has changed in the text
    reading: dict[str, Setting]
    recorded: Recorded


class Recursing(TypedDict):
    line: int
    newest: int
    undecided: bool
    columns: list[str]
    remaining: str
    returned: str | None
    soFar: str


class BeforePruning(TypedDict):
    question: str
    pruned: list[int]


class StepReply(TypedDict):
    path: Path
    index: int
    total: int
    sentence: str
    recursion: NotRequired[Recursing]
    pruned: NotRequired[list[int]]
    before: NotRequired[BeforePruning]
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
    hasDoubts: bool  # whether some rows got no class, or a doubtful one
    notices: list[str]


class ScoreReply(TypedDict):
    headline: str
    tally: str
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
    note: str
    typed: str  # her latest answer, which the rest is about
    mark: str
    value: str  # of a formula
    slip: str


class Asked(TypedDict):
    whole: Question
    parts: list[Question]  # branch by branch


class OpenNode(TypedDict):
    path: Path
    rule: str
    rows: list[str]
    questions: list[Asked]
    columns: list[str]
    classes: list[str]
    slips: list[str]
    mistake: list[str]
    help: int
    hint: str
    html: str


class PracticeReply(TypedDict):
    done: int
    tree: FlatTree
    node: OpenNode | None  # None once the tree is finished, when the next two are there
    summary: NotRequired[list[str]]
    faultless: NotRequired[bool]


class TaskReply(TypedDict):
    task: dict[str, Any]
    sample: str  # one student's table, or the rules for the teacher's own


class HomeworkReply(TypedDict):
    rows: str
    rules: str
    csv: str
    roles: Pairs
    practice: PracticeReply | None
    chosen: str  # at the last node that she finished
    mark: str
    summary: list[str]


class HandInReply(TypedDict):
    code: str
    problem: str
    wishes: dict[str, Any]  # what marking will ask of the sandbox, if the work is a program


class ProgramToRun(TypedDict):
    code: str
    wishes: dict[str, Any]


class MarksReply(TypedDict):
    title: str
    kind: str
    header: list[str]
    rows: list[list[str]]
    rivals: list[str]  # for each row, its code if there is other work under the same ID
    slips: list[tuple[str, int]]
    problems: list[str]
    notes: list[str]  # how the files and the class list were understood
    missing: list[str]  # the students on the class list who have no hand-in
    waiting: list[ProgramToRun]
    csv: str


class AsRead(TypedDict):
    """The lesson's fields that sharing replaces. A source that is left out goes as it is."""

    reading: dict[str, Setting]
    roles: Pairs
    spellings: Pairs
    recorded: Recorded
    sheets: Pairs
    options: dict[str, Setting]
    ranges: Pairs
    force: list[tuple[Path, str | tuple[str, float]]]
    data: NotRequired[str]
    rows: NotRequired[str]
    validation: NotRequired[str]
    testRows: NotRequired[str]


class CodeTable(TypedDict):
    names: list[str]
    rows: list[list[str]]


class CodeFinding(TypedDict):
    opening: str
    html: str
    causes: list[str]
    line: int  # 0 if it did not crash
    working: str


class CodeJob(TypedDict):
    role: str
    name: str
    status: str
    said: str
    reason: str
    error: CodeFinding | None


class CodeReport(TypedDict):
    verdict: str
    headline: str
    first: CodeFinding | None  # the one thing to fix first
    details: list[str]
    offersTables: bool
    jobs: list[CodeJob]
    weaknesses: list[CodeFinding]
    notes: list[tuple[int, str]]
    defined: list[str]


class CodeTestTable(TypedDict):
    name: str
    csv: str
    status: str
    said: str
    html: str  # what is wrong with its tree


class CodeTestTrees(TypedDict):
    verdict: str
    headline: str
    tables: list[CodeTestTable]


class CodeMark(TypedDict):
    isFull: bool
    said: str


class PictureReply(TypedDict):
    svg: str
    width: int  # in pixels, once it is scaled to its room
    height: int


class CodeCall(TypedDict):
    depth: int
    text: str
    answer: str
    rows: str
    departs: bool


class CodeRun(TypedDict):
    verdict: str
    headline: str
    notes: list[tuple[int, str]]
    printed: str
    dict: str
    tree: FlatTree | None
    calls: list[CodeCall]
    leftOut: str
    departure: CodeFinding | None
