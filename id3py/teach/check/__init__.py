"""Marks a student's tree. "Wrong" is for a tree that we understood; any other is a DataError.

`printed` reads text into a nested dict, `answer` gives that one shape, `naming` finds each fork's
column, and `checker` judges each node.
"""

from ...data.table import Table
from ...learn.fast.subset import Subset
from ...learn.grow import Grower
from ...learn.options import Options
from ...learn.search import Candidate
from ...learn.training import Training
from ...messages import DataError, Message
from ...tree.nested import Nested
from ...tree.nodes import Path, path_key, visit
from .answer import Answer, answer_of
from .checker import Checker, Unmatched
from .naming import Matching, Namer
from .outline import catch_all_line
from .printed import read_printed
from .verdict import Verdict

MOST_TRIES = 500  # ways of matching names to columns


def check_tree(table: Table, tree: Nested, options: Options) -> Verdict:
    """The verdict on a nested dict, or on the text that a program printed."""
    training = Training(table, options)
    if options.prune:
        _ = training.tree  # faulty validation rows are no fault of the student's tree
    try:
        nested = read_printed(tree, training.features) if isinstance(tree, str) else tree
        verdict = _best_verdict(training, answer_of(nested, training.features))
        # The branch that seems to be missing may be in a rule that we did not understand.
        may_be_misread = isinstance(tree, str) and "missing_branch" in verdict.slips
        if may_be_misread and (line := catch_all_line(tree, training.features)):
            raise DataError("catch_all_rule", line=line.number, text=line.text.strip())
        return verdict
    except DataError as error:
        raise DataError("unreadable_tree", problem=error.message) from None


def _best_verdict(training: Training, answer: Answer) -> Verdict:
    """Correct, if some way of matching the tree's names to the columns makes it so."""
    namer = Namer(answer, training.features)
    pending, wrong, tries = namer.starts()[::-1], None, 0
    while pending:
        if (tries := tries + 1) > MOST_TRIES:
            break
        matching = pending.pop()
        try:
            verdict = _mark(training, answer, matching)
        except Unmatched as open_fork:
            # Where several columns have a fork's values, each that would be right gets its turn.
            forks = namer.forks[open_fork.fork.name]
            free = namer.free_columns(open_fork.fork.name, matching)
            columns = [column for column in free if column in open_fork.right] or free[:1]
            pending += [matching | dict.fromkeys(forks, column) for column in reversed(columns)]
            continue
        if guesses := namer.guesses(matching):
            verdict.remarks.append(Message("check.matched", pairs=guesses))
            verdict.sure = namer.is_sure(matching)
        if verdict.correct:
            return verdict
        wrong = verdict if wrong is None else wrong
    if wrong is None or tries > MOST_TRIES:
        unknown = [name for name in namer.forks if name not in namer.named]
        raise DataError("unmatched_columns", columns=unknown)
    return wrong


def _mark(training: Training, answer: Answer, matching: Matching) -> Verdict:
    checker = Checker(training, matching)
    if training.options.prune:
        checker.pruned = _pruned(training, answer, matching)
    verdict = next(checker.faults(answer, training.root), Verdict(True))
    if verdict.correct:
        verdict.remarks = list(checker.remarks.values())
    if pairs := [f"{key} → {value}" for key, value in checker.respelt]:
        # The student may have numbered the values the other way round, and then be right.
        if not verdict.correct and any(key.isdigit() for key, _ in checker.respelt):
            raise DataError("unknown_codes", pairs=pairs)
        verdict.remarks.append(Message("check.respelt", pairs=pairs))
    return verdict


def _pruned(training: Training, answer: Answer, matching: Matching) -> set[Path]:
    """Where pruning cuts the tree that settles each tie as the student did."""
    scout = Checker(training, matching)
    for _ in scout.faults(answer, training.root):  # only the right choices matter here
        pass
    own = Training(training.table, training.options, like=training)
    own.grower = _Follower(training.grower, scout.choices)
    return {path for path, node in visit(own.tree.root) if node.pruned}


class _Follower(Grower):
    """Grows as another grower does, but makes the given splits."""

    def __init__(self, leader: Grower, choices: dict[Path, Candidate]) -> None:
        super().__init__(leader.options, leader.search)
        self.choices = choices
        self.forced |= {path_key(path): choice.name for path, choice in choices.items()}

    def forced_split(self, rows: Subset, path: Path) -> Candidate | None:
        return self.choices.get(path) or super().forced_split(rows, path)
