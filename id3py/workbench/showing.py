"""The table as it was understood, and the tree, in the shape that the page draws."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from ..data.feature import Feature
from ..data.table import Table
from ..data.values import GAP, Value
from ..learn.labelled import about_validation_rows, row_doubts, validation_doubts
from ..learn.options import VALIDATED_PRUNING, forced_text
from ..messages import DataError, Message, clip_list, say
from ..tree.model import Tree
from ..tree.nested import nested_text
from ..tree.nodes import flatten, path_key, path_text
from ..tree.outline import branch_text, weight_text
from .lesson import Lesson
from .replies import (
    FileText,
    FirstScreen,
    FlatFork,
    FlatLeaf,
    FlatTree,
    FormField,
    GridReply,
    GridRow,
    Notice,
    Sheets,
    TableReply,
    TreeReply,
)
from .wording import on_page

SHOWN_TEXT = 100_000  # a longer file stays out of the text box
OFFERED_VALUES = 200
SHOWN_NOTICES = 50
NO_SHEETS: Sheets = {"names": [], "chosen": None}


def tree(lesson: Lesson) -> FirstScreen:
    """Everything for the first screen. Each control's part comes even if no tree can be grown."""
    reply: FirstScreen = {
        "rules": lesson.settings,
        "sheets": NO_SHEETS,
        "isGiven": False,
        "prunesOnRows": lesson.settings["prune"] in VALIDATED_PRUNING,
    }
    try:
        reply["isGiven"], reply["prunesOnRows"] = lesson.given is not None, lesson.prunes_on_rows
        if not lesson.given:
            try:
                reply["table"] = _table(lesson, lesson.shown_table)
            finally:
                reply["sheets"] = lesson.sheets.get("data", NO_SHEETS)
        if lesson.uses_validation and lesson.features:  # a problem in the table comes first
            with about_validation_rows():
                lesson.rows("validation")
        reply["tree"] = _about(lesson, lesson.tree)
    except DataError as error:
        reply["inValidation"] = error.message.key == "error.in_validation"
        reply["problem"] = on_page(error.message, lesson.lang)
    return reply


def drawing(tree: Tree, upto: int | None = None) -> FlatTree:
    """The nodes as a flat list, since deep nesting would end the browser's Python.

    With `upto`, that node stands undecided and later ones are left out.
    """
    place = {label: at for at, label in enumerate(tree.target.values)}
    flat = flatten(tree.root, with_pruned=True)
    nodes: list[FlatLeaf | FlatFork] = []
    for parent, key, node in flat[: None if upto is None else upto + 1]:
        above, split = flat[parent][2].grown if parent >= 0 else None, node.grown
        counts: list[float] = []
        for label, weight in node.counts.items():
            counts += place[label], weight if type(weight) is int else float(weight_text(weight))
        start = (parent, str(key), branch_text(above, key) if above else "")
        if split is None or len(nodes) == upto:
            nodes.append((*start, -1, -1 if len(nodes) == upto else place[node.label], counts))
        else:
            marks = ("f" if split.forced else "") + ("p" if node.pruned else "")
            label_at = place.get(node.label, -1)
            nodes.append((*start, split.feature.index, label_at, counts, marks, split.tied))
    names = [feature.name for feature in tree.features]
    return {"nodes": nodes, "columns": names, "classes": list(map(str, place))}


def grid(
    lesson: Lesson,
    start: int,
    count: int,
    first: int,
    width: int,
    path: Any,
    only: bool,
    steps: Any = None,
) -> GridReply:
    """Some rows and columns as they were typed, with each row's weight at the node `path`.

    During practice that node is in the tree that the student's `steps` have grown.
    """
    table = lesson.shown_table
    texts = lesson.cells.columns[first : first + width]
    weights = _weights(lesson, path, steps)
    numbers: Sequence[int] = (
        list(weights) if only and weights else range(1, len(lesson.cells.columns[0].codes) + 1)
    )
    rows: list[GridRow] = []
    for number in numbers[start : start + count]:
        at = bisect_left(table.row_numbers, number)
        kept = at < len(table) and table.row_numbers[at] == number
        columns = table.columns[first : first + width]
        rows.append(
            {
                "number": number,
                "cells": [text.spellings[text.codes[number - 1]][:200] for text in texts],
                "gaps": [
                    i
                    for i, column in enumerate(columns)
                    if kept and column.codes[at] == len(column.values)
                ],
                "label": table.classes.codes[at] if kept else -1,
                "weight": weight_text(weights[number]) if number in weights else "",
            }
        )
    return {
        "start": start,
        "first": first,
        "total": len(numbers),
        "rows": rows,
        "lit": len(weights),
    }


def text(lesson: Lesson, field: str) -> FileText:
    """An opened file's encoding and, if it is short enough to edit, its text."""
    content, encoding = lesson.decoded(field)
    return {"text": content if content and len(content) <= SHOWN_TEXT else "", "encoding": encoding}


def sheets(lesson: Lesson, field: str) -> Sheets:
    """The sheets that a field's rows can come from, and the one that they do."""
    try:
        chosen = lesson.rows(field).tab
    except DataError:  # the panel that uses the rows says why
        chosen = None
    return {"names": lesson.sheets.get(field, NO_SHEETS)["names"], "chosen": chosen}


def limits_in_force(lesson: Lesson) -> list[str]:
    """A sentence for each option that stopped the tree from growing somewhere."""
    reasons = {node.reason for node in lesson.ids}
    return [
        say(
            lesson.lang,
            "notice.limited",
            option=Message(f"page.option.{name}"),
            value=getattr(lesson.rules, name),
        )
        for name in ("max_depth", "min_rows", "min_gain")
        if name in reasons
    ]


def _weights(lesson: Lesson, path: Any, steps: Any) -> dict[int, float]:
    if not path:
        return {}
    try:
        explorer = lesson.explorer if steps is None else lesson.practice(steps).explorer
        return lesson.keep("weights", [explorer, path], lambda: explorer.at(path).weights)
    except DataError:  # no tree or no such node: the rows are shown unlit
        return {}


def _table(lesson: Lesson, table: Table) -> TableReply:
    cells, chosen, notices = lesson.cells, lesson.choice("target"), list(table.notices)
    if chosen and chosen not in table.names:
        notices.insert(0, Message("notice.class_gone", column=chosen, target=table.target))
    roles = table.roles if lesson.has_table else _refused_roles(lesson, table)
    size = "table.size" if table.times is None else "table.counted_size"
    return {
        "columns": [{"name": name, "role": role} for name, role in roles.items()],
        "target": chosen if chosen in table.names else table.target,
        "nextTarget": _next_target(table),
        "rows": len(table),
        "size": say(lesson.lang, size, rows=len(table), total=table.total, columns=len(roles)),
        "form": cells.sheet.form,
        "separator": cells.sheet.separator,
        "header": cells.header,
        "notices": [_notice(notice, lesson.lang) for notice in notices[:SHOWN_NOTICES]],
    }


def _refused_roles(lesson: Lesson, guessed: Table) -> dict[str, str]:
    """The menus show what the user chose, even while that is refused, so that it can be undone."""
    roles, chosen = guessed.roles, lesson.choice("target")
    if chosen in roles:
        roles[guessed.target] = "category"
    return roles | lesson.by_column("roles") | ({chosen: "class"} if chosen in roles else {})


def _next_target(table: Table) -> str | None:
    """The column to predict if the present class is given another role."""
    others = [column.name for column in table.columns if column.role == "category"]
    return others[-1] if others else None


def _notice(notice: Message, lang: str) -> Notice:
    """A notice about spellings comes with the choice that flips its guess."""
    flips = {"notice.merged": "apart", "notice.kept_apart": "merge"}
    flip = (str(notice.slots["column"]), flips[notice.key]) if notice.key in flips else None
    return {"text": notice.text(lang), "flip": flip}


def _waiting(lesson: Lesson) -> str:
    """A sentence about the forced splits that the table or the options rule out just now."""
    made = {} if lesson.given else lesson.options.force
    waiting = [forced for forced in lesson.fields["force"] if path_key(forced[0]) not in made]
    if not waiting:
        return ""
    path, split = waiting[0]
    slots = {"count": len(waiting), "column": forced_text(split), "path": path_text(path)}
    return Message("tree.waiting", **slots).text(lesson.lang)


def _about(lesson: Lesson, tree: Tree) -> TreeReply:
    used, lang = tree.used, lesson.lang
    form: list[FormField] = []
    for feature in tree.inputs:
        if feature.name in used:
            values = [] if feature.numeric else feature.values
            start = (
                _first_branch(tree, feature) if lesson.given else _first_cell(lesson.table, feature)
            )
            offered = list(map(str, values[:OFFERED_VALUES]))
            listed = 0 < len(values) <= OFFERED_VALUES
            form.append(
                {"name": feature.name, "values": offered, "listed": listed, "start": str(start)}
            )
    return {
        **drawing(tree),
        "dict": nested_text(tree.root),
        "size": say(lang, "tree.size", leaves=tree.leaves, depth=tree.depth),
        "predicts": say(lang, "tree.predicts", target=tree.target.name),
        "form": form,
        "inputs": clip_list([feature.name for feature in tree.inputs]),
        "pruned": len(tree.pruning) > 0,
        "notices": _notices_of_given(lesson, lesson.given) if lesson.given else _notices(lesson),
        "waiting": _waiting(lesson),
    }


def _notices(lesson: Lesson) -> list[str]:
    training, lang = lesson.training, lesson.lang
    notices = [doubt.text(lang) for doubt in training.validation_doubts()]
    if training.held:
        held, rest = training.held.total, training.rows.total
        notices.insert(0, say(lang, "notice.held_back", count=held, rest=rest))
    return notices + limits_in_force(lesson)


def _notices_of_given(lesson: Lesson, given: Tree) -> list[str]:
    notices = []
    if lesson.uses_validation:
        doubts = row_doubts if lesson.tree.validated_on is None else validation_doubts
        notices = doubts(given, lesson.rows("validation"))
        if not given.root.counts:
            notices.append(Message("notice.counted", count=lesson.tree.root.weight))
    elif lesson.prunes_on_rows:
        notices.append(Message("notice.needs_rows"))
    return [notice.text(lesson.lang) for notice in notices]


def _first_branch(tree: Tree, feature: Feature) -> Value:
    """A cell for a tree that has no rows to take one from."""
    for _, _, node in flatten(tree.root) if feature.numeric else ():
        if (split := node.split) and split.feature.name == feature.name:
            return split.feature.cuts[0] if split.threshold is None else split.threshold
    return next(iter(feature.values), "")


def _first_cell(table: Table, feature: Feature) -> Value:
    """The first row's value. A number keeps its spelling, so that it is read back the same."""
    column = table.columns[feature.index]
    if column.codes[0] == len(column.values):
        return GAP
    if not feature.numeric or table.cells is None:
        return column.values[column.codes[0]]
    text = table.cells.columns[feature.index]
    return text.spellings[text.codes[table.row_numbers[0] - 1]]
