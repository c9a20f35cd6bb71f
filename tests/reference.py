"""The slow, obvious ID3, sharing no code with the package. The learner is held equal to it.

A row is a tuple with its class last and None for a gap; column i is named "ci".
"""

from itertools import pairwise, product
from math import log2

EPSILON = 1e-9


def weight(items):
    return sum(share for _, share in items)


def counts(items):
    found = {}
    for row, share in items:
        found[row[-1]] = found.get(row[-1], 0) + share
    return found


def entropy(sizes):
    return -sum(size / sum(sizes) * log2(size / sum(sizes)) for size in sizes)


def gini(sizes):
    return 1 - sum((size / sum(sizes)) ** 2 for size in sizes)


def error(sizes):
    return 1 - max(sizes) / sum(sizes)


DEFAULTS = {"criterion": "gain", "majority_tie": "node", "missing": "weights", "min_share": 0.01}


class Reference:
    def __init__(self, rows, numeric, impurity=None, **options):
        self.rows, self.numeric = rows, numeric
        self.option = DEFAULTS | options
        self.impurity = impurity or {"gini": gini, "error": error}.get(
            self.option["criterion"], entropy
        )

    def tree(self):
        return next(self.trees())

    def trees(self, items=None, depth=0):
        """Every tree that some way of settling ties gives, the leftmost first."""
        items = items or [(row, 1) for row in self.rows]
        label, splits = self.majority(items), self.best_splits(items, depth)
        if not splits:
            yield label
        for column, threshold in splits:
            parts = self.divide(items, column, threshold)
            keys = self.keys(column, threshold) if self.option.get("empty_branches") else parts
            if threshold is not None:  # both sides are there, even if one has no rows
                keys = list(dict.fromkeys([f"<={threshold:g}", f">{threshold:g}", *keys]))
            subtrees = [
                self.trees(parts[key], depth + 1) if key in parts else [label] for key in keys
            ]
            for chosen in lazy_product(subtrees):
                yield {f"c{column}": dict(zip(keys, chosen))}

    def majority(self, items):
        found = counts(items)
        tied = [label for label in found if found[label] >= max(found.values()) - EPSILON]
        order = [row for row, _ in items] if self.option["majority_tie"] == "node" else self.rows
        return next(row[-1] for row in order if row[-1] in tied)

    def best_splits(self, items, depth):
        total = weight(items)
        if total - max(counts(items).values()) < 0.1 - EPSILON:
            return []
        if (
            depth == self.option.get("max_depth")
            or total < self.option.get("min_rows", 0) - EPSILON
        ):
            return []
        found = [it for at in range(len(self.numeric)) if (it := self.candidate(items, at))]
        if self.option["criterion"] == "c45":
            gains = [it["gain"] for it in found if not self.has_many_values(it["column"])]
            least = sum(gains) / len(gains) - 1e-3 if gains else 99
            found = [it for it in found if it["gain"] >= least and it["gain"] > EPSILON]
        best = max([it["score"] for it in found], default=None)
        if best is None or best < self.option.get("min_gain", 0) - 1e-12:
            return []
        tied = [it for it in found if it["score"] >= best - EPSILON]
        return [(it["column"], threshold) for it in tied for threshold in it["thresholds"]]

    def has_many_values(self, column):
        def many(at):
            values = {row[at] for row in self.rows} - {None}
            return not self.numeric[at] and len(values) >= 0.3 * len(self.rows) - EPSILON

        return many(column) and not all(map(many, range(len(self.numeric))))

    def candidate(self, items, column):
        c45 = self.option["criterion"] == "c45"
        thresholds = [None]
        if self.numeric[column]:
            values = sorted({row[column] for row, _ in items} - {None})
            thresholds = [(low + high) / 2 for low, high in pairwise(values)]
            if len(values) == 1:  # this divides the rows only if missing values get a branch
                thresholds = values
        least = 2
        if c45 and self.numeric[column]:
            table = {row[column] for row in self.rows} - {None}
            thresholds = [max(value for value in table if value <= at) for at in thresholds]
            known = weight([item for item in items if item[0][column] is not None])
            least = min(max(0.1 * known / len({row[-1] for row in self.rows}), 2), 25)
        gains = {}
        for threshold in thresholds:
            parts = self.known_parts(items, column, threshold)
            sides = [it for key, it in parts.items() if threshold is None or key != "?"]
            if len(parts) > 1 and not (
                c45 and sum(weight(it) >= least - EPSILON for it in sides) < 2
            ):
                gains[threshold] = self.gain(items, parts)
        if not gains:
            return None
        best = [it for it in gains if gains[it] >= max(gains.values()) - EPSILON]
        gain = gains[best[0]]
        if self.option["criterion"] == "error" and self.numeric[column] and gain <= EPSILON:
            best.sort(key=lambda threshold: self.unevenness(items, column, threshold))
        if c45 and self.numeric[column]:
            gain -= log2(len(gains)) / weight(items)
            if gain <= EPSILON:
                return None
        sizes = [weight(part) for part in self.known_parts(items, column, best[0]).values()]
        lost = weight([it for it in items if self.key(it[0][column], best[0]) is None])
        by_ratio = self.option["criterion"] in ("gain_ratio", "c45")
        score = gain / entropy(sizes + [lost] * (lost > 0)) if by_ratio else gain
        return {"column": column, "thresholds": best, "gain": gain, "score": score}

    def unevenness(self, items, column, threshold):
        known = [item for item in items if item[0][column] is not None]
        below = weight([item for item in known if item[0][column] <= threshold])
        return round(abs(2 * below - weight(known)), 8)

    def gain(self, items, parts):
        def mix(some):
            return self.impurity(list(counts(some).values()))

        known = [item for part in parts.values() for item in part]
        after = sum(weight(part) / weight(known) * mix(part) for part in parts.values())
        return weight(known) / weight(items) * (mix(known) - after)

    def key(self, cell, threshold):
        if cell is None:
            return "?" if self.option["missing"] == "value" else None
        if threshold is None:
            return cell
        return f"<={threshold:g}" if cell <= threshold else f">{threshold:g}"

    def keys(self, column, threshold):
        found = dict.fromkeys(self.key(row[column], threshold) for row in self.rows)
        return [key for key in found if key is not None]

    def known_parts(self, items, column, threshold):
        parts = {}
        for item in items:
            parts.setdefault(self.key(item[0][column], threshold), []).append(item)
        return {key: part for key, part in parts.items() if key is not None}

    def divide(self, items, column, threshold):
        known = self.known_parts(items, column, threshold)
        whole = sum(map(weight, known.values()))
        parts = {key: [] for key in known}
        fractions = {key: weight(part) / whole for key, part in known.items()}
        for row, share in items:
            own = self.key(row[column], threshold)
            if own is not None:
                parts[own].append((row, share))
                continue
            for key, fraction in fractions.items():
                if self.is_sent(share * fraction):
                    parts[key].append((row, share * fraction))
        return parts

    def is_sent(self, share):
        return share >= self.option["min_share"] - 1e-12

    def shares(self, row, items=None, depth=0, left=1):
        """How likely each class is for a row, which may have gaps and new values."""
        items = items or [(each, 1) for each in self.rows]
        own = {label: size / weight(items) for label, size in counts(items).items()}
        splits = self.best_splits(items, depth)
        if not splits:
            return own
        column, threshold = splits[0]
        parts, key = self.divide(items, column, threshold), self.key(row[column], threshold)
        if key is not None:
            return self.shares(row, parts[key], depth + 1, left) if key in parts else own
        mixed = dict.fromkeys(own, 0)
        for part in parts.values():
            fraction = weight(part) / sum(map(weight, parts.values()))
            below = {label: size / weight(part) for label, size in counts(part).items()}
            if self.is_sent(left * fraction):
                below = self.shares(row, part, depth + 1, left * fraction)
            for label, share in below.items():
                mixed[label] += share * fraction
        return mixed


def lazy_product(sources):
    """`itertools.product`, but the first result costs only the first item of each source."""
    sources = list(map(iter, sources))
    firsts = [next(source) for source in sources]
    yield tuple(firsts)
    rest = product(*([first, *source] for first, source in zip(firsts, sources)))
    next(rest)
    yield from rest
