"""The figures that a student works out at a node, and the marking of one that she types."""

import math
import re
import unicodedata
from dataclasses import dataclass, field

from ..learn.criteria import ENTROPY
from ..messages import Message
from ..tree.outline import counts_text, weight_text
from .calculator import calculate
from .slips import branch_impurities
from .working import ColumnWorking, Working
from .writer import Writer

ASKED = 12  # columns whose figure a student is asked for
MOST_BRANCHES = 12  # a column with more is not offered branch by branch
PLAIN = re.compile(r"-?(?:[0-9]{1,9}(?:\.[0-9]{1,20})?|\.[0-9]{1,20})")
UNIT = re.compile(r"(?:bits?|比特)$")
SECOND_PLACE = 0.01
RIGHT = ("right", "close")


@dataclass
class Figure:
    id: str  # "" for the node's own impurity, else the column's name and perhaps a branch
    label: Message
    exact: float
    slips: list[tuple[str, float]] = field(default_factory=list)  # what each usual slip gives
    parts: list["Figure"] = field(default_factory=list)  # the steps on the way to it
    note: Message | None = None

    def slip_behind(self, typed: str) -> str:
        """The slip that gives just what was typed, if any."""
        for slip, value in self.slips:
            if mark_figure(typed, value) in RIGHT and mark_to_two_places(typed, value) != "rough":
                return slip
        return ""


def figures_at(here: Working, root: Working) -> list[Figure]:
    """The node's impurity, and then each column's score, in the table's order."""
    writer = Writer(here.training.criterion)
    impurity = writer.criterion.impurity
    mix = impurity.of(here.node.counts.values())
    own = Figure("", Message(f"measure.{impurity.name}"), mix, _other_logarithms(mix, writer))
    own.slips += [("whole_table", impurity.of(root.node.counts.values())), ("minus_sign", -mix)]
    figures, measure = [own], writer.measure(here)
    shown = {column.name: value for column, value in writer.ranking(here)}
    at_root = {column.name: value for column, value in writer.ranking(root)}
    for name, column in list(here.columns.items())[:ASKED]:
        label = Message(f"formula.{measure}", column=writer.title(column))
        figure = Figure(name, label, shown[name], parts=_parts(column, writer))
        remainder, unweighted = impurity.remainder(column.tally), _unweighted(column, writer)
        if measure == impurity.remainder_name:
            figure.slips += unweighted
            figure.parts = figure.parts[:-1]  # the last step is the figure itself
        elif measure == impurity.gain_name:
            figure.slips += _other_logarithms(figure.exact, writer)
            figure.slips += [(slip, mix - value) for slip, value in unweighted]
            figure.slips += [
                ("not_subtracted", remainder),
                ("whole_table", impurity.of(root.node.counts.values()) - remainder),
            ]
        if name in at_root:
            figure.slips.append(("whole_table", at_root[name]))
        if measure == impurity.gain_name:
            figure.slips += [("reversed", -figure.exact), ("other_criterion", column.gain_ratio)]
        figures.append(figure)
    return figures


def _parts(column: ColumnWorking, writer: Writer) -> list[Figure]:
    """Each branch's impurity, and then their weighted mean."""
    impurity, parts = writer.criterion.impurity, []
    if len(column.branches) > MOST_BRANCHES:
        return []
    for key, counts in column.branches.items():
        mix = impurity.of(counts.values())
        label = Message("figure.of", measure=Message(f"measure.{impurity.name}"), branch=str(key))
        rows = weight_text(sum(counts.values()))
        note = Message("work.rows", count=rows, classes=counts_text(counts))
        slips = [*_other_logarithms(mix, writer), ("minus_sign", -mix)]
        parts.append(Figure(f"{column.name}\n={key}", label, mix, slips, note=note))
    remainder = impurity.remainder(column.tally)
    label = Message(f"formula.{impurity.remainder_name}", column=column.name)
    slips = [*_unweighted(column, writer), *_other_logarithms(remainder, writer)]
    note = Message("figure.weighted")
    return [*parts, Figure(f"{column.name}\n", label, remainder, slips, note=note)]


def _unweighted(column: ColumnWorking, writer: Writer) -> list[tuple[str, float]]:
    mixes = branch_impurities(column, writer.criterion.impurity)
    return [("unweighted", sum(mixes)), ("unweighted", sum(mixes) / len(mixes))]


def _other_logarithms(bits: float, writer: Writer) -> list[tuple[str, float]]:
    if writer.criterion.impurity is not ENTROPY:
        return []
    return [("natural_log", bits * math.log(2)), ("log_ten", bits * math.log10(2))]


def mark_figure(typed: str, exact: float) -> str:
    """ "right" to the precision typed, "close" if only the last digit is out, else "wrong".

    Books and students round on the way, so Mitchell's 0.246 for 0.2467 is "close". A bare whole
    number has to be right to two places, or 0 and 1 would answer almost everything.
    """
    text = _plain_text(typed)
    if text.endswith("%"):
        text, exact = text.removesuffix("%").strip(), 100 * exact
    if not PLAIN.fullmatch(number := text.replace(",", ".")):
        return _mark_formula(text, exact)
    places = len(number.partition(".")[2]) or 2
    miss, unit = abs(float(number) - exact) - 1e-12, 10.0**-places
    if miss <= unit / 2:
        return "right"
    return "close" if places >= 2 and "." in number and miss <= unit else "wrong"


def mark_to_two_places(typed: str, exact: float) -> str:
    """For homework. One place is too easily guessed, and a third must never do her harm."""
    mark, text = mark_figure(typed, exact), _plain_text(typed)
    value = calculate(text)
    if value is None:
        return mark
    miss = abs(value - exact) - 1e-12
    if mark == "right" and miss > SECOND_PLACE / 2:
        return "rough"
    is_rounded = re.search("[.,][0-9]{2}", text)
    return "close" if mark == "wrong" and is_rounded and miss <= SECOND_PLACE else mark


def formula_value(typed: str) -> float | None:
    """What a formula comes to; None for a plain number, or for what is neither."""
    text = _plain_text(typed)
    return None if PLAIN.fullmatch(text.replace(",", ".")) else calculate(text)


def _mark_formula(text: str, exact: float) -> str:
    """Fractions have to be exact. Rounded numbers allow for what their rounding adds up to."""
    value = calculate(text)
    if value is None:
        return "not_number"
    miss = abs(value - exact)
    if miss < 1e-9:
        return "right"
    places = min(map(len, re.findall(r"[.,]([0-9]{2,})", text)), default=0)
    if not places or miss > (2 if places > 2 else 1) * 10.0**-places + 1e-12:
        return "wrong"
    return "right" if miss <= 10.0**-places / 2 else "close"


def _plain_text(typed: str) -> str:
    """Of "0.94 - 0.91 = 0.03 bits", her answer is what follows the last equals sign."""
    text = unicodedata.normalize("NFKC", typed.replace("²", "^2")).replace("。", ".")
    answer = re.split("[=≈]", text.replace("−", "-").lower().rstrip("= "))[-1]
    return UNIT.sub("", answer.strip()).strip()
