"""Students who do ID3 by hand, with or without a slip. They share no code with the package.

A table is a header and then rows of text, with the class last.
"""

import base64
import json
import zlib
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from math import log, log2

from tests.reference import entropy


def mix(rows):
    return entropy(list(Counter(row[-1] for row in rows).values()))


def branches(rows, column):
    """In the order in which the rows meet the values."""
    values = dict.fromkeys(row[column] for row in rows)
    return {value: [row for row in rows if row[column] == value] for value in values}


def gain(rows, column):
    parts = branches(rows, column).values()
    return mix(rows) - sum(len(part) / len(rows) * mix(part) for part in parts)


def unweighted(rows, column, divide):
    mixes = [mix(part) for part in branches(rows, column).values()]
    return mix(rows) - sum(mixes) / (len(mixes) if divide else 1)


# How each student scores a column, given the rows at the node and those of the whole table.
SCORES = {
    "right": lambda rows, column, _: gain(rows, column),
    "natural log": lambda rows, column, _: gain(rows, column) * log(2),
    "summed": lambda rows, column, _: unweighted(rows, column, divide=False),
    "averaged": lambda rows, column, _: unweighted(rows, column, divide=True),
    "whole table": lambda _, column, whole: gain(whole, column),
    "lowest gain": lambda rows, column, _: -gain(rows, column),
    "gain ratio": lambda rows, column, _: (
        gain(rows, column) / entropy(list(map(len, branches(rows, column).values())))
    ),
}


def varying(rows):
    return [column for column in range(len(rows[0]) - 1) if len(branches(rows, column)) > 1]


def grown(table, way="right", rows=None, prefer=list):
    """The nested dict. `prefer` puts the columns in the order in which they win ties."""
    names, *whole = table
    rows = rows or whole
    if mix(rows) == 0 or not varying(rows):
        return Counter(row[-1] for row in rows).most_common(1)[0][0]
    best = max(prefer(varying(rows)), key=lambda at: round(SCORES[way](rows, at, whole), 9))
    parts = branches(rows, best)
    return {names[best]: {key: grown(table, way, part, prefer) for key, part in parts.items()}}


def node_rows(table, rows=None):
    """Each node of the right tree in turn, as its rows and the choice to make."""
    names, *whole = table
    rows = rows or whole
    if mix(rows) == 0:
        yield rows, ("leaf", rows[0][-1])
        return
    best = max(varying(rows), key=lambda column: round(gain(rows, column), 9))
    yield rows, ("split", names[best])
    for value in branches(whole, best):
        if part := branches(rows, best).get(value):
            yield from node_rows(table, part)


def nodes(table):
    """The same, with each node's figures by name in place of its rows."""
    for rows, choice in node_rows(table):
        gains = {table[0][column]: gain(rows, column) for column in varying(rows)}
        yield ({"": mix(rows), **gains} if choice[0] == "split" else {}), choice


def right_steps(table):
    steps = []
    for at, (figures, choice) in enumerate(nodes(table)):
        steps += [[at, "figure", name, f"{abs(value):.3f}"] for name, value in figures.items()]
        steps.append([at, *choice, ""])
    return steps


def cells_of(table):
    return [table.names, *map(list, table.rows)]


def code_of(version=1, **work):
    """A hand-in, written as docs/formats.md describes it."""
    packed = base64.b64encode(zlib.compress(json.dumps(work).encode())).decode()
    return f"id3py-{version}:{packed.rstrip('=')}."


def two_places(value):
    """Rounded as at school, with halves going away from zero."""
    return float(Decimal(f"{value:.12f}").quantize(Decimal("0.01"), ROUND_HALF_UP))


class Rounder:
    """A student who makes no mistake, but writes some kinds of number down to two places."""

    def __init__(self, *rounds, shows_branches=False):
        self.rounds, self.shows_branches = rounds, shows_branches

    def written(self, kind, value):
        return two_places(value) if kind in self.rounds else value

    def entropy(self, rows):
        counts = Counter(row[-1] for row in rows).values()
        shares = [self.written("shares", count / len(rows)) for count in counts]
        terms = [self.written("terms", -p * self.written("logs", log2(p))) for p in shares]
        return two_places(sum(terms))

    def figures(self, names, rows):
        """What the student types at one node, in order, by the names of the boxes."""
        typed = {"": self.entropy(rows)}
        for column in varying(rows):
            name, remainder = names[column], 0
            for value, part in branches(rows, column).items():
                weight = self.written("weights", len(part) / len(rows))
                remainder += self.written("products", weight * self.entropy(part))
                if self.shows_branches:
                    typed[f"{name}\n={value}"] = self.entropy(part)
            if self.shows_branches:
                typed[f"{name}\n"] = two_places(remainder)
            typed[name] = two_places(typed[""] - two_places(remainder))
        return typed

    def steps(self, table):
        """If rounding hides the best column, the student first takes the one that looks best."""
        names, steps = table[0], []
        for at, (rows, (kind, right)) in enumerate(node_rows(table)):
            if kind == "split":
                typed = self.figures(names, rows)
                steps += [[at, "figure", name, f"{value:.2f}"] for name, value in typed.items()]
                looks_best = max((names[column] for column in varying(rows)), key=typed.get)
                if looks_best != right:
                    steps.append([at, "split", looks_best, ""])
            steps.append([at, kind, right, ""])
        return steps
