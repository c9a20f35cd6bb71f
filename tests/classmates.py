"""Students who do ID3 by hand, with or without a slip. They share no code with the package.

A table is a header and then rows of text, with the class last.
"""

import base64
import json
import zlib
from collections import Counter
from math import log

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


def nodes(table, rows=None):
    """Each node of the right tree in turn, as its figures by name, and the choice to make."""
    names, *whole = table
    rows = rows or whole
    if mix(rows) == 0:
        yield {}, ("leaf", rows[0][-1])
        return
    gains = {names[column]: gain(rows, column) for column in varying(rows)}
    best = max(gains, key=lambda name: round(gains[name], 9))
    yield {"": mix(rows), **gains}, ("split", best)
    for value in branches(whole, names.index(best)):
        if part := branches(rows, names.index(best)).get(value):
            yield from nodes(table, part)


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
