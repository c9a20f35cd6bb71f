"""Guesses why a student chose the wrong column, by making the usual mistakes and comparing."""

from collections.abc import Iterator

from ..data.feature import Feature
from ..learn.criteria import CRITERIA, Impurity
from ..learn.fast.root import root_of
from ..learn.fast.search import search_for
from ..learn.sampling import Sample
from ..tree.nodes import TOLERANCE
from .working import ColumnWorking, Working


def likely_slips(chosen: Feature, working: Working) -> list[str]:
    """The mistakes that would each have led to `chosen`, likeliest first."""
    if not chosen.is_input:
        return ["count_column" if chosen.role == "count" else "row_counter"]
    name, rows, training = chosen.name, working.rows, working.training
    assert rows is not None
    led_here = {slip for slip, scores in scores_by_slip(working).items() if _is_top(name, scores)}
    slips = ["whole_table"] if "whole_table" in led_here else []
    if name not in working.columns:
        return [*slips, "one_value"]
    if led_here & {"summed", "averaged"}:
        slips.append("unweighted")
    if "lowest_gain" in led_here:
        slips.append("lowest_gain")
    if name in _taken_by_other_criteria(working):
        slips.append("other_criterion")
    if training.table.times and name in _taken_without_counts(working):
        slips.insert(0, "counts_ignored")
    return slips


def scores_by_slip(working: Working) -> dict[str, dict[str, float]]:
    """The score that each column gets here under each way of going wrong. The highest wins."""
    impurity, columns = working.training.criterion.impurity, working.columns
    mixes = {name: branch_impurities(column, impurity) for name, column in columns.items()}
    scores = {
        "summed": {name: -sum(mix) for name, mix in mixes.items()},
        "averaged": {name: -sum(mix) / len(mix) for name, mix in mixes.items()},
        "lowest_gain": {name: -column.score for name, column in columns.items()},
        "gain_ratio": {name: column.gain_ratio for name, column in columns.items()},
    }
    if working.path:
        training, used = working.training, {column for column, _ in working.path}
        at_root = training.search.candidates(training.root)
        scores["whole_table"] = {
            candidate.name: candidate.score
            for candidate in at_root
            if candidate.name not in used or candidate.name in columns
        }
    return scores


def branch_impurities(column: ColumnWorking, impurity: Impurity) -> list[float]:
    return [impurity.of(counts.values()) for counts in column.branches.values()]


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
