"""Works out a formula as a student types it: -9/14 log2 9/14 - (5/14)*log2(5/14)."""

import math
import re

TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+|log_?2|log10|log|ln|lg|[-+*/^()]")
SIGNS = str.maketrans("−–×x·÷[]{}【】", "--***/()()()")
BASE_TWO = re.compile(r"(?<!\(0), ?2\)")  # as in Python's log(p, 2); 0,2 is a decimal
# In the books on ID3, a bare log has the base 2.
BASES = {"log": 2, "log2": 2, "log_2": 2, "ln": math.e, "lg": 10, "log10": 10}
LONGEST = 300  # characters
DEEPEST = 20  # brackets
NO_LOGARITHM = -1e9  # of 0: it counts for nothing times 0, and spoils anything else


def calculate(text: str) -> float | None:
    """The formula's value; None if it is no formula."""
    if "log" in text:
        text = BASE_TWO.sub(")", text.replace("math.", ""))
    text = text.translate(SIGNS).replace("**", "^").replace(",", ".")
    tokens = TOKEN.findall(text)
    if len(text) > LONGEST or "".join(tokens) != "".join(text.split()):
        return None
    reader = _Reader(tokens)
    try:
        value = reader.sum()
    except (ValueError, ArithmeticError):
        return None
    return value if not reader.next and math.isfinite(value) else None


class _Reader:
    """One method for each level of the usual order: sums, products, powers, and single things."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens[::-1]
        self.depth = 0

    @property
    def next(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.next in wanted else ""

    def sum(self) -> float:
        value = self.product()
        while sign := self.take("+", "-"):
            value += self.product() if sign == "+" else -self.product()
        return value

    def product(self) -> float:
        """Before a bracket or a logarithm, the sign for times may be left out."""
        value = self.power()
        while (sign := self.take("*", "/")) or self.next == "(" or self.next in BASES:
            value = value / self.power() if sign == "/" else value * self.power()
        return value

    def power(self) -> float:
        sign = 1
        while taken := self.take("+", "-"):
            sign = -sign if taken == "-" else sign
        value = self.single()
        return sign * (math.pow(value, self.single()) if self.take("^") else value)

    def single(self) -> float:
        if name := self.take(*BASES):
            share = self.bracket() if self.next == "(" else self.fraction()
            return math.log(share, BASES[name]) if share else NO_LOGARITHM
        return self.bracket() if self.next == "(" else self.number()

    def fraction(self) -> float:
        """The books write log2 9/14 for log2(9/14)."""
        value = self.number()
        is_over_number = self.next == "/" and self.tokens[-2:][0][0].isdigit()
        return value / self.number() if is_over_number and self.take("/") else value

    def bracket(self) -> float:
        self.take("(")
        self.depth += 1
        if self.depth > DEEPEST:
            raise ValueError
        value = self.sum()
        self.depth -= 1
        if not self.take(")"):
            raise ValueError
        return value

    def number(self) -> float:
        return float(self.tokens.pop() if self.tokens else "")
