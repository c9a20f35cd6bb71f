"""The working and the steps."""

from typing import Any

from ..learn import criteria
from ..learn.options import check_range
from ..messages import DataError, clip_text
from ..teach import solution as solutions
from ..teach.arithmetic import Arithmetic
from ..teach.blocks import Block
from ..teach.by_hand import reading_of, two_class_curve
from ..teach.document import to_html
from ..teach.steps import Recursion, prune_sentence, pruned_after
from ..teach.ties import count_correct_trees
from ..teach.working import ColumnWorking, Working
from ..teach.writer import Writer
from ..tree.nodes import Path, path_key
from ..tree.outline import counts_text, weight_text
from .classifying import explain_row
from .lesson import Lesson
from .replies import Bar, EntropyReply, Plot, StepReply, WorkingReply

PLOTTED = 200
QUOTED = 600  # characters of a nested dict in a step


def working(lesson: Lesson, path: Any, opened: list[str] | None) -> WorkingReply:
    """The node's figures, and the arithmetic of the `opened` columns."""
    explorer, writer = lesson.explorer, lesson.writer
    here = lesson.keep("working", [explorer, path], lambda: explorer.at(path))
    chosen = here.node.grown.feature.name if here.node.grown else None
    opened = opened or []
    ranking = writer.ranking(here)
    leaders = writer.leaders(here)
    longest = max([value for _, value in ranking], default=0)
    bars: list[Bar] = [
        {
            "name": column.name,
            "title": writer.title(column),
            "value": writer.figure(value),
            "length": max(value, 0) / longest if longest > 1e-9 else 0,
            "best": column.name in leaders,
            "chosen": column.name == chosen,
            "barred": bool(column.candidate.barred),
            "html": to_html(Arithmetic(column, writer).blocks()) if column.name in opened else None,
            "plot": _threshold_plot(column, writer) if column.name in opened else None,
            "span": column.span if column.name in opened else None,
            "threshold": column.threshold,
        }
        for column, value in ranking
    ]
    counts = here.node.counts.values()
    rows = solutions.row_list(here, writer) if here.path else []
    rounding = writer.say("work.rounding", digits=writer.digits)
    return {
        "path": path_key(here.path),
        "rule": writer.rule(here),
        "classCounts": " ".join([writer.class_counts(here), *rows]),
        "impurity": to_html(writer.impurity(counts)) if counts else "",
        "aboutImpurity": writer.say(f"term.{writer.criterion.impurity.name}"),
        "outcome": writer.outcome(here),
        "growing": writer.growing(here),
        "aboutMeasure": writer.say(f"term.{writer.measure(here)}"),
        "measure": writer.say(f"measure.{writer.measure(here)}"),
        "bars": bars,
        "remarks": [*writer.remarks(here), rounding] if opened else writer.remarks(here),
        "forced": bool(here.node.grown and here.node.grown.forced),
        "canForce": _can_force(here),
    }


def _can_force(here: Working) -> bool:
    """A limit on depth or rows stops a node before any column is looked at."""
    return here.rows is not None and not here.training.grower.decide(here.rows, here.path).stop


def count(lesson: Lesson) -> str:
    training = lesson.training
    found = lesson.keep("count", [training], lambda: count_correct_trees(training))
    sentences = []
    if found.exact and found.count > 1:
        sentences.append(lesson.writer.say("count.many", count=f"{found.count:,}"))
    if any(lesson.explorer.at(path).is_astray for path in training.options.force):
        sentences.append(lesson.writer.say("count.astray"))
    return " ".join(sentences)


def step(lesson: Lesson, mode: str, index: int, row: Any = None) -> StepReply:
    """One step of growing, of pruning, or of classifying `row`."""
    check_range("step", index, 0, 10**9)
    if mode == "classify":
        return _classify_step(lesson, int(index), row)
    return (_prune_step if mode == "prune" else _grow_step)(lesson, int(index))


def entropy(lesson: Lesson, labels: str) -> EntropyReply | None:
    """The entropy of the typed labels, counts or shares, with a sentence on how they were read."""
    reading, writer = reading_of(labels), Writer(lang=lesson.lang, digits=lesson.fields["digits"])
    if reading is None:
        return None
    counts = reading.counts
    weights = list(counts.values())
    slots = {"count": weight_text(sum(weights)), "classes": counts_text(counts)[:500]}
    blocks: list[Block] = [writer.say(f"entropy.read_as_{reading.kind}", **slots)]
    blocks += writer.impurity(weights)
    if reading.is_ambiguous:
        key = "entropy.for_counts" if reading.kind == "labels" else "entropy.for_labels"
        blocks.append(writer.say(key))
    reply: EntropyReply = {"html": to_html(blocks), "plot": None}
    if len(counts) <= 2:
        reply["plot"] = {
            "x": writer.say("entropy.share", label=next(iter(counts))),
            "y": writer.say("measure.entropy"),
            "points": two_class_curve(),
            "marked": (weights[0] / sum(weights), criteria.entropy(weights)),
            "note": writer.figure(criteria.entropy(weights)),
        }
    return reply


def _threshold_plot(column: ColumnWorking, writer: Writer) -> Plot | None:
    if column.threshold is None:
        return None
    arithmetic, thresholds = Arithmetic(column, writer), column.thresholds(PLOTTED)
    points = [
        (at, arithmetic.threshold_figure(figures.tally)) for at, figures in thresholds.items()
    ]
    return {
        "x": column.name,
        "y": arithmetic.threshold_measure(),
        "points": points,
        "marked": (column.threshold, arithmetic.threshold_figure(column.tally)),
        "note": str(column.threshold),
    }


def _at(path: Path, index: int, total: int, sentence: str) -> StepReply:
    return {"path": path_key(path), "index": index, "total": total, "sentence": sentence}


def _grow_step(lesson: Lesson, index: int) -> StepReply:
    explorer, writer = lesson.explorer, lesson.writer
    recursion = lesson.keep("recursion", [explorer], lambda: Recursion(explorer))
    index = min(index, len(recursion) - 1)
    now = recursion.step(index, writer)
    remaining = explorer.at(now.path).remaining
    reply = _at(now.path, index, len(recursion), now.sentence)
    reply["pruned"] = []
    reply["recursion"] = {
        "line": now.line,
        "newest": lesson.ids[now.newest],
        "undecided": now.is_call,
        "columns": remaining,
        "remaining": writer.say("step.columns", columns=remaining[:30])
        if remaining
        else writer.say("step.no_columns"),
        "returned": now.returned and clip_text(now.returned, QUOTED),
        "soFar": now.so_far if len(now.so_far) <= QUOTED else "…" + now.so_far[-QUOTED:],
    }
    return reply


def _prune_step(lesson: Lesson, index: int) -> StepReply:
    tree, ids = lesson.tree, lesson.ids
    if not tree.pruning:
        raise DataError("no_steps")
    index = min(index, len(tree.pruning) - 1)
    now = tree.pruning[index]
    sentence = prune_sentence(now, tree.validated_on, lesson.writer)
    reply = _at(now.at, index, len(tree.pruning), sentence)
    reply["pruned"] = [ids[node] for node in pruned_after(tree, index)]
    key = "prune.ask_split" if now.decision in ("split", "stop") else "prune.ask_leaf"
    reply["before"] = {
        "question": lesson.writer.say(key, column=now.column, label=now.node.label),
        "pruned": [ids[node] for node in pruned_after(tree, index - 1)],
    }
    return reply


def _classify_step(lesson: Lesson, index: int, row: Any) -> StepReply:
    steps = explain_row(lesson, row).steps
    index = min(index, len(steps) - 1)
    reply = _at(steps[index][0], index, len(steps), steps[index][1])
    reply["lit"] = [path_key(path) for path, _ in steps[: index + 1]]
    return reply
