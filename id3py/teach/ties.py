"""How many different trees are correct, given that every tie may be settled either way."""

from dataclasses import dataclass, replace

from ..learn.fast.subset import Subset
from ..learn.grow import Grower
from ..learn.training import Training
from ..tree.nodes import Node, Path

CAP = 10_000
BUDGET = 4_000  # in nodes of textbook size; counting stops when it is spent


@dataclass
class TreeCount:
    count: int = 1
    exact: bool = True  # if not, there are at least `count`


def count_correct_trees(training: Training) -> TreeCount:
    """The number of unpruned trees that some way of settling the ties gives."""
    grower, result = Grower(replace(training.options, force={}), training.search), TreeCount()
    budget = float(BUDGET)

    def count(rows: Subset, path: Path) -> int:
        nonlocal budget
        if len(rows.counts) == 1:
            return 1
        budget -= 1 + rows.size * len(training.features) / 2000
        if budget < 0:
            result.exact = False
            return 1
        total = 0
        for candidate in grower.decide(rows, path).allowed:
            for choice in map(candidate.at_cut, candidate.cuts) if candidate.cuts else [candidate]:
                ways = 1
                for key, part in choice.divide().items() if budget >= 0 else ():
                    ways *= count(part, (*path, (choice.name, key)))
                total += ways
                result.exact &= budget >= 0
                if total > CAP:
                    result.exact, budget = False, -1
                    return CAP
        return max(total, 1)

    least = 1 if training.options.force else _at_least(training.tree.root)
    if least > CAP:
        return TreeCount(CAP, False)
    result.count = max(count(training.root, ()), least)
    return result


def _at_least(node: Node) -> int:
    """A floor that costs nothing: every other way out of a tie gives at least one more tree."""
    if node.grown is None:
        return 1
    ways = 1
    for child in node.grown.branches.values():
        ways = min(ways * _at_least(child), CAP + 1)
    return ways + max(len(node.grown.tied) - 1, 0)
