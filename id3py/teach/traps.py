"""Exercises on which the usual slips give another tree, all with trees of one shape.

The root has three branches: a leaf, a fork, and a chain of forks as deep as was asked for.
"""

from random import Random

from ..learn.sampling import shuffled
from ..tree.nodes import visit
from .slips import scores_by_slip
from .working import Explorer

Row = tuple[int, ...]  # each cell as the index of its value

RARE_ROWS = (1, 2, 2, 3)  # how many rows have the decoy's rare value


def draw_with_decoy(sizes: list[int], count: int, depth: int, random: Random) -> list[Row]:
    """Rows with classes from a hidden tree, and a column that tempts with a small, pure branch."""

    def pick(size: int) -> int:
        return int(random.random() * size)

    rows = [[*map(pick, sizes), 0] for _ in range(count)]
    root, *others = sorted(shuffled(range(len(sizes)), random), key=lambda at: sizes[at] < 3)
    *asked, decoy = others = shuffled(others, random)

    def plant(part: list[list[int]], columns: list[int], forks: int) -> None:
        """Each fork sets some rows apart as a leaf, and hands the rest on."""
        label = pick(2)
        for left, column in zip(range(forks, 0, -1), columns):
            apart, rest, *_ = shuffled(range(sizes[column]), random)
            cut = 1 + pick(max(len(part) // left - 1, 1))
            for at, row in enumerate(part):
                row[column], row[-1] = (apart, label) if at < cut else (rest, 1 - label)
            part, label = part[cut:], 1 - label

    leaf = count // (depth + 2) + pick(2)
    short = (count - leaf) // depth
    parts = rows[:leaf], rows[leaf : leaf + short], rows[leaf + short :]
    for part, value in zip(parts, shuffled(range(sizes[root]), random)):
        for row in part:
            row[root] = value
    plant(parts[1], [*shuffled(asked, random), decoy], 1)
    plant(parts[2], [*shuffled(asked, random), decoy], depth - 1)

    label, (rare, *usual) = pick(2), shuffled(range(sizes[decoy]), random)
    alike = [row for row in shuffled(rows, random) if row[-1] == label]
    for row in rows:
        row[decoy] = usual[0]
    for value in [rare, *usual[1:]]:
        for row in alike[: (taken := RARE_ROWS[pick(len(RARE_ROWS))])]:
            row[decoy] = value
        alike = alike[taken:]
    flip = pick(2)
    return [(*row[:-1], row[-1] ^ flip) for row in shuffled(rows, random)]


def has_the_shape(explorer: Explorer, depth: int) -> bool:
    """Whether the tree has as many forks, leaves and figures to work out as every other."""
    tree = explorer.training.tree
    forks = [path for path, node in visit(tree.root) if node.split]
    if (len(forks), tree.leaves) != (depth + 1, depth + 3):
        return False
    for path in reversed(forks):  # a column is likeliest to have just one value lower down
        rows = explorer.at(path).rows
        if rows is None or len(rows.narrowed().inputs) < len(tree.inputs) - len(path):
            return False
    return True


def traps_every_slip(explorer: Explorer, lead: float) -> bool:
    """Whether each slip, at some fork, puts a wrong column clearly ahead of every right one."""
    trapped: dict[str, bool] = {}
    for path, node in visit(explorer.training.tree.root):
        if node.split:
            working = explorer.at(path)
            for slip, scores in scores_by_slip(working).items():
                right = max(scores[name] for name in working.best)
                wrong = max(scores[name] for name in working.columns)
                trapped[slip] = trapped.get(slip, False) or wrong >= right + lead
    return all(trapped.values())
