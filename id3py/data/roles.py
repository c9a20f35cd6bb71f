"""The roles that the user or the file states, and which column is the class."""

import re
from collections.abc import Mapping, Sequence
from numbers import Real

from ..messages import DataError, Message
from .cells import Cells, TextColumn
from .ignored import ENOUGH_ROWS, is_identifier_name
from .values import GAPS, fold

ByColumn = Mapping[str, str] | Mapping[int, str] | None  # a choice for each column that has one

ROLES = ("class", "category", "number", "count", "ignored")
CLASS_NAMES = {"class", "classes", "label", "target", "survived", "outcome"}
CLASS_NAMES |= {"类别", "類別", "标签", "標籤"}


def find_column(names: Sequence[str], wanted: str | int) -> int:
    """The position of a column that is given by name (in any case) or by position from 0."""
    if not isinstance(wanted, str | Real):
        raise DataError("not_column", kind=type(wanted).__name__)
    if isinstance(wanted, str):
        for spell in (str, fold):
            matches = [at for at, name in enumerate(names) if spell(name) == spell(wanted)]
            if len(matches) == 1:
                return matches[0]
    if re.fullmatch(r"-?[0-9]{1,9}", str(wanted)) and -len(names) <= int(wanted) < len(names):
        return int(wanted) % len(names)
    raise DataError("no_column", column=wanted, columns=list(names))


def find_in(cells: Cells, wanted: str | int) -> int:
    """The same, except that a DataFrame may have a number as a column's name."""
    names = [text.name for text in cells.columns]
    is_name = cells.sheet.form == "frame" and str(wanted) in names
    return find_column(names, str(wanted) if is_name else wanted)


def check_mapping(option: str, value: object) -> None:
    if not isinstance(value, Mapping):
        raise DataError("not_mapping", option=option, value=repr(value))


def by_position(
    cells: Cells, choices: ByColumn, option: str, allowed: Sequence[str]
) -> dict[int, str]:
    """The user's choices for single columns, checked."""
    check_mapping(option, {} if choices is None else choices)
    found: dict[int, str] = {}
    for column, choice in (choices or {}).items():
        if choice not in allowed:
            raise DataError("bad_option", option=option, value=choice, allowed=allowed)
        at = find_in(cells, column)
        if found.setdefault(at, choice) != choice:
            name = cells.columns[at].name
            raise DataError("two_choices", column=name, first=found[at], second=choice)
    return found


def stated_roles(cells: Cells, target: str | int | None, roles: ByColumn) -> dict[int, str]:
    """The user's roles, on top of those that the file declares. One at most is "class"."""
    names = [text.name for text in cells.columns]
    stated = by_position(cells, roles, "roles", ROLES)
    if target is not None:
        at = find_in(cells, target)
        if stated.get(at) not in (None, "class", "category"):  # a class is a category too
            raise DataError("two_choices", column=names[at], first="class", second=stated[at])
        stated[at] = "class"
    for only_one, problem in (("class", "two_classes"), ("count", "two_counts")):
        having = [names[at] for at, role in stated.items() if role == only_one]
        if len(having) > 1:
            raise DataError(problem, columns=having)
    for at, text in enumerate(cells.columns):
        if text.role == "ignored" or (text.role == "class" and "class" not in stated.values()):
            stated.setdefault(at, text.role)
    return stated


def guess_class(texts: list[TextColumn], stated: Mapping[int, str]) -> tuple[int, list[Message]]:
    """The last column, unless one that is named as a class has fewer values; and any notice."""
    free = [at for at in range(len(texts)) if stated.get(at) in (None, "category")]
    if not free:
        raise DataError("no_class_left")
    usable = [at for at in free if _could_be_class(texts[at])] or free
    last = usable[-1]
    named = [at for at in usable if fold(texts[at].name) in CLASS_NAMES]
    sizes = {at: _count_values(texts[at]) for at in [last, *named]} if named else {}
    fewer = [at for at in named if 1 < sizes[at] < sizes[last]]
    chosen = min(fewer, key=sizes.__getitem__, default=last)
    after = range(chosen + 1, len(texts))
    if not all(texts[at].beside or stated.get(at) == "count" for at in after):
        return chosen, [Message("notice.class_guessed", column=texts[chosen].name)]
    if named and last not in named:
        other = texts[named[0]].name
        return chosen, [Message("notice.class_named", column=texts[chosen].name, other=other)]
    return chosen, []


def _could_be_class(text: TextColumn) -> bool:
    all_differ = len(text.spellings) == len(text.codes) >= ENOUGH_ROWS
    if text.beside or (all_differ and is_identifier_name(text.name)):
        return False
    return any(cell not in GAPS for cell in text.spellings)


def _count_values(text: TextColumn) -> int:
    return len({fold(cell) for cell in text.spellings if cell not in GAPS})
