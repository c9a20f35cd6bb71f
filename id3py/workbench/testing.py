"""Scoring the tree."""

from dataclasses import replace
from typing import TypedDict

from ..learn.evaluate import Plan, Score, accuracy_by_depth, run, score_given
from ..messages import say
from ..rounding import percent
from ..teach.document import to_html
from ..teach.report import headline, per_class
from .lesson import Lesson
from .replies import CellRows, DepthPoint, Depths, ScoreReply

LISTED_CLASSES = 60


class Method(TypedDict):
    """How to test, as the Test panel has it."""

    method: str
    folds: int
    share: float
    seed: int


def score(lesson: Lesson, test: Method) -> ScoreReply:
    result, writer = _score(lesson, test), lesson.writer
    classes = result.classes[:LISTED_CLASSES]
    matrix = [[result.count(actual, answered) for answered in classes] for actual in classes]
    notices = [notice.text(lesson.lang) for notice in result.notices]
    if len(classes) < len(result.classes):
        slots = {"shown": len(classes), "count": len(result.classes), "total": result.total}
        notices.append(writer.say("score.matrix_cut", rows=sum(map(sum, matrix)), **slots))
    return {
        "headline": headline(result, writer)[0],
        "tally": writer.say("score.tally", correct=result.correct, total=result.total),
        "notices": notices,
        "isTest": result.kind not in ("training", "validation"),
        "figures": list(map(percent, (result.accuracy, result.baseline))),
        "classes": list(map(str, classes)),
        "matrix": matrix,
        "perClass": to_html([per_class(result, writer)]),
    }


def cell(
    lesson: Lesson, test: Method, actual: str, answered: str, start: int, count: int
) -> CellRows | None:
    """Some of the rows in one cell of the confusion matrix; None if it has none."""
    by_text = {(str(a), str(b)): rows for (a, b), rows in _score(lesson, test).confusion.items()}
    rows = by_text.get((actual, answered))
    if not rows:
        return None
    start = start if start < len(rows) else 0
    slots = {"actual": actual, "answered": answered, "count": len(rows)}
    text = say(lesson.lang, "score.cell", rows=rows[start : start + count], **slots)
    return {"start": start, "total": len(rows), "text": text}


def depths(lesson: Lesson, test: Method) -> Depths:
    table, plan = lesson.table, _plan(lesson, test)
    # Without these, and with every forced split, picking a depth costs no new run.
    options = replace(lesson.options, max_depth=None, prune=None, force=lesson.forces)
    kind, curve = lesson.keep(
        "depths",
        [table, options, test, plan.rows],
        lambda: accuracy_by_depth(table, options, plan, lesson.progress),
    )
    points: list[DepthPoint] = []
    for depth, seen, unseen in curve:
        slots = {"depth": depth, "training": percent(seen), "test": percent(unseen)}
        text = say(lesson.lang, "curve.point", **slots)
        points.append({"depth": depth, "training": seen, "test": unseen, "text": text})
    name = None if kind == "training" else say(lesson.lang, f"curve.{kind}")
    return {"points": points, "test": name}


def _score(lesson: Lesson, test: Method) -> Score:
    if lesson.given:
        tree, rows = lesson.tree, lesson.rows("testRows")
        return lesson.keep("given score", [tree, rows], lambda: score_given(tree, rows))
    training, plan = lesson.training, _plan(lesson, test)
    return lesson.keep(
        "score",
        [training, test, plan.rows],
        lambda: run(training.table, training.options, plan, lesson.progress),
    )


def _plan(lesson: Lesson, test: Method) -> Plan:
    match test["method"]:
        case "table":
            return Plan(rows=lesson.rows("testRows"))
        case "holdout":
            return Plan(share=test["share"], seed=test["seed"])
        case "folds":
            return Plan(folds=test["folds"], seed=test["seed"])
        case "leave_one_out":
            return Plan(folds=max(lesson.table.total, 2))
    return Plan()
