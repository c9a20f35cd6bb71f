"""Guesses why a student chose the wrong column, by making the usual mistakes and comparing."""

from collections.abc import Callable, Iterator

from ..data.feature import Feature
from ..learn.criteria import CRITERIA
from ..learn.fast.root import root_of
from ..learn.fast.search import search_for
from ..learn.sampling import Sample
from ..tree.nodes import TOLERANCE
from .working import Working


def likely_slips(chosen: Feature, working: Working) -> list[str]:
    """The mistakes that would each have led to `chosen`, likeliest first."""
    if not chosen.is_input:
        return ["count_column" if chosen.role == "count" else "row_counter"]
    name, rows, training = chosen.name, working.rows, working.training
    assert rows is not None
    slips = []
    used = {column for column, _ in working.path}
    at_root = training.search.candidates(training.root) if working.path else []
    if _is_top(
        name,
        {candidate.name: candidate.score for candidate in at_root if candidate.name not in used},
    ):
        slips.append("whole_table")
    if name not in working.columns:
        return [*slips, "one_value"]
    if any(_is_top(name, _unweighted(working, combine)) for combine in (sum, _mean)):
        slips.append("unweighted")
    if _is_top(name, {column.name: -column.score for column in working.columns.values()}):
        slips.append("lowest_gain")
    if name in _taken_by_other_criteria(working):
        slips.append("other_criterion")
    if training.table.times and name in _taken_without_counts(working):
        slips.insert(0, "counts_ignored")
    return slips


def _taken_by_other_criteria(working: Working) -> Iterator[str]:
    assert working.rows is not None
    own = working.training.search
    for criterion in CRITERIA.values():
        search = search_for(criterion, own.root, own.classes, own.min_share)
        for best in search.best(working.rows)[:1]:
            yield best.name


def _taken_without_counts(working: Working) -> list[str]:
    """The best columns if each line of the table counts just once."""
    training = working.training
    assert working.rows is not None
    lines = Sample(list(working.rows.weights()))
    once = root_of(training.frame, training.table.classes, lines)
    return [best.name for best in training.search.best(once)] if len(once.counts) > 1 else []


def _is_top(name: str, scores: dict[str, float]) -> bool:
    return name in scores and scores[name] >= max(scores.values()) - TOLERANCE


def _unweighted(working: Working, combine: Callable[[list[float]], float]) -> dict[str, float]:
    """Each column's score if its branches' impurities are combined without their weights."""
    impurity = working.training.criterion.impurity
    return {
        name: -combine([impurity.of(counts.values()) for counts in column.branches.values()])
        for name, column in working.columns.items()
    }


def _mean(values: list[float]) -> float:
    return sum(values) / len(values)
