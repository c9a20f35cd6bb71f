"""The figures that a student works out at a node, and the marking of one that is typed."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ..learn.criteria import ENTROPY
from ..messages import Message
from ..tree.nodes import Counts
from ..tree.outline import counts_text, weight_text
from .calculator import calculate
from .rounded_work import RoundedWork
from .slips import branch_impurities
from .working import ColumnWorking, Working
from .writer import Writer

ASKED = 12  # columns whose figure a student is asked for
MOST_BRANCHES = 12  # a column with more is not offered branch by branch
PLAIN = re.compile(r"-?(?:[0-9]{1,9}(?:\.[0-9]{1,20})?|\.[0-9]{1,20})")
UNIT = re.compile(r"(?:bits?|比特)$")
DECIMALS = re.compile(r"[.,]([0-9]+)")
SECOND_PLACE = 0.01
RIGHT = ("right", "close")


@dataclass
class Figure:
    id: str  # "" for the node's own impurity, else the column's name and perhaps a branch
    label: Message
    exact: float
    by_hand: Callable[[RoundedWork], float]  # what the figure comes to with rounding on the way
    slips: list[tuple[str, float]] = field(default_factory=list)  # what each usual slip gives
    parts: list["Figure"] = field(default_factory=list)  # the steps on the way to it
    note: Message | None = None
    lowest_wins: bool = False  # whether the best column is the one with the lowest such figure

    def slip_behind(self, typed: str) -> str:
        """The slip that gives just what was typed, if any."""
        for slip, value in self.slips:
            if mark_figure(typed, value) in RIGHT and mark_to_two_places(typed, value) != "rough":
                return slip
        return ""

    def ways_to(self, typed: str, ways: Iterable[RoundedWork]) -> list[RoundedWork]:
        """Those of these ways to do the arithmetic that give what was typed."""
        value, places = typed_value(typed), typed_places(typed)
        if value is None:
            return []
        # A formula of fractions has no rounding of its own, so it has to be exact.
        is_exact = formula_value(typed) is not None and not DECIMALS.search(_plain_text(typed))
        allowed = 1e-9 if is_exact else 10.0**-places / 2 + 1e-12
        return [way for way in ways if abs(value - self.by_hand(way)) <= allowed]


def figures_at(here: Working, root: Working) -> list[Figure]:
    """The node's impurity, and then each column's score, in the table's order."""
    writer = Writer(here.training.criterion)
    impurity = writer.criterion.impurity
    mix = impurity.of(here.node.counts.values())
    by_hand = _impurity_by_hand(here.node.counts)
    own = Figure("", Message(f"measure.{impurity.name}"), mix, by_hand)
    own.slips += _other_logarithms(mix, writer)
    own.slips += [("whole_table", impurity.of(root.node.counts.values())), ("minus_sign", -mix)]
    figures, measure = [own], writer.measure(here)
    shown = {column.name: value for column, value in writer.ranking(here)}
    at_root = {column.name: value for column, value in writer.ranking(root)}
    for name, column in list(here.columns.items())[:ASKED]:
        label = Message(f"formula.{measure}", column=writer.title(column))
        by_hand = _score_by_hand(column, measure)
        figure = Figure(name, label, shown[name], by_hand, parts=_parts(column, writer))
        remainder, unweighted = impurity.remainder(column.tally), _unweighted(column, writer)
        if measure == impurity.remainder_name:
            figure.lowest_wins = True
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
        by_hand = _impurity_by_hand(counts)
        parts.append(Figure(_branch_id(column, key), label, mix, by_hand, slips, note=note))
    remainder = impurity.remainder(column.tally)
    label = Message(f"formula.{impurity.remainder_name}", column=column.name)
    slips = [*_unweighted(column, writer), *_other_logarithms(remainder, writer)]
    note = Message("figure.weighted")
    by_hand = _score_by_hand(column, impurity.remainder_name)
    return [*parts, Figure(_remainder_id(column), label, remainder, by_hand, slips, note=note)]


def _branch_id(column: ColumnWorking, branch: object) -> str:
    return f"{column.name}\n={branch}"


def _remainder_id(column: ColumnWorking) -> str:
    return f"{column.name}\n"


def _impurity_by_hand(counts: Counts) -> Callable[[RoundedWork], float]:
    return lambda work: work.impurity(counts.values())


def _score_by_hand(column: ColumnWorking, measure: str) -> Callable[[RoundedWork], float]:
    def score(work: RoundedWork) -> float:
        branch_ids = [_branch_id(column, branch) for branch in column.branches]
        if measure == work.criterion.impurity.remainder_name:
            return work.remainder(column.tally, branch_ids)
        if measure == work.criterion.impurity.gain_name:
            return work.gain(column.tally, branch_ids, _remainder_id(column))
        if work.criterion.divides_by_split_info:
            return work.gain_ratio(column.tally, branch_ids, _remainder_id(column))
        return column.score

    return score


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
    """For homework. One place is too easily guessed, and a third must never cost a mark."""
    mark, text = mark_figure(typed, exact), _plain_text(typed)
    value = calculate(text)
    if value is None:
        return mark
    miss = abs(value - exact) - 1e-12
    if mark == "right" and miss > SECOND_PLACE / 2:
        return "rough"
    is_rounded = re.search("[.,][0-9]{2}", text)
    return "close" if mark == "wrong" and is_rounded and miss <= SECOND_PLACE else mark


def typed_value(typed: str) -> float | None:
    """What a number, a percentage or a formula comes to; None for anything else."""
    text = _plain_text(typed)
    value = calculate(text.removesuffix("%"))
    return value / 100 if value is not None and text.endswith("%") else value


def typed_places(typed: str) -> int:
    """How many decimal places the student works to. 0.5 is taken for 0.50, and 1 for 1.00."""
    text = _plain_text(typed)
    lengths = [len(digits) for digits in DECIMALS.findall(text)]
    if text.endswith("%"):
        return min(lengths, default=0) + 2
    return min((length for length in lengths if length >= 2), default=2)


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
    """Of "0.94 - 0.91 = 0.03 bits", the answer is what follows the last equals sign."""
    text = unicodedata.normalize("NFKC", typed.replace("²", "^2")).replace("。", ".")
    answer = re.split("[=≈]", text.replace("−", "-").lower().rstrip("= "))[-1]
    return UNIT.sub("", answer.strip()).strip()
