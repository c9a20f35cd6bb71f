"""Fresh tables that are small enough to do by hand. A seed gives the same one everywhere."""

from itertools import pairwise, product
from random import Random

from ..basics import plain_table
from ..learn.options import Options, check_whole
from ..learn.sampling import shuffled
from ..learn.training import Training
from ..messages import DataError, say
from ..tree.nodes import visit
from .traps import Row, draw_with_decoy, has_the_shape, traps_every_slip
from .working import Explorer

THEMES = 4  # in the catalogue, each as "name=value/value; ...", with the class last
TRIES = 3000
CLEAR_LEAD = 0.01  # a smaller lead could be lost in a student's rounding


def exercise(
    seed: int,
    rows: int = 12,
    columns: int = 4,
    depth: int = 2,
    ties: bool = False,
    lang: str = "en",
    traps: bool = False,
) -> str:
    """A CSV table whose tree, by information gain, has this depth, and ties only if asked for.

    With `traps`, the usual slips give another tree, and all tables of one size are as much work.
    """
    check_whole("seed", seed, 0, 2**53)
    check_whole("rows", rows, 6, 30)
    check_whole("columns", columns, 2, 5)
    check_whole("depth", depth, 1, min(columns, 4))
    if traps and not 2 <= depth < columns:
        raise DataError("no_traps")
    draw = draw_with_decoy if traps else _draw
    random = Random(int(seed))
    theme = say(lang, f"theme.{int(random.random() * THEMES)}")
    *offered, target = [part.split("=") for part in theme.split("; ")]
    for _ in range(TRIES):
        chosen = [*shuffled(offered, random)[: int(columns)], target]
        names, values = [name for name, _ in chosen], [words.split("/") for _, words in chosen]
        drawn = draw([len(words) for words in values[:-1]], int(rows), int(depth), random)
        cells = [[words[at] for words, at in zip(values, row)] for row in drawn]
        explorer = Explorer(Training(plain_table(cells, names), Options()))
        if traps and not (
            has_the_shape(explorer, depth) and traps_every_slip(explorer, CLEAR_LEAD)
        ):
            continue
        if _suits(explorer, depth, ties):
            return "".join(",".join(row) + "\n" for row in (names, *cells))
    raise DataError("no_exercise")


def _draw(sizes: list[int], count: int, depth: int, random: Random) -> list[Row]:
    """Rows, all different while that is possible, with classes from a hidden tree."""
    every = shuffled(product(*map(range, sizes)), random)
    rows = (every * count)[:count]
    labels: dict[Row, int] = {}

    def label(part: list[Row], unused: list[int], left: int, leaf: int) -> None:
        if left == 0 or len(part) < 2:
            labels.update(dict.fromkeys(part, leaf))
            return
        column, *rest = shuffled(unused, random)
        branches = [[row for row in part if row[column] == value] for value in range(sizes[column])]
        for turn, branch in enumerate(sorted(shuffled(branches, random), key=len, reverse=True)):
            deeper = turn == 0 or (len(branch) > 3 and random.random() < 0.5)
            label(branch, rest, left - 1 if deeper else 0, (leaf + turn) % 2)

    label(rows, list(range(len(sizes))), depth, int(random.random() * 2))
    return [(*row, labels[row]) for row in rows]


def _suits(explorer: Explorer, depth: int, ties: bool) -> bool:
    tree = explorer.training.tree
    splits = {path: node.split for path, node in visit(tree.root) if node.split}
    if tree.depth != depth or any(split.tied for split in splits.values()) != ties:
        return False
    if any(len(feature.values) < 2 for feature in tree.features):
        return False
    for path, split in splits.items():
        scores = sorted(
            (candidate.score for candidate in explorer.at(path).candidates), reverse=True
        )
        lead = [high - low for high, low in pairwise([*scores, 0])][max(len(split.tied) - 1, 0)]
        if lead < CLEAR_LEAD:
            return False
    return True
