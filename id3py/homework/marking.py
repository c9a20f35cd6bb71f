"""Marks a class's hand-ins. Everything is worked out again from the teacher's own task."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product

from ..code.cases import ROLES
from ..code.report import Finding, Report, distrusting
from ..data.table import Table
from ..learn.grow import Progress
from ..messages import LANGUAGES, DataError, Message
from ..teach.check import check_tree
from ..teach.check.verdict import Verdict
from ..teach.figures import mark_to_two_places
from ..teach.practice import Practice
from ..teach.record import POINTS
from ..tree.nodes import path_text
from .hand_in import HandIn, hand_in_of
from .reasons import NO_HAND_IN, Source, about, explained
from .task import Json, Task, student_key
from .texts import HEADING, Found

# Runs a program as `check_code` does, given its code and the request; None if that is not yet done.
Runner = Callable[[str, Json], Report | None]


@dataclass
class Entry:
    """A hand-in that is to be marked."""

    source: str
    code: str
    hand_in: HandIn
    has_rival: bool = False  # whether other work came under the same ID
    is_unlisted: bool = False  # whether there is a class list that lacks this ID


@dataclass
class Mark:
    share: float | None  # from 0 to 1; None if the work could not be marked
    first_fault: Message | None = None
    slips: list[Message] = field(default_factory=list)  # each just once
    outcomes: Counter[str] = field(default_factory=Counter)  # of work by hand
    is_unfinished: bool = False


@dataclass
class Missing:
    """A student on the class list from whom no hand-in could be read."""

    student: str
    details: str  # the other cells of that row of the list

    @property
    def label(self) -> str:
        return f"{self.student} ({self.details})" if self.details else self.student

    @property
    def message(self) -> Message:
        return about(self.label, Message("mark.note.missing"))


@dataclass
class Marks:
    marked: list[tuple[Entry, Mark]]  # in the order of the students' IDs
    problems: list[Message]  # each names its source
    notes: list[Message] = field(default_factory=list)  # how the files were understood
    missing: list[Missing] = field(default_factory=list)

    def commonest_slips(self, lang: str) -> list[tuple[str, int]]:
        """Each slip, with how many students made it."""
        made = dict.fromkeys(
            (student_key(entry.hand_in.student), slip.text(lang))
            for entry, mark in self.marked
            for slip in mark.slips
        )
        return Counter(slip for _, slip in made).most_common()


def mark_all(
    task: Task, found: Sequence[Found], run: Runner, progress: Progress | None = None
) -> Marks:
    """Each item of `found` is marked, or is named among the problems or the notes."""
    notes = [about(item.source, explained(HEADING)) for item in found if item.reason == HEADING]
    entries, problems = sorted_out(task, [item for item in found if item.reason != HEADING])
    marked = []
    for done, entry in enumerate(entries, 1):
        try:
            marked.append((entry, _mark(task, entry, run)))
        except DataError as error:
            marked.append((entry, Mark(None, error.message)))
        if progress:
            progress(done / len(entries))
    return Marks(marked, problems, notes)


def sorted_out(task: Task, found: Sequence[Found]) -> tuple[list[Entry], list[Message]]:
    """The hand-ins to mark, and what is wrong with the others."""
    by_student: dict[str, list[Entry]] = {}
    problems, without_code = [], []
    times: Counter[str] = Counter()
    for name, code, reason in found:
        times[name] += 1  # work that is sent again often has the same name
        source = name if times[name] == 1 else f"{name} #{times[name]}"
        if not code:
            without_code.append((source, reason))
            continue
        try:
            hand_in = hand_in_of(code)
            if hand_in.task != task.fingerprint:
                raise DataError("foreign_hand_in", student=hand_in.student)
        except DataError as error:
            problems.append(about(source, error.message))
            continue
        by_student.setdefault(student_key(hand_in.student), []).append(Entry(source, code, hand_in))
    entries = []
    for key in sorted(by_student, key=lambda key: (len(key), key)):  # 9 comes before 10
        entries += _without_repeats(by_student[key], problems)
    # One student may send thousands of other files, which must not bury the other problems.
    without_code.sort(key=lambda item: item[1] in NO_HAND_IN)
    problems += [about(source, explained(reason)) for source, reason in without_code]
    return entries, problems


def by_hand(task: Task, table: Table) -> Practice:
    return Practice(table, task.options, mark_to_two_places)


def share_of(outcomes: Counter[str]) -> float:
    return sum(POINTS[outcome] * count for outcome, count in outcomes.items()) / outcomes.total()


def verdict_on(task: Task, hand_in: HandIn) -> Verdict:
    """The student may have worked on another device, with the table in another language."""
    try:
        return check_tree(hand_in.table_in(task), hand_in.text, task.options)
    except DataError:
        for lang in LANGUAGES if task.size else ():
            with suppress(DataError):
                return check_tree(task.table_for(hand_in.student, lang), hand_in.text, task.options)
        raise


def program_request(hand_in: HandIn) -> Json:
    """What code/session.py needs. The student may say which function builds the tree, no more."""
    builder = hand_in.functions.get("create_tree")
    return {"source": hand_in.text, "functions": {"create_tree": builder} if builder else {}}


def _without_repeats(entries: list[Entry], problems: list[Message]) -> list[Entry]:
    """No date in a code can be believed, so two that differ are both marked, and named."""
    kept: list[Entry] = []
    for entry in sorted(entries, key=lambda entry: -len(entry.hand_in.steps)):
        same = next((other for other in kept if other.hand_in.goes_on_from(entry.hand_in)), None)
        if kept:
            slots = {"student": entry.hand_in.student, "other": Source((same or kept[0]).source)}
            problem = Message("mark.repeated" if same else "mark.twice", **slots)
            problems.append(about(entry.source, problem))
        if not same:
            kept.append(entry)
    for entry in kept:
        entry.has_rival = len(kept) > 1
    return kept


def _mark(task: Task, entry: Entry, run: Runner) -> Mark:
    if task.kind == "hand":
        practice = by_hand(task, entry.hand_in.table_in(task))
        return _mark_by_hand(practice.follow(entry.hand_in.steps))
    if task.kind == "tree":
        return _mark_tree(task, entry.hand_in)
    report = run(entry.code, program_request(entry.hand_in))
    if report is None:
        return Mark(None, Message("mark.not_run"))
    with distrusting():
        return mark_program(report)


def _mark_by_hand(practice: Practice) -> Mark:
    outcomes, faults = practice.outcomes(), practice.faults
    wrong_first = sorted(faults, key=lambda fault: fault.is_help)
    first = wrong_first[0].message if faults else None
    if first is None and practice.open:
        first = Message("mark.unfinished", path=path_text(practice.open.working.path))
    slips = _named([fault.slip for fault in faults])
    return Mark(share_of(outcomes), first, slips, outcomes, practice.open is not None)


def _mark_tree(task: Task, hand_in: HandIn) -> Mark:
    verdict = verdict_on(task, hand_in)
    if verdict.correct:
        return Mark(1, None if verdict.sure else Message("mark.other_names"))
    fault = Message("record.at", path=path_text(verdict.at or ()), what=verdict.fault)
    return Mark(0, fault, _named(verdict.slips[:1]))


def mark_program(report: Report) -> Mark:
    """Right trees earn full marks. Short of that, each function that is right earns a point."""
    slips = [_program_slip(role, finding) for role, finding in report.errors.items()]
    written = (*report.errors, *report.functions)
    absent = [role for role in ROLES if role not in written]
    faults = list(slips)
    if report.follows_steps and absent and not report.correct:
        faults.append(Message("mark.functions_absent", roles=absent))
        slips.append(Message("slip_name.functions_absent"))
    faults += [report.reason] if report.reason else []
    for fault, lang in product(faults, LANGUAGES):
        fault.text(lang)  # The student's program could have written these, so try them now.

    first_fault = faults[0] if faults else None
    if report.tree_verdict == "right":
        return Mark(1, first_fault, slips)
    if not report.errors and not report.unfinished:
        return Mark(None, Message("mark.program_unchecked", reason=report.reason or ""))
    points = len([role for role in ROLES if role in report.credited])
    return Mark(points / (len(ROLES) + 1), first_fault, slips)


def _program_slip(role: str, finding: Finding) -> Message:
    """In words that are the same for all who make it, so that they can be counted."""
    if role == "program":
        return Message("mark.program_stops")
    if finding.kind == "syntax":
        return Message("mark.function_syntax", role=role)
    if finding.slip:
        return Message("mark.function_slip", role=role, slip=Message(f"code.slip.{finding.slip}"))
    return Message("mark.function_crashes" if finding.crash else "mark.function_wrong", role=role)


def _named(slips: list[str]) -> list[Message]:
    return [Message(f"slip_name.{slip}") for slip in dict.fromkeys(slips) if slip]
