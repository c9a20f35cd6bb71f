"""The entropy of a list of labels that a student types."""

import re
from collections import Counter

from ..data.values import fold
from ..learn.criteria import entropy
from ..tree.nodes import Counts


def count_labels(text: str) -> Counts:
    """How often each label occurs. Commas set labels apart or, failing those, spaces."""
    text = text.strip().strip("[]")
    marks = r"[,;，；、\t\n]" if re.search(r"[,;，；、]", text) else r"\s"
    labels = filter(None, (label.strip().strip("'\"") for label in re.split(marks, text)))
    first: dict[str, str] = {}
    return dict(Counter(first.setdefault(fold(label), label) for label in labels))


def two_class_curve() -> list[tuple[float, float]]:
    """Entropy against the share of the first class."""
    return [(part / 100, entropy([part, 100 - part])) for part in range(101)]
