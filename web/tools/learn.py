"""Works out all that the first lesson shows, so that it can start before Python has loaded."""

from id3py.data.table import make_table
from id3py.examples import example_lesson
from id3py.examples.generated import orchard
from id3py.examples.words import translations
from id3py.learn.evaluate import Plan, accuracy_by_depth
from id3py.learn.fast.subset import Subset
from id3py.messages import catalogue
from id3py.rounding import rounded
from id3py.teach.arithmetic import Arithmetic
from id3py.teach.working import Working
from id3py.tree.nodes import Counts, Node, Split, path_key
from id3py.workbench.lesson import Json, Lesson
from id3py.workbench.regions import regions
from id3py.workbench.showing import drawing
from id3py.workbench.stage import pile, stage_of

PILE = 10  # dots in the pile whose mix the reader sets
NEW_DAYS = [
    ["Sunny", "Cool", "High", "Strong"],
    ["Rain", "Hot", "Normal", "Weak"],
    ["Overcast", "Cool", "High", "Weak"],
]
NEW_FRUIT = 1000


def first_lesson(lang: str) -> Json:
    tennis, words = _open("play-tennis", lang), translations("play-tennis", lang)
    no, yes = tennis.table.classes.values
    mixes: list[Counts] = [{no: PILE - count, yes: count} for count in range(PILE + 1)]
    days = [[words.get(cell, cell) for cell in day] for day in NEW_DAYS]
    sentences = catalogue(lang)
    return {
        "words": {key: sentences[key] for key in sentences if key.startswith("learn.")},
        "tree": drawing(tennis.tree),
        "nodes": _every_node(tennis),
        "averages": _averages(tennis),
        "mixes": [pile("", mix, 2, tennis.writer) for mix in mixes],
        "days": [{"cells": day, "path": path_key(tennis.tree.explain(day).path)} for day in days],
        "orchard": _overfitting(lang),
    }


def _open(example: str, lang: str) -> Lesson:
    lesson = Lesson(None)
    lesson.fields.update(example_lesson(example, lang), lang=lang, digits=2)
    return lesson


def _averages(lesson: Lesson) -> list[str]:
    """For each column at the root, its piles' entropies with their weights: "5/14 × 0.97 + ..."."""
    averages = []
    for column in lesson.explorer.at().columns.values():
        formula = Arithmetic(column, lesson.writer).remainder(column.name, column.tally)
        *terms, _ = formula.terms
        averages.append("".join(term.text for term in terms).removeprefix(" = "))
    return averages


def _every_node(lesson: Lesson) -> list[Json]:
    """Each set of rows that some order of questions leads to. The first is the whole table."""
    training, classes = lesson.training, lesson.table.classes.values
    pending, places = [training.root], {training.root.everyone: 0}

    def place_of(rows: Subset) -> int:
        if rows.everyone not in places:
            places[rows.everyone] = len(pending)
            pending.append(rows)
        return places[rows.everyone]

    nodes: list[Json] = []
    for rows in pending:
        decision = training.grower.decide(rows, ())
        node = Node(rows.counts, decision.label, decision.stop)
        if decision.allowed:
            node.split = Split(decision.allowed[0].column.feature, {})
        here = Working(training, (), node, [], rows)
        stage = stage_of(here, lesson.writer)
        counts = [(classes.index(label), weight) for label, weight in rows.counts.items()]
        nodes.append(
            {
                **{key: stage[key] for key in ("dots", "heap", "sortings")},
                "rows": None if nodes else stage["rows"],
                "label": classes.index(decision.label),
                "counts": [number for pair in counts for number in pair],
                "below": [list(map(place_of, each.divide().values())) for each in here.candidates],
            }
        )
    return nodes


def _overfitting(lang: str) -> Json:
    lesson, words = _open("orchard", lang), translations("orchard", lang)
    names, *rows = ([words.get(cell, cell) for cell in row] for row in orchard(2, NEW_FRUIT))
    plan = Plan(rows=make_table(rows, names))
    _, curve = accuracy_by_depth(lesson.table, lesson.options, plan)
    return {
        "tree": drawing(lesson.tree),
        "plane": regions(lesson, []),
        "accuracy": [
            {"seen": seen, "new": new, "texts": [f"{rounded(100 * x, 0)}%" for x in (seen, new)]}
            for _, seen, new in curve
        ],
        "best": max(curve, key=lambda point: point[2])[0],
    }
