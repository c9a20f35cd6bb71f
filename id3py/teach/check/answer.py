"""A student's tree in one shape, however her program wrote its forks, thresholds and leaves."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import inf, nextafter
from typing import Any

from ...data.feature import Feature
from ...data.values import GAP, Value, fold
from ...examples.words import other_languages
from ...limits import check_depth
from ...messages import DataError
from ...tree.nested import Nested, fork_of, leaf_of
from .shapes import as_tutorials
from .spelling import NO, YES, value_of

AT_MOST = r"<=|=<|≤|≦|小于等于|不大于"
AT_LEAST = r">=|≥|≧|大于等于|不小于"
BELOW, ABOVE = r"<|小于", r">|大于"
RELATION = rf"(?P<at_most>{AT_MOST})|(?P<at_least>{AT_LEAST})|(?P<below>{BELOW})|(?P<above>{ABOVE})"
SIDE = re.compile(rf".*?(?:{RELATION})\s*(?P<number>.*)")  # '<=0.4', or 'Mass <= 0.4'
QUESTION = re.compile(rf"(.+?)\s*({RELATION}|==?|:)\s*([-+]?[0-9.]+(?:e[-+]?[0-9]+)?)\s*[?？]?")
OPPOSITE = {"at_most": ">", "at_least": "<", "below": ">=", "above": "<="}
NEGATION = re.compile(r"!=|≠|not ")


@dataclass(eq=False)
class Fork:
    name: str
    branches: dict[Any, "Answer"]


Answer = Fork | Value


def answer_of(nested: Nested, columns: list[Feature]) -> Answer:
    """The tree in `nested`. One that we do not understand is refused, and not called wrong."""
    names = {fold(column.name) for column in columns}
    inputs = [column.name for column in columns if column.is_input]
    foreign = {_squeezed(word): own for word, own in other_languages(inputs).items()}
    own_words = {word for column in columns for word in (column.name, *column.values)}

    def translated(word: Any) -> Any:
        """A tree for one of our examples may be in another of their languages."""
        is_foreign = foreign and isinstance(word, str) and word not in own_words
        return foreign.get(_squeezed(word), word) if is_foreign else word

    def convert(nested: Nested, depth: int) -> Answer | None:
        check_depth(depth)
        nested = as_tutorials(nested)
        if not isinstance(nested, Mapping):
            leaf: Answer | None = translated(_leaf(nested))
            return leaf
        name, branches = fork_of(nested)
        children = {translated(key): convert(child, depth + 1) for key, child in branches.items()}
        # Weka prints null for a branch that no row takes, even if the value is in no row at all.
        branches = {key: child for key, child in children.items() if child is not None}
        fork = Fork(str(translated(name)), branches)
        return fork if fold(fork.name) in names else _with_threshold_in_keys(fork)

    answer = convert(nested, 0)
    if answer is None:
        raise DataError("no_dict")
    (target,) = (column for column in columns if column.role == "class")
    leaves = [node for node in nodes_of(answer) if not isinstance(node, Fork)]
    if not any(value_of(leaf, target) in target.values for leaf in dict.fromkeys(leaves)):
        found = list(dict.fromkeys(map(str, leaves))) or ["null"]
        raise DataError("unknown_leaves", found=found, column=target.name, known=target.values)
    return answer


def _squeezed(word: str) -> str:
    return re.sub(r"[\s_]", "", fold(word))


def nodes_of(answer: Answer) -> Iterator[Answer]:
    """Every node, parents before children."""
    pending = [answer]
    while pending:
        yield (node := pending.pop())
        if isinstance(node, Fork):
            pending += reversed(node.branches.values())


@dataclass
class Cut:
    """A fork's threshold, and its own keys for the rows up to it and above it."""

    threshold: float
    low: Any
    high: Any


def cut_of(fork: Fork, column: Feature) -> Cut | None:
    """The threshold that the fork's keys describe; None unless they are the two sides of one."""
    sides: dict[str, tuple[Any, float | None]] = {}
    keys = [key for key in fork.branches if key not in (GAP, None)]
    for key in keys:
        if match := SIDE.fullmatch(str(key)):
            sides[_relation(match)] = key, column.reader.number_in(match["number"].strip())
    low, high = (
        sides.get("at_most") or sides.get("below"),
        sides.get("above") or sides.get("at_least"),
    )
    if len(keys) != 2 or not low or not high or low[1] is None or low[1] != high[1]:
        return None
    # "<t" and ">=t" divide the rows as "<=" and ">" do at the number just below t.
    is_strict = "below" in sides and "at_least" in sides
    return Cut(nextafter(low[1], -inf) if is_strict else low[1], low[0], high[0])


def fits(fork: Fork, column: Feature) -> bool:
    """Whether the fork's branches could all be this column's."""
    if column.role == "number":
        cut, span = cut_of(fork, column), column.seen.span
        return cut is not None and span is not None and span[0] <= cut.threshold <= span[1]
    known = {GAP, *column.values}
    return all(value_of(key, column) in known for key in fork.branches)


def is_understood(fork: Fork, column: Feature) -> bool:
    """Whether the branches say anything that we know about the column, be it right or wrong."""
    keys = list(fork.branches)
    if column.numeric:  # one branch for each number is a split that we understand, and wrong
        has_range = any(value_of(key, column) in column.values for key in keys)
        return has_range or bool(cut_of(fork, column)) or all(map(column.knows, keys))
    values = [value_of(key, column) for key in keys]
    strange = [str(value) for value in values if value != GAP and value not in column.values]
    return len(strange) < len(values) and not any(map(NEGATION.match, strange))


def _leaf(nested: Nested) -> Value | None:
    """A class, also as NumPy's array(['yes']), or with its count as in ('yes', 4)."""
    if hasattr(nested, "tolist"):
        nested = nested.tolist()
    if isinstance(nested, list | tuple | set) and len(nested) == 1:
        (nested,) = nested
    elif isinstance(nested, list | tuple) and list(map(type, nested)) == [str, int]:
        nested = nested[0]
    return None if nested is None else leaf_of(nested)


def _with_threshold_in_keys(fork: Fork) -> Fork:
    """{'Mass<=0.4': {1: ..., 0: ...}} as {'Mass': {'<=0.4': ..., '>0.4': ...}}."""
    question = QUESTION.fullmatch(fork.name)
    if not question:
        return fork
    relation, number = _relation(question), question.groups()[-1]
    branches = {}
    for key, child in fork.branches.items():
        said = fold(str(key))
        if side := SIDE.fullmatch(said):
            branches[said if side["number"] else said + number] = child
        elif relation and said in {*YES, "left"}:
            branches[question[2] + number] = child
        elif relation and said in {*NO, "right"}:
            branches[OPPOSITE[relation] + number] = child
    return Fork(question[1], branches) if len(branches) == len(fork.branches) else fork


def _relation(match: re.Match[str]) -> str:
    return next((name for name in OPPOSITE if match[name]), "")
