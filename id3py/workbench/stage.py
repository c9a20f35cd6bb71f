"""One node as a picture: its rows as dots, and the piles into which each column sorts them."""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from math import inf

from ..data.values import GAP, Value
from ..learn.options import check_range
from ..teach.working import ColumnWorking, Working
from ..teach.writer import Writer
from ..tree.nodes import Counts, flatten, path_key
from ..tree.outline import counts_text, weight_text
from .lesson import Lesson
from .replies import Dot, Pile, Sorting, Stage, StageRows

MOST_DOTS = 200
MOST_PILES = 6
MOST_COLUMNS = 10
LISTED_ROWS, LISTED_COLUMNS = 17, 12  # a larger table cannot be read from the back row
# How a pile is spoken of, by its impurity beside that of an even mix of two classes.
LEVELS = [(1e-9, "alike"), (0.7, "little"), (0.95, "mixed"), (inf, "very")]


def stage(lesson: Lesson, index: int) -> Stage:
    """The node at this place in the order of the recursion."""
    check_range("step", index, 0, 10**9)
    root = lesson.training.tree.root
    flat = lesson.keep("flat", [root], lambda: flatten(root, with_pruned=True))
    path: list[tuple[str, Value]] = []
    parent, key, _ = flat[min(int(index), len(flat) - 1)]
    while parent >= 0:
        above, above_key, node = flat[parent]
        assert node.grown is not None
        path.insert(0, (node.grown.feature.name, key))
        parent, key = above, above_key
    return stage_of(lesson.explorer.at(path), lesson.writer)


def stage_of(here: Working, writer: Writer) -> Stage:
    weights = here.rows.weights() if here.rows else {}
    rows, per_dot = _rows_as_dots(here, weights)
    table, split = here.training.table, here.node.grown
    dots: list[Dot] = [
        (table.row_numbers[row], table.classes.codes[row], min(1, weights[row])) for row in rows
    ]
    ranking = writer.ranking(here) if split else []
    chosen = split.feature.name if split else None
    leading = {chosen, *(column.name for column, _ in ranking[:MOST_COLUMNS])}
    figures = {column.name: figure for column, figure in ranking}
    longest = max(figures.values(), default=0) or 1
    return {
        "path": path_key(here.path),
        "rule": writer.rule(here),
        "dots": dots,
        "perDot": writer.say("stage.per_dot", count=round(per_dot)) if per_dot >= 1.5 else "",
        "heap": pile("", here.node.counts, len(table.classes.values), writer),
        "rows": _listed(here, list(weights)),
        "sortings": [
            _sorting(here, column, rows, figures[name], longest, writer)
            for name, column in here.columns.items()
            if split and name in leading
        ],
        "chosen": chosen,
        "outcome": writer.growing(here),
        "impurity": writer.say(f"measure.{writer.criterion.impurity.name}"),
        "measure": writer.say(f"measure.{writer.measure(here)}"),
    }


def pile(name: str, counts: Counts, classes: int, writer: Writer) -> Pile:
    """How mixed some rows are, as a figure and in words."""
    impurity = writer.criterion.impurity.of
    level = impurity(counts.values()) / (impurity([1] * classes) or 1) if counts else 0
    of_even_mix = impurity(counts.values()) / impurity([1, 1]) if counts else 0
    word = next(word for limit, word in LEVELS if of_even_mix < limit)
    return {
        "name": name,
        "counts": counts_text(counts),
        "figure": writer.figure(impurity(counts.values())) if counts else "",
        "level": round(level, 3),
        "words": writer.say(f"stage.{word}" if counts else "work.no_rows"),
    }


def _rows_as_dots(here: Working, weights: dict[int, float]) -> tuple[list[int], float]:
    """The row that each dot stands for, class by class, and the weight of one dot."""
    table = here.training.table
    rows = sorted(weights, key=table.classes.codes.__getitem__)
    if len(rows) <= MOST_DOTS and table.times is None:
        return rows, 1
    running = list(accumulate(weights[row] for row in rows))
    total = here.node.weight
    count = min(MOST_DOTS, max(round(total), 1)) if rows else 0
    per_dot = total / (count or 1)
    return [rows[bisect_right(running, (dot + 0.5) * per_dot)] for dot in range(count)], per_dot


def _sorting(
    here: Working,
    column: ColumnWorking,
    rows: list[int],
    figure: float,
    longest: float,
    writer: Writer,
) -> Sorting:
    classes = len(here.training.table.classes.values)
    branches = list(column.branches.items())
    shown = branches if len(branches) <= MOST_PILES else branches[: MOST_PILES - 1]
    piles = [pile(_branch_name(column, key), counts, classes, writer) for key, counts in shown]
    place = {key: at for at, (key, _) in enumerate(shown)}
    others = len(piles)
    if len(shown) < len(branches):
        piles.append(_unmeasured(writer.say("stage.others", count=len(branches) - len(shown)), ""))
    if column.tally.missing:
        place[GAP] = len(piles)
        piles.append(_unmeasured(GAP, writer.say("stage.gaps")))
    return {
        "name": column.name,
        "title": writer.title(column),
        "piles": piles,
        "places": [place.get(key, others) for key in _keys(column, rows)],
        "after": writer.figure(writer.criterion.impurity.remainder(column.tally)),
        "figure": writer.figure(figure),
        "length": round(max(figure, 0) / longest, 3),
        "best": column.name in writer.leaders(here),
        "sum": _sum(here, column, figure, writer),
    }


def _unmeasured(name: str, words: str) -> Pile:
    return {"name": name, "counts": "", "figure": "", "level": 0, "words": words}


def _branch_name(column: ColumnWorking, key: Value) -> str:
    is_numeric = column.candidate.column.feature.numeric
    return str(key).replace("<=", "≤ ").replace(">", "> ") if is_numeric else str(key)


def _keys(column: ColumnWorking, rows: list[int]) -> list[Value]:
    """The branch that each of these rows takes."""
    source, keys = column.candidate.column, column.candidate.branch_keys()
    found: list[Value] = []
    for code in (source.codes[row] for row in rows):
        if code == source.gap:
            found.append(GAP)
        elif column.threshold is None:
            found.append(keys[code])
        else:
            found.append(keys[bisect_left([column.threshold], float(source.values[code]))])
    return found


def _sum(here: Working, column: ColumnWorking, figure: float, writer: Writer) -> str:
    """From the piles to the score, in one sentence."""
    impurity, tally = writer.criterion.impurity, column.tally
    sentence = writer.say(
        "stage.sum_known" if tally.missing else "stage.sum",
        before=writer.figure(impurity.of(tally.known.values())),
        after=writer.figure(impurity.remainder(tally)),
        measure=writer.say(f"measure.{writer.measure(here)}"),
        value=writer.figure(figure),
    )
    barred = column.candidate.barred
    return f"{sentence} {writer.say(f'barred.{barred}')}" if barred else sentence


def _listed(here: Working, rows: list[int]) -> StageRows | None:
    table = here.training.table
    names = set(here.remaining)
    columns = [column for column in table.columns if column.name in names]
    if not rows or len(rows) > LISTED_ROWS or len(columns) > LISTED_COLUMNS:
        return None
    weights, columns = here.weights, [*columns, table.classes]
    lines = []
    for row in rows:
        number = table.row_numbers[row]
        cells = [str([*column.values, GAP][column.codes[row]])[:40] for column in columns]
        times = "" if weights[number] == 1 else f"×{weight_text(weights[number])}"
        lines.append((number, times, table.classes.codes[row], cells))
    return {"names": [column.name for column in columns], "lines": lines}
