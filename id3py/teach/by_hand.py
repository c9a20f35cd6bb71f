"""The entropy of what a student types: labels, or the count or share of each class."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from ..data.values import fold
from ..learn.criteria import entropy
from ..tree.nodes import Counts
from .calculator import calculate

AMOUNT = r"(?P<amount>(?:[0-9]{1,15}(?:\.[0-9]{0,15})?|\.[0-9]{1,15})(?:/[0-9]{1,15}|%)?)"
BARE_AMOUNT = re.compile(AMOUNT)
NAMED_AMOUNTS = [
    re.compile(rf"(?P<label>.+?)[:= ]{AMOUNT}"),  # yes: 9
    re.compile(rf"{AMOUNT}(?: |(?=[^0-9A-Za-z./% ]))(?P<label>.+)"),  # 9 yes, or Mitchell's 9+
]


@dataclass
class Reading:
    """One way to understand the text."""

    kind: str  # "labels", "counts" or "shares"
    counts: Counts  # how much there is of each class
    is_ambiguous: bool = False  # Bare numbers can be labels as well as amounts.


def reading_of(text: str) -> Reading | None:
    """The likeliest way to understand the text; None if it is empty."""
    items = _items(text)
    if not items:
        return None
    if all(map(BARE_AMOUNT.fullmatch, items)):
        as_amounts = _amounts({f"C{place}": item for place, item in enumerate(items, 1)})
        if as_amounts is None or _are_class_codes(items):
            return Reading("labels", _count_labels(items), is_ambiguous=True)
        return Reading(as_amounts.kind, as_amounts.counts, is_ambiguous=True)
    for pattern in NAMED_AMOUNTS:
        matches = filter(None, map(pattern.fullmatch, items))
        named = {_unquoted(match["label"]): match["amount"] for match in matches}
        # In "class 1, class 2" a name comes twice, so the numbers are part of the labels.
        if len(named) == len(items) and (as_amounts := _amounts(named)):
            return as_amounts
    return Reading("labels", _count_labels(items))


def _items(text: str) -> list[str]:
    """Commas set the items apart or, if there are none, spaces do."""
    text = unicodedata.normalize("NFKC", text).strip().strip("[]{}()")
    text = re.sub(r" ?([:=]) ?", r"\1", re.sub(" +", " ", text))
    marks = r"[,;、\t\n]" if re.search(r"[,;、]", text) else r"\s"
    return [item.strip() for item in re.split(marks, text) if _unquoted(item)]


def _unquoted(label: str) -> str:
    return label.strip().strip("'\"")


def _count_labels(items: list[str]) -> Counts:
    """Labels that differ only in case are one label, spelt as it first was."""
    spellings: dict[str, str] = {}
    labels = [spellings.setdefault(fold(label), label) for label in map(_unquoted, items)]
    return dict(Counter(labels))


def _amounts(typed: dict[str, str]) -> Reading | None:
    """None if there is nothing to take the entropy of, as in "0, 0" or "1/0"."""
    counts: Counts = {}
    for label, text in typed.items():
        value = calculate(text.removesuffix("%").removesuffix("."))
        if value is None:
            return None
        if text.isdigit():
            counts[label] = int(text)
        else:
            counts[label] = value / 100 if text.endswith("%") else value
    if not any(counts.values()):
        return None
    is_whole = all(text.isdigit() for text in typed.values())
    return Reading("counts" if is_whole else "shares", counts)


def _are_class_codes(items: list[str]) -> bool:
    """Whether the numbers repeat, and run from 0 or 1 without a break, as in 1, 0, 1, 1."""
    codes = set(items)
    runs = [{str(first + step) for step in range(len(codes))} for first in (0, 1)]
    return len(codes) < len(items) and codes in runs


def two_class_curve() -> list[tuple[float, float]]:
    """Entropy against the share of the first class."""
    return [(part / 100, entropy([part, 100 - part])) for part in range(101)]
