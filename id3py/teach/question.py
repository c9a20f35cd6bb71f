"""The question that a solution answers: the rows, and every rule that shapes the tree."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..data.feature import Feature
from ..data.values import GAP, cell_text
from ..learn.grow import SLIVER
from ..learn.labelled import labelled, own_rows
from ..learn.options import forced_text
from ..learn.sampling import Sample
from ..learn.training import Training
from ..rows import Rows
from ..tree.outline import weight_text
from .blocks import Block, Grid, Heading
from .working import Explorer, Working
from .writer import Writer

# A bigger table is not printed, and the question says so.
MOST_ROWS = 200
MOST_CELLS = 3000
MOST_LETTERS = 50_000
MOST_NUMBERS = 1000  # of the rows that were held back from such a table


def question(training: Training, writer: Writer) -> list[Block]:
    """All that one needs to grow the same tree by hand."""
    return [
        Heading(1, writer.say("solution.title", target=training.table.target)),
        _task(training, writer),
        *writer.fitted(own_grid(training, None, writer)),
        *_validation_rows(training, writer),
        Heading(2, writer.say("question.rules")),
        *_growing(training, writer),
        *_forced_splits(training, writer),
        *_pruning(training, writer),
    ]


def rules(training: Training, writer: Writer) -> list[Block]:
    """A homework's question, without its rows. Its tree is neither forced nor pruned."""
    return [_task(training, writer), *_growing(training, writer, any_tie=True)]


def own_grid(training: Training, here: Working | None, writer: Writer) -> list[Block]:
    """The training rows, or those at one node with their weights there."""
    sample = training.rows
    if here and here.rows:
        weights = here.rows.weights()
        sample = Sample(list(weights), list(weights.values()))
    count, columns = len(sample.indexes), _used(training)
    if count <= MOST_ROWS:
        rows = own_rows(training.table, sample)
        if grid := _grid(rows, columns, sample.times or [1] * count, writer):
            return [grid]
    return [writer.say("question.too_big", count=count, columns=len(columns))]


def _task(training: Training, writer: Writer) -> str:
    slots = {"count": training.rows.total, "target": training.table.target}
    criterion = writer.say(f"criterion.{writer.criterion.name}")
    return writer.say("solution.task", criterion=criterion, **slots)


def _growing(training: Training, writer: Writer, any_tie: bool = False) -> list[Block]:
    conventions = " ".join(_conventions(training, writer, any_tie))
    return [*_columns(training, writer), conventions, *_limits(training, writer)]


def _validation_rows(training: Training, writer: Writer) -> list[Block]:
    options = training.options
    if not options.validates:
        return []
    known = labelled(training.tree, training.validation)
    rows, count, columns = known.rows, len(known.labels), _used(training)
    blocks: list[Block] = [Heading(2, writer.say("question.validation"))]
    if training.held:
        slots = {"count": known.total, "total": training.table.total, "seed": options.seed}
        blocks.append(writer.say("question.held_back", **slots))
    if count <= MOST_ROWS and (grid := _grid(rows, columns, known.times, writer)):
        return [*blocks, *writer.fitted([grid])]
    blocks.append(writer.say("question.too_big", count=count, columns=len(columns)))
    if training.held and count <= MOST_NUMBERS:
        blocks.append(writer.say("work.row_list", rows=list(rows.numbers), count=count))
    return blocks


def _used(training: Training) -> list[Feature]:
    return [column for column in training.features if column.is_read]


def _grid(
    rows: Rows, columns: Sequence[Feature], times: Sequence[float], writer: Writer
) -> Grid | None:
    """The rows under their numbers, unless they are too much to print."""
    if len(rows.cells) * len(columns) > MOST_CELLS:
        return None
    lines = [
        [str(number), *(_cell(column, row[column.index]) for column in columns)]
        for number, row in zip(rows.numbers, rows.cells)
    ]
    if sum(len(cell) for line in lines for cell in line) > MOST_LETTERS:
        return None
    names = [f"{column.name} ({column.unit})" if column.unit else column.name for column in columns]
    if set(times) != {1}:
        names.append(writer.say("question.count_heading"))
        for line, count in zip(lines, times):
            line.append(weight_text(count))
    return Grid(["#", *names], lines)


def _cell(column: Feature, cell: object) -> str:
    """The cell as the tree reads it, so that validation rows are spelt like the others."""
    with suppress(ValueError):  # a word among numbers, in a column that the tree never asks about
        cell = column.reader.read(cell)
    return "?" if cell == GAP else cell_text(cell)


def _columns(training: Training, writer: Writer) -> Iterator[str]:
    """How each column is split."""
    names: dict[str, list[str]] = {}
    for column in training.features:
        names.setdefault(column.role, []).append(writer.say("work.name", name=column.name))
    for role in ("category", "number", "ignored"):
        if role in names:
            yield writer.say(f"question.{role}", columns=names[role])
    if max(training.rows.times or [1]) > 1:
        yield writer.say("question.count")
    for column in training.features:
        if column.cuts:
            ranges = [str(key).replace("<=", "≤") for key in column.values]
            yield writer.say("question.ranges", column=column.name, ranges=ranges)


def _conventions(training: Training, writer: Writer, any_tie: bool) -> Iterator[str]:
    """The points on which the books differ."""
    options = training.options
    if training.criterion.has_rules:
        yield writer.say(f"question.{training.criterion.name}")
    elif not options.min_gain:
        yield writer.say("question.zero_gain")
        has_numbers = any(column.numeric for column in training.inputs)
        if training.criterion.halves_without_gain and has_numbers:
            yield writer.say("question.even_threshold")
    if any_tie:
        yield writer.say("question.any_tie")
    else:
        yield writer.say("question.ties")
        yield writer.say(f"question.majority_{options.majority_tie}")
    yield writer.say("question.empty_leaf" if options.empty_branches else "question.no_branch")
    if any(column.gap is not None for column in training.inputs):
        yield writer.say(f"question.missing_{options.missing}", sliver=SLIVER)
    if options.min_share and any(column.spread for column in training.inputs):
        yield writer.say("question.min_share", least=options.min_share)


def _limits(training: Training, writer: Writer) -> Iterator[str]:
    options = training.options
    limits = writer.limits(options)
    if options.max_depth is not None:
        yield writer.say("question.max_depth", **limits)
    if options.min_rows:
        yield writer.say("question.min_rows", **limits)
    if options.min_gain:
        yield writer.say("question.min_gain", **limits)


def _forced_splits(training: Training, writer: Writer) -> Iterator[str]:
    explorer = Explorer(training)
    for path, split in training.options.force.items():
        key = "question.force" if path else "question.force_root"
        yield writer.say(key, rule=writer.rule(explorer.at(path)), column=forced_text(split))


def _pruning(training: Training, writer: Writer) -> Iterator[str]:
    options = training.options
    if options.prune:
        yield writer.say(f"question.prune_{options.prune}", confidence=options.confidence)
    if options.validates:
        yield writer.say(f"question.walk_{options.missing}")
