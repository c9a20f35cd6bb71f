"""Which of a program's builders gives the verdict. A program may have wrappers, and old drafts."""

from ..messages import Message
from .builder import BuilderCheck, Result
from .entries import BUILDER_NAMES, OTHER_METHODS, Entry, builders
from .own_calls import OwnCalls
from .traits import Outline, is_named
from .trials import Runner

MOST_BUILDERS = 6


def check_builder(runner: Runner, own: OwnCalls, chosen: str | None) -> Result:
    """`chosen` is the builder that the student selected, if any."""
    outline = runner.program.outline
    entries = _in_use(builders(runner.program, chosen), own, outline)[:MOST_BUILDERS]
    if not entries:
        return Result("unchecked", reason=Message("code.why.no_builder"))
    checks = [BuilderCheck(runner, entry, list(own.tables(entry))) for entry in entries]
    reasons = []
    for at, check in enumerate(checks):
        result = check.with_accepted_ways()
        if result.verdict == "unchecked":
            reasons.append(result.reason)
            continue
        if rival := _rival_of(check, result, checks):
            names = [check.entry.label, rival.entry.label]
            return Result("unchecked", reason=Message("code.why.two_builders", names=names))
        return _with_callers(result, check, checks[:at]) if result.verdict == "right" else result
    for check in reversed(checks):
        if trusted := check.with_known_shape():
            return trusted
    unknown = Message("code.why.no_way", name=entries[0].label)
    return Result("unchecked", reason=next(filter(None, reasons), unknown))


def _in_use(entries: list[Entry], own: OwnCalls, outline: Outline) -> list[Entry]:
    """If the program grows a tree by itself, a builder that takes no part in that is a draft."""
    plain = [entry for entry in entries if not is_named(entry.label, OTHER_METHODS)]
    called = [entry for entry in plain if own.has_called(entry)]
    if not called:
        return entries
    return [entry for entry in entries if any(_are_related(entry, one, outline) for one in called)]


def _are_related(entry: Entry, other: Entry, outline: Outline) -> bool:
    is_above = other.name in outline.reach(entry.name)
    is_below = entry.name in outline.reach(other.name)
    # A constructor and the methods of its class work together.
    is_same_object = (entry.owner or entry.name) == (other.owner or other.name)
    return is_same_object or is_above or is_below


def _rival_of(
    check: BuilderCheck, result: Result, checks: list[BuilderCheck]
) -> BuilderCheck | None:
    """A separate builder with the opposite verdict. Only the student knows which one is meant."""
    for other in checks:
        if _are_related(check.entry, other.entry, check.outline):
            continue
        verdict = other.with_accepted_ways().verdict
        if verdict == "unchecked" and other.with_known_shape():
            verdict = "wrong"
        if verdict not in (result.verdict, "unchecked"):
            return other
    return None


def _with_callers(result: Result, check: BuilderCheck, earlier: list[BuilderCheck]) -> Result:
    """A right inner function does not make the program right if its `fit` could not be tried."""
    outline = check.runner.program.outline
    for outer in earlier:
        entry = outer.entry
        is_front_door = is_named(entry.name, BUILDER_NAMES) and outer.takes_a_table
        if is_front_door and check.entry.name in outline.reach(entry.name):
            unknown = Result("unchecked", reason=Message("code.why.no_way", name=entry.label))
            return outer.with_known_shape() or unknown
    return result
