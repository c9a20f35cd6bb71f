"""Which spellings in a category column are one value: Yes and yes are, Aa and AA are not."""

import re
from collections import Counter
from dataclasses import dataclass

from ..messages import Message
from .cells import TextColumn
from .values import GAPS, Value, fold, identity

SPELLINGS = ("merge", "apart")
GENOTYPE = re.compile(r"(?:([^\W\d_])\1)+", re.IGNORECASE)  # Aa, or AaBb
SYMBOL = re.compile(r"[^\W\d_]|[a-z][A-Z]")  # a chess piece, or mW beside MW
# Initials that people type in either case: yes or no, true or false, male or female, sí, ja.
INITIALS = [set(letters) for letters in ("yn", "tf", "mf", "sn", "jn")]
SLIP_SHARE = 0.2  # rarer than this, the other spellings of a symbol are slips of the shift key


@dataclass
class Lookalikes:
    """The spellings in a column that could be one value, and whether they are taken so."""

    column: str
    groups: list[list[str]]
    merged: bool

    @property
    def notice(self) -> Message:
        if not self.merged:
            groups = [" ≠ ".join(group) for group in self.groups]
            return Message("notice.kept_apart", column=self.column, pairs=groups)
        pairs = [f"{other} → {first}" for first, *others in self.groups for other in others]
        return Message("notice.merged", column=self.column, pairs=pairs)


def group_spellings(
    text: TextColumn, choice: str | None
) -> tuple[dict[Value, list[str]], Lookalikes | None]:
    """The spellings of each value, in order. `choice` is one of SPELLINGS, or None to guess."""
    spellings = [
        cell for cell in dict.fromkeys([*text.declared, *text.spellings]) if cell not in GAPS
    ]
    groups: dict[Value, list[str]] = {}
    for cell in spellings:
        groups.setdefault(identity(cell), []).append(cell)
    if len(groups) == len(spellings):
        return groups, None
    alike = [group for group in groups.values() if len(group) > 1]
    merged = choice == "merge" if choice else not _spelling_matters(text, alike)
    if not merged:
        groups = {cell: [cell] for cell in spellings}
    return groups, Lookalikes(text.name, alike, merged)


def unsure_dates(name: str, groups: dict[Value, list[str]]) -> list[Message]:
    """A notice if a date with two readings, such as 04/03/2021, may be another of the values."""
    for key, group in groups.items():
        if isinstance(key, str) and key[:1].isdigit() and " or " in key:
            for day in key.split(" or "):
                if day in groups:
                    return [
                        Message("notice.dates", column=name, one=groups[day][0], other=group[0])
                    ]
    return []


def _spelling_matters(text: TextColumn, alike: list[list[str]]) -> bool:
    declared = set(text.declared)
    if any(len(declared.intersection(group)) > 1 for group in alike):
        return True
    by_case = [group for group in alike if len(set(map(str.lower, group))) < len(group)]
    if any(_is_hybrid(cell) for group in by_case for cell in group):
        return True
    symbols = [group for group in by_case if any(map(_is_symbol, group))]
    letters = {fold(group[0]) for group in symbols}
    if any(letters <= initials for initials in INITIALS):
        return False
    return _share_in_other_spellings(text, symbols) >= SLIP_SHARE


def _is_hybrid(cell: str) -> bool:
    """Aa is no way to spell a word, so it is a genotype."""
    return bool(GENOTYPE.fullmatch(cell)) and cell not in (cell.lower(), cell.upper())


def _is_symbol(cell: str) -> bool:
    return bool(SYMBOL.fullmatch(cell) or GENOTYPE.fullmatch(cell))


def _share_in_other_spellings(text: TextColumn, groups: list[list[str]]) -> float:
    """Of the rows that have these values, the share that do not use the commonest spelling."""
    rows: Counter[str] = Counter()
    for code, times in Counter(text.codes).items():
        rows[text.spellings[code]] += times
    total = sum(rows[cell] for group in groups for cell in group)
    usual = sum(max(rows[cell] for cell in group) for group in groups)
    return 1 - usual / total
