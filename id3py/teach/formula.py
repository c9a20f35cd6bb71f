"""Arithmetic as a student writes it, built once for plain text, LaTeX and MathML."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import floor, log10

from ..learn.criteria import Impurity
from ..rounding import rounded

LATEX_SIGNS = {"−": "-", "×": r"\times", "…": r"\cdots"}
MOST_TERMS = 24
LEAST_DIGITS = 3  # of a weight


@dataclass(slots=True)
class Math:
    """Numbers and signs only. Users' text stays outside, where it is easy to escape."""

    text: str
    latex: str
    mathml: str

    def __add__(self, other: "Math") -> "Math":
        return Math(self.text + other.text, self.latex + other.latex, self.mathml + other.mathml)


NOTHING = Math("", "", "")
LOG2 = Math(
    " log2 ", r"\log_2 ", '<mspace width=".15em"></mspace><msub><mi>log</mi><mn>2</mn></msub>'
)


def number(text: object) -> Math:
    return Math(str(text), str(text), f"<mn>{text}</mn>")


@lru_cache
def sign(symbol: str) -> Math:
    latex = LATEX_SIGNS.get(symbol, symbol)
    return Math(f" {symbol} ", f"{{}}{latex} ", f'<mo form="infix">{symbol}</mo>')


def bracket(symbol: str) -> Math:
    return Math(symbol, symbol, f'<mo stretchy="false">{symbol}</mo>')


def over(top: Math, bottom: Math) -> Math:
    return Math(
        f"{top.text}/{bottom.text}",
        rf"\frac{{{top.latex}}}{{{bottom.latex}}}",
        f"<mfrac><mrow>{top.mathml}</mrow><mrow>{bottom.mathml}</mrow></mfrac>",
    )


def places_for(value: float, digits: int) -> int:
    """Enough decimal places to give even a tiny value that many significant digits."""
    return digits if not 0 < value < 0.1 else digits - 1 - floor(log10(value))


def amount(weight: float, digits: int) -> str:
    """A weight of rows, exact enough to compute with: 9, 4.467 or 0.00123."""
    if isinstance(weight, int):
        return str(weight)
    places = places_for(weight, max(digits, LEAST_DIGITS))
    return rounded(weight, places).rstrip("0").rstrip(".")


@lru_cache(maxsize=1024, typed=True)  # the same few fractions come up at every node
def share(part: float, whole: float, digits: int) -> Math:
    return over(number(amount(part, digits)), number(amount(whole, digits)))


def squared(base: Math) -> Math:
    return Math(
        f"({base.text})^2",
        rf"\left({base.latex}\right)^2",
        f"<msup><mrow><mo>(</mo>{base.mathml}<mo>)</mo></mrow><mn>2</mn></msup>",
    )


def impurity_terms(impurity: Impurity, counts: Collection[float], digits: int) -> list[Math]:
    """= − 9/14 log2 9/14 − 5/14 log2 5/14, from the way that the impurity is written."""
    if not impurity.start and not impurity.term:
        return []
    largest = share(max(counts), sum(counts), digits)
    opening = sign("=") + _filled(impurity.start, largest)
    if not impurity.term:
        return [opening]
    terms = [_filled(impurity.term, part) for part in _shares(counts, digits)]
    joiner = impurity.term.split()[0]
    if joiner == "+" and not impurity.start:
        terms[0] = _filled(impurity.term.removeprefix("+"), _shares(counts, digits)[0])
    return [opening, *_shortened(terms, joiner)]


def sum_terms(amounts: Iterable[float], digits: int) -> list[Math]:
    """= 2 + 0 + 1"""
    terms = [
        sign("+" if at else "=") + number(amount(weight, digits))
        for at, weight in zip(range(MOST_TERMS + 1), amounts)
    ]
    return _shortened(terms, "+")


def weighted_terms(parts: Iterable[tuple[float, str]], whole: float, digits: int) -> list[Math]:
    """= 5/14 × 0.971 + 4/14 × 0.000 + ..., from each part's weight and figure."""
    terms = [
        sign("+" if at else "=") + share(weight, whole, digits) + sign("×") + number(figure)
        for at, (weight, figure) in zip(range(MOST_TERMS + 1), parts)
    ]
    return _shortened(terms, "+")


def _filled(written: str, part: Math) -> Math:
    """Such as "− p log2 p", with a share in the place of p."""
    known = {"p": part, "p²": squared(part), "log2": LOG2}
    found = NOTHING
    for word in written.split():
        if word in known:
            found += known[word]
        elif word in "()":
            found += bracket(word)
        else:
            found += sign(word) if word in "+−×/" else number(word)
    return found


def _shares(counts: Collection[float], digits: int) -> list[Math]:
    total = sum(counts)
    return [share(count, total, digits) for count in list(counts)[: MOST_TERMS + 1] if count > 0]


def _shortened(terms: list[Math], joiner: str) -> list[Math]:
    return terms if len(terms) <= MOST_TERMS else [*terms[:MOST_TERMS], sign(joiner) + sign("…")]
