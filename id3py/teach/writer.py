"""Puts a node's working into sentences, tables and formulas, for page and solution alike."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from ..data.values import Value
from ..learn.measures import entropy_of, gini_of
from ..learn.options import Options, check_whole
from ..learn.splits import average_gain, split_sizes
from ..messages import say
from ..rounding import rounded
from ..tree.nodes import Counts, heaviest
from ..tree.outline import counts_text, weight_text
from .blocks import Block, Formula, Grid
from .formula import (
    LOG2,
    Math,
    amount,
    bracket,
    entropy_terms,
    gini_terms,
    number,
    over,
    places_for,
    share,
    sign,
    weighted_terms,
)
from .widths import column_groups
from .working import ColumnWorking, Figures, Working

LISTED = 50  # branches or thresholds in one table
SPELT_OUT = 12  # branches whose own formula is written out
NAMED = 20  # columns, classes or thresholds in one sentence


@dataclass
class Writer:
    criterion: str = "gain"
    lang: str = "en"
    digits: int = 3

    def __post_init__(self) -> None:
        check_whole("digits", self.digits, 1, 10)

    def say(self, key: str, /, **slots: object) -> str:
        return say(self.lang, key, **slots)

    def figure(self, value: float) -> str:
        return rounded(value, self.digits)

    def names(self, names: Sequence[object]) -> list[str]:
        """Users' words for a list in a sentence, which in Chinese need setting off."""
        return self.listed([self.say("work.name", name=name) for name in names])

    def listed(self, items: Sequence[object]) -> list[str]:
        shown = list(map(str, items[:NAMED]))
        if len(items) > NAMED:
            shown.append(self.say("work.more", count=len(items) - NAMED))
        return shown

    def limits(self, options: Options) -> dict[str, object]:
        """The slots of a sentence about stopping early."""
        gain = rounded(options.min_gain, 12).rstrip("0").rstrip(".")  # never 1e-06
        return {"depth": options.max_depth, "rows": weight_text(options.min_rows), "gain": gain}

    def fitted(self, blocks: Iterable[Block]) -> list[Block]:
        """The blocks, with each table that is too wide for paper set in parts."""
        fitted: list[Block] = []
        for block in blocks:
            fitted += self._in_parts(block) if isinstance(block, Grid) else [block]
        return fitted

    def rule(self, working: Working) -> str:
        return self.say("rule.and").join(working.conditions) or self.say("work.root")

    def census(self, working: Working) -> str:
        """How many rows there are, and of which classes."""
        node = working.node
        if not node.counts:
            return self.say("work.no_rows")
        key = "work.rows" if isinstance(node.weight, int) else "work.weight"
        return self.say(key, count=weight_text(node.weight), classes=counts_text(node.counts))

    def impurity(self, counts: Collection[float], of: str = "") -> Formula:
        """H = ... or Gini = ..., whichever the criterion measures."""
        name, terms = ("Gini", gini_terms) if self.criterion == "gini" else ("H", entropy_terms)
        title = f"{name}({of})" if of else name
        return self._formula(title, terms(counts, self.digits), self._mix(counts))

    def measure(self, working: Working) -> str:
        """Which figure the columns are ranked by; it names a sentence under "measure."."""
        if self.criterion != "gini":
            return "gain" if self.criterion == "gain" else "gain_ratio"
        gaps = any(column.tally.missing for column in working.columns.values())
        return "gini_drop" if gaps else "gini_index"

    def ranking(self, working: Working) -> list[tuple[ColumnWorking, float]]:
        """The columns, best first, each with the figure to show."""
        lowest_wins = self.measure(working) == "gini_index"
        best = set(working.best)
        order = sorted(
            working.columns.values(),
            key=lambda it: (it.name not in best, 0 if it.name in best else -round(it.score, 9)),
        )
        return [(it, it.gini_index if lowest_wins else it.score) for it in order]

    def title(self, column: ColumnWorking) -> str:
        return column.name if column.threshold is None else f"{column.name} ≤ {column.threshold}"

    def outcome(self, working: Working) -> list[str]:
        """What became of the node, and why."""
        node, options = working.node, working.training.options
        if not node.grown:
            limits = self.limits(options)
            sentences = [self.say(f"leaf.{node.reason}", label=node.label, **limits)]
        else:
            sentences = self.choice(working, node.grown.feature.name, node.grown.forced)
        if node.pruned:
            sentences.append(self.say("leaf.pruned", label=node.label))
        if not node.split and node.counts and len(tied := heaviest(node.counts)) > 1:
            key = f"leaf.tie_{options.majority_tie}"
            sentences.append(self.say(key, classes=self.names(tied), label=node.label))
        return sentences

    def choice(self, working: Working, name: str, forced: bool) -> list[str]:
        shown = {column.name: value for column, value in self.ranking(working)}
        column, best = working.columns[name], working.best
        key = "forced" if name not in best else "one" if len(best) == 1 else "tie"
        sentences = [
            self.say(
                "choice.tie_forced" if key == "tie" and forced else f"choice.{key}",
                column=self.title(column),
                best=self.say(
                    f"best.{self.criterion if self.criterion == 'c45' else self.measure(working)}"
                ),
                measure=self.say(f"measure.{self.measure(working)}"),
                value=self.figure(shown[name]),
                tied=self.names(best),
            )
        ]
        if name in best and column.score < 1e-9:
            sentences.append(self.say("choice.zero"))
        if (scale := column.candidate.scale) and len(column.candidate.cuts) > 1:
            thresholds = self.listed(list(map(scale.threshold, column.candidate.cuts)))
            sentences.append(self.say("choice.threshold_tie", thresholds=thresholds))
        return sentences

    def remarks(self, working: Working) -> list[str]:
        """What the ranking alone does not show."""
        remarks = []
        if self.criterion == "c45" and (average := average_gain(working.candidates)) is not None:
            remarks.append(self.say("work.average", value=self.figure(average)))
        constant = [name for name in working.remaining if name not in working.columns]
        if working.columns and constant:
            remarks.append(
                self.say("work.constant", columns=self.names(constant), count=len(constant))
            )
        for column in working.columns.values():
            if len(column.tally.branches) == column.rows.weight >= 5:
                remarks.append(self.say("work.many_values", column=column.name))
        return remarks

    def column(self, column: ColumnWorking) -> list[Block]:
        """The counts for each value, and each formula with the numbers put in."""
        name = column.name
        blocks: list[Block] = [self._branch_table(column)]
        if len(column.branches) > LISTED:
            blocks.append(self.say("work.more_values", count=len(column.branches) - LISTED))
        if len(column.rows.counts) > LISTED:
            blocks.append(self.say("work.more_classes", count=len(column.rows.counts) - LISTED))
        if column.tally.missing:
            blocks += self._missing(column)
        for key, counts in islice(column.branches.items(), SPELT_OUT):
            blocks.append(self.impurity(self._ordered(column, counts), self._branch(column, key)))
        parts = (counts.values() for counts in column.branches.values())
        terms = weighted_terms(
            ((sum(it), self.figure(self._mix(it))) for it in parts),
            column.known_weight,
            self.digits,
        )
        after = column.gini_index if self.criterion == "gini" else column.remainder
        key = "formula.gini_index" if self.criterion == "gini" else "formula.remainder"
        blocks.append(self._formula(self.say(key, column=name), terms, after))
        if self.criterion != "gini" or column.tally.missing:
            blocks.append(self._gain(column, after))
        if self.criterion in ("gain_ratio", "c45"):
            blocks += self._ratio(column)
        if self.criterion == "gini" and column.threshold is None:
            blocks += self._against_rest(column)
        if column.threshold is not None:
            blocks += self._thresholds(column)
        if column.candidate.barred:
            blocks.append(self.say(f"barred.{column.candidate.barred}"))
        return blocks

    def threshold_figure(self, figures: Figures) -> float:
        return figures.gini_index if self.criterion == "gini" else figures.gain

    def threshold_measure(self) -> str:
        return self.say("measure.gini_index" if self.criterion == "gini" else "measure.gain")

    def _in_parts(self, grid: Grid) -> list[Block]:
        groups = column_groups(grid.header, grid.rows)
        if len(groups) == 1:
            return [grid]
        blocks: list[Block] = []
        for places in groups:
            header, *rows = ([row[at] for at in places] for row in (grid.header, *grid.rows))
            blocks += [self.say("work.continued"), Grid(header, rows, grid.marked)]
        return blocks[1:]

    def _mix(self, counts: Collection[float]) -> float:
        return gini_of(counts) if self.criterion == "gini" else entropy_of(counts)

    def _formula(self, name: str, terms: Iterable[Math], result: float) -> Formula:
        return Formula(name, [*terms, sign("=") + number(self.figure(result))])

    def _ordered(self, column: ColumnWorking, counts: Counts) -> list[float]:
        return [counts[label] for label in column.rows.counts if label in counts]

    def _branch(self, column: ColumnWorking, key: Value) -> str:
        return str(key).replace("<=", "≤") if column.candidate.column.feature.numeric else str(key)

    def _branch_table(self, column: ColumnWorking) -> Grid:
        classes = list(column.rows.counts)[:LISTED]
        mix = self.say("measure.gini" if self.criterion == "gini" else "measure.entropy")
        rows = [
            [
                self._branch(column, key),
                *(amount(counts.get(label, 0), self.digits) for label in classes),
                amount(sum(counts.values()), self.digits),
                self.figure(self._mix(counts.values())),
            ]
            for key, counts in islice(column.branches.items(), LISTED)
        ]
        return Grid([column.name, *map(str, classes), self.say("work.total"), mix], rows)

    def _missing(self, column: ColumnWorking) -> list[Block]:
        known, lost = column.known_weight, sum(column.tally.missing.values())
        blocks: list[Block] = [
            self.say("work.missing", weight=amount(lost, self.digits)),
            self._formula("ρ", [sign("=") + share(known, known + lost, self.digits)], column.rho),
        ]
        for key, counts in islice(column.branches.items(), SPELT_OUT):
            name, weight = (
                self.say("formula.weight", branch=self._branch(column, key)),
                sum(counts.values()),
            )
            terms = [sign("=") + share(weight, known, self.digits)]
            blocks.append(self._formula(name, terms, weight / known))
        return [*blocks, self.impurity(self._ordered(column, column.known), self.say("work.known"))]

    def _gain(self, column: ColumnWorking, after: float) -> Formula:
        before = self._mix(column.known.values())
        drop = number(self.figure(before)) + sign("−") + number(self.figure(after))
        terms = [sign("=") + drop]
        if column.tally.missing:
            known = share(column.known_weight, column.rows.weight, self.digits)
            rho = sign("=") + known + sign("×")
            terms = [
                rho + bracket("(") + drop + bracket(")"),
                rho + number(self.figure(before - after)),
            ]
        gini = self.criterion == "gini"
        name = self.say("formula.gini_drop" if gini else "formula.gain", column=column.name)
        return self._formula(name, terms, column.gini_drop if gini else column.gain)

    def _ratio(self, column: ColumnWorking) -> list[Block]:
        blocks: list[Block] = []
        name, gain = column.name, column.gain - column.penalty
        if column.penalty and (scale := column.candidate.scale):
            charge = over(
                LOG2 + number(len(scale.codes) - 1), number(amount(column.rows.weight, self.digits))
            )
            terms = [sign("=") + number(self.figure(column.gain)), sign("−") + charge]
            blocks.append(self._formula(self.say("formula.reduced", column=name), terms, gain))
        sizes = entropy_terms(split_sizes(column.tally), self.digits)
        places = places_for(column.split_info, self.digits)  # or it might read 0.000/0.001
        top, bottom = (number(rounded(figure, places)) for figure in (gain, column.split_info))
        ratio = sign("=") + over(top, bottom)
        return [
            *blocks,
            self._formula(self.say("formula.split_info", column=name), sizes, column.split_info),
            self._formula(self.say("formula.gain_ratio", column=name), [ratio], column.score),
        ]

    def _against_rest(self, column: ColumnWorking) -> list[Block]:
        blocks: list[Block] = [self.say("work.against_rest")]
        for key in islice(column.branches, SPELT_OUT):
            figures = column.against_rest(key)
            sides = [counts.values() for counts in figures.tally.branches.values()]
            parts = [(sum(side), self.figure(gini_of(side))) for side in sides]
            name = self.say("formula.gini_index", column=f"{column.name} = {key}")
            terms = weighted_terms(parts, figures.known_weight, self.digits)
            blocks.append(self._formula(name, terms, figures.gini_index))
        return blocks

    def _thresholds(self, column: ColumnWorking) -> list[Block]:
        assert column.candidate.scale is not None
        count, thresholds = len(column.candidate.scale.codes) - 1, column.thresholds(LISTED)
        rows = [
            [
                str(threshold),
                self.figure(self.threshold_figure(figures)),
                *(counts_text(figures.tally.branches[side]) for side in (0, 1)),
            ]
            for threshold, figures in thresholds.items()
        ]
        header = [self.say("work.threshold"), self.threshold_measure(), "≤", ">"]
        key = "work.thresholds" if count == len(rows) else "work.some_thresholds"
        best = [list(thresholds).index(column.threshold or 0)]
        return [self.say(key, count=count, shown=len(rows)), Grid(header, rows, best)]
