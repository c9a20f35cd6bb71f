"""Works out the job of each function from the calls that the program itself made to it."""

from dataclasses import dataclass, field
from math import log, log2
from typing import Any

from .answers import TIED, Attempt, branches, entropy_of, gains, is_ordinary, is_right, remainder
from .calls import Shown, case_of, shown_by
from .cases import Case
from .slips import HARMLESS, slip_in
from .traits import Outline, is_named, simple
from .trials import Trial
from .values import Frame, grid_in, is_single
from .watching import Watched

TUTORIAL = {
    "entropy": "calcshannonent",
    "split": "splitdataset",
    "best_feature": "choosebestfeaturetosplit",
    "majority": "majoritycnt",
    "create_tree": "createtree",
    "classify": "classify",
}
# In the order in which they are tried: "best_split" chooses a feature, and does not split.
LIKELY_NAMES = {
    "best_feature": "best|choose|select.*(feat|attr)|最优|最佳|最好",
    "create_tree": "(creat|build|make|grow|gen|construct|learn|train).*tree|^id3$|建.*树|生成.*树",
    "classify": "classif|predict|分类|预测",
    "majority": "major|vote|mostcommon|mostfreq|plurality|多数|表决",
    "gain": "gain|增益|remainder|cond",
    "entropy": "entrop|shannon|^(calc?|get|compute)?ent$|shang$|熵",
    "split": "split|subset|划分",
}
NEAR = 0.001


def job_by_name(name: str) -> str | None:
    return next((job for job, pattern in LIKELY_NAMES.items() if is_named(name, pattern)), None)


@dataclass
class Job:
    """One function, with the job that its calls show."""

    name: str
    job: str  # a role, or "gain"
    attempts: dict[Watched, Attempt] = field(default_factory=dict)
    wrong: list[Watched] = field(default_factory=list)
    slip: str | None = None
    # Whether its wrong answers are surely mistakes, and not the answers of some other job.
    is_sure: bool = False
    keeps_column: bool = False  # whether a split leaves the column in its rows

    @property
    def role(self) -> str:
        return "best_feature" if self.job == "gain" else self.job

    @property
    def is_right(self) -> bool:
        return len(self.attempts) > 2 and (not self.wrong or self.slip in HARMLESS)


def jobs_in(trials: list[Trial], outline: Outline, chosen: dict[str, str]) -> dict[str, Job]:
    """The functions whose job is known, by name. `chosen` has the student's own word on a role."""
    calls: dict[str, list[Shown]] = {}
    for trial in trials:
        for call in trial.recording.finished if trial.recording else ():
            if shown := shown_by(call, trial):
                calls.setdefault(call.name, []).append(shown)
    jobs = {}
    for name, made in calls.items():
        if name in outline.classes:
            continue  # A constructor may be given rows, but it has no answer to judge.
        grows_trees = any(map(outline.is_recursive, outline.family(name)))
        job = None if grows_trees else _job_of(name, made, outline)
        if job and chosen.get(job, name) == name:
            jobs[name] = _judged(Job(name, job), made, outline, is_chosen=job in chosen)
    return jobs


def _job_of(name: str, calls: list[Shown], outline: Outline) -> str | None:
    """The job that a function's arguments, its answers and its use of a logarithm point to."""
    first = calls[0]
    answers = [_first_part(shown.call.answer) for shown in calls]
    gives_nothing = all(answer is None for answer in answers)
    if gives_nothing and not outline.is_answer_used(name):
        return None
    has_floats = any(isinstance(answer, float) for answer in answers)
    are_single = all(map(is_single, answers))
    if outline.leads_to_logarithm(name):
        if first.has_column:
            return "gain" if has_floats and first.case.value is None else None
        if outline.has_logarithm(name) and (has_floats or gives_nothing):
            return "entropy"
        gives_a_column = not has_floats or job_by_name(name) == "best_feature"
        gives_a_column = gives_a_column or all(map(_is_best_gain, calls))
        return "best_feature" if first.has_cells and are_single and gives_a_column else None
    if first.case.value is not None:
        gives_lists = all(isinstance(answer, list | Frame) for answer in answers)
        return "split" if gives_nothing or (gives_lists and _holds_rows(answers, first)) else None
    is_a_test = any(isinstance(answer, bool | float) for answer in answers)
    return "majority" if are_single and not is_a_test and not first.has_column else None


def _holds_rows(answers: list[Any], shown: Shown) -> bool:
    """Whether these are meant as rows, and not as the classes or the numbers of some rows."""
    items = [item for answer in answers if isinstance(answer, list) for item in answer]
    if not items or not all(map(is_single, items)) or None in items:
        return True
    are_classes = [shown.trial.way.words.class_of(item) is not None for item in items]
    return any(are_classes) and not all(are_classes)


def _is_best_gain(shown: Shown) -> bool:
    answer = shown.call.answer
    best = max(gains(shown.case.rows), default=0)
    return isinstance(answer, float) and abs(answer - best) < NEAR


def _judged(job: Job, calls: list[Shown], outline: Outline, is_chosen: bool) -> Job:
    telling_rights = 0
    for shown in calls:
        if job.job != "gain" and not is_ordinary(job.job, shown.case):
            continue
        attempt = job.attempts[shown.call] = Attempt(shown.case, _meaning(job.job, shown))
        if _fits(job, shown, attempt.answer):
            telling_rights += len(set(shown.case.labels)) > 1
        else:
            job.wrong.append(shown.call)
    definition = outline.definition(job.name)
    if job.wrong and definition and job.job != "gain":
        job.slip = slip_in(job.job, definition, list(job.attempts.values()))
    if job.wrong and job.job == "gain" and all(map(_is_unweighted, job.attempts.values())):
        job.slip = "unweighted"
    is_named_so = job_by_name(job.name) == job.job or is_chosen
    is_mostly_right = telling_rights > len(job.wrong) / 4
    job.is_sure = bool(job.slip) or is_named_so or is_mostly_right
    return job


def _fits(job: Job, shown: Shown, answer: Any) -> bool:
    case = shown.case
    if job.job == "gain":
        is_number = type(answer) in (int, float)
        return is_number and any(abs(answer - figure) < NEAR for figure in gain_figures(case))
    if job.job == "split" and simple(job.name) != TUTORIAL["split"]:
        # A program may keep the column in its rows, and tell by the names which are used.
        kept = [list(row) for row in case.rows if row[case.column] == case.value]
        if isinstance(answer, list) and sorted(map(repr, answer)) == sorted(map(repr, kept)):
            job.keeps_column |= bool(kept)
            return True
    if job.job == "best_feature" and shown.offered is not None:
        # The answer may count among all the columns, or among those on offer.
        scores = gains(case.rows)
        best = max(scores[at] for at in shown.offered)
        places = [answer, *(shown.offered[answer : answer + 1] if type(answer) is int else [])]
        return any(at in shown.offered and scores[at] > best - TIED for at in places)
    return is_right(job.job, case, answer)


def gain_figures(case: Case) -> list[float]:
    """The gain comes first. A function may also give what is left, in any of the usual scales."""
    left = remainder(case.rows, case.column)
    figures = [entropy_of(case.rows) - left, left, -left, left * len(case.rows)]
    return [figure * scale for scale in (1, log(2), 1 / log2(10)) for figure in figures]


def _is_unweighted(attempt: Attempt) -> bool:
    """Whether the answer comes from the sum, or the plain average, of the branches' entropies."""
    rows = attempt.case.rows
    entropies = [entropy_of(part) for part in branches(rows, attempt.case.column).values()]
    lefts = [sum(entropies), sum(entropies) / len(entropies)]
    figures = [*lefts, *(entropy_of(rows) - left for left in lefts)]
    is_number = type(attempt.answer) in (int, float)
    return is_number and any(abs(attempt.answer - figure) < NEAR for figure in figures)


def _first_part(answer: Any) -> Any:
    return answer[0] if isinstance(answer, tuple) and answer else answer


def _meaning(job: str, shown: Shown) -> Any:
    """The part of an answer that counts: a function may give more, or a name for a place."""
    answer = shown.call.answer
    parts = answer if isinstance(answer, tuple) else (answer,)
    if job in ("entropy", "gain"):
        return next((part for part in parts if type(part) is float), answer)
    if job == "best_feature":
        for part in parts:
            if type(part) is int:
                return part - shown.offset if part >= 0 else part
            if isinstance(part, str) and part in shown.case.names:
                return shown.case.names.index(part)
    grid = grid_in(parts[0]) if job == "split" and parts else None
    if grid and (grid.names or shown.offset or len(parts) > 1):
        labels = parts[1] if len(parts) > 1 and grid_in(parts[1]) is None else None
        found = case_of(grid, labels, shown.trial)
        return [list(row) for row in found[0].rows] if found else answer
    return answer
