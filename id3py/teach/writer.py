"""Puts a node's working into sentences, tables and formulas, for page and solution alike."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from ..learn.criteria import CRITERIA, Criterion
from ..learn.options import Options, check_whole
from ..messages import say
from ..rounding import rounded
from ..tree.nodes import heaviest
from ..tree.outline import counts_text, weight_text
from .blocks import Block, Formula, Grid
from .formula import (
    Math,
    amount,
    impurity_terms,
    number,
    sign,
)
from .widths import column_groups
from .working import ColumnWorking, Working

NAMED = 20  # columns, classes or thresholds in one sentence


@dataclass
class Writer:
    criterion: Criterion = CRITERIA["gain"]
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
        return self.listed([self.say("work.name", name=name) for name in names], len(names))

    def listed(self, items: Sequence[object], total: int) -> list[str]:
        shown = list(map(str, items[:NAMED]))
        if total > NAMED:
            shown.append(self.say("work.more", count=total - NAMED))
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

    def class_counts(self, working: Working) -> str:
        """How many rows there are, and of which classes."""
        node = working.node
        if not node.counts:
            return self.say("work.no_rows")
        key = "work.rows" if isinstance(node.weight, int) else "work.weight"
        return self.say(key, count=weight_text(node.weight), classes=counts_text(node.counts))

    def impurity(self, counts: Collection[float], of: str = "") -> list[Block]:
        """H = ..., or whatever else the criterion measures."""
        impurity = self.criterion.impurity
        symbol, within = self.say(f"symbol.{impurity.name}"), f"({of})" if of else ""
        terms = impurity_terms(impurity, counts, self.digits)
        blocks: list[Block] = [self.formula(symbol + within, terms, impurity.of(counts))]
        if self.criterion.shows_errors and not of:
            blocks.insert(
                0, self.count_formula(self.say("measure.errors"), sum(counts), max(counts))
            )
        return blocks

    def formula(self, name: str, terms: Iterable[Math], result: float) -> Formula:
        return Formula(name, [*terms, sign("=") + number(self.figure(result))])

    def count_formula(self, name: str, before: float, after: float) -> Formula:
        """One number of rows less another."""
        first, second = (number(amount(weight, self.digits)) for weight in (before, after))
        result = number(amount(round(before - after, 9), self.digits))
        return Formula(name, [sign("=") + first + sign("−") + second, sign("=") + result])

    def measure(self, working: Working) -> str:
        """Which figure the columns are ranked by; it names a sentence under "measure."."""
        impurity = self.criterion.impurity
        if self._ranks_by_remainder(working):
            return impurity.remainder_name
        return self.criterion.score_name or impurity.gain_name

    def rules_or_measure(self, working: Working) -> str:
        """What names the sentences about the winner, under "best." and "practice.hint_"."""
        return self.criterion.name if self.criterion.has_rules else self.measure(working)

    def ranking(self, working: Working) -> list[tuple[ColumnWorking, float]]:
        """The columns, best first, each with the figure to show."""
        best = set(self.leaders(working))

        def place(column: ColumnWorking) -> tuple[bool, float]:
            return (False, 0) if column.name in best else (True, -round(column.score, 9))

        order = sorted(working.columns.values(), key=place)
        if self._ranks_by_remainder(working):
            return [(column, self.criterion.impurity.remainder(column.tally)) for column in order]
        return [(column, column.score) for column in order]

    def leaders(self, working: Working) -> list[str]:
        """The best columns, but not one that stands at a worse threshold that was forced on it."""
        split = working.node.grown
        astray = split.feature.name if split and working.is_astray else None
        return [name for name in working.best if name != astray]

    def title(self, column: ColumnWorking) -> str:
        return column.name if column.threshold is None else f"{column.name} ≤ {column.threshold}"

    def outcome(self, working: Working) -> list[str]:
        """What became of the node, and why."""
        node, sentences = working.node, self.growing(working)
        if node.pruned:
            sentences += [self.say("leaf.pruned", label=node.label), *self._even_vote(working)]
        return sentences

    def growing(self, working: Working) -> list[str]:
        """The same, before any pruning."""
        node = working.node
        if node.grown:
            return self.choice(working, node.grown.feature.name, node.grown.forced)
        slots = self.limits(working.training.options)
        slots["criterion"] = self.say(f"criterion.{self.criterion.name}")
        sentence = self.say(f"leaf.{node.reason}", label=node.label, **slots)
        return [sentence, *self._even_vote(working)]

    def _even_vote(self, working: Working) -> list[str]:
        node = working.node
        tied = heaviest(node.counts) if node.counts else []
        if len(tied) < 2:
            return []
        key = f"leaf.tie_{working.training.options.majority_tie}"
        return [self.say(key, classes=self.names(tied), label=node.label)]

    def choice(self, working: Working, name: str, forced: bool) -> list[str]:
        shown = {column.name: value for column, value in self.ranking(working)}
        column, best = working.columns[name], working.best
        key = "one" if len(best) == 1 else "tie_forced" if forced else "tie"
        sentences = [
            self.say(
                "choice.forced" if working.is_astray else f"choice.{key}",
                column=self.title(column),
                best=self.say(f"best.{self.rules_or_measure(working)}"),
                measure=self.say(f"measure.{self.measure(working)}"),
                value=self.figure(shown[name]),
                tied=self.names(best),
            )
        ]
        if not working.is_astray and column.score < 1e-9:
            sentences.append(self.say("choice.zero"))
        (own,) = (candidate for candidate in working.candidates if candidate.name == name)
        if own.threshold != column.threshold:
            sentences.append(self.say("choice.own_threshold", column=name, threshold=own.threshold))
        elif len(own.cuts) > 1:
            thresholds = [own.at_cut(cut).threshold for cut in own.cuts[:NAMED]]
            listed = self.listed(thresholds, len(own.cuts))
            tie = "choice.threshold_even" if own.takes_even_cut else "choice.threshold_tie"
            sentences.append(self.say(tie, thresholds=listed))
        return sentences

    def remarks(self, working: Working) -> list[str]:
        """What the ranking alone does not show."""
        remarks = []
        average = self.criterion.least_gain([candidate.tally for candidate in working.candidates])
        if average is not None:
            remarks.append(self.say("work.average", value=self.figure(average)))
        constant = [name for name in working.remaining if name not in working.columns]
        if working.columns and constant:
            remarks.append(
                self.say("work.constant", columns=self.names(constant), count=len(constant))
            )
        for column in working.columns.values():
            if len(column.tally.branches) == column.rows.weight >= 5:
                remarks.append(self.say("work.many_values", column=column.name))
        if working.unsent:
            least, weight = working.training.options.min_share, amount(working.unsent, self.digits)
            remarks.append(self.say("work.unsent", least=least, weight=weight))
        return remarks

    def _in_parts(self, grid: Grid) -> list[Block]:
        groups = column_groups(grid.header, grid.rows)
        if len(groups) == 1:
            return [grid]
        blocks: list[Block] = []
        for places in groups:
            header, *rows = ([row[at] for at in places] for row in (grid.header, *grid.rows))
            blocks += [self.say("work.continued"), Grid(header, rows, grid.marked)]
        return blocks[1:]

    def _ranks_by_remainder(self, working: Working) -> bool:
        """With gaps, the columns' remainders are of different rows, and cannot be compared."""
        gaps = any(column.tally.missing for column in working.columns.values())
        return self.criterion.shows_remainder and not gaps
