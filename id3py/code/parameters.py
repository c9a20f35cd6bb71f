"""What a builder's parameters probably want, to judge by their names alone.

These are only proposals. A way of calling is used only if it grows two easy trees.
"""

from collections.abc import Iterator
from itertools import islice

from .arguments import LEFT_OUT, Argument, constant, loosened
from .entries import Entry, Slot
from .traits import is_named

MOST_COMBINATIONS = 40
# The first pattern that fits a name gives the kinds of argument to try, the likeliest first.
KINDS_BY_NAME = [
    (r"path|file|csv", "file"),
    (r"^x(train|data|s)?$|^(train|data)x$|^inputs?$", "cells rows"),
    (r"^y(train|data|s)?$|^(train|data)y$|targets|outputs|labellist|trainlabel", "labels names"),
    (r"default|parent|above|prev", "none a_class rows labels"),
    (r"(target|class|label|goal)(index|idx|col|pos)", "target target_place"),
    (
        r"target|goal|outcome|result|decision|^label$|class(name|attr|label)?$|^labelname",
        "target labels target_place classes",
    ),
    (r"^classes|classlist|classnames", "classes labels"),
    (r"values|vals|domain", "values_by_name values values_by_place"),
    (r"used|selected|chosen|featlabels|visited", "empty names places"),
    (r"^labels", "names labels header"),
    (r"(attr|feat|col).*(ids|index|indices|idx)", "places names"),
    (
        r"attr|feat|name|col|head|question|label|field|^a$|属性|特征",
        "names places header values_by_name cells",
    ),
    (r"^(ids|idx|index|indices|indexes)$|(sample|row)(ids|ind)", "row_numbers places"),
    (
        r"data|rows|exam|sample|record|^df|frame|set$|table|instance|sheet|case|train|^[ds]$|数据",
        "rows cells",
    ),
    (r"depth|level", "zero deep"),
    (r"node|tree|root", "none empty_dict"),
    (r"criteri|method|algo|metric|mode|measure|type", "entropy_words"),
]
UNKNOWN_FIRST = "rows cells"
UNKNOWN = "names target labels places header none empty"
CONSTANTS: dict[str, object] = {
    "none": None,
    "empty": [],
    "empty_dict": {},
    "zero": 0,
    "deep": 1000,
}
# The holders of the table, the classes and the names in each style of program.
STYLES = {
    "list": ("list", "list", "list"),
    "records": ("records", "list", "list"),
    "frame": ("frame", "series", "list"),
    "array": ("array", "array", "list"),
}


def combinations(entry: Entry, style: str, texts: list[str]) -> Iterator[tuple[Argument, ...]]:
    """Arguments for all of the parameters. `texts` are those that the program's code holds."""
    choices = [_choices(slot, at == 0, style, texts) for at, slot in enumerate(entry.slots)]
    return islice(filter(_has_a_table, likeliest_first(choices)), MOST_COMBINATIONS)


def likeliest_first(choices: list[list[Argument]]) -> Iterator[tuple[Argument, ...]]:
    """Every combination with up to a few steps away from the first choices."""

    def with_steps(at: int, steps: int) -> Iterator[tuple[Argument, ...]]:
        if at == len(choices):
            if steps == 0:
                yield ()
            return
        for rank, choice in enumerate(choices[at][: steps + 1]):
            for rest in with_steps(at + 1, steps - rank):
                yield (choice, *rest)

    for steps in range(6):
        yield from with_steps(0, steps)


def _choices(slot: Slot, is_first: bool, style: str, texts: list[str]) -> list[Argument]:
    named = next((kinds for pattern, kinds in KINDS_BY_NAME if is_named(slot.name, pattern)), "")
    kinds = (named or (UNKNOWN_FIRST if is_first else UNKNOWN)).split()
    if is_first and "rows" not in kinds and not slot.has_default:
        kinds.append("rows")
    choices = [choice for kind in kinds for choice in _arguments(kind, style, texts)]
    settings = [constant(value) for value in loosened(slot.name)]
    if not slot.has_default:
        return settings or choices
    if settings:
        return [*settings, LEFT_OUT]
    if kinds[0] == "target" and isinstance(slot.default, str):
        return [choices[0], LEFT_OUT]
    if kinds[0] == "entropy_words":
        return [*choices, LEFT_OUT]
    wants_table = slot.default is None or kinds[0] == "zero"
    return [LEFT_OUT, *choices] if named and wants_table else [LEFT_OUT]


def _arguments(kind: str, style: str, texts: list[str]) -> list[Argument]:
    table, labels, names = STYLES[style]
    if kind in CONSTANTS:
        return [constant(CONSTANTS[kind])]
    if kind == "entropy_words":
        words = [text for text in texts if is_named(text, r"^(id3|entropy|gain|ig|info.*gain)$")]
        return [constant(word) for word in words or ["entropy"]]
    holder = {"rows": table, "cells": table, "labels": labels}.get(kind, names)
    # Some programs take a used name out with `-`, which needs a set.
    return [Argument(kind, holder), *([Argument(kind, "set")] if kind == "places" else [])]


def _has_a_table(arguments: tuple[Argument, ...]) -> bool:
    kinds = {argument.kind for argument in arguments}
    return ("cells" in kinds) == ("labels" in kinds) and bool(kinds & {"rows", "cells", "file"})
