"""A student's table is often spelt a little unlike ours: Rainy for Rain, or 1 for 是."""

import re

from ...data.feature import Feature
from ...data.values import GAP, Value, fold

YES = {"1", "true", "yes", "y", "t", "是"}
NO = {"0", "false", "no", "n", "f", "否"}
SHORTEST_PART = 2  # one letter is a part of too many words
FEW_VALUES = 30  # among more than these, some value is akin to any word


def value_of(key: object, column: Feature) -> Value:
    """The value or the range that a key or a leaf stands for; its own text if there is none."""
    if column.numeric:
        plain = re.sub(r"\s", "", str(key)).replace("≤", "<=")
        ranges = (interval for interval in column.values if str(interval).replace(" ", "") == plain)
        return GAP if key is None else next(ranges, str(key))
    value = column.value_of[key]
    if value == GAP and not column.seen.gaps:  # pandas reads the value None as a gap
        return next((known for known in column.values if known in ("None", "NA", "N/A")), repr(key))
    if column.knows(key) or len(column.values) > FEW_VALUES:
        return value
    near = _same_answer(fold(str(key)), column.values) or _near_words(str(key), column.values)
    return near[0] if len(near) == 1 else value


def letters(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))


def are_akin(one: str, other: str) -> bool:
    """Whether one word is a part of the other, as Hun is of Hungry."""
    shorter, longer = sorted((letters(one), letters(other)), key=len)
    return len(shorter) >= SHORTEST_PART and shorter in longer


def _same_answer(word: str, values: list[Value]) -> list[Value]:
    """In a column of yes and no, the value that says the same as `word`."""
    if not all(fold(str(value)) in YES | NO for value in values) or word not in YES | NO:
        return []
    return [value for value in values if (fold(str(value)) in YES) == (word in YES)]


def _near_words(word: str, values: list[Value]) -> list[Value]:
    """The values that start as `word` does, or differ from it in one letter."""

    def is_near(one: str, other: str) -> bool:
        if min(len(one), len(other)) < SHORTEST_PART or not (one + other).isalpha():
            return False
        if len(one) == len(other):
            return sum(a != b for a, b in zip(one, other)) <= 1 and one[0] == other[0]
        return one.startswith(other) or other.startswith(one)

    if word.startswith(("!=", "≠", "not ")):  # the opposite of a value is not near it
        return []
    return [value for value in values if is_near(letters(word), letters(str(value)))]
