"""Right functions that take the place of hers, so that a bug is blamed only where it is."""

from collections.abc import Callable
from typing import Any

from .crashes import Stopped
from .forms import FORMS, Form
from .judging import right_answer
from .program import Absent, plain
from .traits import parameters, returns_several
from .trying import Function

# Other forms say more than a case does, such as which columns are still to be used.
IMITATED = {"rows", "labels", "column", "value", "names"}


def stand_in_for(function: Function) -> Any:
    """If ours cannot answer as hers does, its callers have to wait until hers is mended."""
    node = function.program.source.functions[function.name]
    if returns_several(node) or not IMITATED.issuperset(function.form.parts):
        return Absent("waits", name=function.name)
    order, _ = parameters(node)

    def stand_in(*arguments: Any, **keywords: Any) -> Any:
        given = [*arguments, *(keywords[name] for name in order if name in keywords)]
        try:
            return _answer(function.role, function.form, given)
        except Exception:
            raise Stopped("refused", name=function.name) from None

    return stand_in


def stand_in_for_missing(role: str, name: str) -> Callable[..., Any]:
    """Nothing shows the form of a function that is not there, so each of the usual is tried."""

    def stand_in(*arguments: Any, **_keywords: Any) -> Any:
        for parts in map(str.split, FORMS[role]):
            if len(parts) == len(arguments) and IMITATED.issuperset(parts):
                try:
                    return _answer(role, Form(tuple(parts)), list(arguments))
                except Exception:
                    continue
        raise Stopped("waits", name=name)

    return stand_in


def _answer(role: str, form: Form, arguments: list[Any]) -> Any:
    answer = right_answer(role, form.case_of(plain(arguments)))
    if role == "best_feature" and answer is None:
        return -1  # as the book's does
    return form.packed("rows", answer) if role == "split" else answer
