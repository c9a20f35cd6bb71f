"""Tries one function on every case, and makes findings of what goes wrong."""

import re
from collections.abc import Callable
from typing import Any

from ..messages import clip_text
from ..rounding import rounded
from .cases import FLAT, LONE_LEAF, UNSEEN_VALUE, smaller
from .crashes import kind_of
from .judging import is_ordinary, tree_fault
from .mending import keeps_counts, slip_in_recursion
from .report import Finding
from .slips import slip_in
from .trying import BLOCKED, SLOW, Attempt, Function

SHRUNK = 4  # failures that are made as small as they go; the smallest of them is shown
LONGEST_ANSWER = 600


def error_in(function: Function, attempts: list[Attempt]) -> Finding | None:
    failures = [attempt for attempt in attempts if _fails(attempt)]
    if failures:
        if keeps_counts(function, failures):
            return finding(function, "wrong", failures[0], "kept_between_calls")
        if function.role == "create_tree" and any(bad.answer or bad.crash for bad in failures):
            slip = slip_in_recursion(function, failures)
        else:
            slip = slip_in(
                function.role, function.program.source.functions[function.name], attempts
            )
        return finding(function, "wrong", _smallest(function, failures, _fails), slip)
    # Whoever called it goes on to use those rows. Nobody needs them after `create_tree`.
    losses = [attempt for attempt in attempts if attempt.lost_rows]
    if losses and function.role != "create_tree":
        return finding(function, "spoils", _smallest(function, losses, lambda made: made.lost_rows))
    for attempt in function.attempts(FLAT) if function.role == "create_tree" else ():
        fault = None if attempt.crash else tree_fault(attempt.answer, attempt.case, [])
        if fault and fault.kind == "wrong_leaf" and not fault.path:
            return finding(function, "wrong", attempt)
    return None


def weaknesses_in(function: Function, attempts: list[Attempt]) -> list[Finding]:
    """What the book's own code does too."""
    found = [finding(function, "changes", made) for made in attempts if made.changed][:1]
    if function.role == "best_feature":
        (made,) = function.attempts(FLAT[:1])
        if made.answer not in range(len(made.case.names)):
            found.append(finding(function, "zero_gain", made))
    if function.role == "create_tree":
        wrong = [made for made in function.attempts(FLAT) if not made.is_right]
        found += [finding(function, "zero_gain", made) for made in wrong[:1]]
    if function.role == "classify":
        unseen, leaf = function.attempt(UNSEEN_VALUE), function.attempt(LONE_LEAF)
        if unseen.crash:
            found.append(finding(function, "unseen", unseen))
        if not leaf.is_right:
            found.append(finding(function, "lone_leaf", leaf))
    return found


def finding(function: Function, kind: str, attempt: Attempt, slip: str | None = None) -> Finding:
    role, case, answer = function.role, attempt.case, attempt.answer
    found = Finding(role, function.name, kind, case, function.form.parts, shown(answer))
    found.crash, found.slip = attempt.crash, slip
    if role == "create_tree" and not attempt.crash:
        found.fault = tree_fault(answer, case, [])
    return found


def shown(answer: Any, most: int = LONGEST_ANSWER) -> str:
    """As Python prints it, but the same on every machine."""
    if isinstance(answer, float) and abs(answer) < 1e9:
        return rounded(answer, 4)
    return clip_text(re.sub(" at 0x[0-9a-f]+", "", repr(_in_order(answer))), most)


def _in_order(value: Any) -> Any:
    """Branches that were made from a set come in another order on another machine."""
    if not isinstance(value, dict):
        return value
    return {key: _in_order(value[key]) for key in sorted(value, key=str)}


def _fails(attempt: Attempt) -> bool:
    return not attempt.is_right and kind_of(attempt.crash) not in BLOCKED


def _smallest(
    function: Function, failures: list[Attempt], fails: Callable[[Attempt], bool]
) -> Attempt:
    def shrunk(attempt: Attempt) -> Attempt:
        for case in smaller(attempt.case):
            if is_ordinary(function.role, case) and fails(lesser := function.attempt(case)):
                return shrunk(lesser)
        return attempt

    count = 1 if any(kind_of(failure.crash) in SLOW for failure in failures) else SHRUNK
    return min(map(shrunk, failures[:count]), key=lambda attempt: attempt.case.size)
