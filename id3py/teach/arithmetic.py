"""One column's arithmetic: its counts, and each formula with the numbers put in."""

from itertools import islice

from ..data.values import Value
from ..learn.criteria import ENTROPY, Tally, errors
from ..rounding import rounded
from ..tree.nodes import Counts
from ..tree.outline import counts_text
from .blocks import Block, Formula, Grid
from .formula import (
    LOG2,
    amount,
    bracket,
    impurity_terms,
    number,
    over,
    places_for,
    share,
    sign,
    sum_terms,
    weighted_terms,
)
from .working import ColumnWorking
from .writer import Writer

LISTED = 50  # branches or thresholds in one table
SPELT_OUT = 12  # branches whose own formula is written out


class Arithmetic:
    def __init__(self, column: ColumnWorking, writer: Writer) -> None:
        self.column, self.tally, self.writer = column, column.tally, writer
        self.criterion, self.impurity = writer.criterion, writer.criterion.impurity
        self.say, self.digits = writer.say, writer.digits

    def blocks(self) -> list[Block]:
        column, criterion = self.column, self.criterion
        blocks = self._branch_table()
        if self.tally.missing:
            blocks += self._missing()
        if criterion.shows_errors:
            blocks += self._errors()
        for key, counts in islice(column.branches.items(), SPELT_OUT):
            blocks += self.writer.impurity(self._ordered(counts), self._branch(key))
        blocks.append(self.remainder(column.name, self.tally))
        if not criterion.shows_remainder or self.tally.missing:
            blocks.append(self._gain())
        if criterion.divides_by_split_info:
            blocks += self._ratio()
        elif criterion.score_name:
            blocks.append(self.writer.formula(self._name(criterion.score_name), [], column.score))
        if column.threshold is not None:
            blocks += self._thresholds()
        elif criterion.shows_against_rest:
            blocks += self._against_rest()
        if column.candidate.barred:
            blocks.append(self.say(f"barred.{column.candidate.barred}"))
        return blocks

    def threshold_figure(self, tally: Tally) -> float:
        """What thresholds are compared by."""
        if self.criterion.shows_remainder:
            return self.impurity.remainder(tally)
        return self.impurity.gain(tally)

    def threshold_measure(self) -> str:
        if self.criterion.shows_remainder:
            return self.say(f"measure.{self.impurity.remainder_name}")
        return self.say(f"measure.{self.impurity.gain_name}")

    def _name(self, figure: str) -> str:
        return self.say(f"formula.{figure}", column=self.column.name)

    def _ordered(self, counts: Counts) -> list[float]:
        return [counts[label] for label in self.column.rows.counts if label in counts]

    def _branch(self, key: Value) -> str:
        is_numeric = self.column.candidate.column.feature.numeric
        return str(key).replace("<=", "≤") if is_numeric else str(key)

    def _branch_table(self) -> list[Block]:
        column, counted = self.column, self.criterion.shows_errors
        classes = list(column.rows.counts)[:LISTED]
        rows = []
        for key, counts in islice(column.branches.items(), LISTED):
            weights = [*(counts.get(label, 0) for label in classes), sum(counts.values())]
            if counted:
                weights.append(errors(counts.values()))
            cells = [amount(weight, self.digits) for weight in weights]
            mix = self.writer.figure(self.impurity.of(counts.values()))
            rows.append([self._branch(key), *cells, mix])
        header = [column.name, *map(str, classes), self.say("work.total")]
        if counted:
            header.append(self.say("measure.errors"))
        blocks: list[Block] = [Grid([*header, self.say(f"measure.{self.impurity.name}")], rows)]
        if len(column.branches) > LISTED:
            blocks.append(self.say("work.more_values", count=len(column.branches) - LISTED))
        if len(column.rows.counts) > LISTED:
            blocks.append(self.say("work.more_classes", count=len(column.rows.counts) - LISTED))
        return blocks

    def _missing(self) -> list[Block]:
        known, lost = sum(self.tally.sizes), self.tally.lost
        rho = sign("=") + share(known, known + lost, self.digits)
        blocks: list[Block] = [
            self.say("work.missing", weight=amount(lost, self.digits)),
            self.writer.formula("ρ", [rho], self.tally.rho),
        ]
        for key, weight in islice(zip(self.column.branches, self.tally.sizes), SPELT_OUT):
            name = self.say("formula.weight", branch=self._branch(key))
            terms = [sign("=") + share(weight, known, self.digits)]
            blocks.append(self.writer.formula(name, terms, weight / known))
        counts = self._ordered(self.tally.known)
        return blocks + self.writer.impurity(counts, self.say("work.known"))

    def _errors(self) -> list[Block]:
        """The errors as numbers of rows, as schools work them."""
        wrong = [errors(counts.values()) for counts in self.tally.branches.values()]
        before, after = errors(self.tally.known.values()), self.column.errors_after
        total = sign("=") + number(amount(after, self.digits))
        return [
            Formula(self._name("errors_after"), [*sum_terms(wrong, self.digits), total]),
            self.writer.count_formula(self._name("errors_saved"), before, after),
            self.say("work.as_rates"),
        ]

    def remainder(self, title: str, tally: Tally) -> Formula:
        mixes = (self.impurity.of(counts.values()) for counts in tally.branches.values())
        parts = zip(tally.sizes, map(self.writer.figure, mixes))
        terms = weighted_terms(parts, sum(tally.sizes), self.digits)
        name = self.say(f"formula.{self.impurity.remainder_name}", column=title)
        return self.writer.formula(name, terms, self.impurity.remainder(tally))

    def _gain(self) -> Formula:
        figure, tally = self.writer.figure, self.tally
        before, after = self.impurity.of(tally.known.values()), self.impurity.remainder(tally)
        drop = number(figure(before)) + sign("−") + number(figure(after))
        terms = [sign("=") + drop]
        if tally.missing:
            known = share(sum(tally.sizes), self.column.rows.weight, self.digits)
            rho = sign("=") + known + sign("×")
            terms = [rho + bracket("(") + drop + bracket(")"), rho + number(figure(before - after))]
        name = self._name(self.impurity.gain_name)
        return self.writer.formula(name, terms, self.impurity.gain(tally))

    def _ratio(self) -> list[Block]:
        writer, tally = self.writer, self.tally
        blocks: list[Block] = []
        gain = self.impurity.gain(tally)
        if charge := self.criterion.charge(tally):
            weight = number(amount(self.column.rows.weight, self.digits))
            cost = over(LOG2 + number(tally.thresholds), weight)
            terms = [sign("=") + number(writer.figure(gain)), sign("−") + cost]
            gain -= charge
            blocks.append(writer.formula(self._name("reduced"), terms, gain))
        sizes = impurity_terms(ENTROPY, [*tally.sizes, tally.lost], self.digits)
        places = places_for(tally.split_info, self.digits)  # or it might read 0.000/0.001
        top, bottom = (number(rounded(figure, places)) for figure in (gain, tally.split_info))
        ratio = sign("=") + over(top, bottom)
        return [
            *blocks,
            writer.formula(self._name("split_info"), sizes, tally.split_info),
            writer.formula(self._name(self.criterion.score_name), [ratio], self.column.score),
        ]

    def _against_rest(self) -> list[Block]:
        blocks: list[Block] = [self.say("work.against_rest")]
        for key in islice(self.column.branches, SPELT_OUT):
            tally = self.column.against_rest(key).tally
            blocks.append(self.remainder(f"{self.column.name} = {key}", tally))
        return blocks

    def _thresholds(self) -> list[Block]:
        thresholds = self.column.thresholds(LISTED)
        rows = [
            [
                str(threshold),
                self.writer.figure(self.threshold_figure(figures.tally)),
                *(counts_text(figures.tally.branches.get(side, {})) for side in (0, 1)),
            ]
            for threshold, figures in thresholds.items()
        ]
        header = [self.say("work.threshold"), self.threshold_measure(), "≤", ">"]
        count = len(self.column.cuts)
        key = "work.table_thresholds" if self.criterion.thresholds_from_table else "work.thresholds"
        if count != len(rows):
            key = "work.some_thresholds" if count > len(rows) else "work.own_threshold"
        taken = [list(thresholds).index(self.column.threshold or 0)]
        return [self.say(key, count=count, shown=len(rows)), Grid(header, rows, taken)]
