"""Marking, practice and exercises."""

from dataclasses import replace
from typing import Any

from ..teach import solution as solutions
from ..teach.document import to_html
from ..teach.exercise import exercise as make_exercise
from ..teach.figures import Figure, formula_value
from ..teach.practice import Practice
from ..teach.record import WORKING, Answer, Visit, summary
from ..teach.working import Working
from ..teach.writer import Writer
from ..tree.nodes import path_key
from .lesson import Lesson
from .replies import Marked, OpenNode, PracticeReply, Question
from .showing import drawing, limits_in_force

LARGEST_VALUE = 1e6  # of a formula, to be worth showing


def check(lesson: Lesson, answer: str) -> Marked:
    """A what-if on the page is not a rule of the task, so forced splits are left out."""
    from ..teach.check import check_tree  # large, and would slow every start

    verdict = check_tree(lesson.table, answer, replace(lesson.options, force={}))
    here, writer = verdict.working, lesson.writer
    blocks = [writer.class_counts(here), *solutions.comparison(here, writer)] if here else []
    if here:  # a limit under Options may be what makes a textbook's tree wrong
        blocks = [*limits_in_force(lesson), *blocks]
    return {
        "correct": verdict.correct,
        "sentences": verdict.sentences(lesson.lang),
        "html": to_html(blocks),
    }


def practice(lesson: Lesson, steps: list[Any]) -> PracticeReply:
    return practice_reply(lesson.practice(steps), lesson.writer)


def practice_reply(run: Practice, writer: Writer) -> PracticeReply:
    """The open node with its questions, their marks and any help; or a summary at the end."""
    tree, visit = run.training.tree, run.open
    if visit is None:
        outcomes = run.outcomes()
        return {
            "done": run.done,
            "tree": drawing(tree),
            "node": None,
            "summary": [sentence.text(writer.lang) for sentence in summary(outcomes)],
            "faultless": outcomes["first"] == outcomes.total(),
        }
    here = visit.working
    wrong = [answer.slip for answer in visit.answers.values() if answer.slip]
    node: OpenNode = {
        "path": path_key(here.path),
        "rule": writer.rule(here),
        "rows": solutions.row_list(here, writer),
        "questions": [
            {
                "whole": _question(figure, visit, writer),
                "parts": [_question(part, visit, writer) for part in figure.parts],
            }
            for figure in visit.figures
        ],
        "columns": here.remaining[:100],
        "classes": list(map(str, tree.target.values[:100])),
        "slips": [writer.say(f"figure_slip.{slip}") for slip in dict.fromkeys(wrong)],
        "mistake": _nudge(run, writer),
        "help": visit.help,
        "hint": _hint(here, writer) if visit.help else "",
        "html": _working(here, writer) if visit.help == WORKING else "",
    }
    return {"done": run.done, "tree": drawing(tree, run.reached), "node": node}


def exercise(lesson: Lesson, **wishes: Any) -> str:
    return make_exercise(lang=lesson.lang, **wishes)


def _question(figure: Figure, visit: Visit, writer: Writer) -> Question:
    answer = visit.answers.get(figure.id, Answer("", "", ""))
    value = formula_value(answer.typed)
    return {
        "id": figure.id,
        "label": figure.label.text(writer.lang),
        "note": figure.note.text(writer.lang) if figure.note else "",
        "typed": answer.typed,
        "mark": answer.mark if answer.typed.strip() else "",
        "value": "" if value is None or abs(value) > LARGEST_VALUE else writer.figure(value),
        "slip": writer.say(f"slip_name.{answer.slip}") if answer.slip else "",
    }


def _working(here: Working, writer: Writer) -> str:
    blocks = [*solutions.node_working(here, writer), " ".join(writer.outcome(here))]
    return to_html(blocks, top=2)


def _hint(here: Working, writer: Writer) -> str:
    """How to work out the very figures that the boxes ask for."""
    keys = ["practice.hint_leaf"]
    if here.node.split:
        keys = [f"practice.hint_{writer.rules_or_measure(here)}"]
        if any(column.tally.missing for column in here.columns.values()):
            keys.append("practice.hint_gaps")
    return " ".join([writer.class_counts(here), *map(writer.say, keys)])


def _nudge(run: Practice, writer: Writer) -> list[str]:
    """What may have gone wrong, without giving the answer away."""
    if run.mistake is None:
        return []
    if run.needs_more_places:
        return [writer.say("practice.more_places")]
    likeliest = [writer.say(f"slip.{slip}") for slip in run.mistake.slips[:1]]
    return [writer.say("practice.not_that"), *likeliest]
