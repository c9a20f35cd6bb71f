"""The worked solution for a whole tree."""

from collections.abc import Callable, Iterator, Sequence

from ..export.trim import trimmed
from ..learn.training import Training
from ..messages import DataError
from ..tree.nodes import Node, Path, flatten
from ..tree.outline import to_text, weight_text
from .arithmetic import Arithmetic
from .blocks import Block, Grid, Heading, Lines, Picture
from .document import to_markdown, to_page, to_plain
from .formula import amount
from .latex import to_latex
from .question import question
from .steps import prune_sentence
from .working import Explorer, Working
from .writer import Writer

# A page holds about 40 lines. Working that would take more than WHOLE lines is shortened:
# it has all the arithmetic for IN_FULL lines, and then only the scores until IN_BRIEF.
WHOLE = 800
IN_FULL = 200
IN_BRIEF = 400
MOST_ROWS = 60  # that are listed by number at a node
MOST_COLUMNS = 15  # whose arithmetic is shown at a node
MOST_RANKED = 100
MOST_NODES = 400  # in the finished tree

Sections = dict[Node, list[Block]]  # each node's rule, and then its working

RENDERERS: dict[str, Callable[[Sequence[Block], str], str]] = {
    "markdown": lambda blocks, _: to_markdown(blocks),
    "latex": lambda blocks, _: to_latex(blocks),
    "html": to_page,
    "text": lambda blocks, _: to_plain(blocks).strip() + "\n",
}


def render_document(blocks: Sequence[Block], form: str, lang: str) -> str:
    if form not in RENDERERS:
        raise DataError("bad_option", option="format", value=form, allowed=list(RENDERERS))
    return RENDERERS[form](blocks, lang)


def solution(training: Training, writer: Writer) -> list[Block]:
    """The question, the working at each node in the order of the recursion, and the tree."""
    root, explorer = training.tree.root, Explorer(training)
    blocks = question(training, writer)
    blocks.append(Heading(2, writer.say("solution.working")))
    blocks.append(writer.say("work.rounding", digits=writer.digits))
    sections = _whole_working(explorer, writer)
    if sections is None:
        sections, notes = _short_working(explorer, writer)
        blocks.append(" ".join(notes))
    in_order = [node for _, _, node in flatten(root, with_pruned=True) if node in sections]
    for number, node in enumerate(in_order, 1):
        rule, *rest = sections[node]
        blocks += [Heading(2, f"{number}. {rule}"), *writer.fitted(rest)]
    blocks += _pruning(explorer, sections, writer)
    blocks.append(Heading(2, writer.say("solution.tree")))
    top, note = trimmed(root, MOST_NODES, writer.lang)
    in_words: list[Block] = [note] if note else []
    in_words.append(Lines(to_text(top)))
    return [*blocks, Picture(training.tree, writer.lang, in_words)]


def node_working(working: Working, writer: Writer) -> list[Block]:
    """All the arithmetic at one node, without its outcome."""
    if not working.columns:
        return []
    blocks: list[Block] = writer.impurity(working.node.counts.values())
    ranking = writer.ranking(working)
    leading = {column.name for column, _ in ranking[:MOST_COLUMNS]}
    for column in working.columns.values():
        if column.name in leading:
            blocks += [Heading(3, column.name), *Arithmetic(column, writer).blocks()]
    if len(ranking) > MOST_COLUMNS:
        blocks.append(writer.say("solution.leading", shown=MOST_COLUMNS, count=len(ranking)))
    return [*blocks, Heading(3, writer.say("solution.compare")), *comparison(working, writer)]


def comparison(working: Working, writer: Writer) -> list[Block]:
    """The columns side by side, best first."""
    ranking = writer.ranking(working)
    if not ranking:
        return []
    rows = [[writer.title(column), writer.figure(value)] for column, value in ranking[:MOST_RANKED]]
    header = [writer.say("work.column"), writer.say(f"measure.{writer.measure(working)}")]
    if writer.criterion.shows_errors:
        header.insert(1, writer.say("measure.errors_saved"))
        for row, (column, _) in zip(rows, ranking):
            row.insert(1, amount(round(column.errors_saved, 9), writer.digits))
    blocks: list[Block] = [Grid(header, rows, range(len(writer.leaders(working))))]
    if len(ranking) > MOST_RANKED:
        blocks.append(writer.say("work.more_columns", count=len(ranking) - MOST_RANKED))
    return [*blocks, *writer.remarks(working)]


def row_list(working: Working, writer: Writer) -> list[str]:
    """Which rows are here, if they are few enough to list."""
    if working.rows is None or working.rows.size > MOST_ROWS:
        return []
    rows = [
        f"{row}" if weight == 1 else f"{row} (×{weight_text(weight)})"
        for row, weight in working.weights.items()
    ]
    return [writer.say("work.row_list", rows=rows, count=len(rows))]


def _whole_working(explorer: Explorer, writer: Writer) -> Sections | None:
    """Every node that was grown, in full; or None if that is too long."""
    # Pre-pruning stops before the branches, but the other ways judge them and then cut them.
    with_pruned = explorer.training.options.prune != "pre"
    sections, lines = {}, 0
    for path, node in _from_the_top(explorer.training.tree.root, with_pruned):
        sections[node] = _section(explorer.at(path), writer, in_full=True)
        lines += _length(sections[node])
        if lines > WHOLE:
            return None
    return sections


def _short_working(explorer: Explorer, writer: Writer) -> tuple[Sections, list[str]]:
    """The nodes that stay after pruning, as many as there is room for; and what is left out."""
    root = explorer.training.tree.root
    sections: Sections = {}
    lines, is_brief = 0, False
    for path, node in _from_the_top(root, with_pruned=False):
        if lines > IN_BRIEF:
            break
        in_full = not path or (lines < IN_FULL and not node.pruned)
        is_brief = is_brief or (not in_full and node.grown is not None)
        sections[node] = _section(explorer.at(path), writer, in_full)
        lines += _length(sections[node])

    kept, grown = len(flatten(root)), len(flatten(root, with_pruned=True))
    notes = []
    if grown > kept and explorer.training.options.prune != "pre":
        notes.append(writer.say("solution.only_kept", kept=kept, count=f"{grown:,}"))
    if len(sections) < kept:
        notes.append(writer.say("solution.cut_short", shown=len(sections), count=f"{kept:,}"))
    if is_brief:
        notes.append(writer.say("solution.brief"))
    return sections, [*notes, writer.say("solution.elsewhere")]


def _from_the_top(root: Node, with_pruned: bool) -> Iterator[tuple[Path, Node]]:
    """The nodes with their paths, level by level."""
    queue: list[tuple[Path, Node]] = [((), root)]
    for path, node in queue:
        yield path, node
        if split := node.grown if with_pruned else node.split:
            for key, child in split.branches.items():
                queue.append(((*path, (split.feature.name, key)), child))


def _section(working: Working, writer: Writer, in_full: bool) -> list[Block]:
    return [
        writer.rule(working),
        " ".join([writer.class_counts(working), *row_list(working, writer)]),
        *(node_working(working, writer) if in_full else comparison(working, writer)),
        " ".join(writer.outcome(working)),
    ]


def _length(blocks: list[Block]) -> int:
    """Roughly how many lines the blocks take."""
    return sum(len(block.rows) + 1 if isinstance(block, Grid) else 1 for block in blocks)


def _pruning(explorer: Explorer, sections: Sections, writer: Writer) -> list[Block]:
    """The decision at each node whose working is shown."""
    training = explorer.training
    steps = training.tree.pruning
    if not steps:
        return []
    blocks: list[Block] = [Heading(2, writer.say("solution.pruning"))]
    shown = [step for step in steps if step.node in sections]
    if len(shown) < len(steps):
        blocks.append(writer.say("solution.some_steps", shown=len(shown), count=f"{len(steps):,}"))
    for step in shown:
        sentence = prune_sentence(step, training.tree.validated_on, writer)
        rule = writer.rule(explorer.at(step.at))
        blocks.append(writer.say("solution.at", rule=rule, text=sentence))
    return blocks
