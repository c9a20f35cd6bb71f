"""Slips that are found by mending them: if that makes every wrong answer right, it was the slip."""

from collections.abc import Callable
from typing import Any

from .cases import Case
from .judging import right_answer, tree_fault
from .program import plain
from .traits import returns_in_loop
from .trying import Attempt, Function

RETRIED = 12
Mend = Callable[[Callable[..., Any], list[Any]], Any]  # makes the call, given it and its arguments


def keeps_counts(function: Function, failures: list[Attempt]) -> bool:
    """Whether it is right on its first call, and wrong only for what earlier calls left behind."""
    program = function.program
    own = function.name
    for failure in failures[:RETRIED]:
        with program.replacing({}):
            others = {name: program.names[name] for name in program.source.functions if name != own}
            program.empty_the_stores()
            program.names.update(others)  # some of them are stand-ins
            if not function.attempt(failure.case).is_right:
                return False
    return True


def slip_in_recursion(function: Function, failures: list[Attempt]) -> str | None:
    faults = [None if bad.crash else tree_fault(bad.answer, bad.case, []) for bad in failures]
    kinds = {fault and fault.kind for fault in faults}

    def stopping(should_stop: Callable[[Case], bool]) -> Mend:
        def mend(call: Callable[..., Any], arguments: list[Any]) -> Any:
            case = function.form.case_of(plain(arguments))
            return right_answer("majority", case) if should_stop(case) else call(*arguments)

        return mend

    if _is_cured(function, failures, _with_own_lists):
        return "shared_names"
    if _is_cured(function, failures, stopping(lambda case: len(set(case.labels)) == 1)):
        return "no_stop_one_class"
    if _is_cured(function, failures, stopping(lambda case: len(case.rows[0]) == 1)):
        return "leaf_not_majority" if kinds == {"wrong_leaf"} else "no_stop_no_columns"
    if kinds == {"early_leaf"}:
        return "early_stop"
    node = function.program.source.functions[function.name]
    if kinds == {"missing_branch"} and returns_in_loop(node):
        return "return_in_loop"
    return "name_kept" if _passes_used_names(function, failures[0].case) else None


def _with_own_lists(call: Callable[..., Any], arguments: list[Any]) -> Any:
    return call(*(list(given) if isinstance(given, list) else given for given in arguments))


def _is_cured(function: Function, failures: list[Attempt], mend: Mend) -> bool:
    """`mend` comes between her function and each call of it, its own recursive calls too."""
    call = function.program.names[function.name]
    chosen = failures[: RETRIED // 2] + failures[-RETRIED // 2 :]
    with function.program.replacing({function.name: lambda *given: mend(call, list(given))}):
        return all(function.attempt(failure.case).is_right for failure in chosen)


def _passes_used_names(function: Function, case: Case) -> bool:
    """Whether a recursive call gets fewer columns than the first, but all of its names."""
    seen: list[Case] = []

    def watch(call: Callable[..., Any], arguments: list[Any]) -> Any:
        seen.append(function.form.case_of(plain(arguments)))
        return call(*arguments)

    _is_cured(function, [function.attempt(case)], watch)
    narrower = [inner for inner in seen if inner.rows and len(inner.rows[0]) < len(case.rows[0])]
    return bool(narrower) and all(inner.names == case.names for inner in narrower)
