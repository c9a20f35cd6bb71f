"""Classifying the form's row, and pasted rows."""

from collections import Counter
from typing import Any

from ..data.values import cell_text
from ..messages import DataError, say
from ..rounding import percent
from ..rows import Rows
from ..tree.answers import Answers
from ..tree.explain import TOLD, Explanation
from ..tree.nodes import path_key
from ..tree.outline import counts_text
from .lesson import Lesson
from .replies import Answer, Classified, RowAnswer

LISTED_CELLS = 40


def classify(lesson: Lesson, start: int, count: int) -> Classified:
    """Some of the pasted rows' answers, and a summary of all."""
    rows, found = _answers(lesson)
    labels, problems = found.labels, found.problems
    if not labels:
        raise DataError("no_rows")
    lang = lesson.lang
    answers: list[RowAnswer] = []
    for at in range(start, min(start + count, len(labels))):
        answers.append(
            {
                "at": at,
                "number": rows.numbers[at],
                "cells": _cells(rows, at, lang),
                "answer": None if at in problems else _answer(lesson, at),
                "problem": problems[at].message.text(lang) if at in problems else None,
            }
        )
    summary = []
    if counts := Counter(label for at, label in enumerate(labels) if at not in problems):
        classes = counts_text(dict(counts))[:300]
        summary.append(say(lang, "classify.summary", count=counts.total(), classes=classes))
    if problems:
        first = rows.numbers[min(problems)]
        summary.append(say(lang, "classify.problems", count=len(problems), first=first))
    summary += [doubt.text(lang) for doubt in found.doubts(rows.numbers)]
    return {
        "start": start,
        "total": len(labels),
        "answers": answers,
        "summary": " ".join(summary),
        "hasDoubts": bool(problems or found.fallbacks or found.misfits),
        "notices": [notice.text(lang) for notice in rows.notices],
    }


def form(lesson: Lesson, row: list[list[str]]) -> Answer:
    return _answer(lesson, row)


def explain_row(lesson: Lesson, row: Any) -> Explanation:
    """The form's row, given as (column, cell) pairs, or the pasted row at a position."""
    if isinstance(row, list):
        return lesson.tree.explain(dict(row), lesson.lang)
    rows, found = _answers(lesson)
    if not isinstance(row, int) or not 0 <= row < len(rows.cells) or row in found.problems:
        raise DataError("no_steps")
    return lesson.tree.explain_cells(rows.cells[row], lesson.lang, found.misfits.get(row))


def _answers(lesson: Lesson) -> tuple[Rows, Answers]:
    tree = lesson.tree
    rows = lesson.rows("rows")
    return rows, lesson.keep("answers", [tree, rows], lambda: tree.full_answers(rows))


def _cells(rows: Rows, at: int, lang: str) -> list[tuple[str, str]]:
    """A row's first cells, each with the column that it went to."""
    reading = rows.readings[at]
    names = reading.names_in(lang) if reading else []
    return [
        (name, cell_text(cell)[:60]) for name, cell in zip(names[:LISTED_CELLS], rows.given[at])
    ]


def _answer(lesson: Lesson, row: Any) -> Answer:
    tree, told = lesson.tree, explain_row(lesson, row)
    mixed = [f"{label} {percent(share)}" for label, share in told.shares.items() if share > 0]
    return {
        "label": str(told.label),
        "color": tree.target.values.index(told.label),
        "route": told.route,
        "notes": told.notes[:5],
        "shares": say(lesson.lang, "classify.shares", shares=mixed[:12]) if len(mixed) > 1 else "",
        "paths": [path_key(end.path) for end in told.ends[:TOLD]],
    }
