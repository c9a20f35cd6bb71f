"""Why a row got its class: the questions it met, in sentences."""

from dataclasses import dataclass
from itertools import islice

from ..data.values import GAP, Value
from ..display import Displayed
from ..messages import say
from ..rounding import percent
from .answers import fallback_reason
from .nodes import Counts, Node, Path, Split
from .outline import condition, weight_text
from .walk import End, GapRule, Row, class_shares, find_ends, verdict

TOLD = 200  # a row with many gaps can reach thousands of leaves
LISTED = 30  # branches in one sentence


@dataclass
class Explanation(Displayed):
    label: Value
    shares: Counts  # how likely each class is
    ends: list[End]  # one, unless a missing cell sent the row down several branches
    steps: list[tuple[Path, str]]  # each node visited, and what happened there
    route: str  # the way down, on one line
    notes: list[str]  # anything unusual: a fallback on a majority, or a missing cell

    @property
    def path(self) -> Path:
        """The way that most of the row went."""
        return max(self.ends, key=lambda end: end.share).path

    @property
    def fallback(self) -> tuple[str, Value] | None:
        """The column and value that had no branch, if a majority had to answer."""
        for end in self.ends:
            if end.node.split and end.stuck is not None and not end.unsent:
                return end.node.split.feature.name, end.stuck
        return None

    def __str__(self) -> str:
        return "\n".join(sentence for _, sentence in self.steps)


def explain(root: Node, row: Row, rule: GapRule, lang: str = "en") -> Explanation:
    ends = find_ends(root, row, rule)
    label, shares = verdict(root, ends), class_shares(root, ends)
    steps: dict[Path, str] = {}
    notes: dict[str, None] = {}
    routes = [_tell(root, row, end, steps, notes, lang) for end in ends[:TOLD]]
    for end in ends[:TOLD]:
        if end.unsent and (split := end.node.split):
            slots = {"column": split.feature.name, "least": rule.min_share}
            sentence = say(lang, "walk.unsent", share=percent(end.share), **slots)
            steps[end.path] = f"{steps.get(end.path, '')} {sentence}".lstrip()
            notes[say(lang, "walk.missing", column=split.feature.name)] = None
    told = list(steps.items())
    if len(ends) > 1:
        mix = [f"{name} {percent(share)}" for name, share in shares.items() if share]
        told.append(((), say(lang, "walk.vote", shares=mix, label=label)))
    route = routes[0] if len(ends) == 1 else say(lang, "walk.routes", count=len(ends))
    return Explanation(label, shares, ends, told, route, list(notes))


def _weights(split: Split) -> list[str]:
    """Each branch with its share of the training rows, as "Sunny 5/14"."""
    sizes = {key: child.weight for key, child in split.branches.items() if child.counts}
    whole = weight_text(sum(sizes.values()))
    shown = [f"{key} {weight_text(size)}/{whole}" for key, size in islice(sizes.items(), LISTED)]
    return shown if len(sizes) <= LISTED else [*shown, "…"]


def _tell(
    root: Node, row: Row, end: End, steps: dict[Path, str], notes: dict[str, None], lang: str
) -> str:
    """Add the sentences for the way to one end, and return that way as conditions."""
    node, conditions = root, []
    for depth, (name, key) in enumerate(end.path):
        split = node.split
        assert split is not None
        value = split.feature.value_of[row[split.feature.index]]
        conditions.append(condition(split, key))
        if value == GAP and key != GAP:
            if end.path[:depth] not in steps:
                steps[end.path[:depth]] = say(
                    lang, "walk.spread", column=name, weights=_weights(split)
                )
            notes[say(lang, "walk.missing", column=name)] = None
        else:
            # A number is told as it was read, and not by the range that it falls in.
            cell = split.feature.reader.read(row[split.feature.index])
            steps[end.path[:depth]] = say(
                lang, "walk.follow", column=name, value=cell, condition=conditions[-1]
            )
        node = split.branches[key]
    if end.unsent:
        return " → ".join(conditions)
    if reason := fallback_reason(root, end):
        steps[end.path] = reason.text(lang)
        notes[steps[end.path]] = None
    else:
        key = "walk.leaf" if end.share == 1 else "walk.part"
        steps[end.path] = say(lang, key, label=node.label, share=percent(end.share))
    return " → ".join(conditions)
