"""What a student did at each node: the tries, the help, and what was right without help."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ..messages import Message
from ..tree.nodes import TOLERANCE, Path, path_text
from .figures import RIGHT, Figure, typed_places, typed_value
from .rounded_work import ways_to_work
from .working import Working

# What each figure and each choice can come to, with the points that it earns.
POINTS = {"first": 1, "later": 0.5, "shown": 0, "guessed": 0, "left_out": 0}
HINT, WORKING = 1, 2  # the levels of help
# After this many wrong ones, the right one has only been found by trying.
WRONG_CHOICES, WRONG_FIGURES = 2, 5

Marker = Callable[[str, float], str]  # marks what was typed, given the exact figure


@dataclass
class Fault:
    """A step that was wrong, guessed or left out, or a call for help."""

    path: Path
    what: Message
    slip: str = ""
    is_help: bool = False

    @property
    def message(self) -> Message:
        return Message("record.at", path=path_text(self.path), what=self.what)


@dataclass
class Answer:
    typed: str
    mark: str
    slip: str


@dataclass
class Visit:
    """The work at one node."""

    working: Working
    figures: list[Figure]
    mark_figure: Marker
    help: int = 0
    answers: dict[str, Answer] = field(default_factory=dict)  # the latest, by the figure's id
    misses: Counter[str] = field(default_factory=Counter)  # wrong tries, by the figure's id
    solved: dict[str, str] = field(default_factory=dict)  # how each was first got right
    wrong_choices: set[tuple[str, str]] = field(default_factory=set)
    chosen: str = ""  # the right choice, once it has been made
    choice: str = "left_out"  # how the right choice was come to
    faults: list[Fault] = field(default_factory=list)

    @property
    def asked(self) -> list[Figure]:
        """The figures that count. A leaf needs none."""
        return self.figures if self.working.node.split else []

    @property
    def outcomes(self) -> list[str]:
        return [*(self.solved.get(figure.id, "left_out") for figure in self.asked), self.choice]

    def answer(self, name: str, typed: str) -> None:
        """A wrong step on the way to a figure is a wrong try at that figure."""
        for whole in self.figures:
            for figure in (whole, *whole.parts):
                if figure.id == name:
                    self._mark(figure, whole, typed)

    @property
    def accepted(self) -> dict[str, float]:
        """The figures that now stand as right, with the values that the student gave them."""
        values = {}
        for name, answer in self.answers.items():
            if answer.mark in RIGHT and (value := typed_value(answer.typed)) is not None:
                values[name] = value
        return values

    def wins_by_rounding(self, name: str) -> bool:
        """Whether this column draws level with the best one only in the student's own figures."""
        figures = {figure.id: figure for figure in self.asked if figure.id}
        best, accepted = next(iter(self.working.best), ""), self.accepted
        if not {name, best} <= figures.keys() & accepted.keys():
            return False
        sign = -1 if figures[name].lowest_wins else 1
        is_behind = sign * figures[name].exact < sign * figures[best].exact
        return is_behind and sign * accepted[name] >= sign * accepted[best] - TOLERANCE

    def choose_wrongly(self, kind: str, name: str, slip: str) -> None:
        """A slip explains a choice only if there was some arithmetic to slip in."""
        self.wrong_choices.add((kind, name))
        is_blind = bool(self.asked) and not self.answers
        what = Message(f"record.wrong_{kind}", name=name)
        self._note(what, "guessed" if is_blind else slip)

    def choose_rightly(self, name: str) -> None:
        self.chosen = name
        is_unfounded = len(self.asked) > 2 and not self.solved.keys() - {""}
        if self.help < WORKING and (is_unfounded or len(self.wrong_choices) >= WRONG_CHOICES):
            self.choice = "guessed"
            self._note(Message("record.guess", name=name), "guessed")
        else:
            self.choice = self._outcome(bool(self.wrong_choices))
        for figure in self.asked:
            if figure.id not in self.solved:
                self._note(Message("record.no_figure", figure=figure.label))

    def ask_for_help(self) -> None:
        self.help = min(self.help + 1, WORKING)
        what = Message("record.hint" if self.help == HINT else "record.working")
        self.faults.append(Fault(self.working.path, what, is_help=True))

    def _mark(self, figure: Figure, whole: Figure, typed: str) -> None:
        mark = self.mark_figure(typed, figure.exact)
        if mark in ("wrong", "rough") and self._comes_of_rounding(figure, typed):
            mark = "close"
        slip = figure.slip_behind(typed) if mark == "wrong" else ""
        self.answers[figure.id] = Answer(typed, mark, slip)
        if whole.id in self.solved or not self.asked:
            return
        if mark == "wrong":
            self.misses[figure.id] += 1
            self._note(Message("record.wrong_figure", figure=figure.label, typed=typed), slip)
        elif mark in RIGHT and figure is whole:
            self._solve(whole)

    def _comes_of_rounding(self, figure: Figure, typed: str) -> bool:
        """Whether correct work, with rounding on the way, gives what was typed."""
        criterion, accepted = self.working.training.criterion, self.accepted
        ways = figure.ways_to(typed, ways_to_work(criterion, typed_places(typed), accepted))
        if not figure.slip_behind(typed) or any(not way.rounds_inputs for way in ways):
            return bool(ways)
        # A known mistake gives this figure too. So we believe in such rough rounding only if
        # it also gives the other figures that the student has typed here.
        for other in self.figures:
            if other is not figure and other.id in accepted:
                ways = other.ways_to(self.answers[other.id].typed, ways)
        return bool(ways)

    def _solve(self, figure: Figure) -> None:
        if self.misses[figure.id] >= WRONG_FIGURES and self.help < WORKING:
            self.solved[figure.id] = "guessed"
            self._note(Message("record.guess", name=figure.label), "guessed")
        else:
            missed = any(self.misses[part.id] for part in (figure, *figure.parts))
            self.solved[figure.id] = self._outcome(missed)

    def _outcome(self, had_wrong_try: bool) -> str:
        if self.help == WORKING:
            return "shown"
        return "later" if had_wrong_try or self.help else "first"

    def _note(self, what: Message, slip: str = "") -> None:
        self.faults.append(Fault(self.working.path, what, slip))


def tally(visits: Iterable[Visit]) -> Counter[str]:
    """How many figures and choices came to each outcome."""
    return Counter(outcome for visit in visits for outcome in visit.outcomes)


def summary(outcomes: Counter[str]) -> list[Message]:
    """What the student did. Nothing is called right that was not worked out."""
    total = outcomes.total()
    if outcomes["first"] == total:
        return [Message("record.all_first", total=total)]
    return [
        Message(f"record.{outcome}", count=outcomes[outcome], total=total)
        for outcome in POINTS
        if outcomes[outcome] or outcome == "first"
    ]
