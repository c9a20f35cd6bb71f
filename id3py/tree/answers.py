"""The classes of a batch of rows, and which of those answers are not to be relied on."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..data.feature import Feature
from ..data.values import GAP, Value
from ..messages import DataError, Message
from .nodes import Node, nodes_along
from .outline import condition
from .walk import End, GapRule, Row, find_ends


@dataclass
class Answers:
    """Everything here is by the row's position in the batch."""

    labels: list[Value]  # GAP for a row that has a problem
    problems: dict[int, DataError] = field(default_factory=dict)
    fallbacks: list[int] = field(default_factory=list)  # the rows that got a node's majority
    # Other rows that may have lost or gained a cell, each with the reason to think so.
    misfits: dict[int, Message] = field(default_factory=dict)

    def doubts(self, numbers: Sequence[int]) -> list[Message]:
        """Sentences that count the doubtful answers. `numbers` has each row's number."""
        doubts = []
        for kind, places in (("fallbacks", self.fallbacks), ("misfits", sorted(self.misfits))):
            if places:
                rows = [numbers[at] for at in places]
                doubts.append(Message(f"classify.{kind}", count=len(rows), rows=rows))
        return doubts


def falls_back(node: Node, row: Row, rule: GapRule, categories: Sequence[Feature]) -> bool:
    """Whether a majority answers for a row that `descend` has taken to this node.

    After a missing value the branches vote. That counts if a part of the row then meets a value
    that its column never had.
    """
    if node.split is None:
        return node.reason == "no_rows"
    feature = node.split.feature
    if not rule.spread or feature.value_of[row[feature.index]] != GAP:
        return True
    unseen = unseen_columns(row, categories)
    ends = find_ends(node, row, rule, with_paths=False) if unseen else []
    return any(end.node.split and end.node.split.feature in unseen for end in ends)


def unseen_columns(row: Row, categories: Sequence[Feature]) -> list[Feature]:
    """The columns in which the row has a value that no training row had."""
    return [column for column in categories if not column.knows(row[column.index])]


def misfit_reason(row: Row, categories: Sequence[Feature]) -> Message | None:
    """For a row of an unexpected length, a value never seen suggests that its cells have moved."""
    for column in unseen_columns(row, categories):
        return Message("walk.misfit", column=column.name, value=row[column.index])
    return None


def fallback_reason(root: Node, end: End) -> Message | None:
    """Why a majority answers at this end of a row's walk; None if a leaf with rows does."""
    node = end.node
    if node.split and not end.unsent:
        column = node.split.feature.name
        return Message("walk.stuck", column=column, value=end.stuck, label=node.label)
    if node.reason == "no_rows":
        above = nodes_along(root, end.path)[-2].split
        assert above is not None
        return Message("walk.empty", condition=condition(above, end.path[-1][1]), label=node.label)
    return None
