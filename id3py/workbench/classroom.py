"""Marking, practice and exercises."""

from dataclasses import replace
from typing import Any

from ..teach import solution as solutions
from ..teach.document import to_html
from ..teach.exercise import exercise as make_exercise
from ..teach.practice import mark_figure
from ..teach.working import Working
from ..teach.writer import Writer
from ..tree.nodes import path_key
from .lesson import Lesson
from .replies import Marked, OpenNode, PracticeReply, Question
from .showing import drawing, limits_in_force

ASKED = 12  # columns whose figure a student is asked for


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


def practice(
    lesson: Lesson, choices: list[list[str]], at: int, typed: list[tuple[str, str]], help: int
) -> PracticeReply:
    """The open node, its questions with their marks, and as much `help` (0, 1 or 2) as was asked.

    `typed` and `help` belong to the node that was open after `at` choices, and to no other.
    """
    run, writer = lesson.practice(choices), lesson.writer
    here, tree = run.working, run.training.tree
    if here is None:
        return {"done": run.done, "tree": drawing(tree), "node": None}
    given, help = (dict(typed), help) if at == run.done else ({}, 0)
    questions: list[Question] = [
        {
            "id": name,
            "label": label,
            "mark": mark_figure(given[name], exact) if given.get(name) else "",
        }
        for name, label, exact in _questions(here, writer)
    ]
    blocks = [*solutions.node_working(here, writer), " ".join(writer.outcome(here))]
    node: OpenNode = {
        "path": path_key(here.path),
        "rule": writer.rule(here),
        "rows": solutions.row_list(here, writer),
        "questions": questions,
        "columns": here.remaining[:100],
        "classes": list(map(str, tree.target.values[:100])),
        "mistake": [] if run.mistake is None else _nudge(run.mistake.slips, writer),
        "hint": _hint(here, writer) if help else "",
        "html": to_html(blocks, top=2) if help > 1 else "",
    }
    return {"done": run.done, "tree": drawing(tree, run.reached), "node": node}


def exercise(lesson: Lesson, **wishes: Any) -> str:
    return make_exercise(lang=lesson.lang, **wishes)


def _questions(here: Working, writer: Writer) -> list[tuple[str, str, float]]:
    """Each figure to ask for, as (its id, its name, its value), in the table's order."""
    impurity, counts = writer.criterion.impurity, here.node.counts.values()
    questions = [("", writer.say(f"measure.{impurity.name}"), impurity.of(counts))]
    shown = {column.name: value for column, value in writer.ranking(here)}
    for name in list(here.columns)[:ASKED]:
        questions.append(
            (name, writer.say(f"formula.{writer.measure(here)}", column=name), shown[name])
        )
    return questions


def _hint(here: Working, writer: Writer) -> str:
    """How to work out the very figures that the boxes ask for."""
    keys = ["practice.hint_leaf"]
    if here.node.split:
        keys = [f"practice.hint_{writer.rules_or_measure(here)}"]
        if any(column.tally.missing for column in here.columns.values()):
            keys.append("practice.hint_gaps")
    return " ".join([writer.class_counts(here), *map(writer.say, keys)])


def _nudge(slips: list[str], writer: Writer) -> list[str]:
    """What may have gone wrong, without giving the answer away."""
    return [writer.say("practice.not_that"), *(writer.say(f"slip.{slip}") for slip in slips[:1])]
