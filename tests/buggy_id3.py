"""A plain ID3 that can be given any one of the usual bugs, and any way of settling ties."""

import csv
import io
from collections import Counter
from math import log2

import id3py

# Each usual bug, with the test table that is made to show it.
USUAL_BUGS = {
    "lowest gain": "easy",
    "first column": "easy",
    "name kept": "subsets",
    "value anywhere in the row": "subsets",
    "gain over the whole table": "subsets",
    "shared names": "subsets",
    "summed branches": "weights",
    "averaged branches": "weights",
    "gain ratio": "weights",
    "depth of three": "deep",
    "no stop": "contradictions",
    "first class": "contradictions",
    "last class": "contradictions",
    "first in the alphabet": "contradictions",
    "last in the alphabet": "contradictions",
    "parent's majority": "contradictions",
    "two classes": "three-classes",
    "rounded gains": "close-gains",
    "stop under 0.3": "rare-class",
}


def grow(rows, names, bug=None, settle=min):
    def bits(labels):
        if bug == "two classes":
            labels = [label == "yes" for label in labels]
        return sum(n / len(labels) * log2(len(labels) / n) for n in Counter(labels).values())

    def parts(rows, at):
        if bug == "value anywhere in the row":
            return {row[at]: [one for one in rows if row[at] in one] for row in rows}
        return {row[at]: [one for one in rows if one[at] == row[at]] for row in rows}

    def score(here, at):
        here = rows if bug == "gain over the whole table" else here
        mixes = [(len(part), bits([row[-1] for row in part])) for part in parts(here, at).values()]
        left = sum(size * mix for size, mix in mixes) / len(here)
        if bug in ("summed branches", "averaged branches"):
            left = sum(mix for _, mix in mixes) / (len(mixes) if "averaged" in bug else 1)
        gain = bits([row[-1] for row in here]) - left
        if bug == "gain ratio":
            gain /= bits([row[at] for row in here]) or 1
        changed = {"lowest gain": -gain, "first column": -at, "rounded gains": round(gain, 2)}
        return changed.get(bug, gain)

    def leaf(labels, above):
        wrong = {"first class": labels[0], "last class": labels[-1], "parent's majority": above}
        wrong |= {"first in the alphabet": min(labels), "last in the alphabet": max(labels)}
        return wrong.get(bug, majority(labels))

    def majority(labels):
        return settle(one for one in labels if labels.count(one) == max(Counter(labels).values()))

    def node(here, left, above, depth):
        labels = [row[-1] for row in here]
        if len(set(labels)) == 1:
            return labels[0]
        if not left:
            return None if bug == "no stop" else leaf(labels, above)
        if (bug == "depth of three" and depth == 3) or (
            bug == "stop under 0.3" and bits(labels) < 0.3
        ):
            return majority(labels)
        scores = {at: score(here, at) for at in left}
        best = settle(at for at in left if scores[at] > max(scores.values()) - 1e-9)
        name = names[left.index(best) if bug == "name kept" else best]
        rest = left if bug == "shared names" else list(left)
        rest.remove(best)
        below = parts(here, best).items()
        return {name: {key: node(part, rest, majority(labels), depth + 1) for key, part in below}}

    return node(rows, list(range(len(names))), None, 0)


def trees_of(bug=None, settle=min):
    """Its tree for each test table."""
    trees = {}
    for name, text in id3py.test_tables().items():
        header, *rows = csv.reader(io.StringIO(text))
        trees[name] = grow(rows, header[:-1], bug, settle)
    return trees
